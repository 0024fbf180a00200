//! A header's listing: an anchor on each line, and a link on each name that the compiler resolved.

use crate::html::{push_escaped, push_link};
use crate::links::Linker;
use bindery_ctext::lexer::{self, Kind as Token, text_tokens};
use bindery_model::{File, Item};
use std::fmt::Write;

struct Listing<'a> {
    html: String,
    line: u32,
    /// The lines that hold only what is hidden. They are empty and not displayed, but keep
    /// their anchors.
    omitted: &'a [u32],
}

impl Listing<'_> {
    fn is_omitted(&self) -> bool {
        self.omitted.binary_search(&self.line).is_ok()
    }

    fn start_line(&mut self) {
        if self.line > 0 {
            self.html.push('\n');
            self.end_line();
        }
        self.line += 1;
        if self.is_omitted() {
            self.html.push_str("<span hidden>");
        }
        let _ = write!(
            self.html,
            "<a id=\"L{0}\" href=\"#L{0}\">{0}</a>",
            self.line
        );
    }

    fn end_line(&mut self) {
        if self.is_omitted() {
            self.html.push_str("</span>");
        }
    }

    /// Markup ends with each line, so that the anchors stay children of the listing.
    fn push(&mut self, text: &str, (open, close): (&str, &str)) {
        for (index, line) in text.split('\n').enumerate() {
            if index > 0 {
                self.start_line();
            }
            if !line.is_empty() && !self.is_omitted() {
                self.html.push_str(open);
                push_escaped(&mut self.html, line);
                self.html.push_str(close);
            }
        }
    }
}

/// `mentions` has the items that each line declares or uses, in order of line. `include` gives
/// the address of the listing that an `#include` names.
pub(crate) fn listing<'a>(
    File {
        text,
        omitted_lines,
        ..
    }: &File,
    mentions: &[(u32, &Item)],
    include: impl Fn(&str) -> Option<&'a str>,
    linker: Linker,
) -> String {
    let mut listing = Listing {
        html: String::with_capacity(text.len() * 3),
        line: 0,
        omitted: omitted_lines,
    };
    listing.start_line();
    let mut names_a_file = false;
    for (token, piece) in text_tokens(text) {
        let marks = match token {
            Token::Comment => ("<i>", "</i>"),
            Token::Literal if !names_a_file => ("<span class=\"text\">", "</span>"),
            Token::Keyword | Token::Directive => ("<b>", "</b>"),
            _ => ("", ""),
        };
        let from_here = || mentions[mentions.partition_point(|it| it.0 < listing.line)..].iter();
        let mut on_line = from_here().take_while(|(line, _)| *line == listing.line);
        if token == Token::Name
            && let Some((_, item)) = on_line.find(|(_, item)| item.name == piece)
        {
            push_link(&mut listing.html, &linker.to(&item.url), piece);
        } else if token == Token::Literal
            && names_a_file
            && let Some(path) = piece[1..].strip_suffix(['"', '>'])
            && let Some(url) = include(path)
        {
            listing.push(&piece[..1], marks);
            push_link(&mut listing.html, &linker.to(url), path);
            listing.push(&piece[1 + path.len()..], marks);
        } else {
            listing.push(piece, marks);
        }
        if token != Token::Space {
            names_a_file = token == Token::Directive && lexer::names_a_file(piece.as_bytes());
        }
    }
    listing.end_line();
    listing.html
}

/// An example program, with its comments marked.
pub(crate) fn rust_listing(text: &str) -> String {
    let mut listing = Listing {
        html: String::new(),
        line: 0,
        omitted: &[],
    };
    listing.start_line();
    for line in text.trim_end().split_inclusive('\n') {
        let is_comment = line.trim_start().starts_with("//");
        listing.push(
            line,
            if is_comment {
                ("<i>", "</i>")
            } else {
                ("", "")
            },
        );
    }
    listing.html
}
