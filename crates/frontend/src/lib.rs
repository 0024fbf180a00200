//! Reads the declarations and comments of headers with libclang, and makes a model of them.
//!
//! This is the half of parsing that runs once for each declaration, and that C and C++ share.
//! `bindery-parse` drives it, and adds the Rust ABI and the overlay. It is a crate of its own so
//! that `cargo xtask` can optimise it without the time that optimising the other half would take.
//!
//! Each folder is one stage, and uses only the stages above it in this table.
//!
//! | Stage | What it does |
//! |---|---|
//! | `input` | Reads files within the limits, decodes them, and matches paths |
//! | `config` | Holds what a project asks to have hidden |
//! | `clang` | Parses headers with libclang, behind a safe interface |
//! | `sources` | Picks the API's own headers, and scans their comments |
//! | `declarations` | Makes an item of each declaration, as C or as C++ |
//! | `visibility` | Marks the items and the lines that the project hides |
//! | `assemble` | Makes a model of the items, with its files, topics and pages |
//!
//! This crate is internal to Bindery.

#![allow(
    non_upper_case_globals,
    reason = "libclang's constants are matched by their C names"
)]
#![expect(missing_docs, reason = "only `bindery-parse` uses this crate")]

pub mod assemble;
pub mod clang;
pub mod config;
pub mod declarations;
pub mod input;
mod parallel;
pub mod sources;
mod visibility;
