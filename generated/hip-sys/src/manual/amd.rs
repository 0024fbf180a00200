//! AMD's runtime, whose ABI is the crate's own.

use super::backend::{Backend, Vendor};
use crate::{HIP_LIBRARY, hipError_t, hipSuccess};
use std::ffi::{CStr, c_int};

/// ROCm 6 has these symbols, or may have, with other parameters or structs.
const CHANGED_IN_7: [&CStr; 5] = [
    c"hipDeviceGetTexture1DLinearMaxWidth",
    c"hipDrvGraphAddMemsetNode",
    c"hipDrvGraphExecMemsetNodeSetParams",
    c"hipDrvLaunchKernelEx",
    c"hipLaunchKernelExC",
];

/// Opens the runtime, and refuses a version whose ABI is not ours.
pub(super) fn load() -> Result<Backend, String> {
    let file = HIP_LIBRARY.opened_file()?.display();
    let version = ask(c"hipRuntimeGetVersion")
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
    ask(c"hipGetDeviceCount").is_some_and(|count| count > 0)
}

pub(super) fn has_our_abi(backend: Backend, function: &CStr) -> bool {
    backend.major >= 7 || !CHANGED_IN_7.contains(&function)
}

/// Calls a function that writes one `int`, past its slot, so that it does not count as called.
fn ask(function: &'static CStr) -> Option<u32> {
    let (address, mut answer) = (HIP_LIBRARY.find(function).ok()?, 0);
    // SAFETY: both callers name a function of this signature, which every HIP version shares.
    let status = unsafe {
        let function: unsafe extern "C" fn(*mut c_int) -> hipError_t = std::mem::transmute(address);
        function(&mut answer)
    };
    (status == hipSuccess).then_some(answer.try_into().ok()?)
}
