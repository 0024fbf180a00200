//! Rewrites Doxygen's prose as CommonMark that means the same.
//!
//! This step is about meaning only. Whatever it lets through, [`super::events`] keeps a page safe.

use super::command::{code_span, command, formula, split_line, split_word, until_command};
use crate::html::is_web_url;
use crate::links::{is_word_letter, leading_word};

/// The scheme of a link to an item by name.
pub(super) const NAME_SCHEME: &str = "ref:";

/// Private characters that mark a code span as TeX, which Markdown then leaves alone.
pub(super) const INLINE_FORMULA: char = '\u{e000}';
pub(super) const BLOCK_FORMULA: char = '\u{e001}';

pub(super) fn of(prose: &str) -> String {
    let mut markdown = String::with_capacity(prose.len());
    let mut rest = prose;
    while !rest.is_empty() {
        let before = &prose[..prose.len() - rest.len()];
        rest = step(&mut markdown, before, rest);
    }
    lay_out(&markdown)
}

/// Rewrites something from the front of `text`, and returns the rest.
fn step<'a>(markdown: &mut String, before: &str, text: &'a str) -> &'a str {
    if let Some(span) = code_span(text) {
        markdown.push_str(span);
        return &text[span.len()..];
    }
    if let Some((tex, rest)) = formula(text) {
        let mark = if text[2..].starts_with('[') {
            BLOCK_FORMULA
        } else {
            INLINE_FORMULA
        };
        push_code(markdown, &format!("{mark}{tex}"));
        return rest;
    }
    if let Some((name, rest)) = command(before, text)
        && let Some(rest) = inline_command(markdown, name, rest)
    {
        return rest;
    }
    if let Some(rest) = text
        .strip_prefix('<')
        .and_then(|tag| block_tag(markdown, tag))
    {
        return rest;
    }
    let word = leading_word(text);
    if !word.is_empty() {
        // `__attribute__` is a name, and not bold.
        if word.starts_with("__") || word.ends_with("__") {
            push_literal(markdown, word);
        } else {
            markdown.push_str(word);
        }
        return &text[word.len()..];
    }
    let (symbol, rest) = text.split_at(text.chars().next().map_or(0, char::len_utf8));
    match symbol {
        "\\" | "@" if rest.starts_with(['@', '\\']) || is_markdown_escape(symbol, rest) => {
            push_literal(markdown, &rest[..1]);
            return &rest[1..];
        }
        // With every `<` escaped, no HTML block can swallow the Markdown around it.
        "<" if !is_web_url(rest) => markdown.push_str("\\<"),
        "*" if is_multiplication(before, rest) => markdown.push_str("\\*"),
        _ => markdown.push_str(symbol),
    }
    rest
}

fn is_markdown_escape(symbol: &str, rest: &str) -> bool {
    symbol == "\\" && rest.starts_with(|next: char| next.is_ascii_punctuation())
}

fn is_multiplication(before: &str, after: &str) -> bool {
    (before.ends_with(is_word_letter) || before.ends_with(')'))
        && (after.starts_with(is_word_letter) || after.starts_with('('))
}

/// Returns what follows the command and its argument; or nothing if it is to stay as text.
fn inline_command<'a>(markdown: &mut String, name: &str, text: &'a str) -> Option<&'a str> {
    match name {
        "n" => markdown.push_str("\\<br>"),
        "section" | "subsection" | "subsubsection" | "paragraph" => {
            let (line, rest) = split_line(text);
            let (label, title) = split_word(line);
            markdown.push_str("\n\n# ");
            push_literal(
                markdown,
                if title.trim().is_empty() {
                    label
                } else {
                    title.trim()
                },
            );
            markdown.push_str("\n\n");
            return Some(rest);
        }
        "anchor" => return Some(split_word(text).1),
        "tableofcontents" => {}
        "li" | "arg" => markdown.push_str("- "),
        "link" => {
            let (link, rest) = until_command(text, "endlink")?;
            let (target, label) = split_word(link);
            push_reference(markdown, target, label.trim());
            return Some(rest);
        }
        "ref" | "subpage" => {
            let (mut target, mut rest) = argument(text)?;
            // A list of arguments may have spaces.
            if target.matches('(').count() > target.matches(')').count()
                && let Some(end) = split_line(rest).0.find(')')
            {
                (target, rest) = text.trim_start().split_at(target.len() + end + 1);
            }
            let label = rest.strip_prefix(" \"").and_then(|it| it.split_once('"'));
            let (label, rest) = label.unwrap_or(("", rest));
            push_reference(markdown, target, label);
            return Some(rest);
        }
        "p" | "c" => {
            let (word, rest) = argument(text)?;
            push_code(markdown, word.trim_start_matches('#'));
            return Some(rest);
        }
        "a" | "e" | "em" | "b" => {
            let (word, rest) = argument(text)?;
            let tag = if name == "b" { "b" } else { "em" };
            markdown.push_str(&format!("\\<{tag}>"));
            push_literal(markdown, word);
            markdown.push_str(&format!("\\</{tag}>"));
            return Some(rest);
        }
        _ => return None,
    }
    Some(text)
}

/// The word after a command, without the punctuation of the sentence around it.
fn argument(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix(char::is_whitespace)?.trim_start();
    let mut word = split_word(text).0;
    loop {
        word = word.trim_end_matches(['.', ',', ';', ':', '!', '?']);
        match word.strip_suffix(')') {
            Some(inner) if word.matches(')').count() > word.matches('(').count() => word = inner,
            _ => return (!word.is_empty()).then(|| text.split_at(word.len())),
        }
    }
}

/// Turns HTML's paragraphs and lists into Markdown's. `text` follows a `<`.
fn block_tag<'a>(markdown: &mut String, text: &'a str) -> Option<&'a str> {
    let (tag, rest) = text.split_once('>')?;
    markdown.push_str(match tag {
        "p" | "/p" | "ul" | "/ul" | "ol" | "/ol" => "\n\n",
        "li" => "\n- ",
        "/li" => "",
        _ => return None,
    });
    Some(rest)
}

fn push_reference(markdown: &mut String, target: &str, label: &str) {
    markdown.push('[');
    push_literal(markdown, if label.is_empty() { target } else { label });
    markdown.push_str("](");
    markdown.push_str(NAME_SCHEME);
    let name = target
        .split('(')
        .next()
        .filter(|it| !it.ends_with("operator"));
    push_literal(markdown, &name.unwrap_or(target).replace(' ', ""));
    markdown.push(')');
}

fn push_code(markdown: &mut String, code: &str) {
    let words: Vec<_> = code.split_whitespace().collect();
    markdown.push_str(&format!("`{}`", words.join(" ").replace('`', "")));
}

fn push_literal(markdown: &mut String, text: &str) {
    for letter in text.chars() {
        if letter.is_ascii_punctuation() {
            markdown.push('\\');
        }
        markdown.push(letter);
    }
}

/// Headers indent prose freely, and Markdown would take that for code. So indentation is dropped,
/// except to nest lists. So are the rules that decorate a comment.
fn lay_out(text: &str) -> String {
    let mut markdown = String::with_capacity(text.len());
    let mut list_indents = Vec::new();
    for line in text.lines() {
        let content = line.trim_start();
        let indent = line.len() - content.len();
        if is_rule(content) {
            markdown.push('\n');
            continue;
        }
        if is_list_item(content) {
            // Items one column apart are siblings in a ragged comment.
            list_indents.retain(|&outer| outer + 1 < indent);
            markdown.push_str(&"    ".repeat(list_indents.len()));
            list_indents.push(indent);
        } else if markdown.ends_with("\n\n") && !content.is_empty() {
            list_indents.clear();
        }
        if is_false_link_definition(content) {
            markdown.push('\\');
        }
        match content.strip_prefix("-# ") {
            Some(numbered) => markdown.extend(["1. ", numbered]),
            None => markdown.push_str(content),
        }
        markdown.push('\n');
    }
    markdown
}

fn is_rule(line: &str) -> bool {
    line.len() >= 3 && line.bytes().all(|byte| b"-=*/".contains(&byte))
}

fn is_list_item(line: &str) -> bool {
    let marker = line.split_once(' ').map_or("", |(marker, _)| marker);
    let number = marker.strip_suffix(['.', ')']);
    matches!(marker, "-" | "+" | "*" | "-#") || number.is_some_and(|it| it.parse::<u8>().is_ok())
}

/// Markdown would hide a line such as `[0]: width`.
fn is_false_link_definition(line: &str) -> bool {
    let definition = line.strip_prefix('[').and_then(|it| it.split_once("]:"));
    definition.is_some_and(|(_, target)| !is_web_url(target.trim_start()))
}
