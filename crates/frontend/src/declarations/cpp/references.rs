//! Finds the lines that use each item, in function bodies too.

use super::walk::Walk;
use crate::clang::Cursor;
use crate::declarations::Declared;
use clang_sys::*;
use std::collections::HashMap;

pub(super) fn find(top_level: &[Cursor<'_>], walk: &mut Walk<'_>) {
    // Working out a place is slow, and a target is used many times.
    let mut targets = HashMap::new();
    for top in top_level {
        for cursor in top.descendants().into_iter().chain([*top]) {
            let target = match cursor.kind() {
                CXCursor_MacroExpansion => walk.macros.get(&cursor.name()).copied(),
                CXCursor_TypeRef
                | CXCursor_TemplateRef
                | CXCursor_MemberRef
                | CXCursor_DeclRefExpr
                | CXCursor_MemberRefExpr => {
                    let target = cursor.referenced();
                    *targets
                        .entry(target.address())
                        .or_insert_with(|| walk.item_at(target))
                }
                _ => None,
            };
            let place = || walk.sources.place(cursor.position()?);
            if let Some((target, place)) = target.and_then(|target| Some((target, place()?))) {
                walk.declared[target].item.references.push(place);
            }
        }
    }
    walk.declared.iter_mut().for_each(Declared::tidy_references);
}
