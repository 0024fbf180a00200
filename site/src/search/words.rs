//! The rows whose descriptions have each word.
//!
//! Words are stored in lower case and otherwise as written. The script finds their other forms.

use super::names::Row;
use crate::shard::{Shard, shard, shard_of};
use anyhow::Result;
use bindery_analyse::description;
use bindery_model::SectionKind;
use foldhash::HashMap;
use rayon::prelude::*;
use std::collections::BTreeMap;

const ROWS_IN_A_SHARD: usize = 10_000;

/// Words that start with the same two letters share a shard, so a word's other forms and the
/// words that it begins are all in one.
pub(super) fn shards(rows: &[Row], folder: &str) -> Result<Vec<Shard>> {
    let (mut by_word, mut word) = (HashMap::<String, Vec<usize>>::default(), String::new());
    let texts: Vec<_> = rows.par_iter().map(text_of).collect();
    for (number, text) in texts.iter().enumerate() {
        for written in words(text) {
            word.clear();
            word.extend(written.chars().flat_map(char::to_lowercase));
            match by_word.get_mut(&word) {
                Some(found) if found.last() == Some(&number) => {}
                Some(found) => found.push(number),
                None => _ = by_word.insert(word.clone(), vec![number]),
            }
        }
    }
    let total: usize = by_word.values().map(Vec::len).sum();
    let count = total / ROWS_IN_A_SHARD + 1;
    let mut shards = vec![BTreeMap::new(); count];
    for (word, rows) in &by_word {
        let start: String = word.chars().take(2).collect();
        shards[shard_of(&start, count)].insert(word, rows);
    }
    let numbered = shards.iter().enumerate();
    numbered
        .map(|(number, words)| {
            shard(
                format!("{folder}/words/{number}.js"),
                &Vec::from_iter(words),
            )
        })
        .collect()
}

/// What a row's descriptions say that its items are and do. References speak of other items, and
/// the errors of most functions have the same few words.
fn text_of(row: &Row) -> String {
    let of_no_item = description::sections(row.doc);
    let of_items = row.items.iter().flat_map(|item| &item.description);
    let mut text = String::new();
    for section in of_items.chain(&of_no_item) {
        let name = match section.kind {
            SectionKind::SeeAlso | SectionKind::Error => continue,
            // These have a fixed title, which their author did not write.
            SectionKind::Note | SectionKind::Warning | SectionKind::Deprecated => "",
            _ => &section.name,
        };
        text.extend([name, " ", &description::searchable_text(section)]);
    }
    text
}

/// A command that is not known, or one of TeX, is no word.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let pieces =
        line.split(|letter: char| !letter.is_alphanumeric() && letter != '@' && letter != '\\');
    pieces.filter(|piece| piece.len() > 1 && !piece.contains(['@', '\\']))
}
