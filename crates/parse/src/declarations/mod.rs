//! Turns libclang's tree into a list of [`Declared`] items.
//!
//! `c` and `cpp` each walk the tree of one language. For C, `constants` then has the compiler
//! evaluate the macros that `macros` finds short enough, and `facts` adds what only the text says.
//! `unbound` has the reasons why a declaration may be missing from a sys crate.

pub(crate) mod c;
pub(crate) mod constants;
pub(crate) mod cpp;
mod declared;
pub(crate) mod facts;
pub(crate) mod macros;
pub(crate) mod tags;
pub(crate) mod unbound;

pub(crate) use declared::{Declared, Detail, Extent};
