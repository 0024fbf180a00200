//! The types that a function takes and returns, and that a field holds.
//!
//! The declaration's text is cut into its result and its parameters, and the names in each part are
//! looked up. A type's "Taken by" lists and the search's `takes:` both come from this.

use crate::code::{Piece, pieces};
use crate::fold::template_head;
use crate::links::Linker;
use bindery_ctext::brackets::lists;
use bindery_ctext::is_word_letter;
use bindery_model::{Item, Kind};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Relation {
    Takes,
    /// Takes a pointer that it may write through, which is how C returns a second value.
    Fills,
    Returns,
    Holds,
}

pub(crate) struct TypeUse<'a> {
    pub relation: Relation,
    /// The type's own name, which may be a keyword.
    pub word: &'a str,
    /// Its index, if it is an item.
    pub item: Option<usize>,
}

pub(crate) fn type_uses<'a>(item: &'a Item, linker: Linker) -> Vec<TypeUse<'a>> {
    let mut declaration = item.declaration.as_str();
    while let Some((_, rest)) = template_head(declaration) {
        declaration = rest;
    }
    let parts = match item.kind {
        Kind::Function | Kind::Friend => function_parts(declaration, &item.name),
        Kind::Field => vec![(Relation::Holds, declaration)],
        _ => Vec::new(),
    };
    let mut uses = Vec::new();
    for (relation, text) in parts {
        // A default value, and a callback's own parameters, are not what is passed.
        let text = text.split(['=', '(']).next().unwrap_or_default();
        let is_writable = text.contains('*') && !text.contains("const");
        let mut pieces = pieces(text, linker.about(item)).peekable();
        while let Some((piece, word)) = pieces.next() {
            let found = match piece {
                _ if pieces.peek().is_some_and(|next| next.1 == "::") => continue,
                Piece::Name(Some(found)) if !is_type(found.kind) => continue,
                Piece::Name(found) => found,
                Piece::Keyword if BUILT_IN.contains(&word) => None,
                _ => continue,
            };
            let relation = match relation {
                Relation::Takes if is_writable && found.is_some() => Relation::Fills,
                other => other,
            };
            let item = found.and_then(|found| linker.names.index_of(found));
            uses.push(TypeUse {
                relation,
                word,
                item,
            });
        }
    }
    uses
}

const BUILT_IN: [&str; 9] = [
    "bool", "char", "double", "float", "int", "long", "short", "unsigned", "void",
];

fn is_type(kind: Kind) -> bool {
    kind.is_record() || matches!(kind, Kind::Enum | Kind::Typedef)
}

fn function_parts<'a>(declaration: &'a str, name: &str) -> Vec<(Relation, &'a str)> {
    let is_operator = name
        .strip_prefix("operator")
        .is_some_and(|rest| !rest.starts_with(is_word_letter));
    let name = if is_operator { "operator" } else { name };
    let start = declaration
        .match_indices(name)
        .map(|(at, _)| at)
        .find(|&at| {
            let after = declaration[at + name.len()..].trim_start();
            !declaration[..at].ends_with(is_word_letter)
                && (is_operator || after.starts_with(['(', '<']))
        });
    let Some(start) = start else {
        return Vec::new();
    };
    // The first brackets of `operator()` are a part of its name.
    let list = lists(declaration).into_iter().find(|list| {
        let is_round = declaration[list.open..].starts_with('(');
        list.open > start
            && is_round
            && !declaration[list.close + 1..].trim_start().starts_with('(')
    });
    let Some(list) = list else {
        return Vec::new();
    };
    let trailing = declaration[list.close..].split_once("->");
    let result = trailing.map_or(&declaration[..start], |(_, result)| result);
    // Attributes, which have brackets, come before the type.
    let mut parts = vec![(
        Relation::Returns,
        result.rsplit(')').next().unwrap_or_default(),
    )];
    let mut from = list.open + 1;
    for end in list.commas.into_iter().chain([list.close]) {
        let parameter = declaration[from..end].trim();
        parts.extend((parameter != "void").then_some((Relation::Takes, parameter)));
        from = end + 1;
    }
    parts
}
