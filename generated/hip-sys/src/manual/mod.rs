//! The hand-written core: the choice of back end.

#[expect(dead_code, reason = "no call is routed yet")]
mod amd;
mod backend;

pub use backend::{Backend, Vendor, backend};
