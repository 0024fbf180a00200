//! Reads files from the disk. Every other stage does so through this one.
//!
//! `limits` refuses a file that is too large, `text` decodes it, and `toml_file` reads it as TOML.
//! `paths`, `pattern` and `project` decide what a path names and whether it may be published.

pub(crate) mod limits;
pub(crate) mod paths;
pub(crate) mod pattern;
pub(crate) mod project;
pub(crate) mod text;
pub(crate) mod toml_file;
