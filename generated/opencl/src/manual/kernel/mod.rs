//! Kernels: their arguments, the check of those, and launches.
//!
//! A kernel's type names its parameters. `check` compares them with what the driver reports, once,
//! when the kernel is made. A launch then only sets each argument and queues the kernel.

pub mod arg;
mod check;
mod expected;
mod functions;
mod launch;
mod named;
mod range;
#[cfg(feature = "macros")]
#[doc(hidden)]
pub mod typed;
pub(crate) mod vectors;

pub(crate) use check::Checked;
pub use range::NdRange;
