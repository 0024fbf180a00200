//! Doxygen's comment language.
//!
//! `commands` is the one table of commands, and `scan` cuts a text into pieces by it. Two things
//! are made from those pieces. A [`Filter`] expands aliases and takes out all that a comment hides,
//! before the text enters the model. [`Comment::parse`] makes a tree of what is left, from which
//! groups, pages, HTML, rustdoc, briefs and the search index are all read.

mod aliases;
mod arguments;
mod commands;
mod condition;
mod context;
mod filter;
mod scan;
mod subject;
mod tree;

pub use aliases::Aliases;
pub use filter::{Filter, Filtered, Rules};
pub use subject::{Subject, SubjectKind};
pub use tree::*;

/// Whether `text` may have a command. Most plain comments have none, and need not be parsed.
pub fn may_have_commands(text: &str) -> bool {
    text.contains(['@', '\\'])
}
