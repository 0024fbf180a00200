//! Where the manual's links lead on the site.
//!
//! A link in a Markdown file names a path in the repository, or for rustdoc an item of a crate. The
//! site has only the manual's own pages and pictures, so any other file is named and not linked.

use super::FOLDER;
use super::document::Document;
use crate::address::relative;
use crate::paths;
use bindery_analyse::description::is_web_url;
use std::collections::BTreeMap;

pub(super) enum Target {
    /// An address, as seen from the page that links to it.
    Href(String),
    /// The path of a file or a folder that only the repository has.
    InRepository(String),
    /// An item that only rustdoc has a page for, or the target of a broken link.
    Nowhere,
}

pub(super) struct Targets<'a> {
    documents: &'a [Document<'a>],
    exists: &'a dyn Fn(&str) -> bool,
    /// By its path in the repository: the address of each picture that a page shows.
    pub pictures: BTreeMap<String, String>,
    pub broken_links: Vec<String>,
}

impl<'a> Targets<'a> {
    pub fn new(documents: &'a [Document<'a>], exists: &'a dyn Fn(&str) -> bool) -> Self {
        Self {
            documents,
            exists,
            pictures: BTreeMap::new(),
            broken_links: Vec::new(),
        }
    }

    pub fn link(&mut self, from: &Document, link: &str) -> Target {
        self.find(from, link).unwrap_or_else(|| {
            self.report(from, link);
            Target::Nowhere
        })
    }

    /// The address of a picture, which the site then gets a copy of.
    pub fn picture(&mut self, from: &Document, link: &str) -> Option<String> {
        let Some(path) = join(from.path, link).filter(|path| (self.exists)(path)) else {
            self.report(from, link);
            return None;
        };
        let address = format!("{FOLDER}/{}", paths::file_name(&path));
        let href = relative(&from.address, &address);
        self.pictures.insert(path, address);
        Some(href)
    }

    fn report(&mut self, from: &Document, link: &str) {
        let message = format!("{}: the link to `{link}` leads nowhere", from.path);
        self.broken_links.push(message);
    }

    fn find(&self, from: &Document, link: &str) -> Option<Target> {
        if is_web_url(link) {
            return Some(Target::Href(link.into()));
        }
        let (written, anchor) = link.split_once('#').unwrap_or((link, ""));
        let page = if written.is_empty() {
            self.page(from.path)?
        } else if from.is_rustdoc && !written.contains(['/', '.']) {
            // Rustdoc checks the links to items itself.
            let Some(page) = self.page_of_module(from, written) else {
                return Some(Target::Nowhere);
            };
            page
        } else {
            let path = join(from.path, written)?;
            let Some(page) = self.page(&path) else {
                return (self.exists)(&path).then_some(Target::InRepository(path));
            };
            page
        };
        let address = match anchor {
            "" => page.address.clone(),
            _ => format!("{}#{}", page.address, page.anchors.get(anchor)?),
        };
        Some(Target::Href(relative(&from.address, &address)))
    }

    fn page(&self, path: &str) -> Option<&'a Document<'a>> {
        self.documents.iter().find(|page| page.path == path)
    }

    /// A crate's front page is its `README.md`, and its module `NAME` includes `docs/NAME.md`.
    fn page_of_module(&self, from: &Document, item: &str) -> Option<&'a Document<'a>> {
        let package = paths::split(from.path).0.trim_end_matches("/docs");
        self.page(&match item.trim_start_matches("crate::") {
            "crate" => format!("{package}/README.md"),
            module => format!("{package}/docs/{module}.md"),
        })
    }
}

/// The path that `link` names in the file `from`, unless it leaves the repository.
fn join(from: &str, link: &str) -> Option<String> {
    let mut parts: Vec<_> = from.split('/').collect();
    parts.pop();
    for part in link.split('/') {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            name => parts.push(name),
        }
    }
    Some(parts.join("/"))
}
