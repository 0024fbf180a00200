//! The types that each function takes and returns, for queries such as `A, B -> T`.
//!
//! An entry has its row's number, the names of the types that it takes, writes through and returns,
//! and its address if that is not the row's.

use super::names::Row;
use crate::pages::Catalog;
use crate::shard::Shard;
use crate::signature::Relation;
use anyhow::Result;

/// Each overload has its own line, so that all types of a query are found in one signature.
pub(super) fn shard(catalog: &Catalog, rows: &[Row], folder: &str) -> Result<Shard> {
    let mut signatures = Vec::new();
    for (number, row) in rows.iter().enumerate() {
        let start = signatures.len();
        for item in &row.items {
            let uses = catalog.type_uses_of(item);
            let words = [Relation::Takes, Relation::Fills, Relation::Returns].map(|relation| {
                let related = uses.iter().filter(|used| used.relation == relation);
                related
                    .map(|used| used.word)
                    .collect::<Vec<_>>()
                    .join(" ")
                    .to_lowercase()
            });
            let is_known = signatures[start..]
                .iter()
                .any(|(_, known, _)| *known == words);
            if !is_known && words.iter().any(|types| !types.is_empty()) {
                let url = if item.url == row.url {
                    ""
                } else {
                    super::within_api(&item.url)
                };
                signatures.push((number, words, url));
            }
        }
    }
    crate::shard::shard(format!("{folder}/signatures.js"), &signatures)
}
