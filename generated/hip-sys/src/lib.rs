//! Raw bindings to the HIP 7.1 runtime and to hiprtc, under their C names.
//!
//! Nothing is linked. Each library is opened at its first use, and each function is found at its
//! own first call, so every function returns `Result<_, LoadError>` around C's result. The
//! environment variables `BINDERY_HIP_LIBRARY` and `BINDERY_HIPRTC_LIBRARY` name other files.
//!
//! ROCm 6 loads too. It lacks the newer functions, and differs in
//! `hipDeviceGetTexture1DLinearMaxWidth`, the `hipDrvGraph…MemsetNode…` functions and
//! `hipLaunchAttributeValue`, at least: check [`hipRuntimeGetVersion`] before using those.
//!
//! Enums are newtypes, so that a newer runtime's value is never undefined behaviour.
//!
//! ```no_run
//! use bindery_hip_sys::*;
//!
//! let mut count = 0;
//! // SAFETY: the pointer is to one `int`.
//! if unsafe { hipGetDeviceCount(&mut count) }? == hipSuccess {
//!     println!("{count} devices");
//! }
//! # Ok::<(), LoadError>(())
//! ```

#[rustfmt::skip]
mod auto;
mod manual;

pub use auto::*;
#[doc(inline)]
pub use bindery_runtime::LoadError;
pub use manual::{Backend, Vendor, backend};
