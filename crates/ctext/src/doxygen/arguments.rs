//! The shapes of commands' arguments. Each function returns what it took, and what follows that.

use super::context::command_at;
use super::tree::{Inline, List, Role, Tone};
use crate::{is_word_letter, nearby};

/// No name with its list of arguments, and no link's words, are longer.
const LONGEST_ARGUMENT: usize = 400;

pub(super) fn skip_blanks(text: &str) -> &str {
    text.trim_start_matches([' ', '\t'])
}

/// The next word, which is empty if a command comes first. No argument may swallow a command or an
/// HTML comment, since either may open a hidden passage.
pub(super) fn word(text: &str) -> (&str, &str) {
    let trimmed = text.trim_start();
    let mut letters = trimmed.char_indices();
    let opens_formula = |text: &str| ["\\f$", "@f$"].iter().any(|sign| text.starts_with(sign));
    let end = letters.find(|&(at, letter)| {
        letter.is_whitespace() || interrupts(trimmed, at) || opens_formula(&trimmed[at..])
    });
    match end.map_or(trimmed.len(), |(at, _)| at) {
        0 => ("", text),
        end => trimmed.split_at(end),
    }
}

/// Whether an HTML comment starts at `at`, or a command that has no place within a sentence.
fn interrupts(text: &str, at: usize) -> bool {
    let Some(rest) = text[at..].strip_prefix(['@', '\\']) else {
        return text[at..].starts_with("<!--");
    };
    let is_escaped = text[..at].ends_with(['@', '\\', '`']);
    let command = command_at(text, at).filter(|(command, ..)| !command.is_inline());
    !is_escaped && (rest.starts_with(['{', '}']) || command.is_some())
}

fn is_interrupted(text: &str) -> bool {
    text.char_indices().any(|(at, _)| interrupts(text, at))
}

/// All before the next line break.
pub(super) fn line(text: &str) -> (&str, &str) {
    text.split_at(text.find('\n').unwrap_or(text.len()))
}

/// The name of a group or a page, on this line.
pub(super) fn label(text: &str) -> (&str, &str) {
    let text = skip_blanks(text);
    let end = text.find(|letter| !is_word_letter(letter) && letter != '-');
    text.split_at(end.unwrap_or(text.len()))
}

/// The rest of the line, up to a command or an HTML comment.
pub(super) fn title(text: &str) -> (&str, &str) {
    let mut letters = text.char_indices();
    let end = letters.find(|(at, letter)| *letter == '\n' || interrupts(text, *at));
    let (title, rest) = text.split_at(end.map_or(text.len(), |(at, _)| at));
    (title.trim(), rest)
}

/// The word after a command, without the punctuation of the sentence around it.
pub(super) fn operand(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix(char::is_whitespace)?.trim_start();
    let mut word = word(text).0;
    let mut unopened = word
        .matches(')')
        .count()
        .saturating_sub(word.matches('(').count());
    loop {
        word = word.trim_end_matches(['.', ',', ';', ':', '!', '?']);
        match word.strip_suffix(')') {
            Some(inner) if unopened > 0 => (word, unopened) = (inner, unopened - 1),
            _ => return (!word.is_empty()).then(|| text.split_at(word.len())),
        }
    }
}

/// `name(int, int) "words"`, of which only the name is required.
pub(super) fn reference(text: &str) -> Option<(Inline<'_>, &str)> {
    let (mut target, mut rest) = operand(text)?;
    // A list of arguments may have spaces.
    if target.matches('(').count() > target.matches(')').count()
        && let Some(end) = line(nearby(rest, LONGEST_ARGUMENT)).0.find(')')
    {
        (target, rest) = text.trim_start().split_at(target.len() + end + 1);
    }
    let (words, rest) = rest
        .strip_prefix(' ')
        .and_then(quoted)
        .unwrap_or(("", rest));
    Some((Inline::Reference { target, words }, rest))
}

fn quoted(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix('"')?;
    let end = nearby(inside, LONGEST_ARGUMENT).find('"')?;
    (!is_interrupted(&inside[..end])).then(|| (&inside[..end], &inside[end + 1..]))
}

/// `key "title" "title of the list"`: the key, the passage that it opens, and what follows.
pub(super) fn listed_passage(text: &str) -> Option<(&str, Role<'_>, &str)> {
    let (key, rest) = label(text);
    let (title, rest) = quoted(skip_blanks(rest))?;
    let (_, rest) = quoted(skip_blanks(rest))?;
    let tone = Tone::Note;
    Some((key, Role::Aside { tone, title }, rest))
}

/// `name words @endlink`.
pub(super) fn link(text: &str) -> Option<(Inline<'_>, &str)> {
    let (link, _) = until_command(nearby(text, 2 * LONGEST_ARGUMENT), "endlink")?;
    let (target, words) = word(link);
    let (words, rest) = (words.trim(), &text[link.len() + "@endlink".len()..]);
    (!is_interrupted(link)).then_some((Inline::Reference { target, words }, rest))
}

/// `[in, out] name - `, of which only the name is required.
pub(super) fn named_row(list: List, text: &str) -> (Role<'_>, &str) {
    let bracketed = text.trim_start().strip_prefix('[');
    let direction = bracketed.and_then(|inside| {
        let end = nearby(inside, "[in, out, optional]".len() * 2).find(']')?;
        Some((&inside[..end], &inside[end + 1..]))
    });
    let (direction, rest) = direction.unwrap_or(("", text));
    let (name, rest) = quoted(skip_blanks(rest)).unwrap_or_else(|| word(rest));
    let name = name.trim_start_matches('#').trim_end_matches(['-', ':']);
    // On the name's line, a dash is a separator and starts no list.
    let rest = skip_blanks(rest);
    let separated = rest.strip_prefix("- ").or(rest.strip_prefix(": "));
    let role = Role::Row {
        list,
        name,
        direction,
    };
    (role, separated.unwrap_or(rest))
}

/// All before the command `name`, and all after it.
pub(super) fn until_command<'a>(text: &'a str, name: &str) -> Option<(&'a str, &'a str)> {
    text.match_indices(name).find_map(|(at, _)| {
        let before = text[..at].strip_suffix(['@', '\\'])?;
        Some((before, &text[at + name.len()..]))
    })
}

/// The Markdown code span that `text` starts with, backticks included, if it closes in its
/// paragraph. A line that starts with a command ends the paragraph too, so that a stray backtick
/// does not turn that command into code.
pub(super) fn code_span(text: &str) -> Option<&str> {
    let body = text.trim_start_matches('`');
    let ticks = &text[..text.len() - body.len()];
    let end = body.find(ticks)?;
    let mut later_lines = body[..end + 1].lines().skip(1).map(str::trim_start);
    let is_broken = later_lines.any(|line| line.is_empty() || line.starts_with(['@', '\\']));
    (!is_broken).then(|| &text[..end + 2 * ticks.len()])
}

/// The Markdown code block that opens on the line that `text` starts with.
pub(super) fn fenced_code(text: &str) -> Option<(&str, &str)> {
    let opening = skip_blanks(text);
    let sign = opening.chars().next().filter(|sign| "`~".contains(*sign))?;
    let after = opening.trim_start_matches(sign);
    let fence = &opening[..opening.len() - after.len()];
    let (language, body) = line(after);
    if fence.len() < 3 || language.contains(['`', '~']) {
        return None;
    }
    // Authors often miscount a long row of tildes, which no code contains.
    let closer = if sign == '~' { "~~~" } else { fence };
    let (code, rest) = body.split_once(closer).unwrap_or((body, ""));
    Some((code, rest.trim_start_matches(sign)))
}

/// A line such as `[//]: # (words)`, which is how Markdown authors write a comment.
pub(super) fn markdown_comment(text: &str) -> Option<(&str, &str)> {
    let inside = skip_blanks(text).strip_prefix('[')?;
    let (label, after) = line(nearby(inside, LONGEST_ARGUMENT)).0.split_once("]:")?;
    let is_comment = ["//", "comment"].contains(&label) || ["#", "<>"].contains(&word(after).0);
    is_comment.then(|| line(text))
}
