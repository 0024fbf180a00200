//! The pieces of code that depend on the options of a block, for wrappers and handles alike.

use crate::syntax::Options;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::Ident;

impl Options {
    /// The type of a `value` or the block's error.
    pub(crate) fn fallible(&self, value: impl ToTokens) -> TokenStream {
        let Self { result, error, .. } = self;
        quote!(#result<#value, #error>)
    }

    /// The visibility of what could break a handle from safe code.
    pub(crate) fn inner(&self) -> Option<TokenStream> {
        self.open.then(|| quote!(pub(crate)))
    }

    /// Declares `CALL`, which names the C function in errors.
    pub(crate) fn declare_call(&self, name: &str) -> TokenStream {
        let Self { runtime, error, .. } = self;
        quote!(const CALL: #runtime::Call<#error> = #runtime::Call::new(#name);)
    }

    /// The raw call. `home` is there for a function that must be looked up through it.
    pub(crate) fn raw_call(
        &self,
        function: &Ident,
        home: Option<&TokenStream>,
        args: &[TokenStream],
    ) -> TokenStream {
        let prefix = self.sys.iter();
        let table = home.iter();
        quote!(unsafe { #(#prefix::)* #function(#(#table.extensions(),)* #(#args),*) })
    }

    /// The C function's own result, or an early return if it could not be loaded.
    pub(crate) fn loaded(&self, call: TokenStream) -> TokenStream {
        if self.sys.is_some() {
            quote!(CALL.ok(#call)?)
        } else {
            call
        }
    }
}
