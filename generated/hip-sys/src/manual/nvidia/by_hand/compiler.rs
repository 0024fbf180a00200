//! hiprtc over NVRTC, which lacks HIP's headers and has other options.

use super::devices::attribute;
use super::options::{ARCHITECTURE, translate};
use crate::auto::nvidia::{
    self as generated, nvrtcGetCUBIN, nvrtcGetCUBINSize, nvrtcGetPTX, nvrtcGetPTXSize,
};
use crate::manual::integers;
use crate::manual::nvidia::builtins;
use crate::manual::nvidia::support::{Code, forward};
use crate::*;
use std::ffi::{CStr, c_char, c_int};

macro_rules! header {
    ($file:literal) => {
        concat!(include_str!(concat!("../include/", $file)), "\0")
    };
}

/// Each header's name and text. The first is read before the source, as AMD's built-in one is.
const HEADERS: [(&CStr, &str); 5] = [
    (c"bindery_hip_prelude.h", header!("prelude.h")),
    (c"hip/hip_fp16.h", header!("hip_fp16.h")),
    (c"hip/hip_runtime.h", "\0"),
    (c"hip/hip_vector_types.h", "\0"),
    (c"hip/math_functions.h", "\0"),
];

/// The header that the first one includes, whose text depends on the program.
const INTEGERS: &CStr = c"bindery_hip_integers.h";

/// Unlike a prefix to the source, an option leaves the log's line numbers alone.
const ALWAYS: [&[u8]; 2] = [
    b"--pre-include=bindery_hip_prelude.h",
    b"--device-as-default-execution-space",
];

/// `None` unless there are `count` strings.
///
/// # Safety
/// `list` is null, or points to `count` pointers that outlive the result.
unsafe fn strings<'a>(list: *const *const c_char, count: c_int) -> Option<&'a [*const c_char]> {
    let strings = match usize::try_from(count).ok()? {
        0 => &[],
        _ if list.is_null() => return None,
        // SAFETY: by the contract.
        count => unsafe { std::slice::from_raw_parts(list, count) },
    };
    strings
        .iter()
        .all(|string| !string.is_null())
        .then_some(strings)
}

pub(crate) unsafe extern "C" fn hiprtcCreateProgram(
    program: *mut hiprtcProgram,
    source: *const c_char,
    name: *const c_char,
    count: c_int,
    texts: *const *const c_char,
    names: *const *const c_char,
) -> hiprtcResult {
    // SAFETY: the caller's two lists have `count` strings each. Ours end in NUL, and NVRTC
    // copies them.
    unsafe {
        let (Some(texts), Some(names)) = (strings(texts, count), strings(names, count)) else {
            return HIPRTC_ERROR_INVALID_INPUT;
        };
        let integers = integers::declarations(source, texts) + "\0";
        let (mut texts, mut names) = (texts.to_vec(), names.to_vec());
        for (name, text) in HEADERS.into_iter().chain([(INTEGERS, &*integers)]) {
            if !names.iter().any(|given| CStr::from_ptr(*given) == name) {
                names.push(name.as_ptr());
                texts.push(text.as_ptr().cast());
            }
        }
        generated::hiprtcCreateProgram(
            program,
            source,
            name,
            names.len() as c_int,
            texts.as_ptr(),
            names.as_ptr(),
        )
    }
}

pub(crate) unsafe extern "C" fn hiprtcCompileProgram(
    program: hiprtcProgram,
    count: c_int,
    options: *const *const c_char,
) -> hiprtcResult {
    // SAFETY: the caller's list has `count` strings.
    let Some(options) = (unsafe { strings(options, count) }) else {
        return HIPRTC_ERROR_INVALID_INPUT;
    };
    // SAFETY: as above.
    let options = options
        .iter()
        .map(|option| unsafe { CStr::from_ptr(*option) }.to_bytes());
    let mut options = translate(&ALWAYS.into_iter().chain(options).collect::<Vec<_>>());
    if !options
        .iter()
        .any(|option| option.starts_with(ARCHITECTURE.as_bytes()))
    {
        options.extend(current_architecture());
    }
    options.iter_mut().for_each(|option| option.push(0));
    let pointers: Vec<_> = options
        .iter()
        .map(|option| option.as_ptr().cast())
        .collect();
    builtins::preload();
    // SAFETY: each option ends in NUL, and outlives the call.
    unsafe { generated::hiprtcCompileProgram(program, pointers.len() as c_int, pointers.as_ptr()) }
}

/// hiprtc compiles for the current device by default, and NVRTC for an old virtual one.
fn current_architecture() -> Option<Vec<u8>> {
    let mut device = 0;
    // SAFETY: the pointer is to one `int`.
    (unsafe { generated::hipGetDevice(&mut device) } == hipSuccess).then_some(())?;
    let major = attribute(hipDeviceAttributeComputeCapabilityMajor, device)?;
    let minor = attribute(hipDeviceAttributeComputeCapabilityMinor, device)?;
    Some(format!("{ARCHITECTURE}sm_{major}{minor}").into())
}

/// For a virtual architecture there is only PTX.
///
/// # Safety
/// `program` is null or alive.
unsafe fn has_cubin(program: hiprtcProgram) -> bool {
    let mut size = 0_usize;
    // SAFETY: this is NVRTC's signature, and the pointer is to one size.
    let code: Code = unsafe { forward!(nvrtcGetCUBINSize(program, &raw mut size)) };
    code == Code::SUCCESS && size > 0
}

pub(crate) unsafe extern "C" fn hiprtcGetCodeSize(
    program: hiprtcProgram,
    size: *mut usize,
) -> hiprtcResult {
    // SAFETY: NVRTC's signatures and contracts are the same.
    unsafe {
        let target = if has_cubin(program) {
            &nvrtcGetCUBINSize
        } else {
            &nvrtcGetPTXSize
        };
        forward!(target(program, size))
    }
}

pub(crate) unsafe extern "C" fn hiprtcGetCode(
    program: hiprtcProgram,
    code: *mut c_char,
) -> hiprtcResult {
    // SAFETY: as above, and the size was asked of the same kind of code.
    unsafe {
        let target = if has_cubin(program) {
            &nvrtcGetCUBIN
        } else {
            &nvrtcGetPTX
        };
        forward!(target(program, code))
    }
}

// What NVIDIA's linker takes is the code itself.
pub(crate) use {hiprtcGetCode as hiprtcGetBitcode, hiprtcGetCodeSize as hiprtcGetBitcodeSize};
