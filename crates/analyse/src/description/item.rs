//! Joins what the header and the overlay say about an item.
//!
//! The overlay's summary comes before the comment's text. Its sentence on a parameter or a status
//! takes the place of the comment's row of that name, so that nothing is described twice.

use super::sections::read;
use bindery_model::{Abi, Item, Section, SectionKind, Sentence, Source};
use rayon::prelude::*;

pub(crate) fn describe_items(items: &mut [Item]) {
    (items.par_iter_mut()).for_each(|item| item.description = description(item));
}

fn description(item: &Item) -> Vec<Section> {
    let mut sections = read(&item.summary, Source::Overlay);
    sections.extend(read(&item.doc, Source::Header));
    for sentence in &item.sentences.params {
        let Some(index) = param_index(item, &sentence.name) else {
            continue;
        };
        let mut row = row(SectionKind::Parameter, sentence);
        // The site shows C's declaration, where a Rust keyword keeps its own spelling.
        if let Some(name) = item.parameters.get(index).filter(|name| !name.is_empty()) {
            row.name.clone_from(name);
        }
        let is_replaced = |old: &mut Section| {
            old.kind == SectionKind::Parameter && param_index(item, &old.name) == Some(index)
        };
        if let Some(old) = sections.extract_if(.., is_replaced).last() {
            row.direction = old.direction;
        }
        sections.push(row);
    }
    for sentence in &item.sentences.errors {
        sections.retain(|old| {
            old.kind != SectionKind::Returns || old.name.trim_start_matches('#') != sentence.name
        });
        sections.push(row(SectionKind::Error, sentence));
    }
    // Rows from two sources have no order but that of the declaration.
    let is_mixed = !item.sentences.params.is_empty();
    sections.sort_by_key(|section| {
        let is_placed = is_mixed && section.kind == SectionKind::Parameter;
        let place = is_placed.then(|| param_index(item, &section.name).unwrap_or(usize::MAX));
        (section.kind.rank(), place)
    });
    sections
}

fn row(kind: SectionKind, sentence: &Sentence) -> Section {
    let sections = read(&sentence.text, Source::Overlay).into_iter();
    Section {
        kind,
        name: sentence.name.clone(),
        direction: String::new(),
        source: Source::Overlay,
        blocks: sections.flat_map(|section| section.blocks).collect(),
    }
}

/// Which of a function's parameters has this name, in Rust or in any declaration of the header.
pub(crate) fn param_index(item: &Item, name: &str) -> Option<usize> {
    let in_c = item.parameters.iter().position(|known| known == name);
    let Some(Abi::Function(function)) = &item.abi else {
        return in_c;
    };
    let in_rust = function.params.iter().position(|param| param.name == name);
    // The names of a later declaration follow those of the first.
    in_rust.or_else(|| in_c?.checked_rem(function.params.len()))
}
