//! Doxygen comments as HTML. `bindery_ctext` makes a tree of a comment. [`markdown`] rewrites each
//! section's prose as CommonMark, and [`events`] keeps what is safe of pulldown-cmark's reading of
//! that, with [`prose`] adding links and the allowed tags.

mod events;
mod formula;
mod markdown;
mod prose;
mod rustdoc;
#[cfg(test)]
mod tests;

pub use rustdoc::rustdoc;

use crate::code;
use crate::links::{Linker, Names};
use bindery_ctext::doxygen::{self, Chunk, Inline, List as ListKind, Role, Section, Tone};
use bindery_model::Item;
use pulldown_cmark::{Event, TagEnd};
use serde::Serialize;

/// A comment, in the order in which a page shows it. Only fields named `html` are markup.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Comment {
    /// The description, with its notes and warnings in place.
    body: Vec<Passage>,
    /// Parameters, results and references, each under its heading.
    lists: Vec<List>,
}

#[derive(Debug, Serialize)]
struct Passage {
    /// The CSS class of a passage that is set apart, or nothing.
    style: &'static str,
    title: String,
    html: String,
}

#[derive(Debug, Serialize)]
struct List {
    title: &'static str,
    rows: Vec<Row>,
}

#[derive(Debug, Serialize)]
struct Row {
    /// A parameter's name or a returned value; or nothing.
    name: String,
    direction: String,
    html: String,
}

impl Comment {
    /// Reads each of `texts`, such as a summary and a header's comment, into one whole.
    pub fn new(texts: &[&str], linker: Linker) -> Self {
        let mut comment = Self::default();
        for section in sections(texts) {
            let html = section_html(&section, linker);
            match section.role {
                Role::Brief | Role::Text if html.is_empty() => {}
                Role::Brief | Role::Text => comment.add_passage("", String::new(), html),
                Role::Aside { tone, title } => {
                    let style = match tone {
                        Tone::Titled => "titled",
                        Tone::Note => "note",
                        Tone::Warning | Tone::Deprecated => "warning",
                    };
                    comment.add_passage(style, title.into(), html)
                }
                Role::Row {
                    list,
                    name,
                    direction,
                } => {
                    let row = Row {
                        name: name.into(),
                        direction: tidy_direction(direction),
                        html,
                    };
                    comment.add_row(list.title(), row);
                }
            }
        }
        comment
    }

    pub fn unless_empty(mut self) -> Option<Self> {
        self.body
            .retain(|passage| !passage.html.trim().is_empty() || !passage.title.is_empty());
        (!self.body.is_empty() || !self.lists.is_empty()).then_some(self)
    }

    /// Removes the paragraph that opens the description, for a page to show under its title.
    pub fn take_lead_html(&mut self) -> Option<String> {
        let first = self.body.first_mut()?;
        let opens = first.style.is_empty() && first.html.starts_with("<p>");
        let end = first.html.find("</p>").filter(|_| opens)? + "</p>".len();
        Some(first.html.drain(..end).collect())
    }

    fn add_passage(&mut self, style: &'static str, title: String, html: String) {
        match self.body.last_mut() {
            Some(last) if last.style == style && last.title == title => last.html += &html,
            _ => self.body.push(Passage { style, title, html }),
        }
    }

    fn add_row(&mut self, title: &'static str, row: Row) {
        match self.lists.last_mut() {
            Some(last) if last.title == title => last.rows.push(row),
            _ => {
                let rows = vec![row];
                self.lists.push(List { title, rows });
            }
        }
    }
}

/// The sections of all of `texts`, in the order in which a page shows them.
fn sections<'a>(texts: &[&'a str]) -> Vec<Section<'a>> {
    let comments = texts.iter().map(|text| doxygen::Comment::parse(text));
    let mut sections: Vec<_> = comments.flat_map(|comment| comment.sections).collect();
    sections.sort_by_key(|section| section.role.rank());
    sections
}

fn tidy_direction(direction: &str) -> String {
    direction.replace(' ', "").replace(',', ", ")
}

fn section_html(section: &Section, linker: Linker) -> String {
    let mut html = String::new();
    for chunk in &section.chunks {
        match chunk {
            Chunk::Prose(prose) => {
                let markdown = markdown::of(prose);
                let events = events::of(&markdown, linker);
                let events = events.into_iter().map(|event| match event {
                    Event::InlineMath(tex) => Event::InlineHtml(formula::html(&tex, false).into()),
                    Event::DisplayMath(tex) => Event::InlineHtml(formula::html(&tex, true).into()),
                    other => other,
                });
                pulldown_cmark::html::push_html(&mut html, events);
            }
            Chunk::Code(code) => {
                html += "<pre><code>";
                html += &code::highlight(code, linker);
                html += "</code></pre>\n";
            }
        }
    }
    html
}

/// What a comment names, for checking.
pub(crate) enum Mention {
    Parameter(String),
    TemplateParameter(String),
    /// The target of an explicit link that leads nowhere.
    Unresolved(String),
}

pub(crate) fn mentions(doc: &str, linker: Linker) -> Vec<Mention> {
    let mut mentions = Vec::new();
    for Section { role, chunks } in doxygen::Comment::parse(doc).sections {
        if let Role::Row { list, name, .. } = role {
            let names = name.split(',').map(str::to_owned);
            match list {
                ListKind::Parameters => mentions.extend(names.map(Mention::Parameter)),
                ListKind::TemplateParameters => {
                    mentions.extend(names.map(Mention::TemplateParameter))
                }
                _ => {}
            }
        }
        for chunk in chunks {
            if let Chunk::Prose(prose) = chunk {
                let markdown = markdown::of(&prose);
                mentions.extend(
                    events::unresolved(&markdown, linker)
                        .into_iter()
                        .map(Mention::Unresolved),
                );
            }
        }
    }
    mentions
}

/// The label and the title of each `@section` and `@anchor`.
pub(crate) fn labels(doc: &str) -> Vec<(&str, &str)> {
    if !doxygen::may_have_commands(doc) {
        return Vec::new();
    }
    let comment = doxygen::Comment::parse(doc);
    let labels = comment.inlines().filter_map(|inline| match inline {
        Inline::Heading { label, title } => Some((label, title)),
        Inline::Anchor(label) => Some((label, label)),
        _ => None,
    });
    labels.collect()
}

/// The first sentence of a comment's `@brief`, or else of its description, as plain text.
pub fn brief(doc: &str) -> String {
    first_sentence(&plain_text(doc)).to_owned()
}

/// The first paragraph of the same, on one line and without markup.
pub(crate) fn plain_text(doc: &str) -> String {
    let mut sections = sections(&[doc]);
    sections.retain(|section| matches!(section.role, Role::Brief | Role::Text));
    let chunks = sections.iter().flat_map(|section| &section.chunks);
    let mut paragraphs = chunks.filter_map(|chunk| match chunk {
        Chunk::Prose(prose) => Some(first_paragraph(prose)),
        Chunk::Code(_) => None,
    });
    paragraphs.find(|text| !text.is_empty()).unwrap_or_default()
}

fn first_paragraph(prose: &[Inline]) -> String {
    let linker = Linker {
        names: &Names::default(),
        page: "",
        subject: None,
    };
    let mut text = String::new();
    for event in events::of(&markdown::of(prose), linker) {
        match event {
            Event::Text(piece)
            | Event::Code(piece)
            | Event::InlineMath(piece)
            | Event::DisplayMath(piece) => text += &piece,
            Event::HardBreak | Event::End(TagEnd::TableCell) => text.push(' '),
            Event::End(TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::Item) => break,
            _ => {}
        }
    }
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn first_sentence(text: &str) -> &str {
    let mut sentences = text.match_indices(". ").map(|(at, _)| &text[..=at]);
    let is_abbreviated = |text: &str| ["e.g.", "i.e.", " vs."].iter().any(|a| text.ends_with(a));
    sentences.find(|text| !is_abbreviated(text)).unwrap_or(text)
}

/// Whether an attribute or the comment says that the item is deprecated.
pub(crate) fn is_deprecated(item: &Item) -> bool {
    let says_so = |section: &Section| matches!(section.role, Role::Aside { tone, .. } if tone == Tone::Deprecated);
    item.deprecated
        || (item.doc.contains("deprecated") && sections(&[&item.doc]).iter().any(says_so))
}
