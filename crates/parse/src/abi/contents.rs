//! What a type holds by value, and from that whether Rust passes it in the same registers as C.
//!
//! Equal layouts are not enough for a call. The conventions choose registers by the kinds of the
//! fields, and Rust sees integers where Bindery put padding or the bits of a `long double`. For
//! System V on x86-64 that choice is worked out here. Where it differs, or where gcc and clang
//! disagree, the type is not passed. For any other convention, a type is passed only if nothing in
//! its Rust form could change the choice.

use super::records::{Holds, Record, Records, Repr};
use super::ty::{Form, Length, Number, Ty};
use bindery_frontend::declarations::unbound::reasons;
use clang_sys::*;
use std::collections::BTreeSet;

/// System V passes anything larger in memory, except a vector.
const MOST_IN_REGISTERS: usize = 16;
/// The largest that any convention passes in registers: a vector, or four floats of 16 bytes.
const MOST_IN_VECTORS: usize = 64;
/// The longest array that has `Default`.
const MOST_WITH_DEFAULT: usize = 32;

#[derive(Clone, Default)]
pub(super) struct Contents {
    /// It holds a union, which has no `Debug`.
    pub(super) has_union: bool,
    /// `Default` cannot be derived.
    pub(super) lacks_default: bool,
    pub(super) has_repr_align: bool,
    has_float: bool,
    /// Rust has bytes where C has no field.
    has_filler: bool,
    /// A flexible array or a field without a size, on which compilers disagree.
    has_empty: bool,
    /// Rust has only a stand-in for the type of a field.
    has_stand_in: bool,
    /// Only System V is known to pass one as a struct of its two parts.
    has_complex: bool,
    /// The size of its largest vector.
    widest_vector: usize,
    /// Its alignment on the stack is not the one of the C struct.
    is_realigned: bool,
    /// Its parts, if it is small enough for registers.
    parts: BTreeSet<Part>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Part {
    offset: usize,
    /// What C aligns it to when nothing is packed.
    align: usize,
    class: Class,
    /// Whether all compilers pass the whole in memory if this part is misaligned.
    is_decisive: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Class {
    Integer,
    Float,
    Filler,
    /// The start of a struct, which counts only for its alignment.
    Start,
}

impl Contents {
    fn scalar(ty: &Ty<'_>, class: Class) -> Self {
        let part = |offset, align| Part {
            offset,
            align,
            class,
            is_decisive: true,
        };
        let second_half = (ty.size > Some(8)).then(|| part(8, 1));
        Self {
            has_float: class == Class::Float,
            parts: [part(0, ty.align)].into_iter().chain(second_half).collect(),
            ..Self::default()
        }
    }

    fn add_bytes(&mut self, bytes: std::ops::Range<usize>, class: Class) {
        let offsets = bytes.take_while(|offset| *offset < MOST_IN_REGISTERS);
        self.parts.extend(offsets.map(|offset| Part {
            offset,
            align: 1,
            class,
            is_decisive: false,
        }));
    }

    fn add_start(&mut self, align: usize) {
        self.parts.insert(Part {
            offset: 0,
            align,
            class: Class::Start,
            is_decisive: false,
        });
    }

    fn add(&mut self, inner: &Self, offset: usize, is_decisive: bool) {
        self.has_union |= inner.has_union;
        self.lacks_default |= inner.lacks_default;
        self.has_repr_align |= inner.has_repr_align;
        self.has_float |= inner.has_float;
        self.has_filler |= inner.has_filler;
        self.has_empty |= inner.has_empty;
        self.has_stand_in |= inner.has_stand_in;
        self.has_complex |= inner.has_complex;
        self.widest_vector = self.widest_vector.max(inner.widest_vector);
        let moved = inner.parts.iter().map(|part| Part {
            offset: part.offset + offset,
            is_decisive: part.is_decisive && is_decisive,
            ..*part
        });
        self.parts
            .extend(moved.filter(|part| part.offset < MOST_IN_REGISTERS));
    }

    fn check_system_v(&self, size: usize) -> Result<(), &'static str> {
        if size > MOST_IN_REGISTERS {
            let may_be_vector = size <= self.widest_vector.min(MOST_IN_VECTORS);
            return if may_be_vector {
                Err(reasons::STAND_IN)
            } else {
                Ok(())
            };
        }
        if self.has_stand_in {
            return Err(reasons::STAND_IN);
        }
        let mut misaligned = self
            .parts
            .iter()
            .filter(|part| !part.offset.is_multiple_of(part.align))
            .peekable();
        if misaligned.peek().is_some() {
            let is_in_memory = misaligned.any(|part| part.is_decisive);
            return is_in_memory.then_some(()).ok_or(reasons::DISPUTED);
        }
        if self.has_empty {
            return Err(reasons::DISPUTED);
        }
        // Each eight bytes go to one register, which is an integer's if anything in them is one.
        let has = |half, class| {
            self.parts
                .iter()
                .any(|part| part.offset / 8 == half && part.class == class)
        };
        match [0, 1]
            .into_iter()
            .any(|half| has(half, Class::Filler) && !has(half, Class::Integer))
        {
            true => Err(reasons::GAPS),
            false => Ok(()),
        }
    }

    fn check_elsewhere(&self, size: usize) -> Result<(), &'static str> {
        if self.has_stand_in || self.has_complex {
            Err(reasons::STAND_IN)
        } else if self.has_float && self.has_filler {
            Err(reasons::GAPS)
        } else if self.has_empty || self.has_repr_align && size <= MOST_IN_VECTORS {
            Err(reasons::DISPUTED)
        } else {
            Ok(())
        }
    }
}

fn is_float(ty: &Ty<'_>) -> bool {
    matches!(ty.form, Form::Number(_, Number::Float))
}

impl<'unit> Records<'unit> {
    /// Whether a parameter or a result of this type travels in Rust as it does in C.
    pub(super) fn check_passing(
        &mut self,
        ty: &Ty<'unit>,
        is_system_v: bool,
    ) -> Result<(), &'static str> {
        let ty = ty.bare();
        let size = match (&ty.form, ty.size) {
            (
                Form::Void
                | Form::Function(_)
                | Form::Unsupported {
                    is_pointer: true, ..
                },
                _,
            ) => return Ok(()),
            (Form::Unsupported { reason, .. }, _) => return Err(reason),
            (Form::Vector(..), _) => return Err(reasons::STAND_IN),
            (Form::Complex(part), _) if !is_float(part) => return Err(reasons::STAND_IN),
            (Form::Tag(tag), None) if tag.definition().is_some() => {
                return Err(reasons::DISPUTED_LAYOUT);
            }
            (_, None) => return Err(reasons::INCOMPLETE),
            (_, Some(size)) => size,
        };
        match self.contents(ty) {
            Contents {
                is_realigned: true, ..
            } => Err(reasons::REALIGNED),
            contents if is_system_v => contents.check_system_v(size),
            contents => contents.check_elsewhere(size),
        }
    }

    pub(super) fn contents(&mut self, ty: &Ty<'unit>) -> Contents {
        let stand_in = Contents {
            has_stand_in: true,
            ..Contents::default()
        };
        let integer = |lacks_default| Contents {
            lacks_default,
            ..Contents::scalar(ty, Class::Integer)
        };
        match &ty.form {
            Form::Void | Form::Function(_) => Contents::default(),
            Form::Number(_, Number::Float) => Contents::scalar(ty, Class::Float),
            Form::Complex(part) if is_float(part) => {
                let (each, mut both) = (self.contents(part), Contents::default());
                both.add(&each, 0, true);
                both.add(&each, part.size.unwrap_or(0), true);
                Contents {
                    has_complex: true,
                    ..both
                }
            }
            Form::Number(_, Number::Bits) | Form::Complex(_) => stand_in,
            Form::Number(..) => integer(false),
            Form::Pointer { .. }
            | Form::Unsupported {
                is_pointer: true, ..
            } => integer(true),
            Form::Unsupported { .. } => Contents {
                lacks_default: true,
                has_repr_align: true,
                ..stand_in
            },
            Form::Vector(_, length) => Contents {
                widest_vector: ty.size.unwrap_or(0),
                lacks_default: *length > MOST_WITH_DEFAULT,
                ..stand_in
            },
            Form::Typedef(_, inner) | Form::Overaligned(inner, _) => self.contents(inner),
            Form::Realigned(inner) => {
                // Compilers differ on whether a typedef's alignment or the type's own counts.
                let mut contents = Contents::default();
                contents.add(&self.contents(inner), 0, false);
                contents.add_start(ty.align);
                Contents {
                    has_repr_align: ty.align > inner.align,
                    ..contents
                }
            }
            Form::Array { of, length, .. } => {
                let (element, mut contents) = (self.contents(of), Contents::default());
                let count = if let Length::Fixed(count) = length {
                    *count
                } else {
                    0
                };
                // gcc looks only at the first element.
                for index in 0..count.clamp(1, MOST_IN_REGISTERS) {
                    contents.add(
                        &element,
                        index * of.size.unwrap_or(0),
                        index == 0 && count > 0,
                    );
                }
                contents.lacks_default |= count > MOST_WITH_DEFAULT;
                contents
            }
            Form::Tag(tag) if tag.kind() == CXCursor_EnumDecl => integer(true),
            Form::Tag(tag) => self.of(*tag).contents.clone(),
        }
    }

    /// `own_align` is that of the C struct, whatever its typedef says.
    pub(super) fn contents_of_record(
        &mut self,
        record: &Record<'unit>,
        own_align: usize,
    ) -> Contents {
        let mut all = Contents::default();
        for member in &record.members {
            let bytes = member.offset..member.offset + member.size;
            match &member.holds {
                Holds::Field { ty, is_wrapped, .. } => {
                    let mut inner = self.contents(ty);
                    inner.has_repr_align &= !is_wrapped;
                    inner.has_empty |= member.size == 0;
                    all.add(&inner, member.offset, true);
                    continue;
                }
                Holds::Bits(named) => {
                    for field in named {
                        let first = 8 * member.offset + field.offset;
                        all.add_bytes(first / 8..(first + field.width).div_ceil(8), Class::Integer);
                        all.add_start(field.ty.bare().align);
                    }
                }
                Holds::Padding if member.size == 0 => {}
                Holds::Padding => {
                    let mut padding = Contents {
                        has_filler: true,
                        ..Contents::default()
                    };
                    padding.add_start(member.align);
                    all.add(&padding, member.offset, false);
                }
                Holds::Alignment => {}
                Holds::Bytes => {
                    (all.has_stand_in, all.lacks_default) = (true, true);
                    all.widest_vector = record.size;
                }
            }
            all.add_bytes(bytes, Class::Filler);
            all.lacks_default |= member.size > MOST_WITH_DEFAULT;
        }
        for &(offset, align) in &record.unnamed_bits {
            all.add_bytes(offset..record.size.min(offset + 1), Class::Filler);
            all.add_start(align);
            all.has_filler = true;
        }
        let widest = record.align.max(own_align);
        all.add_start(widest);
        all.has_union |= record.is_union;
        all.lacks_default |= record.is_union;
        all.has_repr_align |= record.repr == Repr::Aligned;
        // The stack aligns every argument to at least a register's size.
        all.is_realigned = record.align != own_align && widest > self.types.target.pointer_size;
        all
    }
}
