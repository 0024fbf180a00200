//! The last error, and the names of errors.

use crate::auto::nvidia::{
    self as generated, cudaGetErrorName, cudaGetErrorString, hipError_t_codes, hiprtcResult_codes,
    nvrtcGetErrorString,
};
use crate::manual::nvidia::support::{LAST_ERROR, Target};
use crate::*;
use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;

/// C's pointer to where a text goes.
type Place<'a> = Option<&'a mut MaybeUninit<*const c_char>>;

pub(crate) unsafe extern "C" fn hipGetLastError() -> hipError_t {
    let ours = LAST_ERROR.get();
    // SAFETY: it takes nothing.
    let theirs = unsafe { generated::hipGetLastError() };
    LAST_ERROR.set(hipSuccess);
    if ours == hipSuccess { theirs } else { ours }
}

pub(crate) unsafe extern "C" fn hipPeekAtLastError() -> hipError_t {
    match LAST_ERROR.get() {
        // SAFETY: it takes nothing.
        hipSuccess => unsafe { generated::hipPeekAtLastError() },
        ours => ours,
    }
}

/// An error that only CUDA has keeps CUDA's name.
pub(crate) extern "C" fn hipGetErrorName(error: hipError_t) -> *const c_char {
    let name = hipError_t_codes.name(error.0);
    // SAFETY: it takes a code and returns a text.
    name.map_or_else(
        || unsafe { text(&cudaGetErrorName, hipError_t_codes.theirs(error.0)) },
        CStr::as_ptr,
    )
}

pub(crate) extern "C" fn hipGetErrorString(error: hipError_t) -> *const c_char {
    // SAFETY: it takes a code and returns a text.
    unsafe { text(&cudaGetErrorString, hipError_t_codes.theirs(error.0)) }
}

pub(crate) extern "C" fn hiprtcGetErrorString(result: hiprtcResult) -> *const c_char {
    let name = hiprtcResult_codes.name(result.0);
    // SAFETY: it takes a code and returns a text.
    name.map_or_else(
        || unsafe { text(&nvrtcGetErrorString, result.0) },
        CStr::as_ptr,
    )
}

pub(crate) extern "C" fn hipDrvGetErrorName(error: hipError_t, name: Place<'_>) -> hipError_t {
    give(hipGetErrorName(error), name)
}

pub(crate) extern "C" fn hipDrvGetErrorString(error: hipError_t, text: Place<'_>) -> hipError_t {
    give(hipGetErrorString(error), text)
}

fn give(text: *const c_char, place: Place<'_>) -> hipError_t {
    place.map_or(hipErrorInvalidValue, |place| {
        place.write(text);
        hipSuccess
    })
}

/// # Safety
/// `target` takes a code and returns a text.
unsafe fn text(target: &Target, code: u32) -> *const c_char {
    let Ok(address) = target.prepare() else {
        return c"unknown error".as_ptr();
    };
    // SAFETY: by the contract.
    unsafe {
        let function: unsafe extern "C" fn(u32) -> *const c_char = std::mem::transmute(address);
        function(code)
    }
}
