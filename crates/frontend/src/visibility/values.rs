//! Hides each computed value that gives away a hidden one, as that of `B` does in
//! `#define B (A + 1)` or in `enum { A = 7, B }`. The text that the header has for it may stay.

use super::initializer;
use crate::declarations::Declared;
use crate::sources::{Source, Sources};
use bindery_ctext::lexer::{self, Kind as Token};
use bindery_ctext::preprocessor;
use bindery_model::{Item, Kind};
use std::collections::{HashMap, HashSet};
use std::ops::Range;

pub(super) fn hide_derived(sources: &Sources, declared: &mut [Declared]) {
    let is_concealed = |item: &Item| has_value(item) && (item.is_hidden || item.hides_value);
    let has_conds = |source: &Source| !source.comments.conditional.0.is_empty();
    if !declared.iter().any(|entry| is_concealed(&entry.item))
        && !sources.files.iter().any(has_conds)
    {
        return;
    }
    let code_of = |entry: &Declared| {
        let bytes = &sources.files[entry.item.place.file].bytes;
        bytes.get(entry.range.clone()).unwrap_or_default()
    };
    let is_counted: Vec<_> = (declared.iter())
        .map(|entry| {
            entry.item.kind == Kind::Enumerator
                && initializer::start(code_of(entry), &entry.item).is_none()
        })
        .collect();
    let mut users = HashMap::<&[u8], Vec<usize>>::new();
    for (index, entry) in declared.iter().enumerate() {
        let (code, item) = (code_of(entry), &entry.item);
        for name in names_in_value(code, item)
            .into_iter()
            .chain(names_in_sizes(code, item))
        {
            users.entry(name).or_default().push(index);
        }
    }

    let (mut pending, mut hidden_names) = (Vec::new(), HashSet::new());
    for (index, entry) in declared.iter().enumerate() {
        let item = &entry.item;
        // An enumerator that only counts on from a visible one has no value to give away.
        if is_concealed(item) && (item.hides_value || !is_counted[index])
            || is_counted[index] && follows_hidden_value(sources, declared, index)
        {
            pending.push(index);
        }
    }
    // What lies under a `@cond` may have no item.
    for source in &sources.files {
        for region in &source.comments.conditional.0 {
            for name in constants_in(&source.bytes[region.clone()]) {
                pending.extend(users.remove(name).unwrap_or_default());
                hidden_names.insert(name.to_vec());
            }
        }
    }
    let hides_own_value: Vec<_> = (declared.iter().map(|entry| entry.item.hides_value)).collect();
    let mut is_done = vec![false; declared.len()];
    while let Some(index) = pending.pop() {
        if std::mem::replace(&mut is_done[index], true) {
            continue;
        }
        let item = &mut declared[index].item;
        item.hides_value = true;
        let (name, parent) = (item.name.clone().into_bytes(), item.parent);
        pending.extend(users.remove(&*name).unwrap_or_default());
        hidden_names.insert(name);
        // A struct's size follows from its fields'.
        pending.extend(parent.filter(|_| declared[index].item.kind == Kind::Field));
        let is_sibling = |next: &Declared| is_counted[index + 1] && next.item.parent == parent;
        pending.extend(
            declared
                .get(index + 1)
                .is_some_and(is_sibling)
                .then_some(index + 1),
        );
    }
    for (entry, hides_initializer) in declared.iter_mut().zip(hides_own_value) {
        let source = &sources.files[entry.item.place.file];
        respell(entry, source, &hidden_names);
        if hides_initializer && entry.item.kind != Kind::Macro {
            initializer::cut(&mut entry.item);
        }
    }
}

fn has_value(item: &Item) -> bool {
    matches!(item.kind, Kind::Macro | Kind::Enumerator | Kind::Variable)
}

fn names(code: &[u8]) -> impl Iterator<Item = Range<usize>> {
    lexer::tokens(code).filter_map(|(kind, range)| (kind == Token::Name).then_some(range))
}

/// The names that an item's value is made from, which a macro's own parameters are not.
fn names_in_value<'a>(code: &'a [u8], item: &Item) -> Vec<&'a [u8]> {
    let Some(start) = has_value(item)
        .then(|| initializer::start(code, item))
        .flatten()
    else {
        return Vec::new();
    };
    let (head, value) = code.split_at(start);
    let own: HashSet<_> = names(head).map(|name| &head[name]).collect();
    let used = names(value).map(|name| &value[name]);
    used.filter(|name| item.kind != Kind::Macro || !own.contains(name))
        .collect()
}

/// The names that the lengths of its arrays are made from, which `sizeof` would give away.
fn names_in_sizes<'a>(code: &'a [u8], item: &Item) -> Vec<&'a [u8]> {
    if !matches!(item.kind, Kind::Typedef | Kind::Variable | Kind::Field) {
        return Vec::new();
    }
    let (mut found, mut depth) = (Vec::new(), 0_usize);
    for (kind, range) in lexer::tokens(code) {
        match &code[range] {
            b"[" => depth += 1,
            b"]" => depth = depth.saturating_sub(1),
            name if kind == Token::Name && depth > 0 => found.push(name),
            _ => {}
        }
    }
    found
}

/// Whether a `@cond` between an enumerator and the item before it hides a given value.
fn follows_hidden_value(sources: &Sources, declared: &[Declared], index: usize) -> bool {
    let (entry, earlier) = (&declared[index], &declared[index.saturating_sub(1)]);
    let source = &sources.files[entry.item.place.file];
    let start = match earlier.item.kind {
        Kind::Enumerator => earlier.range.end,
        _ => earlier.range.start,
    };
    let gap = source.bytes.get(start..entry.range.start);
    lexer::tokens(gap.unwrap_or_default()).any(|(kind, range)| {
        let at = start + range.start;
        kind == Token::Mark && source.bytes[at] == b'=' && source.hides(at)
    })
}

/// The macros, enumerators and initialised variables that some code declares, going by its text.
fn constants_in(code: &[u8]) -> Vec<&[u8]> {
    let macros = preprocessor::directives(code).filter_map(|directive| directive.macro_name());
    let mut found: Vec<_> = macros.collect();
    let tokens = lexer::code_tokens(code);
    let tokens: Vec<_> = tokens.map(|(kind, range)| (kind, &code[range])).collect();
    let (mut is_in_enum, mut is_constant, mut depth) = (false, false, 0_usize);
    for (index, &(kind, text)) in tokens.iter().enumerate() {
        let text_at = |index: usize| tokens.get(index).map_or(&[][..], |(_, text)| text);
        match text {
            b"enum" => is_in_enum = true,
            b"const" | b"constexpr" => is_constant = true,
            b";" | b"}" => (is_in_enum, is_constant) = (false, false),
            b"(" => depth += 1,
            b")" => depth = depth.saturating_sub(1),
            _ if kind != Token::Name || depth > 0 => {}
            _ => {
                let is_enumerator =
                    is_in_enum && matches!(text_at(index.wrapping_sub(1)), b"{" | b",");
                let is_initialised = match text_at(index + 1) {
                    b"=" => text_at(index + 2) != b"=",
                    next => next == b"{" && is_constant && text != b"noexcept",
                };
                found.extend((is_enumerator || is_initialised).then_some(text));
            }
        }
    }
    found
}

/// Where a declaration has its own name, which a tag or a member of its type may share.
fn declared_name(code: &[u8], name: &str) -> Option<Range<usize>> {
    let (mut depth, mut follows_keyword) = (0_usize, false);
    for (_, range) in lexer::tokens(code).filter(|(kind, _)| !kind.is_space()) {
        match &code[range.clone()] {
            b"{" => depth += 1,
            b"}" => depth = depth.saturating_sub(1),
            text if text == name.as_bytes() && depth == 0 && !follows_keyword => {
                return Some(range);
            }
            _ => {}
        }
        follows_keyword = matches!(&code[range], b"struct" | b"union" | b"enum");
    }
    None
}

/// Clang prints C with its constants worked out, as in `char key[16]`. Where one is hidden, the
/// declaration gets the header's own text from its name on.
fn respell(
    Declared { item, range, .. }: &mut Declared,
    source: &Source,
    hidden: &HashSet<Vec<u8>>,
) {
    use Kind::{Enumerator, Field, Function, Typedef, Variable};
    if item.is_hidden
        || !matches!(
            item.kind,
            Enumerator | Field | Function | Typedef | Variable
        )
    {
        return;
    }
    let name_in = |code: &str| declared_name(code.as_bytes(), &item.name);
    let written = source.one_line(range.clone());
    let (Some(own), Some(printed)) = (name_in(&written), name_in(&item.declaration)) else {
        // A macro declares it, so only its name can be shown.
        if item.kind == Enumerator && item.hides_value {
            initializer::cut(item);
        }
        return;
    };
    let mut rest = &written[own.end..];
    if item.kind == Function {
        rest = rest.split('{').next().unwrap_or_default().trim_end();
    }
    let is_worked_out = |name: Range<usize>| {
        let (name, printed) = (rest[name].as_bytes(), item.declaration.as_bytes());
        hidden.contains(name) && !names(printed).any(|other| printed[other] == *name)
    };
    // C++ is shown as it is written, but for the body and the initialisers of a function.
    let is_as_written = written.starts_with(item.declaration.trim_end_matches(" …"));
    if item.kind == Enumerator && item.hides_value
        || !is_as_written && names(rest.as_bytes()).any(is_worked_out)
    {
        item.declaration.replace_range(printed.end.., rest);
    }
}
