//! A built site. Reading one checks every link in it.

use crate::fixture::files_in;
use bindery_model::{Item, Model};
use regex::Regex;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

pub struct Site {
    pub model: Model,
    pub files: BTreeMap<String, String>,
}

impl Site {
    #[track_caller]
    pub fn read(folder: &Path) -> Self {
        let files = files_in(folder).into_iter();
        let files: BTreeMap<_, _> = files
            .map(|(path, bytes)| (path, String::from_utf8(bytes).unwrap()))
            .collect();
        let (_, model) = files
            .iter()
            .find(|file| file.0.ends_with("/model.json"))
            .unwrap();
        let site = Self {
            model: serde_json::from_str(model).unwrap(),
            files,
        };
        assert_eq!(site.broken_links(), [""; 0]);
        site
    }

    fn broken_links(&self) -> Vec<String> {
        let [ids, links] = ["id", "href|src|action"]
            .map(|attribute| Regex::new(&format!(r#"<[^<>]* (?:{attribute})="([^"]*)""#)).unwrap());
        let pages = self.files.iter().filter(|file| file.0.ends_with(".html"));
        let values = |pattern: &Regex, html| -> HashSet<&str> {
            pattern
                .captures_iter(html)
                .map(|found| found.extract::<1>().1[0])
                .collect()
        };
        let anchors: HashMap<_, _> = pages
            .clone()
            .map(|(path, html)| (path, values(&ids, html)))
            .collect();
        let leads_somewhere = |page: &str, href: &str| {
            let (path, anchor) = href.split_once('#').unwrap_or((href, ""));
            let mut parts: Vec<_> = page.split('/').collect();
            if !path.is_empty() {
                parts.pop();
                for part in path.split('/') {
                    match part {
                        ".." if parts.pop().is_some() => {}
                        _ => parts.push(part),
                    }
                }
            }
            let target = parts.join("/");
            self.files.contains_key(&target)
                && (anchor.is_empty() || anchors[&target].contains(anchor))
        };
        let of_pages = pages.flat_map(|(page, html)| {
            values(&links, html)
                .into_iter()
                .map(move |href| (page.as_str(), href))
        });
        let all = of_pages.chain(
            self.model
                .items
                .iter()
                .map(|item| ("index.html", item.url.as_str())),
        );
        let is_on_web = |href: &str| {
            ["http://", "https://", "mailto:"]
                .iter()
                .any(|scheme| href.starts_with(scheme))
        };
        let broken = all.filter(|(page, href)| !is_on_web(href) && !leads_somewhere(page, href));
        broken
            .take(20)
            .map(|(page, href)| format!("{page}: {href}"))
            .collect()
    }

    pub fn names(&self) -> Vec<&str> {
        self.model
            .items
            .iter()
            .map(|item| item.qualified_name.as_str())
            .collect()
    }

    pub fn headers(&self) -> Vec<&str> {
        self.model
            .files
            .iter()
            .map(|file| file.path.as_str())
            .collect()
    }

    #[track_caller]
    pub fn item(&self, name: &str) -> &Item {
        let found = self
            .model
            .items
            .iter()
            .find(|item| item.qualified_name == name);
        found.unwrap_or_else(|| panic!("no `{name}` in {:?}", self.names()))
    }

    #[track_caller]
    pub fn page_of(&self, name: &str) -> &str {
        &self.files[self.item(name).url.split('#').next().unwrap()]
    }
}
