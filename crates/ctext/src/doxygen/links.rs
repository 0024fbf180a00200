//! The signs by which prose asks for a link, and the name that a link leads to.
//!
//! Besides a command such as `@ref`, a `#` or a `::` before a name links it, and a `%` keeps it
//! from being linked. The same signs occur in colours, directives and C++, so the text around one
//! decides whether it counts. Whether the name exists is for the caller to find out.

use super::tree::{Comment, Inline};
use crate::{is_word_letter, leading_word};

const DIRECTIVES: &str = "define undef include import if elif else endif pragma error warning line";

/// What the sign before a name in prose asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkMark {
    /// `#` or `::`.
    Link,
    /// `%`.
    NoLink,
}

impl LinkMark {
    /// The mark that `text` starts with, if any, and what follows it.
    pub fn split(text: &str) -> (Option<Self>, &str) {
        let signs = [("#", Self::Link), ("::", Self::Link), ("%", Self::NoLink)];
        let mut signs = signs.into_iter();
        let found = signs.find_map(|(sign, mark)| Some((Some(mark), text.strip_prefix(sign)?)));
        found.unwrap_or((None, text))
    }

    /// Whether this mark, between `before` and `name`, is meant as a link. Those in `a::b`,
    /// `a<b>::c`, `#1`, `#ff0000` and `#include` are not.
    pub fn asks_for_link(self, before: &str, name: &str) -> bool {
        let mut directives = DIRECTIVES.split(' ');
        self == Self::Link
            && !before.ends_with(is_word_letter)
            && !before.ends_with(['>', ')', '#', '&', '/'])
            && name.starts_with(|first: char| !first.is_numeric())
            && !is_hexadecimal(name)
            && !directives.any(|directive| name.starts_with(directive))
    }
}

/// As in the colour `#ff0000` or the character `#x20`.
fn is_hexadecimal(name: &str) -> bool {
    let digits = name.strip_prefix('x').or((name.len() == 6).then_some(name));
    digits.is_some_and(|digits| {
        !digits.is_empty() && digits.chars().all(|digit| digit.is_ascii_hexdigit())
    })
}

/// The target of an [`Inline::Reference`] without its list of arguments. The brackets of
/// `operator()` are a part of its name, so that target stays whole.
pub fn target_name(target: &str) -> &str {
    match target.split_once('(') {
        Some((name, _)) if !name.ends_with("operator") => name.trim(),
        _ => target.trim(),
    }
}

/// Each name in `text` whose mark asks for a link.
pub(super) fn marked_names(text: &str) -> impl Iterator<Item = &str> {
    text.char_indices().filter_map(|(at, _)| {
        let (mark, rest) = LinkMark::split(&text[at..]);
        let mark = mark?;
        Some(leading_word(rest)).filter(|name| mark.asks_for_link(&text[..at], name))
    })
}

impl<'a> Comment<'a> {
    /// The names that its commands and marks link to, each as a slice of the comment's text.
    pub fn linked_names(&self) -> Vec<&'a str> {
        let mut names = Vec::new();
        for inline in self.inlines() {
            match inline {
                Inline::Reference { target, .. } => names.push(target_name(target)),
                Inline::Text(text) => names.extend(marked_names(text)),
                _ => {}
            }
        }
        names.retain(|name| !name.is_empty());
        names
    }
}
