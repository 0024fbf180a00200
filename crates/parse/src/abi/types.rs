//! Reads clang's types into [`Ty`] trees. Each typedef is read once, and then shared.

use super::disputes::Disputes;
use super::names::{Key, Names, distinct, key, rust_name};
use super::numbers::{number, standard_integer};
use super::target::Target;
use super::ty::{Form, Length, Number, Shared, Signature, Ty, aligned_as, size_of};
use bindery_frontend::clang::{Cursor, Type, Unit};
use bindery_frontend::declarations::macros::Macros;
use bindery_frontend::declarations::unbound::reasons;
use clang_sys::*;
use std::collections::{HashMap, HashSet};

/// The declarations of parameters that are written in a declaration's own type.
fn parameters_in(declaration: Cursor<'_>) -> Vec<Cursor<'_>> {
    let mut children = declaration.children();
    children.retain(|child| child.kind() == CXCursor_ParmDecl);
    children
}

pub(super) struct Types<'unit> {
    pub(super) names: Names<'unit>,
    pub(super) target: Target,
    disputes: Disputes<'unit>,
    typedefs: HashMap<Key, Shared<'unit>>,
}

impl<'unit> Types<'unit> {
    pub(super) fn of(unit: &'unit Unit, macros: &'unit Macros<'unit>) -> Self {
        let (names, target) = (Names::of(unit.top_level()), Target::of(unit.root()));
        Self {
            names,
            disputes: Disputes::of(unit, macros, &target),
            target,
            typedefs: HashMap::new(),
        }
    }

    /// The type of a field or a function.
    pub(super) fn declared_by(&mut self, declaration: Cursor<'unit>) -> Shared<'unit> {
        self.written_in(declaration, declaration.ty())
    }

    fn written_in(&mut self, declaration: Cursor<'unit>, ty: Type<'unit>) -> Shared<'unit> {
        self.read(ty, &parameters_in(declaration))
    }

    /// The type that a typedef's name stands for. It is a [`Form::Typedef`] unless Rust has no alias.
    pub(super) fn typedef(&mut self, typedef: Cursor<'unit>) -> Shared<'unit> {
        if let Some(known) = self.typedefs.get(&key(typedef)) {
            return known.clone();
        }
        let ty = typedef.ty();
        let read = if let Some(tag) = self.names.merged_tag(typedef) {
            self.tag(tag)
        } else if self.disputes.is_reversing(typedef) {
            Ty::unsupported(ty, reasons::DISPUTED_LAYOUT)
        } else if let Some(number) = standard_integer(typedef, self.target.pointer_size) {
            Ty::like(ty.canonical(), number)
        } else {
            let inner = aligned_as(ty, self.written_in(typedef, typedef.aliased_type()));
            let (size, align) = (inner.size, inner.align);
            match inner.form {
                Form::Overaligned(..) | Form::Unsupported { .. } => inner,
                _ => Ty::new(Form::Typedef(typedef, inner), size, align),
            }
        };
        self.typedefs.insert(key(typedef), read.clone());
        read
    }

    pub(super) fn tag(&mut self, tag: Cursor<'unit>) -> Shared<'unit> {
        let tag = self.names.resolve(tag);
        if self.disputes.is_disputed(tag.ty()) {
            return Ty::new(Form::Tag(tag), None, 1);
        }
        let layout = match tag.kind() {
            CXCursor_EnumDecl if tag.definition().is_some() => tag.integer_type().canonical(),
            _ => self.names.laid_out_as(tag),
        };
        Ty::like(layout, Form::Tag(tag))
    }

    /// The integer that holds an enum's values.
    pub(super) fn integer_of(&mut self, tag: Cursor<'unit>) -> Shared<'unit> {
        let ty = tag.integer_type().canonical();
        let unsigned = |name| Ty::like(ty, Form::Number(name, Number::Unsigned));
        let reaches = |least: i128| {
            tag.children().into_iter().any(|child| {
                child.kind() == CXCursor_EnumConstantDecl && child.enumerator_value() >= least
            })
        };
        match ty.kind() {
            CXType_Bool => unsigned("u8"),
            // clang keeps the sign of a `mode` attribute's type, even where a value needs that bit.
            CXType_SChar if reaches(1 << 7) => unsigned("c_uchar"),
            CXType_Short if reaches(1 << 15) => unsigned("c_ushort"),
            CXType_Int if reaches(1 << 31) => unsigned("c_uint"),
            _ => self.written_in(tag, ty),
        }
    }

    /// `parameters` are those of the function types in `ty`, in clang's order: a result's come first.
    fn read(&mut self, ty: Type<'unit>, parameters: &[Cursor<'unit>]) -> Shared<'unit> {
        aligned_as(ty, self.form(ty, parameters))
    }

    fn form(&mut self, written: Type<'unit>, parameters: &[Cursor<'unit>]) -> Shared<'unit> {
        let canonical = written.canonical();
        let ty = match written.kind() {
            CXType_Typedef | CXType_Elaborated
                if written.declaration().kind() == CXCursor_TypedefDecl =>
            {
                return self.typedef(written.declaration());
            }
            kind if kind == canonical.kind() => written,
            // Such as `typeof`.
            _ => canonical,
        };
        match (ty.kind(), ty.inner()) {
            (CXType_Void, _) => Ty::like(canonical, Form::Void),
            (CXType_Record | CXType_Enum, _) => self.tag(ty.declaration()),
            (CXType_Pointer, Some(pointee)) => {
                let to = self.read(pointee, parameters);
                let is_const =
                    pointee.is_const() || matches!(to.form, Form::Array { is_const: true, .. });
                Ty::like(canonical, Form::Pointer { to, is_const })
            }
            (CXType_ConstantArray | CXType_IncompleteArray | CXType_VariableArray, Some(_)) => {
                self.array(ty, parameters)
            }
            (CXType_FunctionProto | CXType_FunctionNoProto, _) => self.function(ty, parameters),
            (CXType_Vector | CXType_ExtVector, _) => {
                let element = self.read(canonical.element(), &[]);
                // A vector of three has room for four.
                match (ty.size(), element.size, &element.form) {
                    (Some(size), Some(each), Form::Number(_, number))
                        if *number != Number::Bool =>
                    {
                        let align = element.align;
                        Ty::new(Form::Vector(element, size / each), Some(size), align)
                    }
                    _ => Ty::unsupported(ty, reasons::UNTYPED),
                }
            }
            (CXType_Complex, _) => {
                let element = self.read(canonical.element(), &[]);
                Ty::like(canonical, Form::Complex(element))
            }
            (CXType_Atomic, _) if ty.atomic_value().size() == ty.size() => {
                self.read(ty.atomic_value(), parameters)
            }
            _ => match number(canonical) {
                Some(number) => Ty::like(canonical, number),
                None => Ty::unsupported(ty, reasons::UNTYPED),
            },
        }
    }

    fn array(&mut self, ty: Type<'unit>, parameters: &[Cursor<'unit>]) -> Shared<'unit> {
        if self.disputes.is_disputed(ty) {
            return Ty::unsupported(ty, reasons::DISPUTED_LAYOUT);
        }
        let of = self.read(ty.element(), parameters);
        let length = match ty.kind() {
            CXType_ConstantArray => Length::Fixed(ty.length()),
            CXType_IncompleteArray => Length::Unknown,
            _ => Length::Variable,
        };
        // clang pads an array of elements that are aligned beyond their size.
        if matches!(length, Length::Fixed(count) if of.size.map(|each| each * count) != ty.size()) {
            return Ty::unsupported(ty, reasons::OVERALIGNED);
        }
        let is_const = ty.is_const()
            || ty.element().is_const()
            || matches!(of.form, Form::Array { is_const: true, .. });
        let align = of.align;
        Ty::new(
            Form::Array {
                of,
                length,
                is_const,
            },
            size_of(ty),
            align,
        )
    }

    fn function(&mut self, ty: Type<'unit>, parameters: &[Cursor<'unit>]) -> Shared<'unit> {
        let mut types = ty.signature();
        let Some(result) = types.pop() else {
            return Ty::unsupported(ty, reasons::UNTYPED);
        };
        let (of_result, own) = match parameters.len().checked_sub(types.len()) {
            Some(count) => parameters.split_at(count),
            None => Default::default(),
        };
        let (mut params, mut taken, mut unnamed) = (Vec::new(), HashSet::new(), 0);
        let mut typedefs = Vec::new();
        for (index, param) in types.into_iter().enumerate() {
            let declaration = own.get(index).copied();
            let name = match declaration
                .map(Cursor::name)
                .filter(|name| !name.is_empty())
            {
                Some(name) => rust_name(&name),
                None => {
                    unnamed += 1;
                    format!("arg{unnamed}")
                }
            };
            let inner = declaration.map(parameters_in).unwrap_or_default();
            let read = self.read(param, &inner);
            typedefs.extend(matches!(read.form, Form::Typedef(..)).then(|| read.clone()));
            params.push((
                distinct(&mut taken, name),
                self.decayed(read, param.is_const()),
            ));
        }
        let result = self.read(result, of_result);
        Ty::like(
            ty,
            Form::Function(Signature {
                params,
                result,
                typedefs,
                ty,
            }),
        )
    }

    /// A parameter that is written as an array is a pointer to its first element.
    fn decayed(&self, param: Shared<'unit>, is_qualified: bool) -> Shared<'unit> {
        let Form::Array { of, is_const, .. } = &param.bare().form else {
            return param;
        };
        let (to, size) = (of.clone(), self.target.pointer_size);
        Ty::new(
            Form::Pointer {
                to,
                is_const: *is_const || is_qualified,
            },
            Some(size),
            size,
        )
    }
}
