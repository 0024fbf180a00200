//! How far a `@privatesection` reaches: to the next section, to C++'s own `public:` or
//! `protected:`, or to the end of its braces.

use super::Comment;
use crate::sources::regions::Regions;
use bindery_ctext::doxygen::{self, Directive};
use bindery_ctext::lexer::{self, Kind};
use bindery_ctext::markers::Style;
use std::collections::HashMap;

pub(super) fn private(bytes: &[u8], comments: &[Comment]) -> Regions {
    let marked = comments
        .iter()
        .filter(|comment| comment.style != Style::Plain);
    let marked = marked.filter(|comment| comment.text.contains("section"));
    let changes = marked.filter_map(|comment| {
        let tree = doxygen::Comment::parse(&comment.text);
        let accesses = tree.directives().filter_map(|directive| match directive {
            Directive::Access { is_private } => Some(is_private),
            _ => None,
        });
        Some((comment.range.start, accesses.last()?))
    });
    let changes: HashMap<_, _> = changes.collect();
    if changes.is_empty() {
        return Regions::default();
    }
    // Where the open section starts, and within how many braces.
    let (mut regions, mut open, mut depth) = (Vec::new(), None, 0_isize);
    let mut follows_access = false;
    for (kind, range) in lexer::tokens(bytes).filter(|(kind, _)| !kind.is_space()) {
        let (token, change) = (&bytes[range.clone()], changes.get(&range.start));
        let closes = token == b"}" || change == Some(&false) || token == b":" && follows_access;
        match open {
            None if change == Some(&true) => open = Some((range.end, depth)),
            Some((start, own_depth)) if closes && own_depth == depth => {
                regions.push(start..range.start);
                open = None;
            }
            _ => {}
        }
        depth += isize::from(token == b"{") - isize::from(token == b"}");
        follows_access = kind == Kind::Keyword && matches!(token, b"public" | b"protected");
    }
    regions.extend(open.map(|(start, _)| start..bytes.len()));
    Regions(regions)
}
