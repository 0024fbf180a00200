//! Kernels: their arguments, the check of those, and launches.

pub mod arg;
mod check;
mod entries;
mod expected;
mod launch;
mod named;
mod range;
#[cfg(feature = "macros")]
#[doc(hidden)]
pub mod typed;
pub(crate) mod vectors;

pub(crate) use check::Checked;
pub use range::NdRange;
