//! The digest of the types behind a function's signature, which a review covers.
//!
//! A type is described by what it is made of: sizes, offsets, the names of fields, and what each
//! pointer leads to. The names of typedefs play no part. A struct with a tag may lead back to
//! itself, so a description has only its tag, and the function's digest adds every such struct
//! that it can reach. Overlays store the digest, so the descriptions must never change.

use bindery_frontend::clang::{Cursor, Type};
use bindery_frontend::declarations::tags::tag_name;
use bindery_model::digest;
use clang_sys::*;
use std::collections::{BTreeMap, HashMap};

/// A type's digest, and the structs and unions with tags that it names.
#[derive(Clone, Default)]
struct Described<'unit> {
    digest: String,
    tagged: BTreeMap<String, Type<'unit>>,
}

/// The typedefs and the bodies of structs that have been described, by their declarations.
#[derive(Default)]
pub(super) struct Layouts<'unit>(HashMap<usize, Described<'unit>>);

impl<'unit> Described<'unit> {
    fn of(what: String, parts: impl IntoIterator<Item = (String, Self)>) -> Self {
        let (mut text, mut tagged) = (what, BTreeMap::new());
        for (label, mut part) in parts {
            text += &format!(",{label}:{}", part.digest);
            tagged.append(&mut part.tagged);
        }
        Self {
            digest: digest(text.bytes()),
            tagged,
        }
    }
}

impl<'unit> Layouts<'unit> {
    pub(super) fn of_function(&mut self, function: Cursor<'unit>) -> String {
        let params = function.parameters().into_iter().map(Cursor::ty);
        let parts = params.chain([function.result_type()]);
        let signature = Described::of(String::new(), self.unnamed(parts));
        let (mut reached, mut waiting) = (BTreeMap::new(), signature.tagged);
        while let Some((tag, record)) = waiting.pop_first() {
            let body = self.body(record);
            reached.insert(tag, body.digest);
            let new = body.tagged.into_iter();
            waiting.extend(new.filter(|(tag, _)| !reached.contains_key(tag)));
        }
        let bodies = reached.iter().flat_map(|(tag, body)| [tag, body]);
        digest(
            bodies
                .chain([&signature.digest])
                .flat_map(|text| text.bytes()),
        )
    }

    fn unnamed(
        &mut self,
        types: impl IntoIterator<Item = Type<'unit>>,
    ) -> Vec<(String, Described<'unit>)> {
        let described = types
            .into_iter()
            .map(|ty| (String::new(), self.describe(ty)));
        described.collect()
    }

    fn once(
        &mut self,
        declaration: Cursor<'unit>,
        describe: impl FnOnce(&mut Self) -> Described<'unit>,
    ) -> Described<'unit> {
        if let Some(known) = self.0.get(&declaration.address()) {
            return known.clone();
        }
        let described = describe(self);
        self.0.insert(declaration.address(), described.clone());
        described
    }

    /// Typedefs are followed one at a time: a canonical function type has lost the lengths of its
    /// array parameters.
    fn describe(&mut self, ty: Type<'unit>) -> Described<'unit> {
        let (canonical, declaration) = (ty.canonical(), ty.declaration());
        if declaration.kind() == CXCursor_TypedefDecl {
            let aliased = self.once(declaration, |this| {
                this.describe(declaration.aliased_type())
            });
            // An attribute can align a typedef apart from its type.
            return match ty.alignment() == canonical.alignment() {
                true => aliased,
                false => Described::of(ty.alignment().to_string(), [(String::new(), aliased)]),
            };
        }
        let ty = if ty.kind() == canonical.kind() {
            ty
        } else {
            canonical
        };
        let size = canonical.size().unwrap_or(0);
        let (what, parts) = match (canonical.kind(), ty.inner()) {
            (CXType_Record, _) => return self.record(canonical),
            (CXType_Pointer, Some(pointee)) => {
                let is_const = pointee.canonical().is_const();
                (format!("pointer {size} {is_const}"), vec![pointee])
            }
            (_, Some(element)) => (format!("array {size}"), vec![element]),
            (CXType_FunctionProto | CXType_FunctionNoProto, _) => {
                let (is_usual, is_variadic) =
                    (ty.convention() == CXCallingConv_C, ty.is_variadic());
                (format!("function {is_usual} {is_variadic}"), ty.signature())
            }
            (CXType_Void, _) => ("void".into(), Vec::new()),
            (CXType_Bool, _) => ("bool".into(), Vec::new()),
            // Its sign differs between targets.
            (CXType_Char_S | CXType_Char_U, _) => ("char".into(), Vec::new()),
            (CXType_Enum, _) => (format!("enum {size}"), Vec::new()),
            (CXType_Vector | CXType_ExtVector | CXType_Complex, _) => {
                (format!("vector {size}"), vec![canonical.element()])
            }
            _ => match canonical.range() {
                Some(range) => (format!("integer {size} {}", range.start < 0), Vec::new()),
                None => (format!("other {size}"), Vec::new()),
            },
        };
        Described::of(what, self.unnamed(parts))
    }

    fn record(&mut self, record: Type<'unit>) -> Described<'unit> {
        match tag_name(record.declaration()) {
            Some(tag) => Described {
                digest: digest(tag.bytes()),
                tagged: BTreeMap::from([(tag, record)]),
            },
            None => self.body(record),
        }
    }

    fn body(&mut self, record: Type<'unit>) -> Described<'unit> {
        self.once(record.declaration(), |this| {
            let fields = record.fields().into_iter().map(|field| {
                // Some versions of libclang name a member without a name after its place.
                let name = Some(field.name()).filter(|name| !name.contains(' '));
                let [start, width] = [field.bit_offset(), field.bit_width()]
                    .map(|bits| bits.map_or("-1".into(), |bits| bits.to_string()));
                let label = format!("{} {start} {width}", name.unwrap_or_default());
                (label, this.describe(field.ty()))
            });
            let size = record.size().unwrap_or(0);
            Described::of(format!("record {size} {}", record.alignment()), fields)
        })
    }
}
