//! Hides the computed value of each constant that is made from a hidden one, as `B` is in
//! `#define B (A + 1)`. Its own text may stay.

use super::{directives, initializer};
use crate::declared::Declared;
use crate::sources::Sources;
use bindery_ctext::lexer::{self, Kind as Token};
use bindery_model::Kind;
use std::collections::HashMap;

pub(super) fn hide_derived(sources: &Sources, declared: &mut [Declared]) {
    let has_value = |kind| matches!(kind, Kind::Macro | Kind::Enumerator | Kind::Variable);
    let items = declared.iter().map(|entry| &entry.item);
    let hidden = items.filter(|item| has_value(item.kind) && (item.is_hidden || item.hides_value));
    let mut pending: Vec<_> = hidden.map(|item| item.name.clone().into_bytes()).collect();
    // What lies under a `@cond` may have no item.
    for source in &sources.files {
        for region in &source.comments.conditional.0 {
            let code = &source.bytes[region.clone()];
            let definitions = directives::definitions(code).into_iter();
            pending.extend(definitions.map(|(name, _)| code[name].to_vec()));
        }
    }
    if pending.is_empty() {
        return;
    }
    let mut users = HashMap::<&[u8], Vec<usize>>::new();
    for (index, Declared { item, range, .. }) in declared.iter().enumerate() {
        let code = sources.files[item.place.file].bytes.get(range.clone());
        let code = code.filter(|_| has_value(item.kind)).unwrap_or_default();
        let value = &code[initializer::start(code, item).unwrap_or(code.len())..];
        for (_, name) in lexer::tokens(value).filter(|(kind, _)| *kind == Token::Name) {
            users.entry(&value[name]).or_default().push(index);
        }
    }
    while let Some(name) = pending.pop() {
        for index in users.remove(&*name).unwrap_or_default() {
            let item = &mut declared[index].item;
            pending.push(item.name.clone().into_bytes());
            item.hides_value = true;
            // An enumerator's declaration may be made from its value.
            if item.kind == Kind::Enumerator {
                initializer::cut(item);
            }
        }
    }
}
