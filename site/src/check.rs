//! Finds the mistakes in comments: parameters that do not exist, and links that lead nowhere.

use crate::comment::{self, Mention};
use crate::pages::Catalog;
use bindery_ctext::{is_word_letter, leading_word};
use bindery_model::{Item, Kind, Place};
use rayon::prelude::*;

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

/// By file.
struct Lines<'a>(Vec<Vec<&'a str>>);

impl Lines<'_> {
    /// The line that has `word` after one of `marks`. A comment is above `near`, or just below.
    fn find(&self, near: Place, marks: &[&str], word: &str) -> Option<Place> {
        let lines = &self.0[near.file];
        let has = |index: &usize| {
            let line = lines[*index];
            line.match_indices(word).any(|(at, _)| {
                let is_whole = !line[..at].ends_with(is_word_letter)
                    && !line[at + word.len()..].starts_with(is_word_letter);
                is_whole && marks.iter().any(|mark| line[..at].contains(mark))
            })
        };
        let own = (near.line as usize).min(lines.len());
        let index = (0..own).rev().chain(own..lines.len()).find(has)?;
        Some(Place {
            line: index as u32 + 1,
            ..near
        })
    }
}

const LINK_MARKS: &[&str] = &["ref", "link", "subpage", "#", "::"];

fn unresolved(name: &str) -> String {
    format!("the link to `{name}` does not resolve")
}

/// `texts` are the headers with all their comments, in which the mistakes are looked up.
pub(crate) fn comments(catalog: &Catalog, texts: &[String]) -> Vec<Warning> {
    let (model, linker) = (catalog.model, catalog.linker(""));
    let lines = Lines(texts.iter().map(|text| text.lines().collect()).collect());
    let of_items = model.items.par_iter().flat_map_iter(|item| {
        let (lines, mentions) = (&lines, comment::mentions(&item.doc, linker.about(item)));
        mentions.into_iter().filter_map(move |mention| {
            let (marks, name, message) = match &mention {
                Mention::Unresolved(name) => (LINK_MARKS, name, unresolved(name)),
                Mention::Parameter(name) => (
                    &["param"][..],
                    name,
                    missing(item, name, "parameter", parameters(item)?)?,
                ),
                // libclang does not show those of a variable or an alias.
                Mention::TemplateParameter(name)
                    if item.template_params.is_empty()
                        && item
                            .declaration
                            .split(|it| !is_word_letter(it))
                            .any(|it| it == name) =>
                {
                    return None;
                }
                Mention::TemplateParameter(name) => {
                    // A member's comment may speak of its class's.
                    let scopes =
                        std::iter::successors(Some(item), |it| Some(&model.items[it.parent?]));
                    let known = scopes
                        .flat_map(|it| &it.template_params)
                        .map(String::as_str);
                    (
                        &["tparam"][..],
                        name,
                        missing(item, name, "template parameter", known.collect())?,
                    )
                }
            };
            let place = lines.find(item.place, marks, name).or(Some(item.place));
            Some(Warning {
                place,
                name: name.clone(),
                message,
            })
        })
    });
    let mut warnings: Vec<_> = of_items.collect();
    let prose = model.topics.iter().chain(&model.pages).map(|it| &it.doc);
    for doc in prose.chain(model.files.iter().map(|it| &it.doc)) {
        for mention in comment::mentions(doc, linker) {
            if let Mention::Unresolved(name) = mention {
                let line = doc
                    .lines()
                    .find(|it| it.contains(&name))
                    .unwrap_or(&name)
                    .trim();
                let mut files = (0..texts.len()).filter(|file| texts[*file].contains(line));
                let place =
                    files.find_map(|file| lines.find(Place { file, line: 0 }, LINK_MARKS, &name));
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
            Some(names.map(|it| leading_word(it.trim())).collect())
        }
        // A parameter without a name may be documented under any.
        _ if item.parameters.iter().any(String::is_empty) => None,
        // Its type comes from a typedef.
        Kind::Function
            if item.parameters.is_empty()
                && !["()", "(void)"]
                    .iter()
                    .any(|it| item.declaration.replace(' ', "").contains(it)) =>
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
    known.retain(|it| !it.is_empty());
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
