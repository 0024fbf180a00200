//! The queries that only the translation into Rust makes.

use super::super::text;
use super::{Cursor, Type};
use clang_sys::*;
use std::marker::PhantomData;

impl<'unit> Cursor<'unit> {
    queries! {
        /// A field's offset in bits. Each call visits all members of its struct, at any depth.
        fn bit_offset(raw) -> Option<usize> { clang_Cursor_getOffsetOfField(raw).try_into().ok() }
        /// The width of a bit-field, and nothing of another field.
        fn bit_width(raw) -> Option<usize> { clang_getFieldDeclBitWidth(raw).try_into().ok() }
        /// Whether it has an attribute, be it one that a pragma gave it.
        fn has_attributes(raw) -> bool { clang_Cursor_hasAttrs(raw) != 0 }
        /// The integer type that holds an enum's values.
        fn integer_type(raw) -> Type<'unit> { Type(clang_getEnumDeclIntegerType(raw), PhantomData) }
        /// The name by which the linker knows a function.
        fn symbol(raw) -> String { text(clang_Cursor_getMangling(raw)) }
        fn is_hidden(raw) -> bool { clang_getCursorVisibility(raw) == CXVisibility_Hidden }
        /// The triple of the target that its unit was read for, and the bytes of a pointer there.
        fn target(raw) -> (String, usize) {
            let info = clang_getTranslationUnitTargetInfo(clang_Cursor_getTranslationUnit(raw));
            let triple = text(clang_TargetInfo_getTriple(info));
            let bits = clang_TargetInfo_getPointerWidth(info);
            clang_TargetInfo_dispose(info);
            (triple, usize::try_from(bits).unwrap_or(0) / 8)
        }
    }
}

impl Type<'_> {
    queries! {
        /// What an array, a vector or a complex number holds.
        fn element(raw) -> Self { Self(clang_getElementType(raw), PhantomData) }
        /// How many elements an array or a vector has.
        fn length(raw) -> usize { clang_getNumElements(raw).try_into().unwrap_or(0) }
        /// The type that `_Atomic` qualifies.
        fn atomic_value(raw) -> Self { Self(clang_Type_getValueType(raw), PhantomData) }
        fn convention(raw) -> CXCallingConv { clang_getFunctionTypeCallingConv(raw) }
        /// Whether a function type ends in `...`.
        fn is_variadic(raw) -> bool {
            clang_getCanonicalType(raw).kind == CXType_FunctionProto
                && clang_isFunctionTypeVariadic(raw) != 0
        }
    }

    /// Tells a canonical type from all others of its unit.
    pub fn address(self) -> usize {
        self.0.data[0].addr()
    }

    /// Whether the two are one type behind their typedefs.
    pub fn is_same_as(self, other: Self) -> bool {
        // SAFETY: both types borrow their unit.
        unsafe { clang_equalTypes(self.canonical().0, other.canonical().0) != 0 }
    }
}
