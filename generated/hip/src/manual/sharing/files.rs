//! File descriptors, on their way out of the runtime and into it.
//!
//! The vendors disagree on who closes one. These functions hide that: every export gives the caller
//! a descriptor of its own, and every import closes or hands over the one that it takes.

use crate::manual::prelude::*;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd, OwnedFd};

/// Takes over the descriptor of an export.
///
/// # Safety
/// Unless `raw` is negative, the runtime has just opened it, and nothing else closes it.
#[inline]
pub(crate) unsafe fn assemble_descriptor(raw: c_int, _: Home, call: Call) -> Result<OwnedFd> {
    if raw < 0 {
        return Err(call.error(Fault::Answer("the descriptor is negative".into())));
    }
    // SAFETY: the descriptor is open, and the caller gives it up.
    Ok(unsafe { OwnedFd::from_raw_fd(raw) })
}

/// Takes over the descriptor of a pool's export. AMD gives the same one for each export, so there
/// the result is a duplicate.
///
/// # Safety
/// The runtime has just given `raw` for a pool.
#[inline]
pub(crate) unsafe fn assemble_pool_descriptor(
    raw: c_int,
    home: Home,
    call: Call,
) -> Result<OwnedFd> {
    // SAFETY: NVIDIA has opened it for this export. AMD's stays its own, and is not closed below.
    let file = unsafe { assemble_descriptor(raw, home, call) }?;
    if on_amd() {
        return duplicate(call, std::mem::ManuallyDrop::new(file).as_fd());
    }
    Ok(file)
}

/// A duplicate of `file`. It is never descriptor 0, which C would take for a null pointer.
#[inline]
pub(crate) fn duplicate(call: Call, file: BorrowedFd<'_>) -> Result<OwnedFd> {
    let copy = file.try_clone_to_owned();
    call.ok(copy
        .map_err(|error| Fault::argument("file", format_args!("cannot be duplicated: {error}"))))
}

/// The pointer whose address is the descriptor's number.
#[inline]
pub(crate) fn as_address(file: &impl AsRawFd) -> *mut c_void {
    std::ptr::without_provenance_mut(file.as_raw_fd() as usize)
}

/// Lets go of a descriptor after its import. NVIDIA has taken it over, and on AMD it is closed here.
#[inline]
pub(crate) fn release_after_import(file: OwnedFd) {
    if !on_amd() {
        std::mem::forget(file);
    }
}

/// Describes another API's memory for its import.
#[inline]
pub(crate) fn memory(
    file: &OwnedFd,
    bytes: usize,
    dedicated: bool,
) -> sys::hipExternalMemoryHandleDesc {
    let mut description = sys::hipExternalMemoryHandleDesc {
        type_: sys::hipExternalMemoryHandleTypeOpaqueFd,
        size: bytes as u64,
        flags: if dedicated {
            sys::hipExternalMemoryDedicated
        } else {
            0
        },
        ..Default::default()
    };
    description.handle.fd = file.as_raw_fd();
    description
}

/// Describes another API's semaphore for its import.
#[inline]
pub(crate) fn semaphore(
    call: Call,
    file: &OwnedFd,
    timeline: bool,
) -> Result<sys::hipExternalSemaphoreHandleDesc> {
    // On Linux, AMD's runtime fails an assertion in this import.
    not_on_amd(call, true, "external semaphores on this system")?;
    let mut description = sys::hipExternalSemaphoreHandleDesc {
        type_: match timeline {
            true => sys::hipExternalSemaphoreHandleTypeTimelineSemaphoreFd,
            false => sys::hipExternalSemaphoreHandleTypeOpaqueFd,
        },
        ..Default::default()
    };
    description.handle.fd = file.as_raw_fd();
    Ok(description)
}
