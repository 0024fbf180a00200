//! The rows whose descriptions have each word.
//!
//! Words are stored in lower case and otherwise as written. The script finds their other forms.

use super::names::Row;
use crate::shard::{Shard, shard, shard_of};
use anyhow::Result;
use bindery_ctext::doxygen::{Chunk, Comment, Inline, List, Role, Section, Tone};
use foldhash::HashMap;
use std::collections::BTreeMap;

const ROWS_IN_A_SHARD: usize = 10_000;

/// Words that start with the same two letters share a shard, so a word's other forms and the
/// words that it begins are all in one.
pub(super) fn shards(rows: &[Row], folder: &str) -> Result<Vec<Shard>> {
    let (mut by_word, mut word) = (HashMap::<String, Vec<usize>>::default(), String::new());
    for (number, row) in rows.iter().enumerate() {
        let texts = row.items.iter().flat_map(|item| {
            let params = item.sentences.params.iter().map(|sentence| &sentence.text);
            [&item.summary, &item.doc].into_iter().chain(params)
        });
        let texts = texts.map(String::as_str).chain([row.doc]);
        let comments: Vec<_> = texts.map(Comment::parse).collect();
        let sections = comments.iter().flat_map(|comment| &comment.sections);
        for written in sections.flat_map(phrases).flat_map(words) {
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

/// What a section says of its own item.
fn phrases<'a>(section: &'a Section) -> Vec<&'a str> {
    let mut phrases = match section.role {
        Role::Row {
            list: List::SeeAlso,
            ..
        } => return Vec::new(),
        Role::Row { name, .. } => vec![name],
        Role::Aside {
            tone: Tone::Titled,
            title,
        } => vec![title],
        _ => Vec::new(),
    };
    for chunk in &section.chunks {
        match chunk {
            Chunk::Code(code) => phrases.push(code),
            Chunk::Prose(prose) => phrases.extend(prose.iter().flat_map(|inline| match *inline {
                Inline::Text(text)
                | Inline::CodeSpan(text)
                | Inline::Styled(_, text)
                | Inline::Formula { tex: text, .. }
                | Inline::Heading { title: text, .. } => [text, ""],
                Inline::Reference { target, words } => [target, words],
                _ => ["", ""],
            })),
        }
    }
    phrases
}

/// A command that is not known, or one of TeX, is no word.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let pieces =
        line.split(|letter: char| !letter.is_alphanumeric() && letter != '@' && letter != '\\');
    pieces.filter(|piece| piece.len() > 1 && !piece.contains(['@', '\\']))
}
