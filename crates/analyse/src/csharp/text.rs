//! C#'s spelling of names, strings, comments and blocks.

use anyhow::{Result, ensure};
use pulldown_cmark_escape::{FmtWriter, escape_html, escape_html_body_text};
use std::fmt::Write;

const KEYWORDS: &str = "abstract as base bool break byte case catch char checked class const \
    continue decimal default delegate do double else enum event explicit extern false finally \
    fixed float for foreach goto if implicit in int interface internal is lock long namespace new \
    null object operator out override params private protected public readonly ref return sbyte \
    sealed short sizeof stackalloc static string struct switch this throw true try typeof uint \
    ulong unchecked unsafe ushort using virtual void volatile while";

/// A name, with `@` before a keyword.
pub(super) fn identifier(name: &str) -> Result<String> {
    let is_letter = |letter: char| letter.is_alphabetic() || letter == '_';
    ensure!(
        name.starts_with(is_letter)
            && name
                .chars()
                .all(|letter| is_letter(letter) || letter.is_ascii_digit()),
        "`{name}` is no name in C#"
    );
    let is_keyword = KEYWORDS.split(' ').any(|keyword| keyword == name);
    Ok(format!("{}{name}", if is_keyword { "@" } else { "" }))
}

/// A literal in ASCII, since C# also ends a line at U+0085, U+2028 and U+2029.
pub fn string(text: &str) -> String {
    let mut literal = String::from('"');
    for unit in text.encode_utf16() {
        let _ = match u8::try_from(unit).map(char::from) {
            Ok(letter @ ('"' | '\\')) => write!(literal, "\\{letter}"),
            Ok(letter @ ' '..='~') => write!(literal, "{letter}"),
            _ => write!(literal, "\\u{unit:04X}"),
        };
    }
    literal + "\""
}

/// One line of XML's text.
pub fn xml(text: &str) -> String {
    let mut escaped = String::new();
    escape_html_body_text(FmtWriter(&mut escaped), &one_line(text))
        .expect("a string takes any text");
    escaped
}

/// The value of an XML attribute, to stand between quotes.
pub(super) fn xml_attribute(text: &str) -> String {
    let mut escaped = String::new();
    escape_html(FmtWriter(&mut escaped), &one_line(text)).expect("a string takes any text");
    escaped
}

fn one_line(text: &str) -> String {
    let words = text.split(|letter: char| letter.is_whitespace() || letter.is_control());
    Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ")
}

/// A documentation comment, from Markdown of which only code spans count.
pub fn doc(tag: &str, markdown: &str) -> String {
    match with_code_spans(markdown) {
        text if text.is_empty() => text,
        text => format!("/// <{tag}>{text}</{tag}>\n"),
    }
}

/// One line of XML, in which each of Markdown's code spans is an element.
pub(super) fn with_code_spans(markdown: &str) -> String {
    let text = xml(markdown);
    let spans = text.split('`').enumerate();
    let spans = spans.map(|(index, span)| match index % 2 {
        0 => span.to_owned(),
        _ => format!("<c>{span}</c>"),
    });
    spans.collect()
}

/// `head`, and `body` between braces.
pub fn block(head: &str, body: &str) -> String {
    let lines = body.lines().map(|line| match line {
        "" => "\n".to_owned(),
        _ => format!("    {line}\n"),
    });
    format!("{head}\n{{\n{}}}\n", lines.collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_cannot_leave_its_literal_or_its_comment() {
        assert_eq!(
            string("\"\\\n\u{2028}é😀"),
            r#""\"\\\u000A\u2028\u00E9\uD83D\uDE00""#
        );
        assert_eq!(
            doc("summary", "a\u{2028}b\u{85}c\r\n</summary> & `T<U>`"),
            "/// <summary>a b c &lt;/summary&gt; &amp; <c>T&lt;U&gt;</c></summary>\n"
        );
        assert_eq!(xml_attribute("a\"\n/><b"), "a&quot; /&gt;&lt;b");
        assert_eq!(identifier("event").unwrap(), "@event");
        assert!(identifier("a; b").is_err());
    }
}
