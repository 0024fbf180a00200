//! The search index, under `<api>/search/`. `templates/scripts/` reads it, and has its types.
//!
//! Everything that a search can find is a numbered row of [`names`]. [`words`] and [`signatures`] refer
//! to those numbers, and [`lines`] indexes the headers' text. Each part has shards of its own, so a
//! query loads only what it needs.

mod lines;
mod names;
mod signatures;
mod words;

use crate::pages::Catalog;
use crate::shard::{Shard, shard};
use anyhow::Result;
use serde_json::json;

pub(crate) fn shards(catalog: &Catalog) -> Result<Vec<Shard>> {
    let (model, folder) = (catalog.model, format!("{}/search", catalog.model.api.name));
    let rows = names::rows(catalog);
    let (words, references) = rayon::join(
        || words::shards(&rows, &folder),
        || lines::references(&catalog.occurrences, &folder),
    );
    let (words, references) = (words?, references?);
    let listings = catalog.addresses.sources.iter().map(|url| within_api(url));
    let files: Vec<_> = model
        .files
        .iter()
        .map(|file| &file.path)
        .zip(listings)
        .collect();
    let contents = json!({
        "title": model.api.title,
        "files": files,
        "wordShards": words.len(),
        "referenceShards": references.len(),
    });
    let mut shards = vec![
        shard(format!("{folder}/contents.js"), &contents)?,
        names::shard(&rows, &folder)?,
        signatures::shard(catalog, &rows, &folder)?,
    ];
    shards.extend(words.into_iter().chain(references));
    shards.extend(lines::texts(model, &folder)?);
    Ok(shards)
}

/// An address from the API's folder, given one from the site's root.
fn within_api(url: &str) -> &str {
    url.split_once('/').map_or(url, |(_, rest)| rest)
}
