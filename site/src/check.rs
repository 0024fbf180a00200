//! Finds the mistakes in comments: parameters that do not exist, and links that lead nowhere.
//!
//! The model does not say on which line a word of a comment stands. So each mistake is looked up in
//! its header's text, near the item, to give the warning a line.

use crate::comment::{self, Mention};
use crate::pages::Catalog;
use crate::scopes;
use bindery_analyse::description;
use bindery_ctext::doxygen::{List, line_links_to, line_opens_row};
use bindery_ctext::{leading_word, words};
use bindery_model::{Item, Kind, Place};
use foldhash::HashMap;
use rayon::prelude::*;
use std::sync::OnceLock;

/// A mistake in a comment.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Warning {
    /// Its line, unless it is in a page that no header holds.
    pub place: Option<Place>,
    /// The name that is wrong.
    pub name: String,
    /// What is wrong with it.
    pub message: String,
}

/// A text, in which words are looked up. Its index is made at the first mistake.
struct Lines<'a> {
    text: &'a str,
    /// Each line that has the word, with its number.
    by_word: OnceLock<HashMap<&'a str, Vec<(u32, &'a str)>>>,
}

impl<'a> Lines<'a> {
    fn of(text: &'a str) -> Self {
        let by_word = OnceLock::new();
        Self { text, by_word }
    }

    /// The lines that have the last word of `name`.
    fn with(&self, name: &str) -> &[(u32, &'a str)] {
        let by_word = self.by_word.get_or_init(|| {
            let mut by_word = HashMap::<_, Vec<_>>::default();
            for (number, line) in (1..).zip(self.text.lines()) {
                for word in words(line) {
                    let lines = by_word.entry(word).or_default();
                    if lines.last().is_none_or(|(last, _)| *last != number) {
                        lines.push((number, line));
                    }
                }
            }
            by_word
        });
        let lines = words(name).next_back().and_then(|word| by_word.get(word));
        lines.map_or(&[], Vec::as_slice)
    }

    /// The line on which a comment makes `mention`. The comment is above line `near`, or just below.
    fn find(&self, near: u32, mention: &Mention) -> Option<u32> {
        let (name, list) = match mention {
            Mention::Unresolved(name) => (name, None),
            Mention::Parameter(name) => (name, Some(List::Parameters)),
            Mention::TemplateParameter(name) => (name, Some(List::TemplateParameters)),
        };
        let word = words(name).next_back()?;
        let lines = self.with(name);
        let (above, below) = lines.split_at(lines.partition_point(|(number, _)| *number <= near));
        let mut nearest_first = above.iter().rev().chain(below);
        let found = nearest_first.find(|(_, line)| match list {
            Some(list) => line_opens_row(line, list, word),
            None => line_links_to(line, word),
        });
        found.map(|(number, _)| *number)
    }
}

fn unresolved(name: &str) -> String {
    format!("the link to `{name}` does not resolve")
}

/// `texts` are the headers with all their comments, in which the mistakes are looked up.
pub(crate) fn comments(catalog: &Catalog, texts: &[String]) -> Vec<Warning> {
    let (model, linker) = (catalog.model, catalog.linker(""));
    let lines: Vec<_> = texts.iter().map(|text| Lines::of(text)).collect();
    let of_items = model.items.par_iter().flat_map_iter(|item| {
        let (lines, mentions) = (
            &lines,
            comment::mentions(&item.description, linker.about(item)),
        );
        mentions.into_iter().filter_map(move |mention| {
            let (name, message) = match &mention {
                Mention::Unresolved(name) => (name, unresolved(name)),
                Mention::Parameter(name) => {
                    (name, missing(item, name, "parameter", parameters(item)?)?)
                }
                // libclang does not show those of a variable or an alias.
                Mention::TemplateParameter(name)
                    if item.template_params.is_empty()
                        && words(&item.declaration).any(|word| word == name) =>
                {
                    return None;
                }
                Mention::TemplateParameter(name) => {
                    // A member's comment may speak of its class's.
                    let known = scopes::outwards(&model.items, item)
                        .flat_map(|scope| &scope.template_params)
                        .map(String::as_str);
                    (
                        name,
                        missing(item, name, "template parameter", known.collect())?,
                    )
                }
            };
            let Place { file, line } = item.place;
            let line = lines[file].find(line, &mention).unwrap_or(line);
            Some(Warning {
                place: Some(Place { file, line }),
                name: name.clone(),
                message,
            })
        })
    });
    let mut warnings: Vec<_> = of_items.collect();
    let prose = model
        .topics
        .iter()
        .chain(&model.pages)
        .map(|page| &page.doc);
    for doc in prose.chain(model.files.iter().map(|file| &file.doc)) {
        let own_lines = Lines::of(doc);
        for mention in comment::mentions(&description::sections(doc), linker) {
            if let Mention::Unresolved(name) = mention {
                let written = own_lines
                    .with(&name)
                    .first()
                    .map_or(&*name, |(_, line)| line.trim());
                let place = lines.iter().enumerate().find_map(|(file, lines)| {
                    let mut candidates = lines.with(&name).iter();
                    let &(line, _) = candidates.find(|(_, line)| line.contains(written))?;
                    Some(Place { file, line })
                });
                warnings.push(Warning {
                    place,
                    message: unresolved(&name),
                    name,
                });
            }
        }
    }
    warnings.sort();
    warnings.dedup();
    warnings
}

/// The names that `@param` may give, if the item's declaration settles that.
fn parameters(item: &Item) -> Option<Vec<&str>> {
    let own = item.parameters.iter().chain(&item.template_params);
    match item.kind {
        Kind::Macro => {
            let rest = item.declaration.split_once(&format!(" {}(", item.name))?.1;
            let names = rest.split(')').next()?.split(',');
            Some(
                names
                    .map(|parameter| leading_word(parameter.trim()))
                    .collect(),
            )
        }
        // A parameter without a name may be documented under any.
        _ if item.parameters.iter().any(String::is_empty) => None,
        // Its type comes from a typedef.
        Kind::Function
            if item.parameters.is_empty()
                && !["()", "(void)"]
                    .iter()
                    .any(|list| item.declaration.replace(' ', "").contains(list)) =>
        {
            None
        }
        kind if kind == Kind::Function || !item.parameters.is_empty() => {
            Some(own.map(String::as_str).collect())
        }
        _ => None,
    }
}

fn missing(item: &Item, written: &str, what: &str, mut known: Vec<&str>) -> Option<String> {
    let name = leading_word(written.trim_start_matches(['*', '&', '`', '<', '[']));
    let is_rest = item.declaration.contains("...") && ["__VA_ARGS__", "varargs"].contains(&name);
    let is_nothing = known.is_empty() && ["void", "none"].contains(&&*name.to_lowercase());
    if name.is_empty() || is_rest || is_nothing || known.contains(&name) {
        return None;
    }
    known.retain(|name| !name.is_empty());
    let only = if known.is_empty() {
        String::new()
    } else {
        format!(", only {}", known.join(", "))
    };
    Some(format!(
        "`{}` has no {what} `{name}`{only}",
        item.qualified_name
    ))
}
