//! Checks the links of a rendered site, which is given as the text of each file by its path.

use std::collections::{BTreeMap, HashMap, HashSet};

/// The value of the attribute `name` in each tag that has it.
pub fn attribute<'a>(html: &'a str, name: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let start = format!(" {name}=\"");
    let tags = html.split('<').filter_map(|rest| rest.split('>').next());
    tags.filter_map(move |tag| tag.split_once(&start)?.1.split('"').next())
}

/// The path and the text of each HTML file.
pub fn pages(files: &BTreeMap<String, String>) -> impl Iterator<Item = (&str, &str)> {
    let pages = files.iter().filter(|(path, _)| path.ends_with(".html"));
    pages.map(|(path, html)| (path.as_str(), html.as_str()))
}

/// Each link within the site that leads to no file or to no anchor, after the page that has it.
/// `addresses` are checked too, as if the home page linked to them.
pub fn broken<'a>(
    files: &'a BTreeMap<String, String>,
    addresses: impl Iterator<Item = &'a str>,
) -> Vec<(&'a str, &'a str)> {
    let anchors: HashMap<_, HashSet<_>> = pages(files)
        .map(|(path, html)| (path, attribute(html, "id").collect()))
        .collect();
    let leads_somewhere = |page: &str, href: &str| {
        let (path, anchor) = href.split_once('#').unwrap_or((href, ""));
        resolve(page, path).is_some_and(|target| match anchor {
            "" => files.contains_key(&target),
            _ => anchors
                .get(&*target)
                .is_some_and(|ids| ids.contains(anchor)),
        })
    };
    let mut links: Vec<_> = addresses.map(|href| ("index.html", href)).collect();
    for (page, html) in pages(files) {
        for name in ["href", "src", "action"] {
            links.extend(attribute(html, name).map(|href| (page, href)));
        }
    }
    links.retain(|(page, href)| !is_on_web(href) && !leads_somewhere(page, href));
    links
}

fn is_on_web(href: &str) -> bool {
    let schemes = ["http://", "https://", "mailto:"];
    schemes.iter().any(|scheme| href.starts_with(scheme))
}

/// The file that `path` means on `page`, unless it leaves the site.
fn resolve(page: &str, path: &str) -> Option<String> {
    let mut parts: Vec<_> = page.split('/').collect();
    if !path.is_empty() {
        parts.pop();
        for part in path.split('/') {
            match part {
                ".." => _ = parts.pop()?,
                _ => parts.push(part),
            }
        }
    }
    Some(parts.join("/"))
}

#[test]
fn a_link_is_broken_without_its_file_or_its_anchor() {
    let page = r##"<a id="top" href="#top"><a href="../index.html"><a href="https://example.org">
        <a href="#end"><a href="../../../index.html"><img src="gone.svg">"##;
    let files = [("index.html", ""), ("api/page.html", page)];
    let files = files.map(|(path, html)| (path.into(), html.into())).into();
    let broken = broken(&files, ["api/page.html#top", "api/gone.html"].into_iter());
    assert_eq!(
        Vec::from_iter(broken.iter().map(|(_, href)| *href)),
        ["api/gone.html", "#end", "../../../index.html", "gone.svg"]
    );
}
