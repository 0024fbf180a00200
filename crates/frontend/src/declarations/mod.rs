//! Turns libclang's tree into a list of [`Declared`] items.
//!
//! `c` and `cpp` each walk the tree of one language. For C, `constants` then has the compiler
//! evaluate the macros that `macros` finds short enough.
//! `unbound` has the reasons why a declaration may be missing from a sys crate.

pub mod c;
pub mod constants;
pub mod cpp;
mod declared;
pub mod macros;
pub mod tags;
pub mod unbound;

pub use declared::{Declared, Detail, Extent};
