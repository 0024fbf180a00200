//! `send` and `sync`: promises about the C object, which say nothing of the Rust fields beside it.
//!
//! So each promise comes with an assertion that the fields may cross threads too.

use super::Handle;
use crate::syntax::Threads;
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::Type;
use syn::spanned::Spanned;

impl Handle<'_> {
    /// The impls, if the compiler agrees for the `own` fields and those `shared` in an `Arc`.
    pub(super) fn markers(&self, threads: Threads, own: &[&Type], shared: &[&Type]) -> TokenStream {
        let Threads { send, sync, .. } = threads;
        let wanted = [(send, quote!(Send)), (sync, quote!(Sync))];
        let wanted = wanted.into_iter().filter(|(wanted, _)| *wanted);
        let markers: Vec<_> = wanted.map(|(_, marker)| marker).collect();
        let headers = markers
            .iter()
            .map(|marker| self.header(quote!(#marker for)));
        let mut output = quote!(#(unsafe #headers {})*);
        if markers.is_empty() || own.is_empty() && shared.is_empty() {
            return output;
        }
        let runtime = &self.options.runtime;
        let check = |ty: &Type, send: bool, sync: bool| {
            let assert = match (send, sync) {
                (true, true) => quote!(assert_send_and_sync),
                (true, false) => quote!(assert_send),
                (false, _) => quote!(assert_sync),
            };
            quote_spanned!(ty.span()=> #runtime::#assert::<#ty>();)
        };
        let own = own.iter().map(|ty| check(ty, send, sync));
        let shared = shared.iter().map(|ty| check(ty, true, true));
        let header = self.header(quote!());
        output.extend(quote!(#header { fn _fields_may_cross_threads() { #(#own)* #(#shared)* } }));
        output
    }
}
