//! Builds models by hand, and checks every site made from them for soundness.

use bindery_analyse::Published;
use bindery_model::{Api, Constant, File, Item, Kind, Model, Place, Value};
use std::collections::{BTreeMap, BTreeSet};

/// An item named by the last part of `qualified_name`.
pub fn item(kind: Kind, qualified_name: &str, declaration: &str) -> Item {
    Item {
        kind,
        name: qualified_name.rsplit("::").next().unwrap().to_owned(),
        qualified_name: qualified_name.to_owned(),
        declaration: declaration.to_owned(),
        place: Place { file: 0, line: 1 },
        ..Item::default()
    }
}

pub fn documented(doc: &str, item: Item) -> Item {
    let doc = doc.to_owned();
    Item { doc, ..item }
}

pub fn member_of(parent: usize, item: Item) -> Item {
    let parent = Some(parent);
    Item { parent, ..item }
}

pub fn valued(number: i128, c_type: &str, item: Item) -> Item {
    let (value, c_type) = (Value::Integer(number), c_type.to_owned());
    let constant = Some(Constant { value, c_type });
    Item { constant, ..item }
}

pub fn model(items: Vec<Item>) -> Model {
    Model {
        api: Api {
            name: "farm".to_owned(),
            title: "Farm".to_owned(),
            ..Api::default()
        },
        files: vec![File {
            path: "farm/Farm.h".to_owned(),
            ..File::default()
        }],
        items,
        ..Model::default()
    }
}

pub fn published(model: Model) -> Published {
    let analysis = bindery_analyse::analyse(model, None).unwrap();
    analysis.publish().unwrap()
}

pub struct Site {
    pub model: Model,
    pub files: BTreeMap<String, String>,
}

impl Site {
    pub fn of(model: Model) -> Self {
        let apis = [model.api.clone()];
        let published = published(model);
        let mut rendered = bindery_site::render_api(&published, &apis).unwrap();
        assert!(rendered.iter().all(|(path, _)| path.starts_with("farm/")));
        rendered.extend(bindery_site::render_root(&apis).unwrap());
        let folded: BTreeSet<_> = rendered
            .iter()
            .map(|(path, _)| path.to_lowercase())
            .collect();
        assert_eq!(folded.len(), rendered.len(), "two paths collide");
        let texts = rendered.into_iter();
        let files = texts.map(|(path, bytes)| (path, String::from_utf8(bytes).unwrap()));
        let site = Self {
            model: published.model().clone(),
            files: files.collect(),
        };
        site.assert_sound();
        site
    }

    pub fn url(&self, index: usize) -> &str {
        &self.model.items[index].url
    }

    /// The item's page from its anchor on, up to the end of the entry.
    pub fn entry(&self, index: usize) -> &str {
        let url = self.url(index);
        let (path, start) = match url.split_once('#') {
            Some((path, anchor)) => (path, format!(" id=\"{anchor}\"")),
            None => (url, "<article".to_owned()),
        };
        let (_, rest) = self.files[path].split_once(&start).unwrap();
        rest.split_once("</article>").unwrap().0
    }

    fn assert_sound(&self) {
        for item in &self.model.items {
            self.assert_leads_somewhere("index.html", &item.url);
        }
        for (path, html) in self
            .files
            .iter()
            .filter(|(path, _)| path.ends_with(".html"))
        {
            let mut ids = BTreeSet::new();
            for id in attribute(html, "id") {
                assert!(ids.insert(id), "{path} repeats the id {id}");
            }
            for href in attribute(html, "href").filter(|href| is_rendered(href)) {
                self.assert_leads_somewhere(path, href);
            }
        }
    }

    fn assert_leads_somewhere(&self, page: &str, href: &str) {
        let (path, anchor) = href.split_once('#').unwrap_or((href, ""));
        let mut parts: Vec<_> = page.split('/').collect();
        if !path.is_empty() {
            parts.pop();
            for part in path.split('/') {
                match part {
                    ".." => assert!(parts.pop().is_some(), "{href} on {page} leaves the site"),
                    part => parts.push(part),
                }
            }
        }
        let target = self.files.get(&parts.join("/"));
        let has_anchor = |html| anchor.is_empty() || attribute(html, "id").any(|id| id == anchor);
        assert!(
            target.is_some_and(|html| has_anchor(html)),
            "{href} on {page} is broken"
        );
    }
}

/// These sites have no manual. The browser's tests follow the links to the real one.
fn is_rendered(href: &str) -> bool {
    !href.starts_with("https://") && !href.trim_start_matches("../").starts_with("manual/")
}

fn attribute<'a>(html: &'a str, name: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let start = format!(" {name}=\"");
    let tags = html.split('<').filter_map(|rest| rest.split('>').next());
    tags.filter_map(move |tag| tag.split_once(&start)?.1.split('"').next())
}

#[track_caller]
pub fn assert_has(html: &str, expected: &str) {
    assert!(html.contains(expected), "no `{expected}` in:\n{html}");
}
