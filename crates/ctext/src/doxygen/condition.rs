//! The argument of `@if` and `@cond`: labels joined by `!`, `&&`, `||` and brackets.
//!
//! The same parser runs twice: without labels to find where the condition ends, and with the
//! enabled labels to find its value.

use super::arguments::skip_blanks;
use crate::is_word_letter;

/// Deeper brackets make a condition faulty, and so false.
const DEEPEST: usize = 32;

/// A condition's text; or nothing if there is none or it is faulty, which counts as false.
#[derive(Clone, Copy)]
pub(super) struct Condition<'a>(Option<&'a str>);

impl<'a> Condition<'a> {
    /// The condition that `text` starts with, and what follows it.
    pub(super) fn read(text: &'a str) -> (Self, &'a str) {
        match either(text, &[], 0) {
            Some((_, rest)) => (Self(Some(&text[..text.len() - rest.len()])), rest),
            None => (Self(None), text),
        }
    }

    pub(super) fn holds(self, enabled: &[String]) -> bool {
        let value = self.0.and_then(|text| either(text, enabled, 0));
        value.is_some_and(|(value, _)| value)
    }
}

/// As in Doxygen, `&&` binds no tighter than `||`: they apply from left to right.
fn either<'a>(text: &'a str, enabled: &[String], depth: usize) -> Option<(bool, &'a str)> {
    let (mut value, mut rest) = operand(text, enabled, depth)?;
    loop {
        let (operator, after) = skip_blanks(rest).split_at_checked(2).unwrap_or_default();
        if operator != "&&" && operator != "||" {
            return Some((value, rest));
        }
        let other;
        (other, rest) = operand(after, enabled, depth)?;
        value = match operator {
            "&&" => value && other,
            _ => value || other,
        };
    }
}

fn operand<'a>(text: &'a str, enabled: &[String], depth: usize) -> Option<(bool, &'a str)> {
    let text = skip_blanks(text);
    if depth > DEEPEST {
        None
    } else if let Some(rest) = text.strip_prefix('!') {
        operand(rest, enabled, depth + 1).map(|(value, rest)| (!value, rest))
    } else if let Some(inside) = text.strip_prefix('(') {
        let (value, rest) = either(inside, enabled, depth + 1)?;
        Some((value, skip_blanks(rest).strip_prefix(')')?))
    } else {
        let end = text.find(|letter| !is_word_letter(letter) && !".-".contains(letter));
        let (label, rest) = text.split_at(end.unwrap_or(text.len()));
        (!label.is_empty()).then(|| (enabled.iter().any(|known| known == label), rest))
    }
}
