//! Where the links in a description may lead: to the web, or to what a [`Links`] finds.

use bindery_model::Item;

/// Looks up the names in a description. The site does so from the page that shows it.
pub trait Links {
    /// The item that a name in prose stands for.
    fn item(&self, name: &str) -> Option<&Item>;
    /// The target of an explicit link, which may leave out a namespace.
    fn target(&self, name: &str) -> Option<&Item>;
    /// The way to an item, unless it is the one that is being described.
    fn way_to(&self, item: &Item) -> Option<String>;
    /// The title of a page or a topic, and the way to it.
    fn page(&self, name: &str) -> Option<(&str, String)>;
}

/// For plain text and rustdoc, where no name of a header is a link.
pub(super) struct NoLinks;

impl Links for NoLinks {
    fn item(&self, _: &str) -> Option<&Item> {
        None
    }

    fn target(&self, _: &str) -> Option<&Item> {
        None
    }

    fn way_to(&self, _: &Item) -> Option<String> {
        None
    }

    fn page(&self, _: &str) -> Option<(&str, String)> {
        None
    }
}

/// Whether a link may lead to `url`. Another scheme could run script, and a relative address
/// would lead nowhere.
pub fn is_web_url(url: &str) -> bool {
    ["https://", "http://", "mailto:"].iter().any(|scheme| {
        url.strip_prefix(scheme)
            .is_some_and(|rest| !rest.is_empty())
    })
}

/// The tag that opens a link.
pub fn link_tag(href: &str) -> String {
    let mut tag = String::from("<a href=\"");
    pulldown_cmark_escape::escape_html(pulldown_cmark_escape::FmtWriter(&mut tag), href)
        .expect("a string takes any text");
    tag + "\">"
}
