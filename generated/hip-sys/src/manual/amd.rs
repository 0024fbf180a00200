//! AMD's runtime, whose ABI is the crate's own.

use super::backend::{Backend, Vendor};
use super::probe::ask;
use crate::HIP_LIBRARY;
use std::ffi::CStr;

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

pub(super) fn has_our_abi(backend: Backend, function: &CStr) -> bool {
    backend.major >= 7 || !CHANGED_IN_7.contains(&function)
}
