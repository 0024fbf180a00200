//! What is known of a Rust type: its layout, and whether it holds an address.

use crate::attributes::word_in;
use std::alloc::Layout;
use std::ffi::c_long;
use syn::Attribute;

/// What is known of one type.
#[derive(Clone, Copy, Default)]
pub(super) struct Facts {
    pub(super) layout: Option<Layout>,
    pub(super) is_number: bool,
    pub(super) is_void: bool,
    /// Whether it has a raw pointer or an unsafe function pointer, at any depth.
    pub(super) holds_address: bool,
    pub(super) has_destructor: bool,
}

impl Facts {
    pub(super) fn of<T>(is_number: bool, holds_address: bool) -> Self {
        Self {
            layout: Some(Layout::new::<T>()),
            is_number,
            holds_address,
            ..Self::default()
        }
    }

    pub(super) fn built_in(name: &str) -> Option<Self> {
        Some(match name {
            "bool" | "i8" | "u8" | "c_char" | "c_schar" | "c_uchar" => Self::of::<u8>(true, false),
            "i16" | "u16" | "c_short" | "c_ushort" => Self::of::<u16>(true, false),
            "i32" | "u32" | "f32" | "c_int" | "c_uint" | "c_float" => Self::of::<u32>(true, false),
            "i64" | "u64" | "f64" | "c_longlong" | "c_ulonglong" | "c_double" => {
                Self::of::<u64>(true, false)
            }
            "i128" | "u128" => Self::of::<u128>(false, false),
            "isize" | "usize" => Self::of::<usize>(true, false),
            "c_long" | "c_ulong" => Self::of::<c_long>(true, false),
            "NonNull" | "AtomicPtr" => Self::of::<usize>(false, true),
            "c_void" => Self {
                is_void: true,
                ..Self::of::<u8>(false, false)
            },
            _ => return None,
        })
    }

    /// Those of something with these parts, in an unknown layout.
    pub(super) fn holding(parts: &[Self]) -> Self {
        Self {
            holds_address: parts.iter().any(|part| part.holds_address),
            has_destructor: parts.iter().any(|part| part.has_destructor),
            ..Self::default()
        }
    }
}

/// The layout that C would give to these fields.
pub(super) fn record_layout(
    attributes: &[Attribute],
    fields: &[Facts],
    is_union: bool,
) -> Option<Layout> {
    word_in(attributes, "repr", "C").or(word_in(attributes, "repr", "transparent"))?;
    let packed = word_in(attributes, "repr", "packed").map_or(usize::MAX, |most| most.unwrap_or(1));
    let mut alignment = word_in(attributes, "repr", "align").flatten().unwrap_or(1);
    let mut size = 0_usize;
    for field in fields {
        let field = field.layout?;
        let own = field.align().min(packed);
        let start = if is_union {
            0
        } else {
            size.checked_next_multiple_of(own)?
        };
        (size, alignment) = (
            size.max(start.checked_add(field.size())?),
            alignment.max(own),
        );
    }
    Some(
        Layout::from_size_align(size, alignment)
            .ok()?
            .pad_to_align(),
    )
}
