//! `#[handle(shared, …)]`: for a C handle that has no count of its own, so that Rust counts who
//! still needs it.

use super::{Handle, Threads};
use crate::args::Args;
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Error, Expr, Ident, Path, Result, Type};

impl Handle<'_> {
    pub(super) fn shared(&self, args: &mut Args) -> Result<(TokenStream, TokenStream)> {
        let (runtime, raw) = (&self.options.runtime, &self.raw);
        let (made, inner) = (self.options.fallible(quote!(Self)), self.options.inner());
        let (holds, locate) = (args.get::<Type>("holds")?, args.get::<Path>("locate")?);
        let has_home = self.options.home.is_some();
        if has_home && holds.is_none() && locate.is_some() == self.within.is_some() {
            return Err(Error::new(
                args.span(),
                "with a `home`, a handle needs `locate = …`, `within = …` or `holds = …`",
            ));
        }
        let or_unit = |ty: Option<&Type>| ty.map_or(quote!(()), |ty| quote!(#ty));
        let home = or_unit(self.options.home.as_ref());
        let state = or_unit(holds.as_ref().or(self.state.as_ref()));

        let declare = (self.options).declare_call(&format!("{}::from_raw", self.declared.ident));
        let find_home = match &locate {
            Some(locate) => quote!(let home = unsafe { #locate(raw) }?;),
            None if has_home => quote!(),
            None => quote!(let home = ();),
        };
        let fresh = self
            .state
            .as_ref()
            .map_or(quote!(()), |ty| quote!(<#ty>::default()));
        let build = quote!(#find_home unsafe { Self::assemble(raw, home, #fresh) });
        let constructors = holds
            .is_none()
            .then(|| self.constructors(build, locate.is_some()));
        let (release, release_function) = self.release(args, &home, &state)?.unzip();
        let release = release.unwrap_or(quote!(None));
        let inherent = self.header(quote!());
        let mut items = quote! {
            #inherent {
                /// The raw handle, which stays this value's to release.
                #[inline]
                pub fn as_raw(&self) -> #raw { self.shared.raw() }
                /// Gives up the raw handle, and leaks what it keeps alive.
                #[inline]
                #[must_use = "the handle is now the caller's to release"]
                pub fn into_raw(self) -> #raw { ::core::mem::ManuallyDrop::new(self).as_raw() }
                #constructors
                #[inline]
                #[allow(dead_code)]
                pub(crate) unsafe fn assemble(raw: #raw, home: #home, state: #state) -> #made {
                    #declare
                    #release_function
                    let raw = CALL.ok(#runtime::non_null(raw))?;
                    let shared = unsafe { #runtime::Shared::new(raw, home, state, #release) };
                    Ok(Self::from_shared(shared))
                }
                #[inline]
                #inner fn from_shared(shared: ::std::sync::Arc<#runtime::Shared<#raw, #home, #state>>) -> Self {
                    Self { shared, marker: ::core::marker::PhantomData }
                }
                #[inline]
                #[allow(dead_code)]
                pub(crate) fn home(&self) -> #home { self.shared.home() }
                #[inline]
                #[allow(dead_code)]
                pub(crate) fn state(&self) -> &#state { self.shared.state() }
            }
        };
        let threads = Threads::of(args)?;
        if threads.clone {
            items.extend(self.clone_and_compare(
                quote!(Self::from_shared(self.shared.clone())),
                quote!(as_raw()),
            ));
        }
        let elements = self.declared.generics.type_params().map(|it| &it.ident);
        let elements: Vec<Type> = elements.map(|it| syn::parse_quote!(#it)).collect();
        let fields = self
            .options
            .home
            .iter()
            .chain(holds.as_ref().or(self.state.as_ref()));
        items.extend(self.markers(threads, &[], &Vec::from_iter(fields.chain(&elements))));
        let definition = quote!({
            #inner shared: ::std::sync::Arc<#runtime::Shared<#raw, #home, #state>>,
            marker: ::core::marker::PhantomData<*mut (#(#elements,)*)>,
        });
        Ok((definition, items))
    }

    /// The runtime's `release` argument, and the function that it names.
    fn release(
        &self,
        args: &mut Args,
        home: &TokenStream,
        state: &TokenStream,
    ) -> Result<Option<(TokenStream, TokenStream)>> {
        let (function, arguments) = match args.get::<Expr>("release")? {
            None => return Ok(None),
            Some(Expr::Call(call)) => {
                (*call.func, call.args.iter().map(|it| quote!(#it)).collect())
            }
            Some(function) => (function, vec![quote!(raw)]),
        };
        let function: Ident = syn::parse2(quote!(#function))?;
        let (raw, call) = (
            &self.raw,
            self.options.raw_call(&function, None, &arguments),
        );
        let before = args.get::<Path>("before")?.into_iter();
        let postpone = args.get::<Path>("postpone")?.into_iter();
        let runtime = &self.options.runtime;
        let definition = quote! {
            #[inline]
            #[allow(unused_variables)]
            unsafe fn release(raw: #raw, home: #home, state: &#state) -> bool {
                #(let Some(_permit) = #postpone(&|| unsafe {
                    #runtime::Shared::new(raw, home, state.clone(), Some(release))
                }) else { return true; };)*
                #(let Some(_guard) = #before(home, state) else { return false; };)*
                let _ = #call;
                true
            }
        };
        Ok(Some((quote!(Some(release)), definition)))
    }
}
