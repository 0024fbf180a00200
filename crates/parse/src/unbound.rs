//! What a C header declares and a sys crate cannot have, each with the reason.

use crate::clang::{Cursor, Type};
use crate::declared::{Declared, Detail};
use bindery_model::Kind;
use clang_sys::*;
use std::collections::HashSet;

/// A declaration that is not in the sys crate.
#[derive(Debug)]
pub struct Unbound {
    /// Its index among the model's items.
    pub item: usize,
    /// Why.
    pub reason: &'static str,
}

const RENAMED: &str = "an `asm` label renames its symbol";
const UNTYPED: &str = "its C type has no Rust type";

impl Unbound {
    /// Whether nothing in the declaration would make its reader expect this.
    pub(crate) fn is_surprising(&self) -> bool {
        [RENAMED, UNTYPED].contains(&self.reason)
    }
}

/// Why Rust cannot call this function through a library, and the symbol that bindgen may give it.
pub(crate) fn obstacle(function: Cursor<'_>) -> Option<Detail> {
    let children = function.children().into_iter();
    let labels = children.filter(|it| it.kind() == CXCursor_AsmLabelAttr);
    let renamed = labels.map(Cursor::name).find(|it| *it != function.name());
    let ty = function.ty().canonical();
    let reason = if !function.definition().unwrap_or(function).is_exported() {
        "it is inline or static, so no library exports it"
    } else if function.is_variadic() {
        "it is variadic, and Rust cannot pass such arguments on"
    } else if renamed.is_some() {
        RENAMED
    } else if !ty.has_usual_convention() {
        "it has a calling convention of its own"
    } else if passes_foreign(ty) {
        "it or its callback passes by value a `long double`, a half, a complex number, a vector or floats with gaps"
    } else {
        return None;
    };
    let symbol = renamed.unwrap_or_else(|| function.name());
    Some(Detail::Unbound { reason, symbol })
}

fn passes_foreign(function: Type<'_>) -> bool {
    function
        .signature()
        .into_iter()
        .any(|ty| match ty.canonical().inner() {
            Some(callback) => passes_foreign(callback),
            None => is_foreign(ty),
        })
}

/// Whether bindgen's stand-in for the type would travel in other registers.
fn is_foreign(ty: Type<'_>) -> bool {
    let is_odd = |kind| {
        let floats = [
            CXType_LongDouble,
            CXType_Float128,
            CXType_Half,
            CXType_Float16,
            CXType_BFloat16,
        ];
        floats.contains(&kind) || [CXType_Complex, CXType_Vector, CXType_ExtVector].contains(&kind)
    };
    let is_float = |it: Type<'_>| [CXType_Float, CXType_Double].contains(&it.kind());
    // bindgen fills such a gap with bytes, which make a float's register an integer's.
    let has_gap = |record: Type<'_>| {
        let mut end = 0_usize;
        record.fields().iter().any(|field| {
            let ty = field.ty().canonical();
            let natural = end.next_multiple_of(ty.alignment());
            end = field.offset() + ty.size().unwrap_or(0);
            field.offset() > natural
        })
    };
    holds(ty, &|it| is_odd(it.kind()))
        || holds(ty, &is_float) && holds(ty, &|it| it.kind() == CXType_Record && has_gap(it))
}

/// Whether the type, or one inside it, passes `test`.
fn holds(ty: Type<'_>, test: &dyn Fn(Type<'_>) -> bool) -> bool {
    let ty = ty.canonical();
    test(ty)
        || match ty.kind() {
            CXType_Record => ty.fields().iter().any(|field| holds(field.ty(), test)),
            CXType_ConstantArray => ty.inner().is_some_and(|it| holds(it, test)),
            _ => false,
        }
}

pub(crate) fn list(declared: &[Declared]) -> Vec<Unbound> {
    let bound = declared.iter().filter(|it| it.item.abi.is_some());
    let bound = bound.filter(|it| it.item.kind != Kind::Field);
    let bound: HashSet<_> = bound.map(|it| &it.item.name).collect();
    let reason = |Declared { item, detail, .. }: &Declared| match (item.kind, detail) {
        _ if bound.contains(&item.name) => None,
        (_, Detail::Unbound { reason, .. }) => Some(*reason),
        _ if item.constant.is_some() => Some(UNTYPED),
        (Kind::Variable, _) => Some("it is a variable, and only functions are loaded"),
        // An include guard or a switch.
        (_, Detail::Macro(tokens)) if tokens.is_empty() => None,
        (_, Detail::Macro(_)) if item.name.starts_with("__") => Some("its name is reserved"),
        (_, Detail::Macro(_)) => Some("it is no constant number, address or UTF-8 string"),
        (Kind::Macro, _) => Some("it is a macro with parameters"),
        _ => None,
    };
    let reasons = declared.iter().map(reason).enumerate();
    let found = reasons.filter_map(|(item, reason)| reason.map(|reason| Unbound { item, reason }));
    found.collect()
}
