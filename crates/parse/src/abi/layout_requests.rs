//! Finds the attributes and pragmas that ask for a layout, and that libclang's tree does not show.
//!
//! clang drops `scalar_storage_order`, and has no node of its own for `ms_struct`. So the text around a
//! declaration is read, with its macros expanded. Headers that have neither word cost one search.

use crate::clang::{Cursor, FileId, Position, Unit};
use crate::declarations::macros::Macros;
use bindery_ctext::lexer::{self, Kind};
use std::collections::HashMap;
use std::ops::Range;

const ORDER: &str = "scalar_storage_order";
const MICROSOFT: &str = "ms_struct";
/// How far attributes are looked for, at each end of a declaration.
const MOST_WORDS: usize = 200;

/// What is asked for one declaration.
#[derive(Clone, Copy, Default)]
pub(super) struct Request {
    /// Nothing if no attribute names a byte order.
    pub(super) is_reversed_by_attribute: Option<bool>,
    is_reversed_by_pragma: bool,
    pub(super) has_ms_attribute: bool,
    pub(super) has_ms_pragma: bool,
}

impl Request {
    /// Whether its numbers have the other byte order than the target's.
    pub(super) fn is_reversed(self) -> bool {
        self.is_reversed_by_attribute
            .unwrap_or(self.is_reversed_by_pragma)
    }
}

struct File {
    text: Vec<u8>,
    /// The offset of each pragma, and what holds from there on.
    pragmas: Vec<(usize, Request)>,
}

pub(super) struct LayoutRequests<'unit> {
    files: HashMap<FileId, File>,
    /// Also those that a header undefines after it has used them.
    macros: Macros<'unit>,
    /// The target's byte order: `big` or `little`.
    order: &'static str,
}

impl<'unit> LayoutRequests<'unit> {
    /// Nothing if no header has such a request.
    pub(super) fn of(unit: &'unit Unit, order: &'static str) -> Option<Self> {
        let texts: HashMap<_, _> = (unit.files().iter())
            .map(|file| (file.id, unit.contents(file.id)))
            .collect();
        let mut decoded = texts.values().map(|text| String::from_utf8_lossy(text));
        if !decoded.any(|text| text.contains(ORDER) || text.contains(MICROSOFT)) {
            return None;
        }
        let skipped = unit.skipped();
        let files = texts.into_iter().map(|(id, text)| {
            let pragmas = pragmas(&text, &skipped[&id], order);
            (id, File { text, pragmas })
        });
        Some(Self {
            files: files.collect(),
            macros: Macros::of(unit),
            order,
        })
    }

    /// What the attributes of a struct, a union or a typedef ask for, and the pragmas before it.
    pub(super) fn for_declaration(&self, declaration: Cursor<'_>) -> Request {
        let (start, end) = (declaration.start(), declaration.end());
        let mut request = start.and_then(|at| self.by_pragmas(at)).unwrap_or_default();
        for at in start.into_iter().chain(end) {
            let words = self.expanded_from(at);
            for (index, word) in words.iter().enumerate() {
                match word.trim_matches('_') {
                    ORDER => {
                        // libclang forgets that a macro had parameters once it is undefined, so the
                        // argument may come later.
                        let asked = words[index..].iter().find(|word| word.contains("-endian"));
                        let is_own = asked.is_some_and(|asked| asked.contains(self.order));
                        request.is_reversed_by_attribute = Some(!is_own);
                    }
                    MICROSOFT => request.has_ms_attribute = true,
                    _ => {}
                }
            }
        }
        request
    }

    fn by_pragmas(&self, at: Position) -> Option<Request> {
        let pragmas = &self.files.get(&at.file)?.pragmas;
        let before = pragmas.partition_point(|(offset, _)| *offset < at.offset);
        pragmas[..before].last().map(|(_, request)| *request)
    }

    /// The words from a place to the next `{` or `;`.
    fn expanded_from(&self, at: Position) -> Vec<String> {
        let file = self.files.get(&at.file);
        let text = file.and_then(|file| file.text.get(at.offset..));
        let written: Vec<_> = words(text.unwrap_or_default())
            .take_while(|word| !["{", ";"].contains(word))
            .take(MOST_WORDS)
            .collect();
        match self.macros.expand(&written) {
            Some(expanded) => expanded.iter().map(ToString::to_string).collect(),
            None => written.into_iter().map(String::from).collect(),
        }
    }
}

fn words(text: &[u8]) -> impl Iterator<Item = &str> {
    lexer::tokens(text)
        .filter(|(kind, _)| !kind.is_space() && *kind != Kind::Comment)
        .filter_map(|(_, range)| str::from_utf8(&text[range]).ok())
}

fn pragmas(text: &[u8], skipped: &[Range<usize>], order: &str) -> Vec<(usize, Request)> {
    let (mut found, mut request) = (Vec::new(), Request::default());
    for (kind, range) in lexer::tokens(text) {
        if kind != Kind::Directive
            || lexer::directive_name(&text[range.clone()]) != b"pragma"
            || skipped.iter().any(|branch| branch.contains(&range.start))
        {
            continue;
        }
        let mut words = words(&text[range.end..]);
        match (words.next(), words.next()) {
            (Some(ORDER), Some(asked)) => {
                request.is_reversed_by_pragma = ![order, "default"].contains(&asked)
            }
            (Some(MICROSOFT), Some(switch)) => request.has_ms_pragma = switch == "on",
            _ => continue,
        }
        found.push((range.start, request));
    }
    found
}
