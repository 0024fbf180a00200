//! Escapes a header's text on its way into a page.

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
