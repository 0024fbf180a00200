//! hiprtc's linker over the driver's. The "bitcode" that it links is a cubin or PTX.

use crate::auto::nvidia as generated;
use crate::*;
use std::ffi::{CStr, c_char, c_uint, c_void};
use std::io::Read;

const ELF: &[u8; 4] = b"\x7fELF";

fn result(status: hipError_t) -> hiprtcResult {
    match status {
        hipSuccess => HIPRTC_SUCCESS,
        hipErrorOutOfMemory => HIPRTC_ERROR_OUT_OF_MEMORY,
        hipErrorInvalidValue | hipErrorInvalidHandle | hipErrorNotSupported => {
            HIPRTC_ERROR_INVALID_INPUT
        }
        _ => HIPRTC_ERROR_LINKING,
    }
}

fn real_kind(kind: hipJitInputType, is_elf: bool) -> hipJitInputType {
    match kind {
        hipJitInputLLVMBitcode if is_elf => hipJitInputCubin,
        hipJitInputLLVMBitcode => hipJitInputPtx,
        kind => kind,
    }
}

pub(crate) unsafe extern "C" fn hiprtcLinkCreate(
    count: c_uint,
    options: *mut hipJitOption,
    values: *mut *mut c_void,
    link: *mut hiprtcLinkState,
) -> hiprtcResult {
    // SAFETY: the caller's contract is the same.
    result(unsafe { generated::hipLinkCreate(count, options, values, link.cast()) })
}

pub(crate) unsafe extern "C" fn hiprtcLinkAddData(
    link: hiprtcLinkState,
    kind: hipJitInputType,
    image: *mut c_void,
    size: usize,
    name: *const c_char,
    count: c_uint,
    options: *mut hipJitOption,
    values: *mut *mut c_void,
) -> hiprtcResult {
    // SAFETY: the caller's contract is the same, and the image has `size` bytes.
    unsafe {
        let is_elf = !image.is_null() && size >= ELF.len() && *image.cast::<[u8; 4]>() == *ELF;
        result(generated::hipLinkAddData(
            link.cast(),
            real_kind(kind, is_elf),
            image,
            size,
            name,
            count,
            options,
            values,
        ))
    }
}

pub(crate) unsafe extern "C" fn hiprtcLinkAddFile(
    link: hiprtcLinkState,
    kind: hipJitInputType,
    path: *const c_char,
    count: c_uint,
    options: *mut hipJitOption,
    values: *mut *mut c_void,
) -> hiprtcResult {
    if path.is_null() {
        return HIPRTC_ERROR_INVALID_INPUT;
    }
    // SAFETY: the caller's contract is the same, and the path is a string.
    unsafe {
        let kind = real_kind(kind, is_elf_file(CStr::from_ptr(path)));
        result(generated::hipLinkAddFile(
            link.cast(),
            kind,
            path,
            count,
            options,
            values,
        ))
    }
}

/// The linker itself reports a file that cannot be read.
fn is_elf_file(path: &CStr) -> bool {
    #[cfg(unix)]
    let path: &std::ffi::OsStr = std::os::unix::ffi::OsStrExt::from_bytes(path.to_bytes());
    #[cfg(not(unix))]
    let path = &*path.to_string_lossy();
    let mut start = [0; 4];
    let read = std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start));
    read.is_ok() && start == *ELF
}

pub(crate) unsafe extern "C" fn hiprtcLinkComplete(
    link: hiprtcLinkState,
    code: *mut *mut c_void,
    size: *mut usize,
) -> hiprtcResult {
    // SAFETY: the caller's contract is the same.
    result(unsafe { generated::hipLinkComplete(link.cast(), code, size) })
}

pub(crate) unsafe extern "C" fn hiprtcLinkDestroy(link: hiprtcLinkState) -> hiprtcResult {
    // SAFETY: the caller's contract is the same.
    result(unsafe { generated::hipLinkDestroy(link.cast()) })
}
