//! The two guards between a header's text and a page.

use pulldown_cmark_escape::FmtWriter;

/// Appends `text` so that it is only text, in an element or in a quoted attribute.
pub(crate) fn push_escaped(html: &mut String, text: &str) {
    pulldown_cmark_escape::escape_html(FmtWriter(html), text).expect("a string takes any text");
}

/// Appends text between two pieces of markup.
pub(crate) fn push_marked(html: &mut String, open: &str, text: &str, close: &str) {
    html.push_str(open);
    push_escaped(html, text);
    html.push_str(close);
}

pub(crate) fn push_link(html: &mut String, href: &str, text: &str) {
    push_marked(html, "<a href=\"", href, "\">");
    push_marked(html, "", text, "</a>");
}

/// Whether a link may lead to `url`. Another scheme could run script, and a relative address
/// would lead nowhere.
pub(crate) fn is_web_url(url: &str) -> bool {
    ["https://", "http://", "mailto:"].iter().any(|scheme| {
        url.strip_prefix(scheme)
            .is_some_and(|rest| !rest.is_empty())
    })
}

/// The tag that opens a link.
pub(crate) fn link_tag(href: &str) -> String {
    let mut tag = String::from("<a href=\"");
    push_escaped(&mut tag, href);
    tag + "\">"
}
