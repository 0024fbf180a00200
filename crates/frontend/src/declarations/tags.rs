//! The names of structs, unions and enums, which C calls tags, as the header writes them.

use crate::clang::Cursor;
use bindery_model::Kind;
use clang_sys::{CXCursor_EnumDecl, CXCursor_StructDecl, CXCursor_UnionDecl};

/// The struct, union or enum that a typedef names directly.
pub fn tag_defined_by(typedef: Cursor<'_>) -> Option<Cursor<'_>> {
    Some(typedef.aliased_type().declaration()).filter(|cursor| tag_keyword(*cursor).is_some())
}

pub fn tag_keyword(cursor: Cursor<'_>) -> Option<(Kind, &'static str)> {
    match cursor.kind() {
        CXCursor_StructDecl => Some((Kind::Struct, "struct")),
        CXCursor_UnionDecl => Some((Kind::Union, "union")),
        CXCursor_EnumDecl => Some((Kind::Enum, "enum")),
        _ => None,
    }
}

/// The tag as written. libclang invents a name for a struct without one, or lends the typedef's.
pub fn tag_name(cursor: Cursor<'_>) -> Option<String> {
    let (name, (_, keyword)) = (cursor.name(), tag_keyword(cursor)?);
    (cursor.ty().spelling() == format!("{keyword} {name}") && !name.contains(' ')).then_some(name)
}
