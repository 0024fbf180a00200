//! What surrounds every page: the top bar, the sidebar and the breadcrumbs.
//!
//! A [`Frame`] holds the links that its pages share, with addresses from the site's root. For each page
//! it makes them relative, and hands them to the page's template with the page's own content.

use super::Content;
use super::catalog::Catalog;
use super::overview::Counted;
use super::topic_menu::TopicMenu;
use crate::Theme;
use crate::address::relative;
use crate::html::push_link;
use anyhow::{Context as _, Result};
use bindery_model::Api;
use serde::Serialize;
use tera::Tera;

/// The breadcrumbs show no more pages than this, however deep the topics or folders are nested.
pub(super) const LONGEST_TRAIL: usize = 10;

#[derive(Clone, Serialize)]
pub(super) struct Link {
    pub text: String,
    pub href: String,
}

impl Link {
    pub fn new(text: &str, href: &str) -> Self {
        let (text, href) = (text.to_owned(), href.to_owned());
        Self { text, href }
    }

    pub fn to_anchor(text: &str, id: &str) -> Self {
        Self::new(text, &format!("#{id}"))
    }

    /// Turns an address from the site's root into one from `page`.
    pub fn seen_from(self, page: &str) -> Self {
        let href = relative(page, &self.href);
        Self { href, ..self }
    }
}

/// The templates, and the links that all pages of one API have.
pub(super) struct Frame {
    tera: Tera,
    sections: Vec<Link>,
    topics: TopicMenu,
}

impl Frame {
    pub fn of_root(apis: &[Api], theme: &Theme) -> Result<Self> {
        let mut tera = theme.tera()?;
        tera.global_context().insert("apis", apis);
        tera.global_context().insert("api", &None::<Api>);
        Ok(Self {
            tera,
            sections: Vec::new(),
            topics: TopicMenu::default(),
        })
    }

    pub fn of_api(
        apis: &[Api],
        catalog: &Catalog,
        indexes: &[Counted],
        theme: &Theme,
    ) -> Result<Self> {
        let mut frame = Self::of_root(apis, theme)?;
        let api = &catalog.model.api;
        frame.tera.global_context().insert("api", api);
        frame.sections = vec![Link::new("Overview", &catalog.fixed_page("index"))];
        frame
            .sections
            .extend(indexes.iter().map(|index| index.link.clone()));
        frame.topics = TopicMenu::of(catalog);
        Ok(frame)
    }

    pub fn render(&self, path: &str, content: Content) -> Result<(String, Vec<u8>)> {
        let mut context = content.context;
        let current = content.trail.last().map_or(path, |parent| &parent.href);
        context.insert("sections_html", &menu(&self.sections, path, current));
        context.insert("topics_html", &self.topics.html(path, current));
        context.insert("trail_html", &breadcrumbs(&content.trail, path));
        let outline = if content.outline.len() > 1 {
            &content.outline[..]
        } else {
            &[]
        };
        context.insert("outline_html", &menu(outline, path, ""));
        context.insert("title", &content.title);
        context.insert("root", &relative(path, ""));
        let html = self.tera.render(content.template, &context);
        let html = html.with_context(|| format!("cannot render {path}"))?;
        // All pages are in memory at once.
        Ok((path.to_owned(), html.into_bytes().into_boxed_slice().into()))
    }
}

/// Every page has dozens of these links, and a template's loop over them would cost more than
/// the page's own content.
fn menu(links: &[Link], page: &str, current: &str) -> String {
    let mut html = String::new();
    for link in links {
        push_item(&mut html, link, page, link.href == current, 0);
    }
    html
}

pub(super) fn push_item(
    html: &mut String,
    link: &Link,
    page: &str,
    is_current: bool,
    depth: usize,
) {
    *html += "<li";
    if is_current {
        *html += " aria-current=\"true\"";
    }
    if depth > 0 {
        *html += &format!(" style=\"--depth: {depth}\"");
    }
    html.push('>');
    push_link(html, &relative(page, &link.href), &link.text);
}

fn breadcrumbs(trail: &[Link], page: &str) -> String {
    let (left_out, shown) = trail.split_at(trail.len().saturating_sub(LONGEST_TRAIL));
    let ellipsis = left_out.last().map(|link| Link::new("…", &link.href));
    menu(ellipsis.as_slice(), page, "") + &menu(shown, page, "")
}
