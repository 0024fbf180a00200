//! The argument of `#[rust(…)]`, which says what a wrapper is called and whose method it is.

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::{Generics, Ident, Result, Token};

/// A wrapper's place and name: `name<…>` or `Owner<…>::name<…>`.
pub struct RustName {
    /// The type whose method it is.
    pub owner: Option<(Ident, Generics)>,
    /// The name.
    pub name: Ident,
    pub(crate) generics: Generics,
}

impl Parse for RustName {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let first = (input.parse()?, input.parse()?);
        if input.parse::<Option<Token![::]>>()?.is_some() {
            Ok(Self {
                owner: Some(first),
                name: input.parse()?,
                generics: input.parse()?,
            })
        } else {
            Ok(Self {
                owner: None,
                name: first.0,
                generics: first.1,
            })
        }
    }
}

impl RustName {
    pub(crate) fn impl_header(&self) -> Option<TokenStream> {
        let (owner, generics) = self.owner.as_ref()?;
        let (bounds, arguments, _) = generics.split_for_impl();
        Some(quote!(impl #bounds #owner #arguments))
    }
}
