//! Questions to a library that may not be the one to use.

use bindery_runtime::Library;
use std::ffi::{CStr, c_int};

/// The answer of a function, if it exists and succeeds. This does not count as a call.
///
/// # Safety
/// The function takes a pointer to one `int` alone, and returns a status.
pub(super) unsafe fn ask(library: &Library, function: &'static CStr) -> Option<u32> {
    let (address, mut answer) = (library.find(function).ok()?, 0);
    // SAFETY: by the contract.
    let status = unsafe {
        let function: unsafe extern "C" fn(*mut c_int) -> u32 = std::mem::transmute(address);
        function(&mut answer)
    };
    (status == 0).then_some(answer.try_into().ok()?)
}
