//! The names for a back end: whose runtime it is, and which version. `amd` and `nvidia` each return
//! a [`Backend`] once they have loaded theirs.

use std::fmt;

/// Whose runtime carries out the calls.
///
/// ```no_run
/// use bindery_hip_sys::{Vendor, backend};
///
/// let options: &[&str] = match backend()?.vendor {
///     Vendor::Amd => &["-ffast-math"],
///     Vendor::Nvidia => &["--use_fast_math"],
///     _ => &[],
/// };
/// # Ok::<(), bindery_hip_sys::LoadError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Vendor {
    /// ROCm's HIP runtime and hiprtc.
    Amd,
    /// CUDA's runtime, its driver and NVRTC.
    Nvidia,
}

/// The runtime that this process has loaded. It prints as `HIP 6.3` or `CUDA 13.0`.
///
/// HIP's version is not always that of the ROCm release: ROCm 10.0 has HIP 7.15.
///
/// ```no_run
/// use bindery_hip_sys::{Vendor, backend};
///
/// let backend = backend()?;
/// if backend.vendor == Vendor::Amd && backend.major < 7 {
///     println!("{backend} lacks the functions that HIP 7 added");
/// }
/// # Ok::<(), bindery_hip_sys::LoadError>(())
/// ```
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
            Vendor::Amd => "HIP",
            Vendor::Nvidia => "CUDA",
        };
        write!(f, "{name} {}.{}", self.major, self.minor)
    }
}
