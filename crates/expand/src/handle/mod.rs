//! `#[handle(…)] type Name;`: a Rust type that owns a C handle.

mod shared;
mod state;
mod threads;

pub(crate) use state::{changes_shared_state, check_lending};

use crate::args::{Args, may_be};
use crate::declaration::Declaration;
use crate::linking::conditions;
use crate::options::Options;
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Error, ForeignItemType, Ident, ItemForeignMod, Path, Result, Type};
use threads::Threads;

const LEAKS: &str = " What it keeps alive for C is leaked.";

struct Handle<'a> {
    options: &'a Options,
    declared: &'a ForeignItemType,
    raw: Type,
    /// Further fields. An owner's state is `Default`; a refinement's has `load(&base)`.
    state: Option<Type>,
    /// The handle whose home this one shares, which `from_raw` must be told.
    within: Option<Type>,
    /// Whether C keeps no address in the state, and does not need what the handle `keeps`.
    is_rust_only: bool,
}

/// How an owner keeps and gives up its handle.
struct Ownership {
    retain: Option<Ident>,
    release: Option<Ident>,
    looked_up: bool,
    /// Finds a handle's home from the handle alone.
    locate: Option<Path>,
    /// The handles that this one was made from, which it keeps a reference to.
    keeps: Option<Type>,
    threads: Threads,
}

pub(crate) fn expand(options: &Options, declared: &ForeignItemType) -> Result<TokenStream> {
    let (roles, attributes): (Vec<_>, Vec<_>) = declared
        .attrs
        .iter()
        .partition(|it| it.path().is_ident("handle"));
    let [role] = roles.as_slice() else {
        return Err(Error::new(
            declared.ident.span(),
            "a type needs one `#[handle(raw = …)]`",
        ));
    };
    if let Some(derive) = attributes.iter().find(|it| may_be(it, "derive")) {
        let message =
            "a handle derives nothing: that would copy or invent the pointer that it owns";
        return Err(Error::new_spanned(derive, message));
    }
    let mut args = Args::of(role)?;
    let handle = Handle {
        options,
        declared,
        raw: args.require("raw")?,
        state: args.get("state")?,
        within: args.get("within")?,
        is_rust_only: args.flag("rust_only") || options.rust_only,
    };
    if let (None, Some(within)) = (&options.home, &handle.within) {
        let message = "`within` needs `home` in `#[wrap]`, and keeps nothing alive";
        return Err(Error::new_spanned(within, message));
    }
    let raw = &handle.raw;
    let alias = syn::parse2::<Ident>(quote!(#raw)).ok();
    let alias = alias
        .filter(|alias| *alias != declared.ident)
        .map(|alias| alias.to_string())
        .into_iter();
    let mut beside = TokenStream::new();
    let (definition, items) = match args.get::<Type>("base")? {
        Some(base) => handle.refinement(&base),
        None if args.flag("shared") => handle.shared(&mut args)?,
        None => {
            let ownership = Ownership {
                retain: args.get("retain")?,
                release: args.get("release")?,
                looked_up: args.flag("looked_up"),
                locate: args.get("locate")?,
                keeps: args.get("keeps")?,
                threads: Threads::of(&mut args)?,
            };
            if ownership.threads.clone && ownership.release.is_some() && ownership.retain.is_none()
            {
                return Err(Error::new(
                    args.span(),
                    "`clone` needs `retain = …`, or the handle is released twice",
                ));
            }
            if options.home.is_some() && ownership.locate.is_some() == handle.within.is_some() {
                return Err(Error::new(
                    args.span(),
                    "with a `home`, a handle needs either `locate = …` or `within = …`",
                ));
            }
            let storage = handle.storage(ownership.threads.clone);
            beside.clone_from(&storage.definition);
            handle.owner(&ownership, &storage)
        }
    };
    args.finish()?;

    let ForeignItemType {
        vis,
        ident,
        generics,
        ..
    } = declared;
    let (header, name) = (
        handle.header(quote!(::core::fmt::Debug for)),
        ident.to_string(),
    );
    let valid = handle.header({
        let runtime = &options.runtime;
        quote!(#runtime::ValidAddresses for)
    });
    let mut items = quote! {
        #items
        #[doc(hidden)]
        unsafe #valid {}
        #header {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.debug_tuple(#name).field(&self.as_raw()).finish()
            }
        }
    };
    let conditions = conditions(&declared.attrs);
    if !conditions.is_empty() {
        items = quote!(#(#conditions)* const _: () = { #items };);
        if !beside.is_empty() {
            beside = quote!(#(#conditions)* #beside);
        }
    }
    Ok(quote! {
        #(#attributes)*
        #(#[doc(alias = #alias)])*
        #vis struct #ident #generics #definition
        #beside
        #items
    })
}

/// Refuses `this(mut)` where it would seem to keep other threads out, and would not.
pub(crate) fn check_exclusion(block: &ItemForeignMod, function: &Declaration) -> Result<()> {
    let this = function
        .roles("this")
        .find(|role| (*role).clone().flag("mut"));
    let Some((this, (owner, _))) = this.zip(function.rust.owner.as_ref()) else {
        return Ok(());
    };
    if let Some(mut role) = state::role_of(block, owner)
        && Threads::of(&mut role)?.are_never_excluded()
    {
        let message = format!("`mut` keeps no other thread's clone of `{owner}` out");
        return Err(Error::new(this.span(), message));
    }
    Ok(())
}

impl Handle<'_> {
    fn header(&self, trait_for: TokenStream) -> TokenStream {
        let (name, (bounds, arguments, _)) = (
            &self.declared.ident,
            self.declared.generics.split_for_impl(),
        );
        quote!(impl #bounds #trait_for #name #arguments)
    }

    /// `Clone` with this body, and equality by `raw`, a field or a call.
    fn clone_and_compare(&self, body: TokenStream, raw: TokenStream) -> TokenStream {
        let [clone, partial_eq, eq, hash] = [
            quote!(Clone),
            quote!(PartialEq),
            quote!(Eq),
            quote!(::core::hash::Hash),
        ]
        .map(|it| self.header(quote!(#it for)));
        quote! {
            #clone { #[inline] fn clone(&self) -> Self { #body } }
            #partial_eq { #[inline] fn eq(&self, other: &Self) -> bool { self.#raw == other.#raw } }
            #eq {}
            #hash { fn hash<H: ::core::hash::Hasher>(&self, hasher: &mut H) { self.#raw.hash(hasher); } }
        }
    }

    /// `from_raw`, and the crate's own `adopt` for a handle whose home is known. `build` makes
    /// the value from `raw` and, if there is one, `home`.
    fn constructors(&self, build: TokenStream, locates: bool) -> TokenStream {
        let (raw, made) = (&self.raw, self.options.fallible(quote!(Self)));
        let (input, body, adopt) = match (&self.options.home, &self.within) {
            (Some(home), Some(within)) => (
                quote!(within: &#within,),
                quote!(unsafe { Self::adopt(raw, within.home()) }),
                quote!(pub(crate) unsafe fn adopt(raw: #raw, home: #home) -> #made { #build }),
            ),
            (Some(home), None) if locates => (
                quote!(),
                build,
                quote!(pub(crate) unsafe fn adopt(raw: #raw, _: #home) -> #made { unsafe { Self::from_raw(raw) } }),
            ),
            _ => (quote!(), build, quote!()),
        };
        let belongs = self
            .within
            .as_ref()
            .map(|_| quote!(#[doc = " It belongs to `within`."]));
        let adopt = (!adopt.is_empty()).then(|| quote!(#[inline] #[allow(dead_code)] #adopt));
        quote! {
            /// Takes over one reference to a raw handle, also if this fails.
            ///
            /// # Safety
            /// `raw` is a live handle, and the caller has a reference to give. All that this
            /// type's description says holds for it, and no other code uses it in a way that
            /// this type's own methods would not allow at that time.
            #belongs
            #[inline]
            pub unsafe fn from_raw(#input raw: #raw) -> #made { #body }
            #adopt
        }
    }

    /// A handle that is released when it is dropped.
    fn owner(&self, ownership: &Ownership, storage: &state::Storage) -> (TokenStream, TokenStream) {
        let Ownership {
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
            &self.raw,
            home.iter().collect(),
            self.state.iter().collect(),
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

    /// A handle that is another one with more known about it. It only lends that one out shared,
    /// since a swap would part it from its state.
    fn refinement(&self, base: &Type) -> (TokenStream, TokenStream) {
        let (raw, state): (_, Vec<_>) = (&self.raw, self.state.iter().collect());
        let (made, inner) = (self.options.fallible(quote!(Self)), self.options.inner());
        let adopt = if self.within.is_some() {
            quote!(adopt(raw, home))
        } else {
            quote!(from_raw(raw))
        };
        let constructors =
            self.constructors(quote!(Self::refine(unsafe { <#base>::#adopt }?)), true);
        let (inherent, deref) = (
            self.header(quote!()),
            self.header(quote!(::core::ops::Deref for)),
        );
        let (leaks, forget) = (!self.is_rust_only && !state.is_empty())
            .then(|| {
                (
                    quote!(#[doc = #LEAKS]),
                    quote!(let _state = ::core::mem::ManuallyDrop::new(self.state);),
                )
            })
            .unzip();
        let items = quote! {
            #inherent {
                /// Gives up this value's reference to the raw handle.
                #leaks
                #[inline]
                #[must_use = "the handle is now the caller's to release"]
                pub fn into_raw(self) -> #raw { #forget self.base.into_raw() }
                #constructors
                #[inline]
                #inner fn refine(base: #base) -> #made {
                    Ok(Self { #(state: <#state>::load(&base)?,)* base })
                }
            }
            #deref {
                type Target = #base;
                #[inline]
                fn deref(&self) -> &#base { &self.base }
            }
        };
        (
            quote!({ #inner base: #base, #(#[allow(dead_code)] #inner state: #state,)* }),
            items,
        )
    }
}
