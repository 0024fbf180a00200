//! One Markdown file, parsed, with an anchor on each heading.
//!
//! The anchors are those that GitHub and rustdoc make, so that one link works in all three places.

use super::{FOLDER, ManualPage};
use anyhow::{Result, bail};
use pulldown_cmark::{BrokenLink, Event, HeadingLevel, Options, Parser, Tag, TagEnd};
use std::collections::BTreeSet;

pub(super) struct Document<'a> {
    /// The file's path in the repository.
    pub path: &'a str,
    /// The page's path from the site's root.
    pub address: String,
    pub title: String,
    pub is_rustdoc: bool,
    /// The text, which opens with the title as its one heading of the first level.
    pub events: Vec<Event<'a>>,
    pub anchors: BTreeSet<String>,
    /// The title and the anchor of each heading of the second level.
    pub sections: Vec<(String, String)>,
}

impl<'a> Document<'a> {
    pub fn new(page: ManualPage<'a>, text: &'a str) -> Result<Self> {
        let path = page.path();
        let (name, mut events) = match page {
            ManualPage::Markdown(_) => {
                let name = crate::paths::file_name(path).trim_end_matches(".md");
                let events = Parser::new_ext(text, Options::ENABLE_TABLES);
                (name.to_lowercase(), events.collect())
            }
            ManualPage::Rustdoc { name, title, .. } => (name.into(), rustdoc_events(title, text)),
        };
        let (mut title, mut anchors, mut sections) = (None, BTreeSet::new(), Vec::new());
        for start in 0..events.len() {
            let (before, after) = events.split_at_mut(start + 1);
            let Event::Start(Tag::Heading { level, id, .. }) = &mut before[start] else {
                continue;
            };
            let is_end = |event: &Event| matches!(event, Event::End(TagEnd::Heading(_)));
            let words = plain_text(after.split(is_end).next().unwrap_or_default());
            let anchor = add_anchor(&mut anchors, &words);
            *id = Some(anchor.clone().into());
            match level {
                HeadingLevel::H1 if start == 0 => title = Some(words),
                HeadingLevel::H2 => sections.push((words, anchor)),
                _ => {}
            }
        }
        let Some(title) = title else {
            bail!("{path} does not open with a title, as in `# Title`");
        };
        Ok(Self {
            path,
            address: format!("{FOLDER}/{name}.html"),
            title,
            is_rustdoc: matches!(page, ManualPage::Rustdoc { .. }),
            events,
            anchors,
            sections,
        })
    }
}

/// Puts the title first, and moves the file's own headings one level down.
fn rustdoc_events<'a>(title: &'a str, text: &'a str) -> Vec<Event<'a>> {
    // To rustdoc, a name in code style between brackets is a link to that item.
    let item_link = |link: BrokenLink<'a>| {
        let item = link.reference.strip_prefix('`')?.strip_suffix('`')?;
        Some((item.to_owned().into(), "".into()))
    };
    let lower = |level| HeadingLevel::try_from(level as usize + 1).unwrap_or(level);
    let heading = |level| {
        Event::Start(Tag::Heading {
            level,
            id: None,
            classes: Vec::new(),
            attrs: Vec::new(),
        })
    };
    let mut events = vec![
        heading(HeadingLevel::H1),
        Event::Text(title.into()),
        Event::End(TagEnd::Heading(HeadingLevel::H1)),
    ];
    let parser =
        Parser::new_with_broken_link_callback(text, Options::ENABLE_TABLES, Some(item_link));
    events.extend(parser.map(|event| match event {
        Event::Start(Tag::Heading { level, .. }) => heading(lower(level)),
        Event::End(TagEnd::Heading(level)) => Event::End(TagEnd::Heading(lower(level))),
        other => other,
    }));
    events
}

/// The words of some events, without their markup.
pub(super) fn plain_text(events: &[Event]) -> String {
    let pieces = events.iter().map(|event| match event {
        Event::Text(text) | Event::Code(text) => text,
        Event::SoftBreak => " ",
        _ => "",
    });
    pieces.collect()
}

/// A heading's anchor is its words in lower case, with hyphens. One that repeats gets a number.
fn add_anchor(anchors: &mut BTreeSet<String>, heading: &str) -> String {
    let mut stem = heading.to_lowercase().replace(' ', "-");
    stem.retain(|letter| letter.is_alphanumeric() || "-_".contains(letter));
    let (mut anchor, mut repeats) = (stem.clone(), 0);
    while !anchors.insert(anchor.clone()) {
        repeats += 1;
        anchor = format!("{stem}-{repeats}");
    }
    anchor
}
