//! The things that a search can find, and the shard of their names.
//!
//! Each row becomes a run of numbers in one flat list. Most of them point into a table of texts, since
//! scopes, pages and summaries repeat.

use super::within_api;
use crate::comment::{self, is_deprecated};
use crate::pages::Catalog;
use crate::paths;
use crate::scopes::scope_name;
use crate::shard::Shard;
use anyhow::Result;
use bindery_model::{Item, Kind, Value};
use foldhash::HashMap;
use serde_json::json;
use std::borrow::Cow;

/// The bits of [`Row::traits`]. `index.js` has the same.
const DEPRECATED: u8 = 1;
const INTERNAL: u8 = 2;
const MEMBER: u8 = 4;
const EXTENSION: u8 = 8;
const BOUND: u8 = 16;

/// One result. Overloads and specialisations are one step from the first of them, so share a row.
#[derive(Default)]
pub(super) struct Row<'a> {
    /// Empty for a file, a topic or a page.
    pub items: Vec<&'a Item>,
    /// The description of what is no item.
    pub doc: &'a str,
    name: &'a str,
    scope: &'a str,
    kind: &'static str,
    pub url: &'a str,
    brief: Cow<'a, str>,
    file: Option<usize>,
    traits: u8,
}

pub(super) fn rows<'a>(catalog: &Catalog<'a>) -> Vec<Row<'a>> {
    let (model, addresses) = (catalog.model, catalog.addresses);
    let mut items: Vec<_> = model
        .items
        .iter()
        .filter(|item| !item.name.is_empty())
        .collect();
    items.sort_unstable_by_key(|item| {
        let is_secondary = (!item.specialization.is_empty(), item.abi.is_none());
        (&item.qualified_name, item.kind, is_secondary, &item.url)
    });
    let namesakes =
        items.chunk_by(|a, b| (&a.qualified_name, a.kind) == (&b.qualified_name, b.kind));
    let mut rows: Vec<_> = namesakes
        .map(|items| item_row(&model.items, items))
        .collect();

    let other = |kind, name, url: &'a String, doc: &'a String| Row {
        kind,
        name,
        url,
        doc,
        brief: comment::brief(doc).into(),
        ..Row::default()
    };
    for (index, (file, url)) in model.files.iter().zip(&addresses.headers).enumerate() {
        let (scope, name) = paths::split(&file.path);
        rows.push(Row {
            scope,
            file: Some(index),
            ..other("file", name, url, &file.doc)
        });
    }
    let topics = model
        .topics
        .iter()
        .zip(&addresses.topics)
        .map(|topic| ("group", topic));
    let pages = model
        .pages
        .iter()
        .zip(&addresses.pages)
        .map(|page| ("page", page));
    for (kind, (about, url)) in topics.chain(pages) {
        let titles = [&about.title, &about.name, &model.api.title];
        let title = titles.into_iter().find(|title| !title.is_empty());
        rows.push(other(
            kind,
            title.map_or("", String::as_str),
            url,
            &about.doc,
        ));
    }
    rows
}

fn item_row<'a>(all: &'a [Item], items: &[&'a Item]) -> Row<'a> {
    let first = items[0];
    let is_hidden = |part: &str| {
        part.starts_with('_') || ["detail", "details", "impl", "internal"].contains(&part)
    };
    let is_internal = first.qualified_name.split("::").any(is_hidden)
        || first.labels.iter().any(|label| label == "protected");
    let traits = [
        (DEPRECATED, items.iter().all(|item| is_deprecated(item))),
        (INTERNAL, is_internal),
        (
            MEMBER,
            first
                .parent
                .is_some_and(|parent| all[parent].kind.is_record()),
        ),
        (EXTENSION, first.extension.is_some()),
        (BOUND, first.abi.is_some()),
    ];
    let mut briefs = items.iter().map(|item| item.brief.as_str());
    Row {
        items: items.to_vec(),
        doc: "",
        name: &first.name,
        scope: scope_name(first),
        kind: kind_name(first.kind),
        url: &first.url,
        brief: briefs
            .find(|brief| !brief.is_empty())
            .unwrap_or_default()
            .into(),
        file: Some(first.place.file),
        traits: traits
            .iter()
            .filter(|(_, applies)| *applies)
            .map(|(bit, _)| bit)
            .sum(),
    }
}

fn kind_name(kind: Kind) -> &'static str {
    match kind {
        Kind::Function => "function",
        Kind::Class => "class",
        Kind::Struct => "struct",
        Kind::Union => "union",
        Kind::Enum => "enum",
        Kind::Typedef => "typedef",
        Kind::Field => "field",
        Kind::Enumerator => "enumerator",
        Kind::Variable => "variable",
        Kind::Macro => "macro",
        Kind::Friend => "friend",
        Kind::Namespace => "namespace",
    }
}

/// Each text once, since scopes, pages and summaries repeat.
#[derive(Default)]
struct Texts<'a> {
    list: Vec<&'a str>,
    numbers: HashMap<&'a str, usize>,
}

impl<'a> Texts<'a> {
    fn number(&mut self, text: &'a str) -> usize {
        *self.numbers.entry(text).or_insert_with(|| {
            self.list.push(text);
            self.list.len() - 1
        })
    }
}

pub(super) fn shard(rows: &[Row], folder: &str) -> Result<Shard> {
    let (mut texts, mut cells) = (Texts::default(), Vec::new());
    let (mut other_names, mut values) = (Vec::new(), Vec::new());
    for (number, row) in rows.iter().enumerate() {
        let url = within_api(row.url);
        let (page, anchor) = url.split_at(url.find('#').unwrap_or(url.len()));
        // An anchor mostly ends with the name, and what is before that repeats.
        let (lead, ends_with_name) = anchor
            .strip_suffix(row.name)
            .map_or((anchor, 0), |lead| (lead, 1));
        let parts = [row.name, row.scope, row.kind, page, lead, &row.brief];
        cells.extend(parts.map(|text| texts.number(text)));
        let uses = row.items.iter().map(|item| item.references.len()).sum();
        cells.extend([
            ends_with_name,
            row.file.map_or(0, |file| file + 1),
            row.traits.into(),
            uses,
        ]);

        let others = row.items.iter().flat_map(|item| &item.other_names);
        other_names.extend(others.map(|other| (number, &other.language, &other.name)));
        match row
            .items
            .first()
            .and_then(|item| item.constant.as_ref())
            .map(|constant| &constant.value)
        {
            Some(Value::Integer(value)) => values.push((number, value.to_string())),
            Some(Value::Address(value)) => values.push((number, value.to_string())),
            _ => {}
        }
    }
    let data =
        json!({ "texts": texts.list, "cells": cells, "otherNames": other_names, "values": values });
    crate::shard::shard(format!("{folder}/names.js"), &data)
}
