//! Documents in Markdown, as pages of the site.
//!
//! The site renders a page as it does a comment. So each document goes through the same filter of
//! hidden text, and the Markdown that would mean something else in a comment is rewritten.

use anyhow::{Result, anyhow};
use bindery_analyse::description::is_web_url;
use bindery_ctext::LineIndex;
use bindery_ctext::doxygen::{Comment, Filter, Rules};
use bindery_model::Topic;
use bindery_parse::TextFile;
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Parser, Tag, TagEnd};
use std::collections::{HashMap, HashSet};

/// `main` replaces a `@mainpage`. Each other document is named after its file.
pub fn add_pages(
    pages: &mut Vec<Topic>,
    main: Option<&TextFile>,
    documents: &[TextFile],
    rules: &Rules,
) -> Result<()> {
    if let Some(main) = main {
        pages.retain(|page| !page.name.is_empty());
        pages.extend(visible_page(String::new(), main, rules)?);
    }
    let mut names: HashSet<_> = pages.iter().map(|page| page.name.clone()).collect();
    for document in documents {
        let stem = document.path.file_stem().unwrap_or_default();
        let mut name = stem.to_string_lossy().into_owned();
        for folder in document.path.iter().rev().skip(1) {
            if names.contains(&name) {
                name = format!("{}-{name}", folder.display());
            }
        }
        names.insert(name.clone());
        pages.extend(visible_page(name, document, rules)?);
    }
    Ok(())
}

/// A document that hides all its text has no page, since even its name may tell too much.
fn visible_page(name: String, document: &TextFile, rules: &Rules) -> Result<Option<Topic>> {
    let visible = Filter::new(rules)
        .apply(&with_fenced_code(&document.text))
        .map_err(|cause| anyhow!("{}: {cause}", document.path.display()))?;
    let is_all_hidden = visible.is_cut && visible.text.trim().is_empty();
    Ok((!is_all_hidden).then(|| page(name, &visible.text)))
}

/// In a comment, indented text is prose. In a document it is code, in which no command counts.
fn with_fenced_code(text: &str) -> String {
    let (mut fenced, mut done, mut is_inside) = (String::new(), 0, false);
    for (event, range) in Parser::new(text).into_offset_iter() {
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) => {
                fenced.extend([&text[done..range.start], "\n````\n"]);
                (done, is_inside) = (range.end, true);
            }
            Event::Text(code) if is_inside => fenced += &code,
            Event::End(TagEnd::CodeBlock) if is_inside => {
                fenced += if fenced.ends_with('\n') {
                    "````\n"
                } else {
                    "\n````\n"
                };
                is_inside = false;
            }
            _ => {}
        }
    }
    fenced + &text[done..]
}

/// By the name that it leads to: the `file:line` of the first link in the documents.
pub fn link_places(documents: &[TextFile]) -> HashMap<&str, String> {
    let mut places = HashMap::new();
    for TextFile { path, text, .. } in documents {
        let lines = LineIndex::new(text);
        for name in Comment::parse(text).linked_names() {
            places.entry(name).or_insert_with(|| {
                // The tree borrows `text`, so the address of a name gives its offset.
                let offset = name.as_ptr().addr() - text.as_ptr().addr();
                format!("{}:{}", path.display(), lines.line_of(offset))
            });
        }
    }
    places
}

/// Rewrites what means something else in a comment: there, a link to a file stays as it is written.
fn page(name: String, text: &str) -> Topic {
    let (mut title, mut doc, mut done) = (String::new(), String::new(), 0);
    let mut events = Parser::new(text).into_offset_iter();
    while let Some((event, range)) = events.next() {
        let mut text_until = |end: TagEnd| {
            let inner = events
                .by_ref()
                .take_while(|(event, _)| *event != Event::End(end));
            let pieces = inner.filter_map(|(event, _)| match event {
                Event::Text(piece) | Event::Code(piece) => Some(piece.into_string()),
                Event::SoftBreak => Some(" ".into()),
                _ => None,
            });
            pieces.collect::<String>()
        };
        let replacement = match event {
            Event::Start(Tag::Heading {
                level: HeadingLevel::H1,
                ..
            }) if text[..range.start].trim().is_empty() => {
                let heading = text_until(TagEnd::Heading(HeadingLevel::H1));
                title = heading
                    .split(" {#")
                    .next()
                    .unwrap_or_default()
                    .trim()
                    .into();
                String::new()
            }
            Event::Start(Tag::Link { dest_url, .. }) if !is_web_url(&dest_url) => {
                text_until(TagEnd::Link)
            }
            Event::Start(Tag::Image { .. }) => text_until(TagEnd::Image),
            _ => continue,
        };
        doc.extend([&text[done..range.start.max(done)], &replacement]);
        done = range.end;
    }
    doc += &text[done..];
    Topic {
        name,
        title,
        doc: doc.trim().into(),
        parent: None,
    }
}
