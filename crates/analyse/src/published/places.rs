//! Finds the line of a header that a warning is about.
//!
//! The model does not say on which line a word of a comment stands, so the word is looked up in the
//! header's whole text. That has the hidden lines too, so only line numbers come out of this
//! module.

use bindery_ctext::doxygen::{List, line_links_to, line_opens_row};
use bindery_ctext::words;
use bindery_model::Place;
use std::collections::HashMap;
use std::sync::OnceLock;

/// Says where a word stands in the headers, and gives none of their text.
pub struct PlaceFinder<'a> {
    headers: Vec<Lines<'a>>,
}

impl<'a> PlaceFinder<'a> {
    pub(super) fn of(whole_texts: &'a [String]) -> Self {
        let headers = whole_texts.iter().map(|text| Lines::of(text)).collect();
        Self { headers }
    }

    /// The line on which the comment of the item at `item` opens the row of `list` about `name`, or
    /// with no list, links to `name`. If there is no such line, it is the item's own.
    pub fn near(&self, item: Place, name: &str, list: Option<List>) -> Place {
        let found = self.headers[item.file].find(item.line, name, list);
        Place {
            line: found.unwrap_or(item.line),
            ..item
        }
    }

    /// For each of `names`, the line on which the comment `doc` first has it, if a header holds that.
    pub fn in_comment(&self, doc: &str, names: &[String]) -> Vec<Option<Place>> {
        let own_lines = Lines::of(doc);
        let place_of = |name: &String| {
            let first = own_lines.with(name).first();
            let written = first.map_or(&**name, |(_, line)| line.trim());
            self.headers.iter().enumerate().find_map(|(file, lines)| {
                let mut candidates = lines.with(name).iter();
                let &(line, _) = candidates.find(|(_, line)| line.contains(written))?;
                Some(Place { file, line })
            })
        };
        names.iter().map(place_of).collect()
    }
}

/// A text, in which words are looked up. Its index is made at the first mistake.
struct Lines<'a> {
    text: &'a str,
    /// Each line that has the word, with its number.
    by_word: OnceLock<HashMap<&'a str, Vec<(u32, &'a str)>>>,
}

impl<'a> Lines<'a> {
    fn of(text: &'a str) -> Self {
        let by_word = OnceLock::new();
        Self { text, by_word }
    }

    /// The lines that have the last word of `name`.
    fn with(&self, name: &str) -> &[(u32, &'a str)] {
        let by_word = self.by_word.get_or_init(|| {
            let mut by_word = HashMap::<_, Vec<_>>::default();
            for (number, line) in (1..).zip(self.text.lines()) {
                for word in words(line) {
                    let lines = by_word.entry(word).or_default();
                    if lines.last().is_none_or(|(last, _)| *last != number) {
                        lines.push((number, line));
                    }
                }
            }
            by_word
        });
        let lines = words(name).next_back().and_then(|word| by_word.get(word));
        lines.map_or(&[], Vec::as_slice)
    }

    /// A comment is above line `near`, or just below.
    fn find(&self, near: u32, name: &str, list: Option<List>) -> Option<u32> {
        let word = words(name).next_back()?;
        let lines = self.with(name);
        let (above, below) = lines.split_at(lines.partition_point(|(number, _)| *number <= near));
        let mut nearest_first = above.iter().rev().chain(below);
        let found = nearest_first.find(|(_, line)| match list {
            Some(list) => line_opens_row(line, list, word),
            None => line_links_to(line, word),
        });
        found.map(|(number, _)| *number)
    }
}
