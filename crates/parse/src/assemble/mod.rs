//! Makes a model of one reading's headers and declarations.
//!
//! `pages` and `groups` collect the comments that stand apart from any declaration, and the
//! `visibility` stage marks what is hidden. `merge` joins the readings as C and as C++.

mod groups;
pub(crate) mod merge;
mod pages;
mod parsed;

pub use parsed::Parsed;

use crate::declarations::Declared;
use crate::input::paths::without_dots;
use crate::sources::{Source, Sources};
use crate::visibility;
use bindery_model::{Api, FORMAT_VERSION, Model};

/// The model of what both languages have: files, topics, pages and items.
pub(crate) fn assemble(api: Api, sources: &Sources, mut declared: Vec<Declared>) -> Parsed {
    pages::attach_detached(sources, &mut declared);
    let files = sources.files.iter();
    let model = Model {
        format_version: FORMAT_VERSION,
        api,
        files: visibility::apply(sources, &mut declared),
        topics: groups::assign(sources, &mut declared),
        pages: pages::collect(sources),
        items: declared.into_iter().map(|entry| entry.item).collect(),
        ..Model::default()
    };
    Parsed {
        model,
        warnings: files.clone().filter_map(Source::unclosed_cond).collect(),
        paths: files
            .map(|source| (source.name.clone(), without_dots(&source.path)))
            .collect(),
        ..Parsed::default()
    }
}
