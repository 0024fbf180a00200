//! Whether the text around a command's name makes it a command.
//!
//! An `@` may be part of an address, and a backslash part of a path. Where that is unsure, a
//! command that hides counts and any other does not: the first mistake would publish something.

use super::commands::{self, Command};
use crate::{is_word_letter, leading_word};

/// The command that starts at `at` with `@` or a backslash, its name, and what follows that.
pub(super) fn command_at(text: &str, at: usize) -> Option<(Command, &str, &str)> {
    let (before, signed) = text.split_at(at);
    let unsigned = signed.strip_prefix(['@', '\\'])?;
    let (name, after) = unsigned.split_at(leading_word(unsigned).len());
    let command = commands::lookup(name)?;
    let counts = if command.is_closer() {
        true
    } else if signed.starts_with('@') && is_in_url(before)
        || signed.starts_with('\\') && is_in_path(before, after)
    {
        false
    } else if before.ends_with(is_word_letter) {
        matches!(command, Command::LineBreak) || command.hides() && !goes_on_as_name(after)
    } else if opens_quote(before) {
        match command {
            Command::LineBreak => false,
            _ => command.is_inline() || command.hides() && !after.starts_with('"'),
        }
    } else {
        true
    };
    counts.then_some((command, name, after))
}

fn opens_quote(before: &str) -> bool {
    let earlier = before.strip_suffix('"');
    earlier.is_some_and(|text| text.is_empty() || text.ends_with([' ', '\t', '\n', '(']))
}

/// As in `me@internal.org` or `docs\private-notes`.
pub(super) fn goes_on_as_name(after: &str) -> bool {
    let rest = after.strip_prefix(['.', '-']);
    rest.is_some_and(|rest| rest.starts_with(is_word_letter))
}

/// As in `https://example.org/@internal`.
fn is_in_url(before: &str) -> bool {
    before.ends_with('/') && last_word(before, 400).contains("://")
}

/// What `text` ends with after a space, a bracket or a quote, up to this many bytes.
fn last_word(text: &str, longest: usize) -> &str {
    let start = text.floor_char_boundary(text.len().saturating_sub(longest));
    let is_boundary = |letter: char| letter.is_whitespace() || "(\"'".contains(letter);
    text[start..].rsplit(is_boundary).next().unwrap_or_default()
}

/// As in `C:\private`, `.\internal`, `src\lamp\internal` or `\private\keys\a.pem`. Two names that
/// each start with a backslash are not enough, since the other may be a command that is not known.
fn is_in_path(before: &str, after: &str) -> bool {
    let is_folder = |name: &str| !name.is_empty() && !commands::is_doxygens(name);
    let word = last_word(before, 64);
    let has_drive = matches!(word.as_bytes(), [drive, b':'] | [drive, b':', b'\\', ..] if drive.is_ascii_alphabetic());
    let earlier = word
        .rsplit_once('\\')
        .filter(|(_, name)| *name == leading_word(name) && is_folder(name));
    let later = after
        .strip_prefix('\\')
        .map(|rest| rest.split_at(leading_word(rest).len()));
    let later = later.filter(|(name, _)| is_folder(name));
    has_drive
        || [".", ".."].contains(&word)
        || earlier.is_some_and(|(start, _)| !start.is_empty() || later.is_some())
        || later.is_some_and(|(_, rest)| {
            before.ends_with(is_word_letter) || rest.starts_with('\\') || goes_on_as_name(rest)
        })
}
