//! Plain comments as documentation, for a header that has no others. Their place tells what they
//! describe.

use crate::comments::{Comment, Style};

/// Each comment, with the style that its place implies. One that stands apart stays plain.
pub(crate) fn restyled(comments: &[Comment], bytes: &[u8]) -> Vec<Comment> {
    let restyle = |(index, comment): (usize, &Comment)| Comment {
        range: comment.range.clone(),
        text: comment.text.clone(),
        style: style(comment, bytes, index == 0),
    };
    comments.iter().enumerate().map(restyle).collect()
}

fn style(comment: &Comment, bytes: &[u8], is_first: bool) -> Style {
    let is_blank = |line: &[u8]| line.trim_ascii().is_empty();
    let mut above = bytes[..comment.range.start].rsplit(|it| *it == b'\n');
    let mut below = bytes[comment.range.end..].split(|it| *it == b'\n');
    let (left, previous) = (
        above.next().unwrap_or_default(),
        above.next().unwrap_or_default(),
    );
    let (right, next) = (
        below.next().unwrap_or_default(),
        below.next().unwrap_or_default(),
    );
    let text = comment.text.trim();
    let is_licence = is_first
        && ["opyright", "SPDX", "icense", "(C)"]
            .iter()
            .any(|it| text.contains(it));
    let is_disabled_code = text.ends_with(");") && !text.contains('\n') || text.starts_with('#');
    if is_licence || is_disabled_code || !text.contains(char::is_alphanumeric) {
        Style::Plain
    } else if left.iter().any(u8::is_ascii_graphic) {
        if is_blank(right) {
            Style::Trailing
        } else {
            Style::Plain
        }
    } else if !is_blank(right) || !is_blank(next) {
        Style::Leading
    } else if previous.trim_ascii_end().ends_with(b";") {
        Style::Trailing
    } else {
        Style::Plain
    }
}
