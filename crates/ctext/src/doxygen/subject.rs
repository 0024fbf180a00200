//! What a command such as `@fn` or `@class` says that its comment is about.
//!
//! After `@class` and its kin the name is the next word. After `@fn` and its kin a whole
//! declaration may follow, and the name is picked out by the brackets around it.

use super::arguments;
use crate::is_word_letter;

/// The item that a comment names as its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Subject<'a> {
    /// What it is.
    pub kind: SubjectKind,
    /// Its name, with the scopes that the comment gives.
    pub name: &'a str,
}

/// What a [`Subject`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names are the language's own")]
pub enum SubjectKind {
    /// A class, a struct or a union.
    Record,
    Enum,
    Namespace,
    Macro,
    Function,
    Variable,
    Typedef,
}

pub(super) fn read(kind: SubjectKind, text: &str) -> (Option<Subject<'_>>, &str) {
    let (name, rest) = match kind {
        SubjectKind::Record | SubjectKind::Enum | SubjectKind::Namespace => {
            let (word, rest) = arguments::word(text);
            (leading_name(word), rest)
        }
        _ => {
            let (declaration, rest) = arguments::title(text);
            (declared_name(declaration), rest)
        }
    };
    let name = name.trim_matches(':');
    ((!name.is_empty()).then_some(Subject { kind, name }), rest)
}

fn is_name_letter(letter: char) -> bool {
    is_word_letter(letter) || letter == ':'
}

fn leading_name(text: &str) -> &str {
    text.split(|letter| !is_name_letter(letter))
        .next()
        .unwrap_or_default()
}

/// The name in `int *name[4]`, `void name(int)` or `void (*name)(int)`.
fn declared_name(declaration: &str) -> &str {
    let (before, inside) = declaration.split_once('(').unwrap_or((declaration, ""));
    if let Some(pointer) = inside.trim_start().strip_prefix('*') {
        return leading_name(pointer.trim_start());
    }
    let before = before.split('[').next().unwrap_or_default();
    let mut words = before
        .trim_end_matches([' ', '\t', ';'])
        .rsplit(|letter| !is_name_letter(letter));
    words.next().unwrap_or_default()
}
