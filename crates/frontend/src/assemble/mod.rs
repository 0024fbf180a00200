//! Makes a model of one reading's headers and declarations.
//!
//! `structural` finds the comments that say where they belong, from which `pages` and `groups` make
//! the model's pages and topics. The `visibility` stage marks what is hidden. `merge` joins the
//! readings as C and as C++.

mod groups;
pub mod merge;
mod pages;
mod parsed;
mod structural;

pub use parsed::Parsed;

use crate::declarations::Declared;
use crate::input::paths::without_dots;
use crate::sources::Sources;
use crate::visibility;
use bindery_model::{Api, FORMAT_VERSION, Model};

/// The model of what both languages have: files, topics, pages and items.
pub fn assemble(api: Api, sources: &Sources, mut declared: Vec<Declared>) -> Parsed {
    let structural: Vec<_> = sources.files.iter().map(structural::comments).collect();
    pages::attach_detached(&structural, &mut declared);
    let mut files = visibility::apply(sources, &mut declared);
    for (file, comments) in files.iter_mut().zip(&structural) {
        file.doc = pages::of_file(comments);
    }
    let model = Model {
        format_version: FORMAT_VERSION,
        api,
        files,
        topics: groups::assign(&structural, &mut declared),
        pages: pages::collect(&structural),
        items: declared.into_iter().map(|entry| entry.item).collect(),
        ..Model::default()
    };
    let mut parsed = Parsed {
        model,
        ..Parsed::default()
    };
    for source in &sources.files {
        parsed.warnings.extend(source.unclosed_cond());
        parsed.notes.extend(source.stray_bytes());
        let path = without_dots(&source.path);
        parsed.paths.insert(source.name.clone(), path);
    }
    parsed
}
