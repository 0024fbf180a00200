//! Documents in Markdown, as pages of the site.

use bindery_model::Topic;
use bindery_parse::TextFile;
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Parser, Tag, TagEnd};

/// `main` replaces a `@mainpage`. Each other document is named after its file.
pub fn add_pages(pages: &mut Vec<Topic>, main: Option<&TextFile>, documents: &[TextFile]) {
    if let Some(main) = main {
        pages.retain(|it| !it.name.is_empty());
        pages.push(page(String::new(), &main.text));
    }
    for TextFile { path, text, .. } in documents {
        let mut name = path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        for folder in path.iter().rev().skip(1) {
            if pages.iter().any(|it| it.name == name) {
                name = format!("{}-{name}", folder.display());
            }
        }
        pages.push(page(name, text));
    }
}

/// `file:line` of the first link to `name`.
pub fn find(documents: &[TextFile], name: &str) -> Option<String> {
    let links = ["ref ", "link ", "subpage ", "#", "::"].map(|mark| format!("{mark}{name}"));
    documents.iter().find_map(|TextFile { path, text, .. }| {
        let index = text
            .lines()
            .position(|line| links.iter().any(|it| line.contains(it)))?;
        Some(format!("{}:{}", path.display(), index + 1))
    })
}

/// Rewrites what means something else in a comment: there, indented text is prose, and HTML and a
/// link to a file stay as they are written.
fn page(name: String, text: &str) -> Topic {
    let (mut title, mut doc, mut done) = (String::new(), String::new(), 0);
    let mut events = Parser::new(text).into_offset_iter();
    while let Some((event, range)) = events.next() {
        let mut text_until = |end: TagEnd| {
            let inner = events.by_ref().take_while(|(it, _)| *it != Event::End(end));
            let pieces = inner.filter_map(|(it, _)| match it {
                Event::Text(piece) | Event::Code(piece) => Some(piece.into_string()),
                Event::SoftBreak => Some(" ".into()),
                _ => None,
            });
            pieces.collect::<String>()
        };
        let is_on_web =
            |address: &str| address.starts_with("http") || address.starts_with("mailto:");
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
            Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) => {
                format!("\n```\n{}```\n", text_until(TagEnd::CodeBlock))
            }
            Event::Start(Tag::Link { dest_url, .. }) if !is_on_web(&dest_url) => {
                text_until(TagEnd::Link)
            }
            Event::Start(Tag::Image { .. }) => text_until(TagEnd::Image),
            Event::Start(Tag::HtmlBlock) | Event::InlineHtml(_)
                if text[range.clone()].starts_with("<!--") =>
            {
                String::new()
            }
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
