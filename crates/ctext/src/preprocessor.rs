//! The preprocessor's lines, gathered from the lexer's tokens.
//!
//! Nothing is evaluated, so the lines in an inactive branch of an `#if` count too. Those in a
//! comment or a raw string do not, and a line that ends in a backslash goes on in the next.

use crate::lexer::{self, Kind};
use std::ops::Range;

/// One line for the preprocessor.
#[derive(Debug)]
pub struct Directive<'a> {
    /// The word after the `#`, such as `define`.
    pub name: &'a [u8],
    /// The tokens after that word, without white space and comments.
    pub arguments: Vec<&'a [u8]>,
    /// Its bytes, from the `#` through its last token.
    pub range: Range<usize>,
}

/// The file that an `#include` names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Include<'a> {
    /// The path as it is written.
    pub path: &'a [u8],
    /// Whether it stands between quotes, and not between angle brackets.
    pub is_quoted: bool,
}

impl<'a> Directive<'a> {
    /// Whether this is `#if`, `#ifdef` or `#ifndef`, or an `#else` or `#elif` of one.
    pub fn opens_branch(&self) -> bool {
        self.name.starts_with(b"if") || self.name.starts_with(b"el")
    }

    /// Whether this is `#endif`, `#else` or any form of `#elif`.
    pub fn closes_branch(&self) -> bool {
        self.name == b"endif" || self.name.starts_with(b"el")
    }

    /// The file, if this is an `#include` that names one without the help of a macro.
    pub fn include(&self) -> Option<Include<'a>> {
        let literal = self.arguments.first().filter(|_| self.name == b"include")?;
        let (path, is_quoted) = match *literal {
            [b'"', path @ .., b'"'] => (path, true),
            [b'<', path @ .., b'>'] => (path, false),
            _ => return None,
        };
        (!path.is_empty()).then_some(Include { path, is_quoted })
    }

    /// The name of the macro, if this is a `#define` or an `#undef`.
    pub fn macro_name(&self) -> Option<&'a [u8]> {
        let first = self.arguments.first().copied();
        first.filter(|_| matches!(self.name, b"define" | b"undef"))
    }
}

/// The directives of `code`, in order.
///
/// ```
/// use bindery_ctext::preprocessor::directives;
///
/// let found = directives(b"/* #define A */\n#define B 1\n").map(|line| line.macro_name());
/// assert_eq!(Vec::from_iter(found), [Some(&b"B"[..])]);
/// ```
pub fn directives(code: &[u8]) -> impl Iterator<Item = Directive<'_>> {
    directives_among(code, lexer::tokens(code))
}

/// The same from all the `tokens` of `code`, for a caller that looks at them on the way.
pub fn directives_among(
    code: &[u8],
    tokens: impl Iterator<Item = (Kind, Range<usize>)>,
) -> impl Iterator<Item = Directive<'_>> {
    let mut tokens = tokens.filter(|(kind, _)| !matches!(kind, Kind::Space | Kind::Comment));
    std::iter::from_fn(move || {
        let (_, range) = tokens.find(|(kind, _)| *kind == Kind::Directive)?;
        let mut directive = Directive {
            name: lexer::directive_name(&code[range.clone()]),
            arguments: Vec::new(),
            range,
        };
        for (_, token) in (&mut tokens).take_while(|(kind, _)| *kind != Kind::LineBreak) {
            directive.range.end = token.end;
            directive.arguments.push(&code[token]);
        }
        Some(directive)
    })
}
