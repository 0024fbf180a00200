//! The cards that appear when a reader hovers over a link to an item.
//!
//! A card has the item's declaration, summary and place. The cards are spread over a fixed number of
//! shards by their page's address, and `cards.js` loads a shard when it first needs one of them.

use crate::fold::fold;
use crate::shard::{Shard, shard, shard_of};
use anyhow::Result;
use bindery_model::{Kind, Model};
use rayon::prelude::*;
use std::collections::BTreeMap;

/// `cards.js` has the same number.
const CARD_SHARDS: usize = 32;
const LINES_ON_A_CARD: usize = 12;

/// A link's address tells which shard has its card, so links need no further markup.
pub(crate) fn shards(model: &Model) -> Result<Vec<Shard>> {
    let folder = format!("{}/", model.api.name);
    let mut shards = vec![Vec::new(); CARD_SHARDS];
    for item in model
        .items
        .iter()
        .filter(|item| !item.name.is_empty() && item.kind != Kind::Namespace)
    {
        let url = item.url.strip_prefix(&folder).unwrap_or(&item.url);
        let (page, anchor) = url.split_once('#').unwrap_or((url, ""));
        shards[shard_of(page, CARD_SHARDS)].push((page, anchor, item));
    }
    let shards = shards.par_iter().enumerate().map(|(number, items)| {
        let (mut pages, mut paths) = (BTreeMap::<_, BTreeMap<_, _>>::new(), BTreeMap::new());
        for (page, anchor, item) in items {
            let folded = fold(&item.declaration);
            let mut lines: Vec<_> = folded.lines().collect();
            if lines.len() > LINES_ON_A_CARD {
                lines.splice(
                    LINES_ON_A_CARD / 2..lines.len() + 1 - LINES_ON_A_CARD / 2,
                    ["    …"],
                );
            }
            let card = (
                lines.join("\n"),
                &item.brief,
                item.place.file,
                item.place.line,
            );
            pages.entry(page).or_default().insert(anchor, card);
            paths.insert(item.place.file, &model.files[item.place.file].path);
        }
        shard(format!("{folder}cards/{number}.js"), &(paths, pages))
    });
    shards.collect()
}
