//! Lays out a struct or a union anew, where bindgen's does not match clang's.
//!
//! Of three forms the plainest that fits is taken: `repr(C)`, `repr(C, packed(n))`, or `repr(C)` with
//! each misaligned field in a packed wrapper. Padding and `repr(align)` do the rest.

use super::records::{Holds, Member, Record, Repr};

impl Record<'_> {
    /// Returns whether the result has clang's layout.
    pub(super) fn correct(&mut self, has_repr_align: bool, pointer_size: usize) -> bool {
        self.choose_repr(has_repr_align, pointer_size);
        self.pad();
        self.name_members();
        let [pack, align] =
            [Repr::Packed, Repr::Aligned].map(|repr| (self.repr == repr).then_some(self.align));
        self.fits(&mut self.members.clone(), pack, align)
    }

    /// `has_repr_align` says that a field has that attribute, and so cannot be in a packed struct.
    fn choose_repr(&mut self, has_repr_align: bool, pointer_size: usize) {
        let align = self.align;
        let is_natural =
            |member: &Member| member.align <= align && member.offset.is_multiple_of(member.align);
        let fits_packed = |member: &Member| member.offset.is_multiple_of(member.align.min(align));
        if !self.members.iter().all(is_natural)
            && !has_repr_align
            && self.members.iter().all(fits_packed)
        {
            // A member that is not natural and yet fits has more than the record's alignment.
            self.repr = Repr::Packed;
            return;
        }
        for member in self.members.iter_mut().filter(|member| !is_natural(member)) {
            if let Holds::Field { is_wrapped, .. } = &mut member.holds {
                (*is_wrapped, member.align) = (true, 1);
            }
        }
        if self
            .members
            .iter()
            .map(|member| member.align)
            .max()
            .unwrap_or(1)
            == align
        {
            return;
        }
        let has_bits = self
            .members
            .iter()
            .any(|member| matches!(member.holds, Holds::Bits(_)));
        if has_bits && align <= pointer_size {
            let (name, holds) = (String::new(), Holds::Alignment);
            self.members.insert(
                0,
                Member {
                    name,
                    offset: 0,
                    size: 0,
                    align,
                    holds,
                },
            );
        } else {
            self.repr = Repr::Aligned;
        }
    }

    /// The alignment by which Rust places a member.
    fn placing(&self, member: &Member) -> usize {
        match self.repr {
            Repr::Packed => member.align.min(self.align),
            Repr::Natural | Repr::Aligned => member.align,
        }
    }

    fn pad(&mut self) {
        let padding = |offset, end| {
            let (name, holds) = (String::new(), Holds::Padding);
            Member {
                name,
                offset,
                size: end - offset,
                align: 1,
                holds,
            }
        };
        let mut end = 0_usize;
        for member in std::mem::take(&mut self.members) {
            if member.offset > end.next_multiple_of(self.placing(&member)) {
                self.members.push(padding(end, member.offset));
            }
            end = end.max(member.offset + member.size);
            self.members.push(member);
        }
        if self.size > end.next_multiple_of(self.align) {
            self.members
                .push(padding(if self.is_union { 0 } else { end }, self.size));
        }
    }
}
