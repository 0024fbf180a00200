//! Modules, kernels and launches.

pub mod arg;
mod grid;
mod launch;
mod module;

pub use grid::{Extent, Grid};
pub(crate) use module::Image;
