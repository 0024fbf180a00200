//! A project's own commands, from `ALIASES`. They are expanded before all else, since one may
//! stand for a command that hides.

use super::scan::{self, Piece};
use super::tree::Inline;
use crate::{is_word_letter, leading_word};
use std::borrow::Cow;
use std::collections::HashMap;

const DEEPEST: usize = 32;
/// Aliases that use each other twice would double a comment at each level.
const MOST_BYTES_ADDED: usize = 1 << 20;

/// The text of each alias, by its name and its number of arguments.
#[derive(Clone, Debug, Default)]
pub struct Aliases(HashMap<String, HashMap<usize, String>>);

/// One comment's expansion.
struct Expansion<'a> {
    aliases: &'a Aliases,
    /// The aliases that are being expanded. One that uses its own name means Doxygen's command.
    active: Vec<&'a String>,
    bytes_left: usize,
}

impl Aliases {
    /// Adds `name=text` or `name{count}=text`. Returns nothing if it has neither form.
    pub fn define(&mut self, definition: &str) -> Option<()> {
        let (head, text) = definition.split_once('=')?;
        let (name, count) = match head.trim().split_once('{') {
            Some((name, count)) => (name, count.strip_suffix('}')?.parse().ok()?),
            None => (head.trim(), 0),
        };
        (!name.is_empty() && leading_word(name) == name).then_some(())?;
        let forms = self.0.entry(name.into()).or_default();
        forms.insert(count, text.replace("^^", "\n"));
        Some(())
    }

    /// Fails with the cause if the result passes a limit.
    pub(super) fn expand<'a>(&self, text: &'a str) -> Result<Cow<'a, str>, String> {
        if self.0.is_empty() || !super::may_have_commands(text) {
            return Ok(text.into());
        }
        let mut expansion = Expansion {
            aliases: self,
            active: Vec::new(),
            bytes_left: MOST_BYTES_ADDED,
        };
        let expanded = expansion.all(text, 0).ok_or_else(|| {
            format!(
                "aliases pass the limit of {DEEPEST} levels or of {} MiB in one comment",
                MOST_BYTES_ADDED >> 20
            )
        });
        Ok(expanded?.into())
    }
}

impl<'a> Expansion<'a> {
    fn all(&mut self, text: &str, depth: usize) -> Option<String> {
        (depth <= DEEPEST).then_some(())?;
        let (mut expanded, mut done) = (String::new(), 0);
        for (piece, range) in scan::pieces(text) {
            let is_literal = matches!(
                piece,
                Piece::Code(_)
                    | Piece::Inline(
                        Inline::CodeSpan(_) | Inline::Escaped(_) | Inline::Formula { .. }
                    )
            );
            let signs = text[range.clone()].match_indices(['@', '\\']);
            for at in signs.map(|(at, _)| range.start + at) {
                // An alias that touches a word is part of an address, if more of a name follows.
                let name_end = at + 1 + leading_word(&text[at + 1..]).len();
                let is_in_address = text[..at].ends_with(is_word_letter)
                    && super::context::goes_on_as_name(&text[name_end..]);
                if is_literal || at < done || is_in_address {
                    continue;
                }
                if let Some((body, arguments, rest)) = self.call(&text[at + 1..]) {
                    expanded += &text[done..at];
                    expanded += &self.one(body, &arguments, depth)?;
                    done = text.len() - rest.len();
                }
            }
        }
        Some(expanded + &text[done..])
    }

    /// The alias that `text` starts with, its arguments, and what follows them.
    fn call<'t>(&self, text: &'t str) -> Option<(&'a String, Vec<String>, &'t str)> {
        let (name, rest) = text.split_at(leading_word(text).len());
        let forms = self.aliases.0.get(name)?;
        let with_arguments = braced(rest).and_then(|(inside, rest)| {
            let arguments = split_arguments(inside);
            match forms.get(&arguments.len()) {
                Some(body) => Some((body, arguments, rest)),
                // An alias with one argument takes the commas as text.
                None => Some((forms.get(&1)?, vec![inside.replace("\\,", ",")], rest)),
            }
        });
        let call = with_arguments.or_else(|| Some((forms.get(&0)?, Vec::new(), rest)));
        call.filter(|(body, ..)| {
            !self
                .active
                .iter()
                .any(|active| std::ptr::eq(*active, *body))
        })
    }

    fn one(&mut self, body: &'a String, arguments: &[String], depth: usize) -> Option<String> {
        let arguments = arguments
            .iter()
            .map(|argument| self.all(argument, depth + 1));
        let arguments: Vec<_> = arguments.collect::<Option<_>>()?;
        let mut parts = body.split('\\');
        let mut text = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let rest = part.trim_start_matches(|letter: char| letter.is_ascii_digit());
            let number = part[..part.len() - rest.len()].parse::<usize>().ok();
            match number.and_then(|number| arguments.get(number.checked_sub(1)?)) {
                Some(argument) => text.extend([argument, rest]),
                None => text.extend(["\\", part]),
            }
            (text.len() <= self.bytes_left).then_some(())?;
        }
        self.bytes_left = self.bytes_left.checked_sub(text.len() + 1)?;
        self.active.push(body);
        let expanded = self.all(&text, depth + 1);
        self.active.pop();
        expanded
    }
}

/// What the braces that `text` starts with hold, and what follows them.
fn braced(text: &str) -> Option<(&str, &str)> {
    const LONGEST_CALL: usize = 16 << 10;
    let inside = text.strip_prefix('{')?;
    let end = top_level(crate::nearby(inside, LONGEST_CALL), '}').next()?;
    Some((&inside[..end], &inside[end + 1..]))
}

fn split_arguments(inside: &str) -> Vec<String> {
    let mut start = 0;
    let ends = top_level(inside, ',').chain([inside.len()]);
    let arguments = ends.map(|end| &inside[std::mem::replace(&mut start, end + 1)..end]);
    arguments.map(|text| text.replace("\\,", ",")).collect()
}

/// The places of `wanted` that are outside all braces, and not escaped.
fn top_level(text: &str, wanted: char) -> impl Iterator<Item = usize> {
    let mut depth = 0_usize;
    text.char_indices().filter_map(move |(at, letter)| {
        if text[..at].ends_with('\\') {
            return None;
        }
        let is_found = letter == wanted && depth == 0;
        match letter {
            '{' => depth += 1,
            '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        is_found.then_some(at)
    })
}
