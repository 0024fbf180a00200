//! The functions and converters that `counterpart/rules.toml` leaves to hand-written code.
//!
//! Each function has the signature and the safety contract of the HIP function of its name.

#![allow(non_snake_case, non_upper_case_globals, reason = "the names are HIP's")]

mod arguments;
mod attributes;
mod compiler;
mod devices;
mod errors;
mod graphs;
mod linker;
mod memory;
mod nodes;
mod options;
mod pointers;

pub(crate) use {
    arguments::*, attributes::*, compiler::*, devices::*, errors::*, graphs::*, linker::*,
    memory::*, nodes::*, pointers::*,
};
