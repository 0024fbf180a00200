//! Rewrites Doxygen's prose as CommonMark that means the same.
//!
//! This step is about meaning only. Whatever it lets through, [`super::events`] keeps a page safe.

use super::links::is_web_url;
use bindery_ctext::doxygen::{Font, Inline, target_name};
use bindery_ctext::{is_word_letter, leading_word};

/// The scheme of a link to an item by name.
pub(super) const NAME_SCHEME: &str = "ref:";

/// Private characters that mark a code span as TeX, which Markdown then leaves alone.
pub(super) const INLINE_FORMULA: char = '\u{e000}';
pub(super) const BLOCK_FORMULA: char = '\u{e001}';

/// HTML's paragraphs and lists, with Markdown's.
const BLOCK_TAGS: [(&str, &str); 8] = [
    ("<p>", "\n\n"),
    ("</p>", "\n\n"),
    ("<ul>", "\n\n"),
    ("</ul>", "\n\n"),
    ("<ol>", "\n\n"),
    ("</ol>", "\n\n"),
    ("<li>", "\n- "),
    ("</li>", ""),
];

pub(super) fn of(prose: &[Inline]) -> String {
    let mut markdown = String::new();
    for inline in prose {
        match *inline {
            Inline::Text(mut text) => {
                while !text.is_empty() {
                    text = push_text(&mut markdown, text);
                }
            }
            Inline::Escaped(sign) => push_literal(&mut markdown, sign),
            Inline::CodeSpan(span) => markdown.push_str(span),
            Inline::Styled(Font::Code, word) => {
                push_code(&mut markdown, word.trim_start_matches('#'))
            }
            Inline::Styled(font, word) => {
                let tag = if font == Font::Bold { "b" } else { "em" };
                markdown.extend(["\\<", tag, ">"]);
                push_literal(&mut markdown, word);
                markdown.extend(["\\</", tag, ">"]);
            }
            Inline::Formula { tex, is_block } => {
                let mark = match is_block {
                    true => BLOCK_FORMULA,
                    false => INLINE_FORMULA,
                };
                push_code(&mut markdown, &format!("{mark}{tex}"));
            }
            Inline::Reference { target, words } => push_reference(&mut markdown, target, words),
            Inline::Heading { title, .. } => {
                markdown.push_str("\n\n# ");
                push_literal(&mut markdown, title);
                markdown.push_str("\n\n");
            }
            Inline::Anchor(_) => {}
            Inline::ListItem => markdown.push_str("- "),
            Inline::LineBreak => markdown.push_str("\\<br>"),
        }
    }
    lay_out(&markdown)
}

/// Rewrites a word, a tag or a character from the front of `text`, and returns the rest.
fn push_text<'a>(markdown: &mut String, text: &'a str) -> &'a str {
    if let Some((tag, meaning)) = BLOCK_TAGS.iter().find(|(tag, _)| text.starts_with(tag)) {
        markdown.push_str(meaning);
        return &text[tag.len()..];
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
    let (symbol, rest) = text.split_at(text.ceil_char_boundary(1));
    match symbol {
        // With every `<` escaped, no HTML block can swallow the Markdown around it.
        "<" if !is_web_url(rest) => markdown.push_str("\\<"),
        "*" if is_multiplication(markdown, rest) => markdown.push_str("\\*"),
        _ => markdown.push_str(symbol),
    }
    rest
}

fn is_multiplication(before: &str, after: &str) -> bool {
    (before.ends_with(is_word_letter) || before.ends_with(')'))
        && (after.starts_with(is_word_letter) || after.starts_with('('))
}

fn push_reference(markdown: &mut String, target: &str, label: &str) {
    markdown.push('[');
    push_literal(markdown, if label.is_empty() { target } else { label });
    markdown.push_str("](");
    markdown.push_str(NAME_SCHEME);
    push_literal(markdown, &target_name(target).replace(' ', ""));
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
    for line in text.lines().map(str::trim_end) {
        let content = line.trim_start();
        let indent = line.len() - content.len();
        if is_horizontal_rule(content) {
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

fn is_horizontal_rule(line: &str) -> bool {
    line.len() >= 3 && line.bytes().all(|byte| b"-=*/".contains(&byte))
}

fn is_list_item(line: &str) -> bool {
    let marker = line.split_once(' ').map_or("", |(marker, _)| marker);
    let number = marker.strip_suffix(['.', ')']);
    matches!(marker, "-" | "+" | "*" | "-#")
        || number.is_some_and(|digits| digits.parse::<u8>().is_ok())
}

/// Markdown would hide a line such as `[0]: width`.
fn is_false_link_definition(line: &str) -> bool {
    let definition = line
        .strip_prefix('[')
        .and_then(|rest| rest.split_once("]:"));
    definition.is_some_and(|(_, target)| !is_web_url(target.trim_start()))
}
