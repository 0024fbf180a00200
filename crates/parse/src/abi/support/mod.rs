//! The generic types that a sys crate needs for what C has and Rust lacks. Only those in use are
//! written. They stand in a module of their own, where no name of the header's can disturb them.

use super::bindings::Bindings;
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use std::collections::BTreeSet;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Helper {
    BitFields,
    FlexibleArray,
    Complex,
    Half,
    /// A wrapper that raises the alignment to so many bytes.
    Aligned(usize),
    /// One that lowers it.
    Packed(usize),
}

impl Helper {
    fn name(self) -> String {
        match self {
            Self::BitFields => "__BindgenBitfieldUnit".into(),
            Self::FlexibleArray => "__IncompleteArrayField".into(),
            Self::Complex => "__BindgenComplex".into(),
            Self::Half => super::numbers::HALF.into(),
            Self::Aligned(bytes) => format!("__BinderyAligned{bytes}"),
            Self::Packed(bytes) => format!("__BinderyPacked{bytes}"),
        }
    }

    fn source(self, bindings: &Bindings) -> String {
        let filled = |text: &str, bytes: usize| text.replace("BYTES", &bytes.to_string());
        let emitted = bindings.items(&self.name());
        match self {
            Self::BitFields => include_str!("bit_fields.rs.in").into(),
            // A union and a packed struct can hold only what is `Copy`.
            Self::FlexibleArray => quote!(#[derive(Copy, Clone)] #(#emitted)*).to_string(),
            Self::Complex | Self::Half => quote!(#(#emitted)*).to_string(),
            Self::Aligned(bytes) => filled(include_str!("aligned.rs.in"), bytes),
            Self::Packed(bytes) => filled(include_str!("packed.rs.in"), bytes),
        }
    }

    /// Whether bindgen has defined it, which it does only if it has used it.
    pub(super) fn is_emitted(self, bindings: &Bindings) -> bool {
        !bindings.items(&self.name()).is_empty()
    }
}

#[derive(Default)]
pub(super) struct Support(BTreeSet<Helper>);

impl Support {
    pub(super) fn name(&mut self, helper: Helper) -> TokenStream {
        self.0.insert(helper);
        format_ident!("{}", helper.name()).into_token_stream()
    }

    pub(super) fn wrap(&mut self, helper: Helper, inner: &TokenStream) -> TokenStream {
        let name = self.name(helper);
        quote!(#name<#inner>)
    }

    pub(super) fn has(&self, helper: Helper) -> bool {
        self.0.contains(&helper)
    }

    pub(super) fn source(&self, bindings: &Bindings) -> Option<String> {
        let items: String = self
            .0
            .iter()
            .map(|helper| helper.source(bindings))
            .collect();
        (!items.is_empty()).then(|| format!("mod __bindery {{\n{items}}}\npub use __bindery::*;"))
    }
}
