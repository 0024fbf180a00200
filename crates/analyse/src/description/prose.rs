//! Finds names, web addresses and the allowed HTML tags in a comment's text.
//!
//! `events` hands over each run of text, and [`Prose`] scans it word by word. A word becomes a link
//! only if it is marked as one or does not look like prose.

use super::links::{Links, is_web_url, link_tag};
use super::markdown::{BLOCK_FORMULA, INLINE_FORMULA};
use bindery_ctext::doxygen::LinkMark;
use bindery_ctext::{is_word_letter, leading_word, nearby};
use pulldown_cmark::Event;

/// The tags that a comment may use without attributes, and the element that each becomes.
const STYLE_TAGS: [(&str, &str); 8] = [
    ("b", "b"),
    ("strong", "strong"),
    ("i", "i"),
    ("em", "em"),
    ("tt", "code"),
    ("code", "code"),
    ("sub", "sub"),
    ("sup", "sup"),
];

/// A comment with thousands of `<` or of open tags must not take quadratic time.
const LONGEST_TAG: usize = 2000;
const MOST_OPEN_TAGS: usize = 32;

/// Collects events, and closes every tag inside the Markdown element that it was opened in.
pub(super) struct Prose<'a> {
    /// The allowed tags that the text closes somewhere.
    closed_tags: Vec<&'static str>,
    links: &'a dyn Links,
    events: Vec<Event<'a>>,
    /// Text that is not yet an event.
    pending: String,
    /// How many Markdown elements are open.
    depth: usize,
    /// The open HTML elements, each with the depth at which it was opened.
    open: Vec<(&'static str, usize)>,
    /// The targets of the explicit links that lead nowhere.
    pub unresolved: Vec<String>,
}

impl<'a> Prose<'a> {
    pub fn new(source: &'a str, links: &'a dyn Links) -> Self {
        let is_closed = |tag: &&str| source.contains("</") && source.contains(&format!("</{tag}>"));
        let tags = STYLE_TAGS.iter().map(|(tag, _)| *tag);
        Self {
            closed_tags: tags.filter(is_closed).collect(),
            links,
            events: Vec::new(),
            pending: String::new(),
            depth: 0,
            open: Vec::new(),
            unresolved: Vec::new(),
        }
    }

    pub fn finish(mut self) -> Vec<Event<'a>> {
        self.flush();
        self.events
    }

    pub fn push(&mut self, event: Event<'a>) {
        self.flush();
        self.events.push(event);
    }

    pub fn enter(&mut self, start: Option<Event<'a>>) {
        self.flush();
        self.events.extend(start);
        self.depth += 1;
    }

    pub fn leave(&mut self, end: Option<Event<'a>>) {
        while self.open.last().is_some_and(|open| open.1 == self.depth) {
            self.close_innermost();
        }
        self.flush();
        self.events.extend(end);
        self.depth -= 1;
    }

    /// Opens a link, unless one is open: links do not nest.
    pub fn open_link(&mut self, href: &str) -> bool {
        let is_free = self.open.iter().all(|open| open.0 != "a");
        if is_free {
            self.push(Event::InlineHtml(link_tag(href).into()));
            self.open.push(("a", self.depth));
        }
        is_free
    }

    pub fn code(&mut self, code: &str) {
        if let Some(tex) = code.strip_prefix(INLINE_FORMULA) {
            return self.push(Event::InlineMath(tex.trim().to_owned().into()));
        } else if let Some(tex) = code.strip_prefix(BLOCK_FORMULA) {
            return self.push(Event::DisplayMath(tex.trim().to_owned().into()));
        }
        let name = code.trim_end_matches("()");
        let href = self.href(name).filter(|_| is_unlike_prose(code));
        self.push_linked(href, Event::Code(code.to_owned().into()));
    }

    pub fn text(&mut self, text: &str) {
        let mut rest = text;
        while let Some(first) = rest.chars().next() {
            let before = &text[..text.len() - rest.len()];
            let found = match first {
                '<' => self.tag(&rest[1..]),
                _ if before.ends_with(is_word_letter) => None,
                _ => self.web_address(rest).or_else(|| self.name(before, rest)),
            };
            rest = found.unwrap_or_else(|| {
                self.pending.push(first);
                &rest[first.len_utf8()..]
            });
        }
    }

    fn flush(&mut self) {
        if !self.pending.is_empty() {
            let text = std::mem::take(&mut self.pending);
            self.events.push(Event::Text(text.into()));
        }
    }

    fn close_innermost(&mut self) {
        if let Some((element, _)) = self.open.pop() {
            self.push(Event::InlineHtml(format!("</{element}>").into()));
        }
    }

    fn push_linked(&mut self, href: Option<String>, content: Event<'a>) {
        let is_linked = href.is_some_and(|href| self.open_link(&href));
        self.push(content);
        if is_linked {
            self.close_innermost();
        }
    }

    fn href(&self, name: &str) -> Option<String> {
        self.links.way_to(self.links.item(name)?)
    }

    /// Obeys an allowed tag, and returns what follows it. `text` follows the `<`.
    fn tag<'t>(&mut self, text: &'t str) -> Option<&'t str> {
        let end = nearby(text, LONGEST_TAG).find(['>', '<'])?;
        let (tag, rest) = (&text[..end], text[end..].strip_prefix('>')?);
        if matches!(tag, "br" | "br/" | "br /") {
            self.push(Event::HardBreak);
        } else if let Some(name) = tag.strip_prefix('/') {
            let element = style_element(name).or((name == "a").then_some("a"))?;
            (self.open.last() == Some(&(element, self.depth))).then(|| self.close_innermost())?;
        } else if let Some(href) = web_href(tag) {
            self.open_link(href).then_some(())?;
        } else {
            // One that is never closed is more likely a template argument, as in `Box<i>`.
            let may_open = self.closed_tags.contains(&tag) && self.open.len() < MOST_OPEN_TAGS;
            let element = style_element(tag).filter(|_| may_open)?;
            self.push(Event::InlineHtml(format!("<{element}>").into()));
            self.open.push((element, self.depth));
        }
        Some(rest)
    }

    fn web_address<'t>(&mut self, text: &'t str) -> Option<&'t str> {
        if !is_web_url(text) {
            return None;
        }
        let ends_address = |letter: char| letter.is_whitespace() || "<>\"".contains(letter);
        let url = text.split(ends_address).next()?;
        let url = url.trim_end_matches(['.', ',', ';', ':', ')']);
        let href = is_web_url(url).then(|| url.to_owned());
        self.push_linked(href, Event::Text(url.to_owned().into()));
        Some(&text[url.len()..])
    }

    /// Takes a word, with the [`LinkMark`] before it if it has one.
    fn name<'t>(&mut self, before: &str, text: &'t str) -> Option<&'t str> {
        let (mark, text) = LinkMark::split(text);
        let name = self.longest_name(text)?;
        let rest = &text[name.len()..];
        // A capital marks a class, unless it only opens a sentence.
        let opens = before.trim_end().is_empty() || before.trim_end().ends_with(['.', ':', '?']);
        let is_class = name.starts_with(char::is_uppercase)
            && (!opens || rest.trim().is_empty())
            && self
                .links
                .item(name)
                .is_some_and(|item| item.kind.is_record() && self.links.way_to(item).is_some());
        let is_code = is_class || is_unlike_prose(name) || rest.starts_with("()");
        let is_known = (is_code || mark.is_some()) && self.links.item(name).is_some();
        let is_link = mark.is_some_and(|mark| mark.asks_for_link(before, name));
        if is_link && !is_known {
            if let Some(item) = self.links.target(name) {
                self.push_linked(self.links.way_to(item), Event::Code(name.to_owned().into()));
                return Some(rest);
            }
            self.unresolved.push(name.to_owned());
        }
        match mark {
            // `#include` and `%d` are just what they say.
            Some(_) if !is_known && !is_code => return None,
            Some(LinkMark::NoLink) => self.pending.push_str(name),
            None if !(is_known && is_code) => self.pending.push_str(name),
            _ => self.push_linked(self.href(name), Event::Code(name.to_owned().into())),
        }
        Some(rest)
    }

    /// The word that `text` starts with, or a known qualified name that starts with that word.
    fn longest_name<'t>(&self, text: &'t str) -> Option<&'t str> {
        let mut name = leading_word(text);
        while let Some(member) = text[name.len()..].strip_prefix("::") {
            let qualified = &text[..name.len() + 2 + leading_word(member).len()];
            if self.links.item(qualified).is_none() {
                break;
            }
            name = qualified;
        }
        (!name.is_empty()).then_some(name)
    }
}

/// A struct named `index` must not make a link of that word in every sentence.
fn is_unlike_prose(name: &str) -> bool {
    let tells = |letter: char| !letter.is_lowercase();
    !name.starts_with(|first: char| first.is_ascii_digit()) && name.chars().skip(1).any(tells)
}

fn style_element(tag: &str) -> Option<&'static str> {
    let allowed = STYLE_TAGS.iter().find(|(name, _)| *name == tag);
    allowed.map(|(_, element)| *element)
}

/// The address in `a href="…"`. Any further attributes are dropped.
fn web_href(tag: &str) -> Option<&str> {
    let attribute = tag.strip_prefix('a')?.strip_prefix(char::is_whitespace)?;
    let value = attribute.trim_start().strip_prefix("href")?.trim_start();
    let value = value.strip_prefix('=')?.trim_start();
    let url = value.strip_prefix(['"', '\''])?.split(['"', '\'']).next()?;
    is_web_url(url).then_some(url)
}
