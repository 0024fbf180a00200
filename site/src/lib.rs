//! Renders the reference site: a model goes in, and pages and a search index come out.
//!
//! This crate is internal to Bindery, and touches no file. `docs/site.md` describes its output.

mod address;
mod cards;
mod check;
mod code;
mod comment;
mod fold;
mod highlight;
mod html;
mod links;
mod manual;
mod occurrences;
mod pages;
mod paths;
mod scopes;
mod search;
mod shard;
mod signature;
mod source;
mod tag_file;
mod theme;

pub use check::Warning;
pub use comment::{brief, rustdoc};
pub use manual::{Manual, ManualPage};
pub use pages::render_manual;
pub use theme::Theme;

use address::Addresses;
use anyhow::Result;
use bindery_model::{Api, Model};
use rayon::prelude::*;

/// Each with its path from the site's root.
pub type Files = Vec<(String, Vec<u8>)>;

/// Renders the files under `<api>/`, with their paths from the site's root, removes what is
/// hidden from the model, and fills in every item's `url` and `brief`.
/// `apis` lists every API that the site has.
pub fn render_api(model: &mut Model, apis: &[Api]) -> Result<Files> {
    model.remove_hidden();
    let addresses = settle(model)?;
    api_files(
        &pages::Catalog::new(model, &addresses),
        apis,
        &Theme::default(),
    )
}

/// Renders a whole site that has this one API, and checks its comments.
pub fn render_project(model: &mut Model, theme: &Theme) -> Result<(Files, Vec<Warning>)> {
    let whole_texts = model.remove_hidden();
    let addresses = settle(model)?;
    let (catalog, apis) = (
        pages::Catalog::new(model, &addresses),
        std::slice::from_ref(&model.api),
    );
    let mut files = api_files(&catalog, apis, theme)?;
    files.extend(pages::of_project_root(&catalog, theme)?);
    files.extend(theme.assets());
    Ok((files, check::comments(&catalog, &whole_texts)))
}

fn settle(model: &mut Model) -> Result<Addresses> {
    address::check_api_name(&model.api.name)?;
    let mut addresses = Addresses::of(model);
    let items = model
        .items
        .par_iter_mut()
        .zip(std::mem::take(&mut addresses.urls));
    items.for_each(|(item, url)| {
        item.url = url;
        item.brief = match item.summary.as_str() {
            "" => comment::brief(&item.doc),
            summary => comment::plain_text(summary),
        };
    });
    Ok(addresses)
}

fn api_files(catalog: &pages::Catalog, apis: &[Api], theme: &Theme) -> Result<Files> {
    let (model, api) = (catalog.model, &catalog.model.api.name);
    let data = || {
        let mut files = cards::shards(model)?;
        files.extend(search::shards(catalog)?);
        files.push((format!("{api}/model.json"), serde_json::to_vec(model)?));
        files.push((
            format!("{api}/doxygen.tag"),
            tag_file::of(model, catalog.addresses).into(),
        ));
        anyhow::Ok(files)
    };
    let (pages, data) = rayon::join(|| pages::of_api(catalog, apis, theme), data);
    Ok(pages?.into_iter().chain(data?).collect())
}

/// Renders the home page, the search page and the files under `static/`.
pub fn render_root(apis: &[Api]) -> Result<Files> {
    for api in apis {
        address::check_api_name(&api.name)?;
    }
    let mut files = pages::of_root(apis)?;
    files.extend(Theme::default().assets());
    Ok(files)
}
