//! What a C header declares and a sys crate cannot have, each with the reason.
//!
//! An earlier stage that gives up on an item notes its `obstacle`. Any other item without an ABI
//! gets its reason here, from its kind.

use super::declared::{Declared, Detail};
use bindery_model::{Abi, Kind};
use std::collections::HashSet;

/// The sentences of `unbound.tsv`. One about a type also serves for whatever needs that type.
pub mod reasons {
    pub const INLINE: &str = "it is inline or static, so no library exports it";
    pub const HIDDEN: &str = "its visibility is hidden, so no library exports it";
    pub const VARIADIC: &str = "it is variadic, and Rust cannot pass such arguments on";
    pub const LABELLED: &str = "an `asm` label renames its symbol";
    pub const RENAMED: &str = "an attribute or a pragma renames its symbol";
    pub const SKIPPED: &str = "bindgen leaves it out";
    pub const SHADOWED: &str = "a macro of its name stands for something else";
    pub const CONVENTION: &str = "it or its callback has a calling convention of its own";

    pub const STAND_IN: &str = "it or its callback passes by value a `long double`, a half, a complex number or a vector, for which Rust would use other registers";
    pub const GAPS: &str = "it or its callback passes by value a struct with gaps, for which Rust would use other registers";
    pub const DISPUTED: &str = "it or its callback passes by value a small struct with a misaligned, over-aligned or empty member, on whose registers compilers disagree";
    pub const REALIGNED: &str = "it or its callback passes by value a struct whose typedef changes its alignment, which Rust would put elsewhere on the stack";
    pub const INCOMPLETE: &str = "it or its callback passes by value a type that has no definition";

    pub const UNTYPED: &str = "its C type has no Rust type";
    pub const OVERALIGNED: &str = "its size, or that of its elements, is no multiple of the alignment, as every size is in Rust";
    pub const DISPUTED_LAYOUT: &str = "it holds or passes what gcc and clang lay out differently: a realigned bit-field or enum, or a use of `_Atomic`, `ms_struct` or `scalar_storage_order`";
    pub const REALIGNED_ENUM: &str = "its typedef changes the enum's alignment";
    pub const LAYOUT: &str = "no Rust struct has its fields at C's offsets, so it holds only bytes";

    pub(crate) const TOKEN_LIMIT: &str = "its expansion passes the limit of 4,000 tokens";
    pub const NO_VALUE: &str = "it is no constant number, address or UTF-8 string";
}

/// A declaration that is not in the sys crate.
#[derive(Debug)]
pub struct Unbound {
    /// Its index among the model's items.
    pub item: usize,
    /// Why.
    pub reason: &'static str,
}

impl Unbound {
    /// Whether nothing in the declaration would make its reader expect this.
    pub fn is_surprising(&self) -> bool {
        use reasons::{LABELLED, LAYOUT, RENAMED, SHADOWED, SKIPPED, UNTYPED};
        [LABELLED, RENAMED, SHADOWED, SKIPPED, UNTYPED, LAYOUT].contains(&self.reason)
    }
}

pub fn list(declared: &[Declared]) -> Vec<Unbound> {
    let items = declared.iter().map(|declared| &declared.item);
    let bound = items.filter(|item| item.abi.is_some() && item.kind != Kind::Field);
    let redirected = bound.clone().filter(
        |item| matches!(&item.abi, Some(Abi::Function(function)) if function.symbol.is_some()),
    );
    let redirected: HashSet<_> = redirected.map(|item| &item.name).collect();
    let bound: HashSet<_> = bound.map(|item| &item.name).collect();
    let reason = |Declared {
                      item,
                      detail,
                      obstacle,
                      ..
                  }: &Declared| match (item.kind, detail) {
        _ if obstacle.is_some() => *obstacle,
        _ if item.abi.is_some() || redirected.contains(&item.name) => None,
        (Kind::Variable, _) => Some("it is a variable, and only functions are loaded"),
        // An include guard, a switch, or one that lets `#ifdef` see a declaration.
        (_, Detail::Macro(tokens)) if tokens.is_empty() || *tokens == [&*item.name] => None,
        (_, Detail::Macro(_)) if item.constant.is_some() && bound.contains(&item.name) => None,
        (_, Detail::Macro(_)) if item.name.starts_with("__") => Some("its name is reserved"),
        (_, Detail::Macro(_)) => Some(reasons::NO_VALUE),
        (Kind::Macro, _) => Some("it is a macro with parameters"),
        _ => None,
    };
    let reasons = declared.iter().map(reason).enumerate();
    let found = reasons.filter_map(|(item, reason)| reason.map(|reason| Unbound { item, reason }));
    found.collect()
}
