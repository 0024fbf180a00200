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
    let texts = sources.files.iter().flat_map(documentation);
    let by_subject: HashMap<_, _> = texts
        .filter_map(|text| Some((subject(text)?, text)))
        .collect();
    for Declared { item, .. } in declared
        .iter_mut()
        .filter(|it| it.item.specialization.is_empty())
    {
        let is_about_another = subject(&item.doc).is_some_and(|(_, name)| {
            let is_plain = item
                .name
                .chars()
                .all(|it| it.is_alphanumeric() || it == '_');
            is_plain && name.rsplit("::").next() != Some(&item.name)
        });
        if item.doc.is_empty() || is_about_another {
            let kinds = match item.kind {
                kind if kind.is_record() => &[Kind::Class, Kind::Typedef][..],
                // In C, a typedef often stands for its struct.
                Kind::Typedef if item.parent.is_none() => &[Kind::Typedef, Kind::Class],
                Kind::Field | Kind::Enumerator => &[Kind::Variable],
                _ => &[item.kind],
            };
            // Many classes have a member of one name, so that takes its scope.
            let whole = item.qualified_name.as_str();
            let tails = whole.match_indices("::").map(|(at, _)| &whole[at + 2..]);
            let is_member = matches!(item.kind, Kind::Function | Kind::Field | Kind::Typedef);
            let mut names = [whole]
                .into_iter()
                .chain(tails.filter(|it| !is_member || it.contains("::")));
            let own =
                names.find_map(|name| kinds.iter().find_map(|kind| by_subject.get(&(*kind, name))));
            item.doc = own.map_or("", |text| text.trim()).to_owned();
        }
    }
}

/// The kind and the name of what a comment says that it is about.
fn subject(text: &str) -> Option<(Kind, &str)> {
    static COMMANDS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
        let forms = [
            r"(class|struct|union|enum|namespace|def)\s+(?:::)?([\w:]*\w)",
            r"(fn|var|typedef)[ \t][^(\n]*?(?:\(\s*\*\s*|[ \t*&]|\b)([\w:]*\w)[ \t]*(?:\)[ \t]*\(|\([^*])",
            r"(fn|var|typedef)[ \t](?:[^(\n]*[ \t*&])?([\w:]*\w)[ \t;]*(?:\[.*)?(?:\n|\z)",
        ];
        forms.map(|it| Regex::new(&format!(r"\A\s*[@\\]{it}")).expect("the pattern is valid"))
    });
    let (_, [word, name]) = COMMANDS.iter().find_map(|it| it.captures(text))?.extract();
    let kind = match word {
        "enum" => Kind::Enum,
        "namespace" => Kind::Namespace,
        "def" => Kind::Macro,
        "fn" => Kind::Function,
        "var" => Kind::Variable,
        "typedef" => Kind::Typedef,
        _ => Kind::Class,
    };
    Some((kind, name))
}
