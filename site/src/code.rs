//! Shows a declaration or an example with its keywords marked and its known names linked.
//!
//! The code is not parsed. [`pieces`] walks its tokens, and looks each name up from the scope that
//! the tokens before it give, such as `a::` or `struct`.

use crate::fold::fold;
use crate::html::{push_escaped, push_link, push_marked};
use crate::links::Linker;
use bindery_ctext::is_word_letter;
use bindery_ctext::lexer::{Kind as Token, text_tokens};
use bindery_model::{Item, Kind};

/// An item's declaration, as HTML for a `<pre>`.
pub(crate) fn declaration(item: &Item, linker: Linker) -> String {
    match item.kind {
        Kind::Macro => highlight(&item.declaration, linker.about(item)),
        _ => highlight(&fold(&item.declaration), linker.about(item)),
    }
}

/// Any piece of C or C++, as HTML.
pub(crate) fn highlight(code: &str, linker: Linker) -> String {
    let mut html = String::with_capacity(code.len() * 3);
    for (piece, text) in pieces(code, linker) {
        let href = match piece {
            Piece::Name(Some(item)) if item.kind != Kind::Namespace => linker.href(item),
            _ => None,
        };
        match (piece, href) {
            (_, Some(href)) => push_link(&mut html, &href, text),
            (Piece::Comment, _) => push_marked(&mut html, "<i>", text, "</i>"),
            (Piece::Keyword, _) => {
                push_marked(&mut html, "<span class=\"keyword\">", text, "</span>")
            }
            (Piece::Subject, _) => push_marked(&mut html, "<b>", text, "</b>"),
            _ => push_escaped(&mut html, text),
        }
    }
    html
}

#[derive(Clone, Copy)]
pub(crate) enum Piece<'a> {
    Comment,
    Keyword,
    /// The name of the item being described.
    Subject,
    /// A name that is used, and what it stands for.
    Name(Option<&'a Item>),
    /// All else, a parameter's name included.
    Plain,
}

/// Cuts code into pieces, and looks its names up.
pub(crate) fn pieces<'a, 'text>(
    code: &'text str,
    linker: Linker<'a>,
) -> impl Iterator<Item = (Piece<'a>, &'text str)> {
    let (mut rest, mut previous) = (code, "");
    // What a following `::` looks into, and the same outside each open bracket.
    let (mut scope, mut outer_scopes) = (None, Vec::new());
    let mut own_name = linker.subject.map(|item| item.name.as_str());
    text_tokens(code).map(move |(token, text)| {
        rest = &rest[text.len()..];
        let piece = match token {
            Token::Comment => Piece::Comment,
            Token::Keyword | Token::Directive => Piece::Keyword,
            Token::Name
                if own_name == Some(text) && outer_scopes.is_empty() && previous != "::" =>
            {
                own_name = None;
                Piece::Subject
            }
            Token::Name => {
                let mut is_used = true;
                scope = match previous {
                    "struct" | "union" | "enum" => linker.find_tag(text),
                    "." => None,
                    "::" => scope.and_then(|scope| linker.names.member(scope, text)),
                    _ if !code.starts_with('#') && is_declarator(previous, rest) => {
                        is_used = false;
                        None
                    }
                    _ => linker.find(text),
                };
                let is_other = || scope.is_some_and(|found| linker.href(found).is_some());
                match is_used {
                    _ if own_name == Some(text) && !is_other() => Piece::Subject,
                    true => Piece::Name(scope),
                    false => Piece::Plain,
                }
            }
            _ => Piece::Plain,
        };
        match text {
            "<" | "(" => outer_scopes.push(scope.take()),
            ">" | ")" => scope = outer_scopes.pop().flatten(),
            _ => {}
        }
        // In `a::template b`, the keyword changes nothing.
        if !token.is_space() && token != Token::Comment && (previous, text) != ("::", "template") {
            previous = text;
        }
        (piece, text)
    })
}

/// Whether the name between `previous` and `rest` is being declared, as a parameter's is. It
/// then has nothing to do with an item of that name.
fn is_declarator(previous: &str, rest: &str) -> bool {
    let is_prefix = [
        "const",
        "volatile",
        "return",
        "typedef",
        "typename",
        "public",
        "protected",
        "private",
        "virtual",
        "class",
    ]
    .contains(&previous);
    let follows_type =
        matches!(previous, "*" | "&" | ">") || previous.starts_with(is_word_letter) && !is_prefix;
    let rest = rest.trim_start();
    follows_type
        && (rest.is_empty()
            || rest.starts_with([',', ')', '[', ';', ':', '=']) && !rest.starts_with("::"))
}
