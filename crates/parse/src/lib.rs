//! Reads an API's headers and overlay into a [`Model`](bindery_model::Model). This is the only
//! crate that touches libclang and bindgen.
//!
//! Each folder is one stage, and uses only the stages above it in this table.
//!
//! | Stage | What it does |
//! |---|---|
//! | `input` | Reads files within the limits, decodes them, and matches paths |
//! | `config` | Holds what the user asks for: an `api.toml`, or what a Doxyfile hides |
//! | `clang` | Parses headers with libclang, behind a safe interface |
//! | `sources` | Picks the API's own headers, and scans their comments |
//! | `declarations` | Makes an item of each declaration, as C or as C++ |
//! | `abi` | Gives each item of C its Rust form, which bindgen writes and clang checks |
//! | `visibility` | Marks the items and the lines that the project hides |
//! | `assemble` | Makes a model of the items, with its files, topics and pages |
//! | `overlay` | Adds what C cannot say |
//! | `read` | Runs all of those for an `api.toml`. [`read()`] is the place to start |
//! | `discover` | Works out what an `api.toml` would say, for [`Headers`] that have none |
//! | `counterpart` | Compares the API with another vendor's that it mirrors |
//!
//! This crate is internal to Bindery.

#![allow(
    non_upper_case_globals,
    reason = "libclang's constants are matched by their C names"
)]

mod abi;
mod assemble;
mod clang;
mod config;
mod counterpart;
mod declarations;
mod discover;
mod input;
mod overlay;
mod parallel;
mod read;
mod sources;
mod visibility;

pub use assemble::Parsed;
pub use clang::{load as load_libclang, passes_begun, system_include_args};
pub use config::{ApiConfig, SymbolPatterns, Visibility};
pub use counterpart::{CounterpartConfig, Release};
pub use declarations::unbound::Unbound;
pub use discover::{Headers, Selection};
pub use input::limits::STACK_BYTES;
pub use input::project::ProjectFolders;
pub use input::text::{Encoding, Encodings, STRAY_BYTES_ADVICE, TextFile};
pub use read::read;
