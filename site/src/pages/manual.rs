//! Puts the manual's articles into the site's frame, with the chapters in the sidebar and links to
//! the pages before and after.

use super::Content;
use super::frame::{Frame, Link, push_item};
use crate::html::push_marked;
use crate::manual::{self, Article, Manual};
use crate::{Files, Theme};
use anyhow::{Result, ensure};
use bindery_model::Api;

/// Renders the files under `manual/` of a site that has these APIs. It also returns a message for
/// each link that leads nowhere.
pub fn render_manual(manual: &Manual, apis: &[Api]) -> Result<(Files, Vec<String>)> {
    ensure!(
        apis.iter().all(|api| api.name != manual::FOLDER),
        "`{}` cannot name an API, since the manual has that folder",
        manual::FOLDER
    );
    let converted = manual::convert(manual)?;
    let (articles, mut files) = (&converted.articles, converted.pictures);
    let frame = Frame::of_root(apis, &Theme::default())?;
    for (index, article) in articles.iter().enumerate() {
        let neighbour = |offset| {
            let other = articles.get(index.checked_add_signed(offset)?)?;
            Some(link_to(other).seen_from(&article.address))
        };
        let sections = article.sections.iter();
        let outline = sections.map(|(title, anchor)| Link::to_anchor(title, anchor));
        let content = Content {
            outline: outline.collect(),
            ..Content::new("manual.html", &article.title)
        };
        let content = content
            .with("article_html", &article.html)
            .with("chapters_html", &chapters_html(articles, &article.address))
            .with("previous", &neighbour(-1))
            .with("next", &neighbour(1));
        files.push(frame.render(&article.address, content)?);
    }
    Ok((files, converted.broken_links))
}

fn link_to(article: &Article) -> Link {
    Link::new(&article.title, &article.address)
}

/// The items of the sidebar on `page`.
fn chapters_html(articles: &[Article], page: &str) -> String {
    let mut html = String::new();
    for chapter in articles.chunk_by(|first, second| first.chapter == second.chapter) {
        if !chapter[0].chapter.is_empty() {
            push_marked(&mut html, "<li class=\"chapter\">", chapter[0].chapter, "");
        }
        for article in chapter {
            let is_current = article.address == page;
            push_item(&mut html, &link_to(article), page, is_current, 0);
        }
    }
    html
}
