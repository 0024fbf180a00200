//! The keys `params` and `errors`, which say what a function's parameters are for and when it fails.
//!
//! The function keeps the sentences of its own entry, without their links to Rust items. Each of
//! its wrappers starts from the same sentences, and an entry under `also` may replace or add some.
//! An error that is named by a Rust path belongs to one wrapper, and goes nowhere else.

use super::schema::{FunctionEntry, Text};
use super::{CONSTANTS, Part, without_rust_links};
use anyhow::Result;
use bindery_model::{Abi, Item, Sentence, Sentences};
use std::collections::BTreeMap;

/// For the C function itself.
pub(super) fn of_function(entry: &FunctionEntry) -> Sentences {
    let mut sentences = of_wrapper(entry, entry);
    sentences
        .errors
        .retain(|sentence| !is_of_wrapper_alone(entry, &sentence.name));
    for sentence in sentences.params.iter_mut().chain(&mut sentences.errors) {
        sentence.text = without_rust_links(&sentence.text);
    }
    sentences
}

/// For the wrapper whose entry is `own`, which is the `function`'s or one under its `also`.
pub(super) fn of_wrapper(function: &FunctionEntry, own: &FunctionEntry) -> Sentences {
    let statuses = function.errors.iter();
    let statuses = statuses.filter(|(key, _)| !is_of_wrapper_alone(function, key.get_ref()));
    Sentences {
        params: merged(function.params.iter(), &own.params),
        errors: merged(statuses, &own.errors),
    }
}

/// Whether this key of the entry's `errors` is a Rust path, and so tells what its wrapper refuses.
fn is_of_wrapper_alone(entry: &FunctionEntry, key: &str) -> bool {
    entry.rust.is_some() && key.contains("::")
}

/// The sentences of both tables in the order of the file, in which `own` has the last word.
fn merged<'a>(
    inherited: impl Iterator<Item = (&'a Text, &'a String)>,
    own: &'a BTreeMap<Text, String>,
) -> Vec<Sentence> {
    let kept = inherited.filter(|(key, _)| !own.contains_key(*key));
    let mut pairs = Vec::from_iter(kept.chain(own));
    pairs.sort_by_key(|(key, _)| key.span().start);
    let sentences = pairs.into_iter().map(|(key, text)| Sentence {
        name: key.get_ref().clone(),
        text: text.clone(),
    });
    sentences.collect()
}

fn with_further(entry: &FunctionEntry) -> impl Iterator<Item = &FunctionEntry> {
    std::iter::once(entry).chain(entry.also.iter().map(toml::Spanned::get_ref))
}

impl Part {
    /// Fails unless each key of `errors` that is a name is `NULL` or a constant of the headers.
    pub(super) fn check_errors(&self, entry: &FunctionEntry, items: &[Item]) -> Result<()> {
        for key in with_further(entry).flat_map(|entry| entry.errors.keys()) {
            let name = key.get_ref();
            let is_name = bindery_ctext::leading_word(name) == name
                && !name.starts_with(|first: char| first.is_ascii_digit());
            if is_name && name != "NULL" {
                self.find(items, key, CONSTANTS, "constant")?;
            }
        }
        Ok(())
    }

    /// Fails unless each key of `params` and of `roles` names a parameter, or an input of `takes`.
    pub(super) fn check_params(&self, entry: &FunctionEntry, item: &Item) -> Result<()> {
        for entry in with_further(entry) {
            let mut names: Vec<_> = match &item.abi {
                Some(Abi::Function(function)) => {
                    function.params.iter().map(|param| &*param.name).collect()
                }
                _ => item.parameters.iter().map(String::as_str).collect(),
            };
            let extras = entry.takes.iter().map(|input| self.extra(input));
            let extras = extras.collect::<Result<Vec<_>>>()?;
            names.extend(extras.iter().map(|extra| &*extra.name));
            let mut keys = entry.roles.keys().chain(entry.params.keys());
            if let Some(key) = keys.find(|key| !names.contains(&key.get_ref().as_str())) {
                let others = match names.is_empty() {
                    true => "since it takes none".into(),
                    false => format!("only {}", names.join(", ")),
                };
                let (function, name) = (&item.name, key.get_ref());
                let message = format!("`{function}` has no parameter `{name}`, {others}");
                return Err(self.file.error(key.span(), &message));
            }
        }
        Ok(())
    }
}
