//! What the preprocessor's lines say, read from the text so that inactive branches count too.

use crate::sources::Source;
use bindery_ctext::lexer::{self, Kind as Token};
use std::collections::HashSet;
use std::ops::Range;

/// A directive's word, its further tokens, and all its bytes.
type Line<'a> = (&'a [u8], Vec<Range<usize>>, Range<usize>);

fn lines(bytes: &[u8]) -> impl Iterator<Item = Line<'_>> {
    let tokens = lexer::tokens(bytes);
    let mut tokens = tokens.filter(|(kind, _)| !matches!(kind, Token::Space | Token::Comment));
    std::iter::from_fn(move || {
        let (_, directive) = tokens.find(|(kind, _)| *kind == Token::Directive)?;
        let rest = tokens
            .by_ref()
            .take_while(|(kind, _)| *kind != Token::LineBreak);
        let rest: Vec<_> = rest.map(|(_, range)| range).collect();
        let whole = directive.start..rest.last().unwrap_or(&directive).end;
        Some((lexer::directive_name(&bytes[directive]), rest, whole))
    })
}

/// The name and the whole of each `#define` and `#undef`.
pub(super) fn definitions(bytes: &[u8]) -> Vec<(Range<usize>, Range<usize>)> {
    let lines = lines(bytes).filter(|(word, ..)| matches!(*word, b"define" | b"undef"));
    let named = lines.filter_map(|(_, rest, whole)| Some((rest.first()?.clone(), whole)));
    named.collect()
}

/// The insides of the branches that a macro for the documentation turns off, as after
/// `#ifndef DOXYGEN`, or after the `#else` of `#ifdef DOXYGEN`.
pub(super) fn turned_off(source: &Source, predefined: &[String]) -> Vec<Range<usize>> {
    if predefined.is_empty() || source.inactive.0.is_empty() {
        return Vec::new();
    }
    let predefined: HashSet<_> = predefined.iter().map(String::as_bytes).collect();
    // For each open `#if`: whether a condition so far names such a macro, and where its branch starts.
    let (mut open, mut branches) = (Vec::<(bool, usize)>::new(), Vec::new());
    for (word, rest, whole) in lines(&source.bytes) {
        let mut is_steered = rest
            .into_iter()
            .any(|name| predefined.contains(&source.bytes[name]));
        if (word.starts_with(b"el") || word == b"endif")
            && let Some((was_steered, start)) = open.pop()
        {
            // A skipped range reaches into the directives at both its ends, so the middle tells.
            let is_off = source.inactive.contain(start.midpoint(whole.start));
            branches.extend((was_steered && is_off).then_some(start..whole.start));
            is_steered |= was_steered;
        }
        if word.starts_with(b"if") || word.starts_with(b"el") {
            open.push((is_steered, whole.end));
        }
    }
    branches
}
