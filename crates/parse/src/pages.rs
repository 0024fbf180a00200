//! Comments that stand apart from what they describe: `@mainpage`, `@page`, `@file` and `@class`.

use crate::comments::Style;
use crate::declared::Declared;
use crate::sources::{Source, Sources};
use bindery_model::{Kind, Topic};
use regex::Regex;
use std::collections::HashMap;
use std::sync::LazyLock;

fn documentation(source: &Source) -> impl Iterator<Item = &str> {
    let comments = source
        .comments
        .0
        .iter()
        .filter(|it| it.style == Style::Leading);
    comments.map(|it| it.text.as_str())
}

pub(crate) fn collect(sources: &Sources) -> Vec<Topic> {
    let command = Regex::new(r"[@\\](?:mainpage\b|page[ \t]+(?<name>[\w-]+))(?<title>.*)")
        .expect("the pattern is valid");
    let mut pages: Vec<Topic> = Vec::new();
    for text in sources.files.iter().flat_map(documentation) {
        let found: Vec<_> = command.captures_iter(text).collect();
        for (index, page) in found.iter().enumerate() {
            let end = found
                .get(index + 1)
                .map_or(text.len(), |next| next.get_match().start());
            let doc = text[page.get_match().end()..end].trim();
            let name = page.name("name").map_or("", |name| name.as_str());
            match pages.iter_mut().find(|known| known.name == name) {
                Some(known) => known.doc.extend(["\n\n", doc]),
                None => pages.push(Topic {
                    name: name.into(),
                    title: page["title"].trim().into(),
                    doc: doc.into(),
                    parent: None,
                }),
            }
        }
    }
    pages
}

/// A header's `@file` comment, from that command on: a licence may come before it.
pub(crate) fn of_file(source: &Source) -> String {
    static FILE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"[@\\]file\b").expect("the pattern is valid"));
    let found = documentation(source).find_map(|text| Some(&text[FILE.find(text)?.start()..]));
    found.unwrap_or_default().trim().to_owned()
}

/// Gives a comment that names its subject to that, and not to what happens to follow it.
pub(crate) fn attach_detached(sources: &Sources, declared: &mut [Declared]) {
    let command =
        Regex::new(r"\A\s*[@\\](class|struct|union|enum|namespace|def)\s+(?:\w+::)*(\w+)")
            .expect("the pattern is valid");
    let subject = |text| {
        let (_, [word, name]) = command.captures(text)?.extract();
        let kind = match word {
            "enum" => Kind::Enum,
            "namespace" => Kind::Namespace,
            "def" => Kind::Macro,
            _ => Kind::Class,
        };
        Some((kind, name))
    };
    let texts = sources.files.iter().flat_map(documentation);
    let by_subject: HashMap<_, _> = texts
        .filter_map(|text| Some((subject(text)?, text)))
        .collect();
    for Declared { item, .. } in declared
        .iter_mut()
        .filter(|it| it.item.specialization.is_empty())
    {
        let is_about_another = command
            .captures(&item.doc)
            .is_some_and(|it| it[2] != *item.name);
        // In C, a typedef often stands for its struct.
        let is_class = item.kind.is_record() || item.kind == Kind::Typedef && item.parent.is_none();
        let kind = if is_class { Kind::Class } else { item.kind };
        if item.doc.is_empty() || is_about_another {
            let own = by_subject.get(&(kind, item.name.as_str()));
            item.doc = own.map_or("", |text| text.trim()).to_owned();
        }
    }
}
