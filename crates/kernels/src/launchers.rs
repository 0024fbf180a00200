//! A launcher is the typed method that calls one kernel. `resolve` makes these descriptions of
//! them, and `program` writes their code.

use crate::parameter::Parameter;
use syn::{Ident, Type};

pub(crate) struct Launcher {
    pub(crate) name: Ident,
    /// What the device's compiler calls the kernel.
    pub(crate) expression: String,
    /// Absent if only the user knows of it.
    pub(crate) line: Option<usize>,
    pub(crate) arguments: Vec<Argument>,
}

pub(crate) struct Argument {
    pub(crate) name: Ident,
    pub(crate) rust: Type,
    /// Absent if the user stated the whole signature.
    pub(crate) read: Option<Parameter>,
    /// The Rust type that the user stated for its element.
    pub(crate) stated: Option<Type>,
    /// In a whole signature that the user stated, the type that the kernel plainly has here.
    pub(crate) declared: Option<String>,
}
