//! Whether one line of a header names a word in a link or in a command such as `@param`.
//!
//! A warning about a comment needs the line of the mistake, which the comment's text has lost. These
//! functions judge a line as it stands in the file, with its markers and without its neighbours.

use super::arguments;
use super::commands::Command;
use super::context::command_at;
use super::links::marked_names;
use super::tree::{List, Role};
use crate::words;

/// Whether `line` has a link whose target has `word`.
pub fn line_links_to(line: &str, word: &str) -> bool {
    let line = line.trim_start().trim_start_matches('/');
    let mut commands = commands(line);
    marked_names(line).any(|name| name == word)
        || commands.any(|(command, rest)| {
            matches!(command, Command::Reference | Command::Link)
                && has_word(arguments::word(rest).0, word)
        })
}

/// Whether `line` opens a row of `list` whose name has `word`.
pub fn line_opens_row(line: &str, list: List, word: &str) -> bool {
    commands(line).any(|(command, rest)| {
        matches!(command, Command::NamedRow(opened) if opened == list)
            && matches!(arguments::named_row(list, rest).0, Role::Row { name, .. } if has_word(name, word))
    })
}

/// Each command, with what follows it.
fn commands(line: &str) -> impl Iterator<Item = (Command, &str)> {
    let found = line
        .char_indices()
        .filter_map(|(at, _)| command_at(line, at));
    found.map(|(command, _, rest)| (command, rest))
}

fn has_word(text: &str, wanted: &str) -> bool {
    words(text).any(|word| word == wanted)
}
