//! Takes the overlay's role strings apart.

use crate::source::tokens;
use anyhow::Result;
use bindery_expand::split_at_commas;
use bindery_model::Sourced;
use proc_macro2::{TokenStream, TokenTree};
use std::collections::HashMap;

/// One role: its name, and those of its arguments that are `key = word` or `key = word(…)`.
pub(crate) struct Role {
    pub(crate) name: String,
    pub(crate) keys: HashMap<String, String>,
}

pub(crate) fn keys(arguments: TokenStream) -> HashMap<String, String> {
    let arguments = split_at_commas(arguments);
    let pairs = arguments.iter().filter_map(|it| match it.as_slice() {
        [key, TokenTree::Punct(_), value]
        | [key, TokenTree::Punct(_), value, TokenTree::Group(_)] => {
            Some((key.to_string(), value.to_string()))
        }
        _ => None,
    });
    pairs.collect()
}

pub(crate) fn parse(roles: &Sourced) -> Result<Vec<Role>> {
    let roles = split_at_commas(tokens(&roles.text)?);
    let roles = roles.iter().map(|role| Role {
        name: role[0].to_string(),
        keys: match role.get(1) {
            Some(TokenTree::Group(arguments)) => keys(arguments.stream()),
            _ => HashMap::new(),
        },
    });
    Ok(roles.collect())
}
