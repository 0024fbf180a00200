//! Finds the attributes and pragmas that ask for a layout, and that libclang's tree does not show.
//!
//! clang drops `scalar_storage_order`, and has no node of its own for `ms_struct`. So the text around a
//! declaration is read, with its macros expanded. Headers that have neither word cost one search.

use bindery_ctext::{lexer, preprocessor};
use bindery_frontend::clang::{Cursor, FileId, Inclusion, Position, Unit};
use bindery_frontend::declarations::macros::Macros;
use std::collections::HashMap;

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

pub(super) struct LayoutRequests<'unit> {
    unit: &'unit Unit,
    /// By file: the offset of each pragma, and what holds from there on.
    pragmas: HashMap<FileId, Vec<(usize, Request)>>,
    macros: &'unit Macros<'unit>,
    /// The target's byte order: `big` or `little`.
    order: &'static str,
}

impl<'unit> LayoutRequests<'unit> {
    /// Nothing if no header has such a request.
    pub(super) fn of(
        unit: &'unit Unit,
        macros: &'unit Macros<'unit>,
        order: &'static str,
    ) -> Option<Self> {
        let has_request = |file: &Inclusion| {
            let text = String::from_utf8_lossy(unit.contents(file.id));
            text.contains(ORDER) || text.contains(MICROSOFT)
        };
        let requesting = unit.files().iter().filter(|file| has_request(file));
        let pragmas: HashMap<_, _> = requesting
            .map(|file| (file.id, pragmas(unit, file.id, order)))
            .collect();
        (!pragmas.is_empty()).then_some(Self {
            unit,
            pragmas,
            macros,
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
        let pragmas = self.pragmas.get(&at.file)?;
        let before = pragmas.partition_point(|(offset, _)| *offset < at.offset);
        pragmas[..before].last().map(|(_, request)| *request)
    }

    /// The words from a place to the next `{` or `;`.
    fn expanded_from(&self, at: Position) -> Vec<String> {
        let text = self
            .unit
            .contents(at.file)
            .get(at.offset..)
            .unwrap_or_default();
        let written: Vec<_> = lexer::code_tokens(text)
            .filter_map(|(_, range)| str::from_utf8(&text[range]).ok())
            .take_while(|word| !["{", ";"].contains(word))
            .take(MOST_WORDS)
            .collect();
        match self.macros.expand_with_undefined(&written) {
            Some(expanded) => expanded.iter().map(ToString::to_string).collect(),
            None => written.into_iter().map(String::from).collect(),
        }
    }
}

fn pragmas(unit: &Unit, file: FileId, order: &str) -> Vec<(usize, Request)> {
    let (mut found, mut request, skipped) = (Vec::new(), Request::default(), unit.skipped(file));
    for directive in preprocessor::directives(unit.contents(file)) {
        let start = directive.range.start;
        if directive.name != b"pragma" || skipped.iter().any(|branch| branch.contains(&start)) {
            continue;
        }
        let mut words = directive.arguments.into_iter().flat_map(str::from_utf8);
        match (words.next(), words.next()) {
            (Some(ORDER), Some(asked)) => {
                request.is_reversed_by_pragma = ![order, "default"].contains(&asked)
            }
            (Some(MICROSOFT), Some(switch)) => request.has_ms_pragma = switch == "on",
            _ => continue,
        }
        found.push((start, request));
    }
    found
}
