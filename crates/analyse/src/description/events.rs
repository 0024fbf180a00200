//! Keeps what is safe of pulldown-cmark's events.
//!
//! No HTML, image, attribute or address of the input passes as it is. The only markup events that
//! leave here are those that [`Prose`] builds.

use super::links::{Links, is_web_url};
use super::markdown::NAME_SCHEME;
use super::prose::Prose;
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd};

/// Below the headings of the page itself.
const HEADING: HeadingLevel = HeadingLevel::H3;

/// The events of a section's Markdown, all of which are safe to print as HTML.
pub fn events<'a>(markdown: &'a str, links: &'a dyn Links) -> Vec<Event<'a>> {
    read(markdown, links).finish()
}

/// The targets of the explicit links that lead nowhere.
pub fn unresolved(markdown: &str, links: &dyn Links) -> Vec<String> {
    read(markdown, links).unresolved
}

pub(super) fn read<'a>(markdown: &'a str, links: &'a dyn Links) -> Prose<'a> {
    let mut prose = Prose::new(markdown, links);
    // What ends each open element, which is not always what the parser says.
    let mut endings = Vec::new();
    // The parser cuts text at every escape and line, and a name or a tag may span such cuts.
    let mut text = String::new();
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
        match &event {
            Event::Text(piece) | Event::Html(piece) | Event::InlineHtml(piece) => {
                text.push_str(piece);
                continue;
            }
            Event::SoftBreak => {
                text.push('\n');
                continue;
            }
            _ => {
                // A reference to a page, without words of its own, reads as the page's title.
                let is_link = event == Event::End(TagEnd::Link);
                let page = is_link.then(|| links.page(&text)).flatten();
                prose.text(page.map_or(&text, |(title, _)| title));
                text.clear();
            }
        }
        match event {
            Event::Start(tag) => endings.push(start(&mut prose, tag, links)),
            Event::End(_) => prose.leave(endings.pop().flatten()),
            Event::Code(code) => prose.code(&code),
            Event::HardBreak | Event::Rule => prose.push(event),
            _ => {}
        }
    }
    prose
}

/// Opens an element, and returns the event that ends it.
fn start<'a>(prose: &mut Prose<'a>, tag: Tag<'a>, links: &dyn Links) -> Option<Event<'a>> {
    let tag = match tag {
        // An image would be a request to another host, so it becomes a link.
        Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => {
            return start_link(prose, &dest_url, links);
        }
        Tag::Heading { .. } => Tag::Heading {
            level: HEADING,
            id: None,
            classes: Vec::new(),
            attrs: Vec::new(),
        },
        Tag::HtmlBlock | Tag::CodeBlock(CodeBlockKind::Indented) => Tag::Paragraph,
        Tag::CodeBlock(_) => Tag::CodeBlock(CodeBlockKind::Indented),
        other => other,
    };
    let end: TagEnd = tag.to_end();
    prose.enter(Some(Event::Start(tag)));
    Some(Event::End(end))
}

fn start_link<'a>(prose: &mut Prose<'a>, target: &str, links: &dyn Links) -> Option<Event<'a>> {
    let href = match target.strip_prefix(NAME_SCHEME) {
        Some(name) => {
            let page = links.page(name);
            // Doxygen also takes `Class#member`, `Class.member` and a list of arguments.
            let plain = name
                .split(['(', '<'])
                .next()
                .unwrap_or(name)
                .replace(['#', '.'], "::");
            let item = links
                .item(name)
                .or_else(|| links.target(plain.trim_start_matches("::")));
            if page.is_none() && item.is_none() {
                prose.unresolved.push(name.to_owned());
            }
            page.map(|(_, href)| href).or_else(|| links.way_to(item?))
        }
        None if is_web_url(target) => Some(target.to_owned()),
        // More often than a link, this is code such as `table[i](x)`.
        None => {
            prose.enter(Some(Event::Text("[".into())));
            return Some(Event::Text(format!("]({target})").into()));
        }
    };
    prose.enter(None);
    if let Some(href) = href {
        prose.open_link(&href);
    }
    None
}
