//! Compares what bindgen wrote with what clang says.
//!
//! A type agrees if it is the one that clang's type spells. A struct agrees if Rust's rules for its
//! `repr` put each field at clang's offset, and give clang's size and alignment.

use super::bindings::type_name;
use super::records::{Holds, Member, Record, Repr};
use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::visit_mut::{self, VisitMut};

/// bindgen's type if it agrees with `expected`, and else that.
pub(super) fn checked(emitted: Option<&syn::Type>, expected: TokenStream) -> TokenStream {
    let Some(emitted) = emitted else {
        return expected;
    };
    let without_details = |mut ty: syn::Type| {
        WithoutDetails.visit_type_mut(&mut ty);
        ty
    };
    match syn::parse2(expected.clone()).map(without_details) {
        Ok(expected) if expected == without_details(emitted.clone()) => emitted.to_token_stream(),
        _ => expected,
    }
}

/// Removes what makes no difference to a call or a layout.
struct WithoutDetails;

impl VisitMut for WithoutDetails {
    fn visit_type_ptr_mut(&mut self, pointer: &mut syn::TypePtr) {
        pointer.mutability = syn::PointerMutability::Const(Default::default());
        visit_mut::visit_type_ptr_mut(self, pointer);
    }

    fn visit_type_fn_ptr_mut(&mut self, function: &mut syn::TypeFnPtr) {
        function.inputs.pop_punct();
        function
            .inputs
            .iter_mut()
            .for_each(|param| param.name = None);
        function
            .variadic
            .iter_mut()
            .for_each(|dots| dots.comma = None);
        if matches!(&function.output, syn::ReturnType::Type(_, ty) if matches!(**ty, syn::Type::Never(_)))
        {
            function.output = syn::ReturnType::Default;
        }
        visit_mut::visit_type_fn_ptr_mut(self, function);
    }
}

/// A struct or a union of bindgen's.
pub(super) struct EmittedRecord {
    pub(super) is_union: bool,
    pub(super) attributes: Vec<syn::Attribute>,
    pub(super) fields: Vec<syn::Field>,
}

impl EmittedRecord {
    /// The entries of all its attributes of one name, such as `packed(2)` for `repr`.
    pub(super) fn listed(&self, attribute: &str) -> Vec<String> {
        let lists = self
            .attributes
            .iter()
            .filter_map(|attribute| attribute.meta.require_list().ok());
        let lists = lists.filter(|list| list.path.is_ident(attribute));
        let texts = lists.map(|list| list.tokens.to_string().replace(' ', ""));
        texts
            .flat_map(|text| text.split(',').map(String::from).collect::<Vec<_>>())
            .collect()
    }

    /// The number of a `repr` such as `align(8)`. That of a bare `packed` is 1.
    fn repr(&self, name: &str) -> Option<usize> {
        self.listed("repr").iter().find_map(|entry| {
            Some(
                entry
                    .strip_prefix(name)?
                    .trim_matches(['(', ')'])
                    .parse()
                    .unwrap_or(1),
            )
        })
    }
}

impl Record<'_> {
    /// Takes on bindgen's `repr` and padding, if they give clang's layout. `has_repr_align` says that a
    /// field has that attribute. Each field is taken to have the right type, which is checked apart.
    pub(super) fn adopt(
        &mut self,
        emitted: &EmittedRecord,
        has_repr_align: bool,
        pointer_size: usize,
    ) -> bool {
        let (pack, align) = (emitted.repr("packed"), emitted.repr("align"));
        // rustc refuses both of these.
        if emitted.is_union != self.is_union
            || pack.is_some() && (align.is_some() || has_repr_align)
        {
            return false;
        }
        let mut of_c = self.members.iter().peekable();
        let members = emitted.fields.iter().map(|field| {
            let name = field.ident.as_ref()?.to_string();
            of_c.next_if(|member| member.name == name)
                .cloned()
                .or_else(|| {
                    let (size, align) = padding_layout(&field.ty, pointer_size)?;
                    Some(Member {
                        name,
                        offset: 0,
                        size,
                        align,
                        holds: Holds::Padding,
                    })
                })
        });
        let Some(mut members) = members
            .collect::<Option<Vec<_>>>()
            .filter(|_| of_c.peek().is_none())
        else {
            return false;
        };
        if !self.fits(&mut members, pack, align) {
            return false;
        }
        self.members = members;
        self.repr = match (pack, align) {
            (Some(_), _) => Repr::Packed,
            (_, Some(_)) => Repr::Aligned,
            _ => Repr::Natural,
        };
        true
    }

    /// Whether Rust lays out `members` as clang does, under `packed(pack)` and `align(align)`. Padding
    /// gets the offset that it has there.
    pub(super) fn fits(
        &self,
        members: &mut [Member<'_>],
        pack: Option<usize>,
        align: Option<usize>,
    ) -> bool {
        let (mut end, mut align) = (0_usize, align.unwrap_or(1));
        for member in members {
            let placing = member.align.min(pack.unwrap_or(usize::MAX));
            let offset = if self.is_union {
                0
            } else {
                end.next_multiple_of(placing)
            };
            match member.holds {
                Holds::Padding => member.offset = offset,
                _ if member.offset != offset => return false,
                _ => {}
            }
            (end, align) = (end.max(offset + member.size), align.max(placing));
        }
        (end.next_multiple_of(align), align) == (self.size, self.align)
    }
}

/// The size and the alignment of an integer or an array of them, with which bindgen pads and aligns.
fn padding_layout(ty: &syn::Type, pointer_size: usize) -> Option<(usize, usize)> {
    if let syn::Type::Array(array) = ty {
        let (size, align) = padding_layout(&array.elem, pointer_size)?;
        let length: syn::LitInt = syn::parse2(array.len.to_token_stream()).ok()?;
        return Some((size * length.base10_parse::<usize>().ok()?, align));
    }
    let bits: usize = type_name(ty)?.strip_prefix('u')?.parse().ok()?;
    // Targets differ in how they align a wider one.
    Some((bits / 8, bits / 8)).filter(|(size, _)| *size <= pointer_size)
}
