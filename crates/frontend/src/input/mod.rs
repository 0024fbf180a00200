//! Reads files from the disk. Every other stage does so through this one.
//!
//! `limits` refuses a file that is too large, and `text` decodes it.
//! `paths`, `pattern` and `project` decide what a path names and whether it may be published.

pub mod limits;
pub mod paths;
pub mod pattern;
pub mod project;
pub mod text;
