//! The comments with a structural command, such as `@page`, `@defgroup` or `@class`.
//!
//! Each is parsed once here. Pages, groups and the files' descriptions all read the result.

use crate::sources::Source;
use bindery_ctext::doxygen::{self, Directive};
use bindery_ctext::markers::Style;
use std::ops::Range;

pub(super) struct StructuralComment<'a> {
    /// Its bytes in its file.
    pub(super) range: Range<usize>,
    pub(super) text: &'a str,
    /// Each with its bytes in `text`.
    pub(super) directives: Vec<(Directive<'a>, Range<usize>)>,
}

/// A header's structural comments, in order. Those in an inactive branch do not count.
pub(super) fn comments(source: &Source) -> Vec<StructuralComment<'_>> {
    let candidates = source.comments.all.iter().filter(|comment| {
        comment.style == Style::Leading
            && !comment.is_inactive
            && doxygen::may_have_commands(&comment.text)
    });
    let parsed = candidates.map(|comment| StructuralComment {
        range: comment.range.clone(),
        text: &comment.text,
        directives: doxygen::Comment::parse(&comment.text).directives,
    });
    parsed
        .filter(|comment| !comment.directives.is_empty())
        .collect()
}
