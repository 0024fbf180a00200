//! What the passes over the headers hand to each other.

use crate::clang::Type;
use bindery_model::{Item, Param};
use clang_sys::*;
use std::ops::Range;

/// An item, with what later passes need to know about it.
#[derive(Default)]
pub(crate) struct Declared {
    pub(crate) item: Item,
    /// Its bytes in its file.
    pub(crate) range: Range<usize>,
    pub(crate) detail: Detail,
    /// The comment that heads the block of macros that this one is in.
    pub(crate) heading: Option<String>,
    /// For a constant macro, its C type behind all typedefs.
    pub(crate) underlying: String,
}

impl Declared {
    /// If it has no comment, takes that of another declaration, with the parameters that it names.
    pub(crate) fn adopt_doc(&mut self, other: Item) {
        if self.item.doc.is_empty() && !other.doc.is_empty() {
            self.item.doc = other.doc;
            self.item.parameters.extend(other.parameters);
        }
    }

    /// Leaves each line that uses the item once and in order, and its own line out.
    pub(crate) fn tidy_references(&mut self) {
        let Item {
            references, place, ..
        } = &mut self.item;
        references.retain(|it| it != place);
        references.sort_unstable();
        references.dedup();
    }
}

#[derive(Default)]
pub(crate) enum Detail {
    /// Nothing that can be bound.
    #[default]
    None,
    Function {
        params: Vec<Param>,
        result: Param,
    },
    /// A function that Rust cannot call through a library.
    Unbound {
        reason: &'static str,
        symbol: String,
    },
    Type {
        c_name: String,
        sized: bool,
        form: Form,
        /// Its values, if they are integers.
        range: Option<Range<i128>>,
    },
    Field,
    /// A macro without parameters, with the tokens that it stands for.
    Macro(Vec<String>),
}

/// How Rust writes a constant of a type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    /// As a number or an address.
    Plain,
    /// As a number inside an enum's newtype.
    Newtype,
    /// Not at all: no number is a `bool` or a function pointer.
    Unwritable,
}

impl Detail {
    pub(crate) fn of_type(c_name: String, ty: Type<'_>) -> Self {
        let canonical = ty.canonical();
        let form = match (canonical.kind(), canonical.inner().map(Type::kind)) {
            (CXType_Enum, _) => Form::Newtype,
            (CXType_Bool, _) | (_, Some(CXType_FunctionProto | CXType_FunctionNoProto)) => {
                Form::Unwritable
            }
            _ => Form::Plain,
        };
        Self::Type {
            c_name,
            sized: ty.is_sized(),
            form,
            range: ty.range(),
        }
    }
}
