//! Rust's names for C's number types.

use super::ty::{Form, Number};
use bindery_frontend::clang::{Cursor, Type};
use clang_sys::*;

/// The type that is a half's bits.
pub(super) const HALF: &str = "__BindgenFloat16";

/// `ty` is canonical.
pub(super) fn number<'unit>(ty: Type<'_>) -> Option<Form<'unit>> {
    use Number::{Bits, Bool, Float, Signed, Unsigned};
    let (name, number) = match (ty.kind(), ty.size()?) {
        (CXType_Bool, 1) => ("bool", Bool),
        (CXType_Char_S, _) => ("c_char", Signed),
        (CXType_Char_U, _) => ("c_char", Unsigned),
        (CXType_SChar, _) => ("c_schar", Signed),
        (CXType_UChar, _) => ("c_uchar", Unsigned),
        (CXType_Short, _) => ("c_short", Signed),
        (CXType_UShort, _) => ("c_ushort", Unsigned),
        (CXType_Int, _) => ("c_int", Signed),
        (CXType_UInt, _) => ("c_uint", Unsigned),
        (CXType_Long, _) => ("c_long", Signed),
        (CXType_ULong, _) => ("c_ulong", Unsigned),
        (CXType_LongLong, _) => ("c_longlong", Signed),
        (CXType_ULongLong, _) => ("c_ulonglong", Unsigned),
        (CXType_Int128, _) => ("i128", Signed),
        (CXType_UInt128, _) => ("u128", Unsigned),
        (CXType_Float | CXType_Double, 4) => ("f32", Float),
        (CXType_Double | CXType_LongDouble, 8) => ("f64", Float),
        (CXType_LongDouble | CXType_Float128, 16) => ("u128", Bits),
        (CXType_Half | CXType_Float16 | CXType_BFloat16, 2) => (HALF, Bits),
        _ => return None,
    };
    Some(Form::Number(name, number))
}

/// Rust's own type for a typedef such as `uint8_t`, unless the header gives that name another meaning.
pub(super) fn standard_integer<'unit>(
    typedef: Cursor<'_>,
    pointer_size: usize,
) -> Option<Form<'unit>> {
    use Number::{Signed, Unsigned};
    let (name, sign, size) = match typedef.name().as_str() {
        "int8_t" => ("i8", Signed, 1),
        "uint8_t" => ("u8", Unsigned, 1),
        "int16_t" => ("i16", Signed, 2),
        "uint16_t" => ("u16", Unsigned, 2),
        "int32_t" => ("i32", Signed, 4),
        "uint32_t" => ("u32", Unsigned, 4),
        "int64_t" => ("i64", Signed, 8),
        "uint64_t" => ("u64", Unsigned, 8),
        "ssize_t" | "intptr_t" | "ptrdiff_t" => ("isize", Signed, pointer_size),
        "size_t" | "uintptr_t" => ("usize", Unsigned, pointer_size),
        _ => return None,
    };
    let (ty, canonical) = (typedef.ty(), typedef.ty().canonical());
    let is_standard = matches!(number(canonical)?, Form::Number(_, actual) if actual == sign)
        && ty.size() == Some(size)
        && ty.alignment() == canonical.alignment();
    is_standard.then_some(Form::Number(name, sign))
}
