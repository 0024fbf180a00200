//! C's types, as trees that say what their Rust types must be.
//!
//! A [`Ty`] knows the size and the alignment of its Rust form. Where clang gives the C type another
//! alignment, the form is wrapped until they agree. A struct is only named here, so the trees have no
//! cycles.

use bindery_frontend::clang::{Cursor, Type};
use clang_sys::*;
use std::rc::Rc;

pub(super) struct Ty<'unit> {
    pub(super) form: Form<'unit>,
    /// Nothing for `void`, a function, or a struct that is opaque.
    pub(super) size: Option<usize>,
    pub(super) align: usize,
}

pub(super) type Shared<'unit> = Rc<Ty<'unit>>;

pub(super) enum Form<'unit> {
    Void,
    /// With its Rust name, which may be one of `core::ffi`.
    Number(&'static str, Number),
    Pointer {
        to: Shared<'unit>,
        is_const: bool,
    },
    Function(Signature<'unit>),
    Array {
        of: Shared<'unit>,
        length: Length,
        is_const: bool,
    },
    Vector(Shared<'unit>, usize),
    Complex(Shared<'unit>),
    Typedef(Cursor<'unit>, Shared<'unit>),
    /// A struct, a union or an enum.
    Tag(Cursor<'unit>),
    /// A type with the alignment of this node in place of its own.
    Realigned(Shared<'unit>),
    /// A type that C aligns to more than its size allows in Rust. The node has the inner layout.
    Overaligned(Shared<'unit>, usize),
    Unsupported {
        reason: &'static str,
        is_pointer: bool,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Number {
    Bool,
    Signed,
    Unsigned,
    Float,
    /// A floating-point type that Rust lacks, as an integer with its bits.
    Bits,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Length {
    Fixed(usize),
    /// `[]`.
    Unknown,
    /// `[n]`, where `n` is a parameter.
    Variable,
}

pub(super) struct Signature<'unit> {
    /// With their Rust names.
    pub(super) params: Vec<(String, Shared<'unit>)>,
    pub(super) result: Shared<'unit>,
    /// The typedefs as which parameters are written, before an array among them became a pointer.
    pub(super) typedefs: Vec<Shared<'unit>>,
    pub(super) ty: Type<'unit>,
}

impl<'unit> Ty<'unit> {
    /// The type behind all typedefs and changes of alignment.
    pub(super) fn bare(&self) -> &Self {
        match &self.form {
            Form::Typedef(_, inner) | Form::Realigned(inner) | Form::Overaligned(inner, _) => {
                inner.bare()
            }
            _ => self,
        }
    }

    /// The outermost type in it that is not wrapped for the sake of its alignment.
    pub(super) fn unwrapped(&self) -> &Self {
        let (mut found, mut at) = (self, self);
        loop {
            match &at.form {
                Form::Realigned(inner) => (found, at) = (inner, inner),
                Form::Typedef(_, inner) | Form::Overaligned(inner, _) => at = inner,
                _ => return found,
            }
        }
    }

    pub(super) fn new(form: Form<'unit>, size: Option<usize>, align: usize) -> Shared<'unit> {
        Rc::new(Self { form, size, align })
    }

    /// A node with clang's layout of `ty`.
    pub(super) fn like(ty: Type<'_>, form: Form<'unit>) -> Shared<'unit> {
        Self::new(form, size_of(ty), ty.alignment())
    }

    pub(super) fn unsupported(ty: Type<'_>, reason: &'static str) -> Shared<'unit> {
        let ty = ty.canonical();
        let is_pointer = ty.kind() == CXType_Pointer;
        Self::like(ty, Form::Unsupported { reason, is_pointer })
    }
}

pub(super) fn size_of(ty: Type<'_>) -> Option<usize> {
    match ty.canonical().kind() {
        CXType_Void | CXType_FunctionProto | CXType_FunctionNoProto | CXType_VariableArray => None,
        CXType_IncompleteArray => Some(0),
        _ => ty.size(),
    }
}

/// `form`, with the alignment that clang gives `ty`.
pub(super) fn aligned_as<'unit>(ty: Type<'_>, mut form: Shared<'unit>) -> Shared<'unit> {
    let (Some(size), align) = (form.size.and(size_of(ty)), ty.alignment()) else {
        return form;
    };
    if let Form::Overaligned(inner, _) = &form.form {
        form = inner.clone();
    }
    let own = form.align;
    if align == own {
        form
    } else if size.is_multiple_of(align) {
        Ty::new(Form::Realigned(form), Some(size), align)
    } else {
        Ty::new(Form::Overaligned(form, align), Some(size), own)
    }
}
