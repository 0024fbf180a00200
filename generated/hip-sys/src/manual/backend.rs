//! Chooses the runtime, once in a process.

use super::amd;
use bindery_runtime::{LoadError, load_error};
use std::fmt;
use std::sync::OnceLock;

/// Whose runtime carries out the calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Vendor {
    /// ROCm's HIP runtime and hiprtc.
    Amd,
    /// CUDA's runtime, its driver and NVRTC.
    Nvidia,
}

/// The runtime that this process has loaded. It prints as `ROCm 6.3` or `CUDA 13.0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Backend {
    /// Whose runtime it is.
    pub vendor: Vendor,
    /// The major version of AMD's HIP, or of CUDA's runtime.
    pub major: u32,
    /// The minor version.
    pub minor: u32,
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = match self.vendor {
            Vendor::Amd => "ROCm",
            Vendor::Nvidia => "CUDA",
        };
        write!(f, "{name} {}.{}", self.major, self.minor)
    }
}

/// The runtime that every function of this crate calls. The first use loads it.
pub fn backend() -> Result<Backend, LoadError> {
    static CHOSEN: OnceLock<Result<Backend, String>> = OnceLock::new();
    let chosen = CHOSEN.get_or_init(amd::load).clone();
    chosen.map_err(|cause| load_error(c"HIP", false, cause))
}
