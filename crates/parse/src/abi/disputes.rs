//! The structs that gcc lays out otherwise than clang.
//!
//! The two place a bit-field by different rules if an attribute or a typedef changes its alignment.
//! Nothing in a header says which of them built the library, so such a struct is opaque, and so is any
//! that holds one.

use super::names::{Key, key};
use crate::clang::{Cursor, Type};
use clang_sys::*;
use std::collections::HashMap;

#[derive(Default)]
pub(super) struct Disputes(HashMap<Key, bool>);

impl Disputes {
    pub(super) fn is_disputed(&mut self, ty: Type<'_>) -> bool {
        let ty = ty.canonical();
        match ty.kind() {
            CXType_ConstantArray | CXType_IncompleteArray => self.is_disputed(ty.element()),
            CXType_Atomic => self.is_disputed(ty.atomic_value()),
            CXType_Record => {
                let record = key(ty.declaration());
                if let Some(known) = self.0.get(&record) {
                    return *known;
                }
                let mut fields = ty.fields().into_iter();
                let is_disputed = fields
                    .any(|field| is_realigned_bit_field(field) || self.is_disputed(field.ty()));
                self.0.insert(record, is_disputed);
                is_disputed
            }
            _ => false,
        }
    }
}

fn is_realigned_bit_field(field: Cursor<'_>) -> bool {
    let is_alignment = |child: &Cursor<'_>| child.kind() == CXCursor_AlignedAttr;
    field.is_bit_field()
        && (field.ty().alignment() != field.ty().canonical().alignment()
            || field.children().iter().any(is_alignment))
}
