//! HIP over CUDA. The thunks in `auto::nvidia` do most of it.

mod builtins;
pub(crate) mod by_hand;
pub(crate) mod support;

use super::backend::{Backend, Vendor};
use super::probe::ask;
use crate::auto::nvidia::{MAJORS, ROUTES, RUNTIME};
use bindery_runtime::{LoadError, load_error};
use std::ffi::{CStr, c_void};
use std::ptr::NonNull;
use std::sync::atomic::{AtomicUsize, Ordering};

/// The index in [`MAJORS`] of the loaded release. It is set before any thunk can be reached.
static RELEASE: AtomicUsize = AtomicUsize::new(0);

fn release() -> usize {
    RELEASE.load(Ordering::Relaxed)
}

/// Opens the newest runtime that has a device, or else the newest. Says whether it has one.
/// In an error, each release starts a new line.
pub(super) fn load() -> Result<(Backend, bool), String> {
    let (mut best, mut causes) = (None, String::new());
    // A driver that is too old for one release may serve the one before.
    for release in (0..MAJORS.len()).rev() {
        match open(release) {
            Ok(backend) => {
                // SAFETY: it writes one `int`.
                let count = unsafe { ask(&RUNTIME[release], c"cudaGetDeviceCount") };
                if count.is_some_and(|count| count > 0) {
                    best = Some((release, backend, true));
                    break;
                }
                best.get_or_insert((release, backend, false));
            }
            Err(cause) => causes += &format!("\nCUDA {}: {cause}", MAJORS[release]),
        }
    }
    let (release, backend, has_device) = best.ok_or(causes)?;
    RELEASE.store(release, Ordering::Relaxed);
    Ok((backend, has_device))
}

fn open(release: usize) -> Result<Backend, String> {
    if !cfg!(target_pointer_width = "64") {
        return Err("it needs a 64-bit program".into());
    }
    let (library, major) = (&RUNTIME[release], MAJORS[release]);
    let file = library.opened_file()?.display();
    // SAFETY: it writes one `int`. Without a driver it may fail, and the file's name must do.
    let version = unsafe { ask(library, c"cudaRuntimeGetVersion") }.unwrap_or(major * 1000);
    if version / 1000 != major {
        return Err(format!("{file} is CUDA {}", version / 1000));
    }
    Ok(Backend {
        vendor: Vendor::Nvidia,
        major,
        minor: version % 1000 / 10,
    })
}

/// The thunk for a HIP function, if the loaded release has a counterpart.
pub(super) fn route(function: &'static CStr) -> Result<Option<NonNull<c_void>>, LoadError> {
    let row = ROUTES.iter().find(|row| row.0 == function);
    let Some((thunk, target)) = row.and_then(|row| Some((row.1, row.2[release()]?))) else {
        return Ok(None);
    };
    match target.find() {
        Ok(_) => Ok(NonNull::new(thunk)),
        Err(error) => Err(load_error(
            function,
            error.library_found(),
            error.to_string(),
        )),
    }
}
