//! Finds the mistakes in comments: parameters that do not exist, and links that lead nowhere.
//!
//! The model does not say on which line a word of a comment stands. So a [`PlaceFinder`] looks each
//! mistake up near its item, to give the warning a line.

use crate::comment::{self, Mention};
use crate::pages::Catalog;
use crate::scopes;
use bindery_analyse::{PlaceFinder, description};
use bindery_ctext::doxygen::List;
use bindery_ctext::{leading_word, words};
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

fn unresolved(name: &str) -> String {
    format!("the link to `{name}` does not resolve")
}

pub(crate) fn comments(catalog: &Catalog, places: &PlaceFinder) -> Vec<Warning> {
    let (model, linker) = (catalog.model, catalog.linker(""));
    let of_items = model.items.par_iter().flat_map_iter(|item| {
        let mentions = comment::mentions(&item.description, linker.about(item));
        mentions.into_iter().filter_map(move |mention| {
            let (name, list, message) = match &mention {
                Mention::Unresolved(name) => (name, None, unresolved(name)),
                Mention::Parameter(name) => {
                    let message = missing(item, name, "parameter", parameters(item)?)?;
                    (name, Some(List::Parameters), message)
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
                    let message = missing(item, name, "template parameter", known.collect())?;
                    (name, Some(List::TemplateParameters), message)
                }
            };
            Some(Warning {
                place: Some(places.near(item.place, name, list)),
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
        let mentions = comment::mentions(&description::sections(doc), linker);
        let names = Vec::from_iter(mentions.into_iter().filter_map(|mention| match mention {
            Mention::Unresolved(name) => Some(name),
            _ => None,
        }));
        for (place, name) in places.in_comment(doc, &names).into_iter().zip(names) {
            warnings.push(Warning {
                place,
                message: unresolved(&name),
                name,
            });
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
