//! What a type's name tells about it. A macro cannot look behind an alias, so the compiler has to
//! check whatever these functions cannot see.

use syn::Type;

/// Whether the last word of the type's path is `name`.
pub(crate) fn is_named(ty: &Type, name: &str) -> bool {
    matches!(ty, Type::Path(path) if path.path.segments.last().is_some_and(|last| last.ident == name))
}

/// Whether it has the name of one of Rust's or C's numbers.
pub(crate) fn is_number(ty: &Type) -> bool {
    const NUMBERS: &str = "bool f32 f64 i8 i16 i32 i64 isize u8 u16 u32 u64 usize c_char c_schar \
        c_uchar c_short c_ushort c_int c_uint c_long c_ulong c_longlong c_ulonglong c_float c_double";
    NUMBERS.split(' ').any(|number| is_named(ty, number))
}
