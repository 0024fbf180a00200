//! A handle that holds one of C's own references, and releases it when it is dropped.
//!
//! Its fields are the raw handle, the home, the state, and the handles that it keeps alive.

use super::{Handle, LEAKS, state};
use crate::syntax::{Options, Owner};
use proc_macro2::TokenStream;
use quote::quote;
use syn::Ident;

impl Handle<'_> {
    pub(super) fn owner(
        &self,
        ownership: &Owner,
        storage: &state::Storage,
    ) -> (TokenStream, TokenStream) {
        let Owner {
            retain,
            release,
            looked_up,
            locate,
            keeps,
            ..
        } = ownership;
        let Options { runtime, home, .. } = self.options;
        let (made, inner) = (self.options.fallible(quote!(Self)), self.options.inner());
        let (raw, home, state): (_, Vec<_>, Vec<_>) = (
            &self.role.raw,
            home.iter().collect(),
            self.role.state.iter().collect(),
        );
        let call = |function: &Ident, home: TokenStream, raw: TokenStream| {
            self.options
                .raw_call(function, looked_up.then_some(&home), &[raw])
        };
        let home_field = self.options.home.as_ref().map(|_| quote!(home,));

        let give_back = release
            .iter()
            .map(|release| call(release, quote!(), quote!(raw)));
        let locate = locate.as_ref().map(|locate| match release {
            Some(_) => quote!(let home = unsafe { #locate(raw) }.inspect_err(|_| { #(let _ = #give_back;)* })?;),
            None => quote!(let home = unsafe { #locate(raw) }?;),
        });
        let declare = self
            .options
            .declare_call(&format!("{}::from_raw", self.declared.ident));
        let state::Storage {
            field,
            fresh,
            cloned,
            deref,
            ..
        } = storage;
        let fields = quote!(raw, #home_field #fresh);
        let finish = match keeps {
            Some(_) => quote! {
                let mut this = Self { #fields kept: None };
                this.kept = Some(::std::sync::Arc::new(this.parents()?));
                Ok(this)
            },
            None => quote!(Ok(Self { #fields })),
        };
        let kept: Vec<_> = keeps
            .iter()
            .map(|ty| quote!(Option<::std::sync::Arc<#ty>>))
            .collect();
        let build = quote! {
            #declare
            CALL.ok(#runtime::non_null(raw))?;
            #locate
            #finish
        };
        let constructors = self.constructors(build, locate.is_some());
        let (within, given) = self
            .role
            .within
            .as_ref()
            .map(|ty| (quote!(within: &#ty,), quote!(within,)))
            .unzip();
        let from_borrowed = retain.as_ref().map(|retain| {
            let declare = self.options.declare_call(&retain.to_string());
            let retain = self
                .options
                .loaded(call(retain, quote!(within.home()), quote!(raw)));
            quote! {
                /// Like [`Self::from_raw`], but takes a new reference and leaves the caller's alone.
                ///
                /// # Errors
                /// Returns an error if C refuses a new reference, or as [`Self::from_raw`] does.
                ///
                /// # Safety
                /// As for [`Self::from_raw`].
                #[inline]
                pub unsafe fn from_borrowed_raw(#within raw: #raw) -> #made {
                    #declare
                    CALL.check(#retain)?;
                    unsafe { Self::from_raw(#given raw) }
                }
            }
        });
        let (leaks, drops) = match self.is_rust_only || state.is_empty() && kept.is_empty() {
            true => (
                None,
                Some(quote! {
                    #(let _state: #state = unsafe { ::core::ptr::read(&this.state) };)*
                    #(let _kept: #kept = unsafe { ::core::ptr::read(&this.kept) };)*
                }),
            ),
            false => (Some(quote!(#[doc = #LEAKS])), None),
        };
        let inherent = self.header(quote!());
        let mut items = quote! {
            #deref
            #inherent {
                /// The raw handle, which stays this value's to release.
                #[inline]
                pub fn as_raw(&self) -> #raw { self.raw }
                /// Gives up this value's reference to the raw handle.
                #leaks
                #[inline]
                #[must_use = "the handle is now the caller's to release"]
                pub fn into_raw(self) -> #raw {
                    let this = ::core::mem::ManuallyDrop::new(self);
                    #drops
                    this.raw
                }
                #constructors
                #from_borrowed
                #(#[inline] #[allow(dead_code)] pub(crate) fn home(&self) -> #home { self.home })*
            }
        };
        if let Some(release) = release {
            let (header, release) = (
                self.header(quote!(Drop for)),
                call(release, quote!(self.home), quote!(self.raw)),
            );
            items.extend(quote!(#header { #[inline] fn drop(&mut self) { let _ = #release; } }));
        }
        if ownership.threads.clone {
            let retain = retain.as_ref().map(|retain| {
                let message = format!("{retain} failed on a live handle");
                let declare = self.options.declare_call(&retain.to_string());
                let call = call(retain, quote!(self.home), quote!(self.raw));
                let status = if self.options.sys.is_some() {
                    quote!(CALL.ok(#call))
                } else {
                    quote!(Ok(#call))
                };
                quote!(#declare #status.and_then(|status| CALL.check(status)).expect(#message);)
            });
            let home = self.options.home.as_ref().map(|_| quote!(home: self.home,));
            let kept = keeps.as_ref().map(|_| quote!(kept: self.kept.clone(),));
            let clone = quote!(#retain Self { raw: self.raw, #home #kept #cloned });
            items.extend(self.clone_and_compare(clone, quote!(raw)));
        }
        let own = [&home[..], &state].concat();
        items.extend(self.markers(ownership.threads, &own, &Vec::from_iter(keeps)));
        (
            quote!({ #inner raw: #raw, #(#inner home: #home,)* #field #(#inner kept: #kept,)* }),
            items,
        )
    }
}
