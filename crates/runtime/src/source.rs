//! This crate's own text.

macro_rules! files {
    ($($name:literal),*) => {
        &[$((concat!($name, ".rs"), include_str!(concat!($name, ".rs")))),*]
    };
}

/// The files of `src`. In each, all from the first unindented `#[cfg(` on can be left out.
pub const FILES: &[(&str, &str)] = files![
    "allocation",
    "argument",
    "arithmetic",
    "callback",
    "conditions",
    "error",
    "extent",
    "host",
    "lib",
    "loader",
    "pending",
    "query",
    "recovery",
    "scope",
    "shared",
    "values",
    "vectors"
];
