//! Questions about code that is only at hand as tokens.
//!
//! The steps of a wrapper are kept as tokens, so these functions look for words and punctuation
//! without parsing. They may find too much, which only ever makes a check stricter.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use syn::{Attribute, Ident, Meta};

/// Every name in the code, with whether it follows a single dot, as a field or a method does.
fn words(tokens: TokenStream, found: &mut Vec<(Ident, bool)>) {
    let (mut after_dot, mut in_range) = (false, false);
    for token in tokens {
        let dot = match &token {
            TokenTree::Punct(punct) if punct.as_char() == '.' => Some(punct.spacing()),
            _ => None,
        };
        match token {
            TokenTree::Ident(name) => found.push((name, after_dot)),
            TokenTree::Group(group) => words(group.stream(), found),
            _ => {}
        }
        after_dot = dot.is_some() && !in_range;
        in_range = dot == Some(Spacing::Joint);
    }
}

/// The names in the code, without those of fields and methods.
pub(crate) fn names(tokens: TokenStream) -> impl Iterator<Item = Ident> {
    let mut found = Vec::new();
    words(tokens, &mut found);
    let found = found.into_iter();
    found.filter_map(|(name, is_member)| (!is_member).then_some(name))
}

/// A field or a method of that name does not count.
pub(crate) fn mentions(tokens: TokenStream, name: &Ident) -> bool {
    names(tokens).any(|found| found == *name)
}

pub(crate) fn mentions_member(tokens: TokenStream, member: &str) -> bool {
    let mut found = Vec::new();
    words(tokens, &mut found);
    (found.iter()).any(|(name, is_member)| *is_member && name == member)
}

pub(crate) fn has_punct(tokens: TokenStream, wanted: &str) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Punct(punct) => wanted.contains(punct.as_char()),
        TokenTree::Group(group) => has_punct(group.stream(), wanted),
        _ => false,
    })
}

/// The variables of the pattern that the code starts with, which ends at a `:` or an `=`.
pub(crate) fn pattern(tokens: impl IntoIterator<Item = TokenTree>) -> Vec<Ident> {
    let mut variables = Vec::new();
    for token in tokens {
        match token {
            TokenTree::Punct(punct) if ":=".contains(punct.as_char()) => break,
            TokenTree::Ident(name) if name != "mut" && name != "ref" => variables.push(name),
            TokenTree::Group(group) if group.delimiter() != Delimiter::Brace => {
                variables.extend(pattern(group.stream()));
            }
            _ => {}
        }
    }
    variables
}

/// The variables that some statements declare for the code after them.
pub(crate) fn declared(statements: TokenStream) -> Vec<Ident> {
    let (mut tokens, mut variables) = (statements.into_iter(), Vec::new());
    while let Some(token) = tokens.next() {
        if matches!(token, TokenTree::Ident(word) if word == "let") {
            variables.extend(pattern(tokens.by_ref()));
        }
    }
    variables
}

/// Whether the attribute is `name`, or a `cfg_attr` that may become it.
pub(crate) fn may_be(attribute: &Attribute, name: &str) -> bool {
    fn has(tokens: TokenStream, name: &str) -> bool {
        tokens.into_iter().any(|token| match token {
            TokenTree::Ident(ident) => ident == name,
            TokenTree::Group(group) => has(group.stream(), name),
            _ => false,
        })
    }
    match &attribute.meta {
        Meta::List(list) if list.path.is_ident("cfg_attr") => has(list.tokens.clone(), name),
        meta => meta
            .path()
            .segments
            .last()
            .is_some_and(|last| last.ident == name),
    }
}
