//! Writes a document as HTML. pulldown-cmark does that, once the events of code blocks, links and
//! pictures have been replaced with finished markup.

use super::code_block;
use super::document::{Document, plain_text};
use super::targets::{Target, Targets};
use crate::html::push_marked;
use bindery_analyse::description::link_tag;
use pulldown_cmark::html::push_html;
use pulldown_cmark::{CodeBlockKind, Event, Tag};

pub(super) fn html(document: &Document, targets: &mut Targets) -> String {
    let mut html = String::new();
    push_html(
        &mut html,
        rewrite(&document.events, document, targets).into_iter(),
    );
    html
}

fn rewrite<'a>(events: &[Event<'a>], document: &Document, targets: &mut Targets) -> Vec<Event<'a>> {
    let (mut rewritten, mut rest) = (Vec::new(), events);
    while let Some((event, after)) = rest.split_first() {
        rest = after;
        // None of the elements that are replaced can hold another of its kind.
        let mut take_content = |tag: &Tag| {
            let end = Event::End(tag.to_end());
            let content = after.split(|event| *event == end).next();
            let content = content.unwrap_or_default();
            rest = &after[content.len() + 1..];
            content
        };
        match event {
            Event::Start(tag @ Tag::CodeBlock(kind)) => {
                let info = match kind {
                    CodeBlockKind::Fenced(info) => info,
                    CodeBlockKind::Indented => "",
                };
                let code = plain_text(take_content(tag));
                rewritten.push(markup(code_block::html(info, &code, document.is_rustdoc)));
            }
            Event::Start(tag @ Tag::Link { dest_url, .. }) => {
                let words = rewrite(take_content(tag), document, targets);
                rewritten.extend(link(words, targets.link(document, dest_url)));
            }
            Event::Start(tag @ Tag::Image { dest_url, .. }) => {
                let description = plain_text(take_content(tag));
                let href = targets.picture(document, dest_url);
                rewritten.push(picture(description, href));
            }
            // What looks like a tag is a placeholder, such as `<api>`.
            Event::Html(text) | Event::InlineHtml(text) => {
                rewritten.push(Event::Text(text.clone()))
            }
            other => rewritten.push(other.clone()),
        }
    }
    rewritten
}

fn markup<'a>(html: impl Into<String>) -> Event<'a> {
    Event::InlineHtml(html.into().into())
}

fn link(words: Vec<Event>, target: Target) -> Vec<Event> {
    match target {
        Target::Href(href) => [vec![markup(link_tag(&href))], words, vec![markup("</a>")]].concat(),
        Target::InRepository(path) => {
            // Words that are the file's name give way to its whole path.
            let is_name = matches!(&words[..], [Event::Code(name)] if path.ends_with(&**name));
            let path = Event::Code(path.into());
            match is_name {
                true => vec![path],
                false => [words, vec![markup(" ("), path, markup(")")]].concat(),
            }
        }
        Target::Nowhere => words,
    }
}

fn picture<'a>(description: String, href: Option<String>) -> Event<'a> {
    let Some(href) = href else {
        return Event::Text(description.into());
    };
    let mut html = String::new();
    push_marked(&mut html, "<img alt=\"", &description, "\"");
    push_marked(&mut html, " src=\"", &href, "\">");
    markup(html)
}
