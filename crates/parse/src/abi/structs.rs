//! Writes a struct or a union: bindgen's, with what the comparison with clang's has corrected.

use super::comparison::{EmittedRecord, checked};
use super::definitions::Definitions;
use super::names::{Key, key};
use super::records::{Holds, Member, Record, Repr};
use super::support::Helper;
use super::ty::Form;
use bindery_frontend::clang::Cursor;
use clang_sys::*;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};
use std::collections::HashMap;

impl Record<'_> {
    fn repr_attributes(&self) -> TokenStream {
        let align = Literal::usize_unsuffixed(self.align);
        match self.repr {
            Repr::Natural => quote!(#[repr(C)]),
            Repr::Packed => quote!(#[repr(C, packed(#align))]),
            Repr::Aligned => quote!(#[repr(C, align(#align))]),
        }
    }

    /// Its `derive`, and its `impl Default` if that cannot be derived.
    fn traits(&self, name: &Ident) -> (TokenStream, TokenStream) {
        let debug = (!self.contents.has_union).then(|| quote!(Debug,));
        if !self.contents.lacks_default {
            return (quote!(#[derive(#debug Default, Copy, Clone)]), quote!());
        }
        let default = quote! {
            impl ::core::default::Default for #name {
                fn default() -> Self { unsafe { ::core::mem::zeroed() } }
            }
        };
        (quote!(#[derive(#debug Copy, Clone)]), default)
    }

    /// The members that hold something of C's.
    pub(super) fn offsets(&self) -> Vec<(String, usize)> {
        let members = self.members.iter();
        let of_c =
            members.filter(|member| matches!(member.holds, Holds::Field { .. } | Holds::Bits(_)));
        of_c.map(|member| (member.name.clone(), member.offset))
            .collect()
    }
}

impl<'unit> Definitions<'unit> {
    pub(super) fn define_record(
        &mut self,
        tag: Cursor<'unit>,
        name: &Ident,
        record: &Record<'unit>,
    ) -> TokenStream {
        let emitted = record.emitted.as_ref();
        let mut fields = TokenStream::new();
        for (index, member) in record.members.iter().enumerate() {
            fields.extend(self.field(member, emitted.map(|emitted| &emitted.fields[index].ty)));
        }
        if record.is_union && record.members.is_empty() {
            fields = quote!(pub _unused: [u8; 0],);
        }
        let repr = match emitted {
            Some(emitted) => {
                let reprs = emitted
                    .attributes
                    .iter()
                    .filter(|attribute| attribute.path().is_ident("repr"));
                quote!(#(#reprs)*)
            }
            None => record.repr_attributes(),
        };
        let (derive, default) = emitted
            .and_then(|emitted| self.emitted_traits(name, record, emitted))
            .unwrap_or_else(|| record.traits(name));
        let keyword = if record.is_union {
            quote!(union)
        } else {
            quote!(struct)
        };
        let mut items = quote!(#repr #derive pub #keyword #name { #fields });
        for nested in self.names().nested(tag) {
            items.extend(self.define_tag(nested));
        }
        items.extend(default);
        let accessors = self.accessors(record);
        items.extend((!accessors.is_empty()).then(|| quote!(impl #name { #accessors })));
        items
    }

    /// bindgen's `derive` and its `impl Default`, if they hold for the fields as they are corrected.
    fn emitted_traits(
        &mut self,
        name: &Ident,
        record: &Record<'unit>,
        emitted: &EmittedRecord,
    ) -> Option<(TokenStream, TokenStream)> {
        let (derived, bindings) = (emitted.listed("derive"), self.records.bindings.clone());
        let derives = |name: &str| derived.iter().any(|derived| derived == name);
        let default = bindings
            .items(&name.to_string())
            .iter()
            .find(|item| matches!(item, syn::Item::Impl(block) if block.trait_.is_some()));
        let has_default = match default {
            // These are the names in bindgen's block, which a header could give another meaning.
            Some(_) => !["s", "Default"]
                .iter()
                .any(|name| self.names().is_in_c(name)),
            None => derives("Default") && !record.contents.lacks_default,
        };
        let derive = emitted
            .attributes
            .iter()
            .filter(|attribute| attribute.path().is_ident("derive"));
        (has_default && derives("Copy") && derives("Debug") != record.contents.has_union)
            .then(|| (quote!(#(#derive)*), quote!(#default)))
    }

    fn field(&mut self, member: &Member<'unit>, emitted: Option<&syn::Type>) -> TokenStream {
        let (name, size) = (format_ident!("{}", member.name), member.size);
        let ty = match &member.holds {
            Holds::Field {
                cursor,
                ty,
                is_wrapped,
            } => {
                let spelled = self.spell_field(ty).unwrap_or_else(|reason| {
                    self.unbound_fields.insert(key(*cursor), reason);
                    self.stand_in(ty)
                });
                match is_wrapped {
                    true => self.support.wrap(Helper::Packed(1), &spelled),
                    false => spelled,
                }
            }
            Holds::Bits(_) => self.support.wrap(Helper::BitFields, &quote!([u8; #size])),
            Holds::Padding => emitted.map_or_else(|| quote!([u8; #size]), |ty| quote!(#ty)),
            Holds::Alignment => {
                let integer = format_ident!("u{}", 8 * member.align);
                quote!([#integer; 0])
            }
            Holds::Bytes => return quote!(#name: [::core::mem::MaybeUninit<u8>; #size],),
        };
        let ty = checked(emitted, ty);
        quote!(pub #name: #ty,)
    }

    /// Notes the way to each field of a struct or union, also to those of the unnamed ones in it.
    pub(super) fn find_paths(
        &mut self,
        tag: Cursor<'unit>,
        prefix: &str,
        paths: &mut HashMap<Key, String>,
    ) {
        if tag.kind() == CXCursor_EnumDecl {
            return;
        }
        for member in &self.records.of(tag).members {
            let Holds::Field {
                cursor,
                ty,
                is_wrapped,
            } = &member.holds
            else {
                continue;
            };
            let path = format!("{prefix}{}", member.name);
            // In `struct { … } a, b`, the inner fields are reached through `a`.
            if paths.contains_key(&key(*cursor)) {
                return;
            }
            paths.insert(key(*cursor), path.clone());
            if let Form::Tag(inner) = ty.form
                && key(self.names().outermost(inner)) != key(inner)
            {
                let step = if *is_wrapped { ".0." } else { "." };
                self.find_paths(inner, &(path + step), paths);
            }
        }
    }
}
