//! Tells the comments, literals and keywords of a piece of code apart, without looking names up.
//!
//! The C lexer does the work for every language. The others differ from C in a few tokens only,
//! such as Rust's lifetimes and a shell's `#` comments, and those are taken before it sees them.

use crate::html::push_marked;
use bindery_ctext::lexer::{Kind as Token, text_tokens};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Language {
    C,
    Rust,
    /// TOML and shell scripts.
    Script,
}

const RUST_KEYWORDS: &[&str] = &[
    "Self", "as", "async", "await", "break", "const", "continue", "crate", "dyn", "else", "enum",
    "extern", "false", "fn", "for", "if", "impl", "in", "let", "loop", "match", "mod", "move",
    "mut", "pub", "ref", "return", "safe", "self", "static", "struct", "super", "trait", "true",
    "type", "unsafe", "use", "where", "while",
];

/// The markup around a token in a listing.
pub(crate) fn marks(token: Token) -> (&'static str, &'static str) {
    match token {
        Token::Comment => ("<i>", "</i>"),
        Token::Literal => ("<span class=\"text\">", "</span>"),
        Token::Keyword | Token::Directive => ("<b>", "</b>"),
        _ => ("", ""),
    }
}

/// Appends code, with [`marks`] around its tokens.
pub(crate) fn push_code(html: &mut String, code: &str, language: Language) {
    for (token, text) in tokens(code, language) {
        let (open, close) = marks(token);
        push_marked(html, open, text, close);
    }
}

/// Cuts all of `code` into tokens.
pub(crate) fn tokens(code: &str, language: Language) -> Vec<(Token, &str)> {
    let next = match language {
        Language::C => return text_tokens(code).collect(),
        Language::Rust => rust_token,
        Language::Script => script_token,
    };
    let (mut tokens, mut rest) = (Vec::new(), code);
    while let Some((token, length)) = next(rest) {
        tokens.push((token, &rest[..length]));
        rest = &rest[length..];
    }
    tokens
}

/// The kind and the length of the token that Rust code starts with.
fn rust_token(code: &str) -> Option<(Token, usize)> {
    let (token, text) = text_tokens(code).next()?;
    let is_lifetime = || text.starts_with('\'') && !text.starts_with("'\\") && !is_character(text);
    Some(match token {
        _ if code.starts_with("r#\"") => {
            let end = code[3..].find("\"#").map_or(code.len(), |at| at + 5);
            (Token::Literal, end)
        }
        Token::Literal if text.starts_with('"') => (Token::Literal, string_length(code)),
        Token::Literal if is_lifetime() => (Token::Mark, 1),
        Token::Directive => (Token::Mark, 1),
        Token::Name | Token::Keyword if RUST_KEYWORDS.contains(&text) => {
            (Token::Keyword, text.len())
        }
        Token::Keyword => (Token::Name, text.len()),
        _ => (token, text.len()),
    })
}

fn is_character(literal: &str) -> bool {
    literal.chars().nth(2) == Some('\'')
}

/// Unlike C's, a Rust string may span lines.
fn string_length(code: &str) -> usize {
    let mut bytes = code.bytes().enumerate().skip(1);
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'"' => return at + 1,
            b'\\' => _ = bytes.next(),
            _ => {}
        }
    }
    code.len()
}

/// The same for TOML or a shell script, which have no keywords, and in which `//` is no comment.
fn script_token(code: &str) -> Option<(Token, usize)> {
    Some(match text_tokens(code).next()? {
        (Token::Directive, _) => (Token::Comment, code.find('\n').unwrap_or(code.len())),
        (Token::Comment, _) => (Token::Mark, 1),
        (Token::Keyword, word) => (Token::Name, word.len()),
        (token, text) => (token, text.len()),
    })
}

#[cfg(test)]
mod tests {
    use super::{Language, push_code};

    fn html(code: &str, language: Language) -> String {
        let mut html = String::new();
        push_code(&mut html, code, language);
        html.replace("<span class=\"text\">", "«")
            .replace("</span>", "»")
            .replace("&quot;", "\"")
            .replace("&#39;", "'")
    }

    #[test]
    fn rust_has_lifetimes_attributes_and_long_strings() {
        for (code, expected) in [
            ("fn f(x: &'a int)", "<b>fn</b> f(x: &amp;'a int)"),
            ("#[a] 'é' '\\''", "#[a] «'é'» «'\\''»"),
            ("\"a\\\"\nb\" // c", "«\"a\\\"\nb\"» <i>// c</i>"),
            ("r#\"a \"C\" b\"# as", "«r#\"a \"C\" b\"#» <b>as</b>"),
        ] {
            assert_eq!(html(code, Language::Rust), expected);
        }
    }

    #[test]
    fn a_script_has_its_own_comments() {
        assert_eq!(
            html("do a//b/* \"#\" # c\nd", Language::Script),
            "do a//b/* «\"#\"» <i># c</i>\nd"
        );
    }
}
