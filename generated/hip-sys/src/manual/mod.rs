//! The hand-written core: the choice of back end, and what NVIDIA's needs beyond its table.

mod amd;
mod backend;
mod integers;
pub(crate) mod nvidia;
mod probe;
mod search;

pub use backend::{Backend, Vendor, backend};
pub(crate) use backend::{route, unsupported};
