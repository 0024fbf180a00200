//! Keeps the header's names and the generated code's own out of each other's way.

use bindery_model::{Abi, Kind, Model, Param};
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use std::collections::HashSet;
use syn::Ident;

/// What a function's body calls, and the prelude's names that are patterns.
const NO_PARAMETER: [&str; 6] = ["SLOT", "transmute", "Some", "None", "Ok", "Err"];

/// The variables that a function has besides its C parameters.
const LOCALS: [&str; 4] = ["extensions", "c_address", "c_function", "c_error"];

/// The names at the root of a sys crate.
#[derive(Default)]
pub(super) struct Names<'a> {
    pub(super) all: HashSet<&'a str>,
    /// Constants and newtypes: a parameter of the same name would be a pattern.
    patterns: HashSet<&'a str>,
}

impl<'a> Names<'a> {
    pub(super) fn of(model: &'a Model) -> Self {
        let mut names = Self::default();
        for item in &model.items {
            let (name, is_pattern) = match &item.abi {
                Some(Abi::Function(function)) => (&function.rust_name, false),
                // A typedef of an enum is a `use` of its newtype.
                Some(Abi::Type(ty)) => (
                    &ty.rust_name,
                    item.kind == Kind::Enum || ty.rust_source.starts_with("pub use"),
                ),
                Some(Abi::Constant { rust_name, .. }) => (rust_name, true),
                Some(Abi::Alias { .. }) => (&item.name, true),
                Some(Abi::Field { .. }) | None => continue,
            };
            names.all.insert(name);
            names.patterns.extend(is_pattern.then_some(name.as_str()));
        }
        // The types that the API takes from other headers are there too.
        let words: Vec<_> = model.binding.support_source.split_whitespace().collect();
        for window in words.windows(3) {
            if let ["struct" | "union" | "type" | "as", name, next] = *window {
                names.all.insert(name);
                let is_enum = next.starts_with('(') || next == ";";
                names.patterns.extend(is_enum.then_some(name));
            }
        }
        names
    }

    /// The item `name` of `module`: by its name alone, unless the header has taken that.
    fn path(&self, module: TokenStream, name: &str) -> TokenStream {
        let ident = format_ident!("{name}");
        if self.all.contains(name) {
            quote!(::#module::#ident)
        } else {
            ident.to_token_stream()
        }
    }

    pub(super) fn runtime(&self, name: &str) -> TokenStream {
        self.path(quote!(bindery_runtime), name)
    }

    pub(super) fn result(&self) -> TokenStream {
        self.path(quote!(core::result), "Result")
    }

    pub(super) fn ok(&self) -> TokenStream {
        self.path(quote!(core::result::Result), "Ok")
    }

    pub(super) fn transmute(&self) -> TokenStream {
        self.path(quote!(core::mem), "transmute")
    }

    /// Brings in the items that go by their names alone.
    pub(super) fn imports(&self) -> TokenStream {
        let free = |name: &str| (!self.all.contains(name)).then(|| format_ident!("{name}"));
        let runtime = ["Library", "LoadError", "Slot"]
            .into_iter()
            .filter_map(free);
        let transmute = free("transmute").into_iter();
        quote!(use bindery_runtime::{#(#runtime),*}; #(use core::mem::#transmute;)*)
    }

    /// A usable name for each of [`LOCALS`].
    pub(super) fn locals(&self) -> [Ident; 4] {
        let names = self.variables(LOCALS.into_iter());
        std::array::from_fn(|index| names[index].clone())
    }

    /// A usable name for each parameter.
    pub(super) fn params(&self, params: &[Param]) -> Vec<Ident> {
        let wanted = params.iter().map(|param| param.name.as_str());
        self.variables(LOCALS.into_iter().chain(wanted))
            .split_off(LOCALS.len())
    }

    fn variables<'n>(&self, wanted: impl Iterator<Item = &'n str>) -> Vec<Ident> {
        let is_taken = |name: &str| self.patterns.contains(name) || NO_PARAMETER.contains(&name);
        let mut given: Vec<String> = Vec::new();
        for mut name in wanted.map(String::from) {
            while is_taken(&name) || given.contains(&name) {
                name.push('_');
            }
            given.push(name);
        }
        given.iter().map(|name| format_ident!("{name}")).collect()
    }
}
