//! The checked definitions of all the types that the API declares or mentions.
//!
//! A typedef is defined when it is first spelled. A struct, union or enum waits in a queue, since
//! structs may point to each other.

use super::bindings::Bindings;
use super::comparison::{EmittedRecord, checked};
use super::names::{Key, Names, key};
use super::records::Records;
use super::spelling::Spelled;
use super::support::Support;
use super::ty::{Form, Ty};
use super::types::Types;
use bindery_frontend::clang::Cursor;
use bindery_model::Layout;
use clang_sys::*;
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

pub(super) struct Definitions<'unit> {
    pub(super) records: Records<'unit>,
    pub(super) support: Support,
    /// The API's calling convention, as Rust names it.
    pub(super) convention: String,
    /// Each type's items, with those of the unnamed types in it.
    pub(super) items: HashMap<Key, TokenStream>,
    /// The keys of those, in the order in which they were made.
    pub(super) order: Vec<Key>,
    pub(super) layouts: Vec<Layout>,
    /// The names of enums and of their typedefs, which are functions too in Rust.
    pub(super) constructors: HashSet<String>,
    /// The fields for which the Rust struct has only a stand-in, with the reasons.
    pub(super) unbound_fields: HashMap<Key, &'static str>,
    aliases: HashMap<Key, Spelled<Ident>>,
    mentioned: HashSet<Key>,
    queue: Vec<Cursor<'unit>>,
}

impl<'unit> Definitions<'unit> {
    pub(super) fn new(types: Types<'unit>, bindings: Bindings, convention: String) -> Self {
        Self {
            records: Records::new(types, Rc::new(bindings)),
            support: Support::default(),
            convention,
            items: HashMap::new(),
            order: Vec::new(),
            layouts: Vec::new(),
            constructors: HashSet::new(),
            unbound_fields: HashMap::new(),
            aliases: HashMap::new(),
            mentioned: HashSet::new(),
            queue: Vec::new(),
        }
    }

    pub(super) fn names(&mut self) -> &mut Names<'unit> {
        &mut self.records.types.names
    }

    /// The name of a tag, which [`Self::finish`] will define.
    pub(super) fn mention(&mut self, tag: Cursor<'unit>) -> TokenStream {
        let outermost = self.names().outermost(tag);
        if self.mentioned.insert(key(outermost)) {
            self.queue.push(outermost);
        }
        self.names().of_type(tag).into_token_stream()
    }

    /// Defines every tag that was mentioned, and those that they mention.
    pub(super) fn finish(&mut self) {
        while !self.queue.is_empty() {
            for tag in std::mem::take(&mut self.queue) {
                let items = self.define_tag(tag);
                self.add(tag, items);
            }
        }
    }

    /// The name of a typedef, which is defined as `target`.
    pub(super) fn alias(&mut self, typedef: Cursor<'unit>, target: &Ty<'unit>) -> Spelled {
        if !self.aliases.contains_key(&key(typedef)) {
            let defined = self.define_alias(typedef, target);
            self.aliases.insert(key(typedef), defined);
        }
        self.aliases[&key(typedef)]
            .clone()
            .map(Ident::into_token_stream)
    }

    fn define_alias(&mut self, typedef: Cursor<'unit>, target: &Ty<'unit>) -> Spelled<Ident> {
        let spelled = self.spell(target)?;
        let name = self.names().of_type(typedef);
        let spelled = checked(self.records.bindings.alias(&name.to_string()), spelled);
        let is_enum = match target.form {
            Form::Tag(tag) => tag.kind() == CXCursor_EnumDecl && target.size.is_some(),
            _ => {
                matches!(target.form, Form::Typedef(..))
                    && self.constructors.contains(&spelled.to_string())
            }
        };
        // Unlike an alias, an import brings the enum's constructor along.
        if is_enum {
            self.constructors.insert(name.to_string());
            self.add(typedef, quote!(pub use self::#spelled as #name;));
        } else {
            self.add(typedef, quote!(pub type #name = #spelled;));
        }
        self.note_layout(&name, target, Vec::new());
        Ok(name)
    }

    fn add(&mut self, declaration: Cursor<'unit>, items: TokenStream) {
        self.order.push(key(declaration));
        self.items.insert(key(declaration), items);
    }

    fn note_layout(&mut self, name: &Ident, ty: &Ty<'unit>, offsets: Vec<(String, usize)>) {
        if let Some(size) = ty.size {
            let (rust_name, align) = (name.to_string(), ty.align);
            self.layouts.push(Layout {
                rust_name,
                size,
                align,
                offsets,
            });
        }
    }

    pub(super) fn define_tag(&mut self, tag: Cursor<'unit>) -> TokenStream {
        let (name, ty) = (self.names().of_type(tag), self.records.types.tag(tag));
        if ty.size.is_some() && tag.kind() != CXCursor_EnumDecl {
            let record = self.records.of(tag);
            self.note_layout(&name, &ty, record.offsets());
            return self.define_record(tag, &name, &record);
        }
        // An enum and an opaque struct have one field each.
        let emitted = self.records.bindings.record(&name.to_string());
        let emitted = emitted.filter(|emitted| !emitted.is_union && emitted.fields.len() == 1);
        if ty.size.is_none() {
            let emitted = emitted.filter(|emitted| {
                emitted.fields[0]
                    .ident
                    .as_ref()
                    .is_some_and(|name| name == "_unused")
            });
            return match emitted {
                Some(EmittedRecord {
                    attributes, fields, ..
                }) => quote!(#(#attributes)* pub struct #name { #(#fields,)* }),
                None => quote!(#[repr(C)] #[derive(Debug)] pub struct #name { _unused: [u8; 0], }),
            };
        }
        self.note_layout(&name, &ty, Vec::new());
        self.constructors.insert(name.to_string());
        let integer = self.records.types.integer_of(tag);
        let integer = self
            .spell(&integer)
            .unwrap_or_else(|_| self.stand_in(&integer));
        match emitted.filter(|emitted| emitted.fields[0].ident.is_none()) {
            Some(EmittedRecord {
                attributes, fields, ..
            }) => {
                let integer = checked(Some(&fields[0].ty), integer);
                quote!(#(#attributes)* pub struct #name(pub #integer);)
            }
            None => {
                quote!(#[repr(transparent)] #[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)] pub struct #name(pub #integer);)
            }
        }
    }
}
