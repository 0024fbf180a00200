//! AMD's runtime, whose ABI is the crate's own.
//!
//! A call goes straight to the symbol of the same name. [`route`] has the exceptions: it withholds
//! the functions whose ABI differs in HIP 6, replaces `hipHostAlloc` there, and puts the sized
//! integers before each source that is compiled.

use super::backend::{Backend, Vendor};
use super::probe::ask;
use super::{integers, search};
use crate::{
    HIP_LIBRARY, HIPRTC_ERROR_INTERNAL_ERROR, HIPRTC_LIBRARY, hiprtcProgram, hiprtcResult,
};
use bindery_runtime::{Library, LoadError};
use std::ffi::{CStr, c_char, c_int, c_void};
use std::ptr::NonNull;

/// HIP 6 has these symbols, or may have, with other parameters or structs.
const CHANGED_IN_7: [&CStr; 5] = [
    c"hipDeviceGetTexture1DLinearMaxWidth",
    c"hipDrvGraphAddMemsetNode",
    c"hipDrvGraphExecMemsetNodeSetParams",
    c"hipDrvLaunchKernelEx",
    c"hipLaunchKernelExC",
];

/// Opens the runtime, and refuses a version whose ABI is not ours.
pub(super) fn load() -> Result<Backend, String> {
    let file = search::open(&HIP_LIBRARY)?.display();
    // SAFETY: it writes one `int` in every version of HIP.
    let version = unsafe { ask(&HIP_LIBRARY, c"hipRuntimeGetVersion") }
        .ok_or_else(|| format!("{file} does not tell its version; HIP 6 or 7 is needed"))?;
    let (major, minor) = (version / 10_000_000, version / 100_000 % 100);
    if !(6..=7).contains(&major) {
        return Err(format!(
            "{file} is HIP {major}.{minor}; HIP 6 or 7 is needed"
        ));
    }
    Ok(Backend {
        vendor: Vendor::Amd,
        major,
        minor,
    })
}

pub(super) fn has_device() -> bool {
    // SAFETY: it writes one `int`.
    unsafe { ask(&HIP_LIBRARY, c"hipGetDeviceCount") }.is_some_and(|count| count > 0)
}

/// The address of a function, unless this version has it with another ABI.
pub(super) fn route(
    backend: Backend,
    library: &'static Library,
    function: &'static CStr,
) -> Result<Option<NonNull<c_void>>, LoadError> {
    if backend.major < 7 && CHANGED_IN_7.contains(&function) {
        return Ok(None);
    }
    if std::ptr::eq(library, &HIPRTC_LIBRARY) {
        let folders = search::folders_of(&HIP_LIBRARY, c"hipRuntimeGetVersion");
        search::open_compiler(library, [backend.major, backend.minor], &folders);
    }
    let address = match function.to_bytes() {
        // Up to 6.2 it gives device memory. The other has the same parameters and flags.
        b"hipHostAlloc" if backend.major < 7 => library.find(c"hipHostMalloc")?,
        b"hiprtcCreateProgram" => library.find(function).map(|_| create_program as *mut _)?,
        _ => library.find(function)?,
    };
    Ok(NonNull::new(address))
}

/// The declarations raise no warning, and leave the source's line numbers as they are.
const BEFORE_INTEGERS: &[u8] =
    b"#pragma clang diagnostic push\n#pragma clang diagnostic ignored \"-Weverything\"\n";
const AFTER_INTEGERS: &[u8] = b"#pragma clang diagnostic pop\n#line 1\n";

/// `hiprtcCreateProgram`, with the sized integers before the source.
unsafe extern "C" fn create_program(
    program: *mut hiprtcProgram,
    mut source: *const c_char,
    name: *const c_char,
    count: c_int,
    texts: *const *const c_char,
    names: *const *const c_char,
) -> hiprtcResult {
    let Ok(address) = HIPRTC_LIBRARY.find(c"hiprtcCreateProgram") else {
        return HIPRTC_ERROR_INTERNAL_ERROR;
    };
    let whole;
    // SAFETY: the caller's contract is that of the function at the address: the source is null or
    // a string, and each list has `count` strings. hiprtc copies the source.
    unsafe {
        // hiprtc refuses a source that is null or empty.
        if !source.is_null() && *source != 0 {
            let headers = match usize::try_from(count) {
                Ok(count) if !texts.is_null() => std::slice::from_raw_parts(texts, count),
                _ => &[],
            };
            let own = CStr::from_ptr(source).to_bytes_with_nul();
            // A byte order mark is only valid at the very start.
            let own = own.strip_prefix("\u{feff}".as_bytes()).unwrap_or(own);
            let integers = integers::declarations(source, headers);
            whole = [BEFORE_INTEGERS, integers.as_bytes(), AFTER_INTEGERS, own].concat();
            source = whole.as_ptr().cast();
        }
        let create: unsafe extern "C" fn(_, _, _, _, _, _) -> hiprtcResult =
            std::mem::transmute(address);
        create(program, source, name, count, texts, names)
    }
}
