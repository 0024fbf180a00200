//! The structs that gcc lays out otherwise than clang.
//!
//! Nothing in a header says which of the two built the library, so such a struct is opaque, and so is
//! any that holds one.

use super::layout_requests::{LayoutRequests, Request};
use super::names::{Key, key};
use super::target::Target;
use bindery_frontend::clang::{Cursor, Type, Unit};
use bindery_frontend::declarations::macros::Macros;
use clang_sys::*;
use std::collections::HashMap;

pub(super) struct Disputes<'unit> {
    requests: Option<LayoutRequests<'unit>>,
    known: HashMap<Key, bool>,
}

impl<'unit> Disputes<'unit> {
    pub(super) fn of(unit: &'unit Unit, macros: &'unit Macros<'unit>, target: &Target) -> Self {
        Self {
            requests: LayoutRequests::of(unit, macros, target.byte_order()),
            known: HashMap::new(),
        }
    }

    pub(super) fn is_disputed(&mut self, ty: Type<'_>) -> bool {
        let ty = ty.canonical();
        match ty.kind() {
            CXType_ConstantArray | CXType_IncompleteArray | CXType_VariableArray => {
                let element = ty.element().canonical();
                // gcc aligns an array as if its elements were not atomic.
                let is_raised = element.kind() == CXType_Atomic
                    && element.alignment() != element.atomic_value().alignment();
                is_raised || self.is_disputed_member(element)
            }
            CXType_Atomic => is_disputed_atomic(ty) || self.is_disputed_member(ty.atomic_value()),
            CXType_Record => {
                let record = key(ty.declaration());
                if let Some(known) = self.known.get(&record) {
                    return *known;
                }
                let fields = ty.fields();
                let is_disputed = self.has_disputed_request(ty.declaration(), &fields)
                    || fields.iter().any(|field| {
                        is_realigned_bit_field(*field) || self.is_disputed_member(field.ty())
                    });
                self.known.insert(record, is_disputed);
                is_disputed
            }
            _ => false,
        }
    }

    /// Whether a typedef gives another byte order to a struct that is not disputed itself.
    pub(super) fn is_reversing(&mut self, typedef: Cursor<'_>) -> bool {
        let ty = typedef.ty().canonical();
        ty.kind() == CXType_Record
            && self.request(typedef).is_reversed_by_attribute == Some(true)
            && !self.is_disputed(ty)
    }

    fn is_disputed_member(&mut self, ty: Type<'_>) -> bool {
        is_aligned_enum(ty.canonical()) || self.is_disputed(ty)
    }

    fn request(&self, declaration: Cursor<'_>) -> Request {
        let requests = self.requests.as_ref();
        requests.map_or_else(Request::default, |all| all.for_declaration(declaration))
    }

    /// Only gcc reverses bytes, and only clang follows `#pragma ms_struct`. Under the attribute, they
    /// differ on the bit-fields of a union, on packed ones, and under `#pragma pack` on those without a width.
    fn has_disputed_request(&self, record: Cursor<'_>, fields: &[Cursor<'_>]) -> bool {
        let request = self.request(record);
        let is_packed = |node: &Cursor<'_>| has_attribute(*node, CXCursor_PackedAttr);
        let has_other_bits = request.has_ms_pragma
            || request.has_ms_attribute
                && (record.kind() == CXCursor_UnionDecl
                    || is_packed(&record)
                    || fields.iter().any(is_packed)
                    || fields.iter().any(|field| field.bit_width() == Some(0)));
        request.is_reversed() && !fields.is_empty()
            || has_other_bits && fields.iter().any(|field| field.is_bit_field())
    }
}

fn has_attribute(node: Cursor<'_>, kind: CXCursorKind) -> bool {
    node.children().iter().any(|child| child.kind() == kind)
}

/// The two place a bit-field by different rules if an attribute or a typedef changes its alignment.
fn is_realigned_bit_field(field: Cursor<'_>) -> bool {
    field.is_bit_field()
        && (field.ty().alignment() != field.ty().canonical().alignment()
            || has_attribute(field, CXCursor_AlignedAttr))
}

/// gcc ignores `aligned` on an enum.
fn is_aligned_enum(ty: Type<'_>) -> bool {
    ty.kind() == CXType_Enum
        && ty.alignment() != ty.declaration().integer_type().canonical().alignment()
}

/// clang pads an atomic to a power of two, and gcc aligns one of 16 bytes also on a 32-bit target.
fn is_disputed_atomic(ty: Type<'_>) -> bool {
    ty.size() != ty.atomic_value().size() || ty.size() == Some(16) && ty.alignment() < 16
}
