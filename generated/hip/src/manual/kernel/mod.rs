//! Modules, kernels and launches.

pub mod arg;
mod grid;
mod launch;
mod module;
#[cfg(feature = "macros")]
#[doc(hidden)]
pub mod typed;
pub(crate) mod vectors;

pub use grid::{Extent, Grid};
pub(crate) use module::Image;
