//! The machine that the headers were read for.

use super::ty::{Form, Number, Shared, Ty};
use bindery_frontend::clang::Cursor;

/// The big-endian architectures whose names do not end in `eb`.
const BIG_ENDIAN: &str =
    "aarch64_be m68k mips mips64 powerpc powerpc64 s390x sparc sparc64 sparcv9";

/// How the names of the architectures start whose `char` has no sign, outside Windows and Apple's systems.
const UNSIGNED_CHAR: &str = "aarch64 arm csky hexagon msp430 powerpc riscv s390x thumb xtensa";

pub(super) struct Target {
    pub(super) pointer_size: usize,
    /// Windows lays out bit-fields by rules of its own.
    pub(super) is_windows: bool,
    is_big_endian: bool,
    /// Whether Rust's `c_char` has no sign there. `-funsigned-char` and its opposite change only C's.
    pub(super) is_char_unsigned: bool,
    pub(super) is_x86_32: bool,
    /// Whether C's convention is that of System V on x86-64, whose registers are known here.
    pub(super) is_system_v: bool,
}

impl Target {
    pub(super) fn of(root: Cursor<'_>) -> Self {
        let (triple, pointer_size) = root.target();
        let architecture = triple.split('-').next().unwrap_or_default();
        let is_windows = triple.contains("windows") || triple.contains("uefi");
        Self {
            pointer_size,
            is_windows,
            is_big_endian: architecture.ends_with("eb")
                || BIG_ENDIAN.split(' ').any(|name| name == architecture),
            is_char_unsigned: !is_windows
                && !triple.contains("apple")
                && UNSIGNED_CHAR
                    .split(' ')
                    .any(|name| architecture.starts_with(name)),
            is_x86_32: architecture.starts_with('i') && architecture.ends_with("86"),
            is_system_v: architecture == "x86_64" && !is_windows,
        }
    }

    pub(super) fn byte_order(&self) -> &'static str {
        if self.is_big_endian { "big" } else { "little" }
    }

    /// The type with the sign of this `char`, if `c_char` has the other.
    pub(super) fn exact_char<'unit>(&self, ty: &Ty<'unit>) -> Option<Shared<'unit>> {
        let form = match (&ty.bare().form, self.is_char_unsigned) {
            (Form::Number("c_char", Number::Unsigned), false) => {
                Form::Number("c_uchar", Number::Unsigned)
            }
            (Form::Number("c_char", Number::Signed), true) => {
                Form::Number("c_schar", Number::Signed)
            }
            _ => return None,
        };
        Some(Ty::new(form, Some(1), 1))
    }

    /// The `cfg` condition of the targets that put bit-fields where this one does.
    pub(super) fn bit_field_condition(&self) -> String {
        let order = self.byte_order();
        let system = if self.is_windows {
            "windows"
        } else {
            "not(windows)"
        };
        format!("all(target_endian = {order:?}, {system})")
    }
}
