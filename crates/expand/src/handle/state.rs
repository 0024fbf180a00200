//! A handle's `state`, into which C may keep an address for as long as its object lives.
//!
//! Clones are one C object, so they have one state, in an `Arc`. The handle derefs to a struct
//! around it, which keeps `self.state` a place of the declared type.

use super::Handle;
use crate::declaration::Declaration;
use crate::syntax::{HandleKind, HandleRole, Options, Role};
use crate::tokens::mentions_member;
use crate::types::{is_named, is_number};
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::visit::{self, Visit};
use syn::{Error, Expr, ForeignItem, Ident, ItemForeignMod};

/// The standard library's methods that work through a shared reference.
const READING_METHODS: &str = "as_ptr as_ref as_slice as_str borrow borrow_mut clone get \
    get_or_init is_empty is_none is_some iter len load lock read set store write";

/// Where an owner's state is, and how its value comes about.
#[derive(Default)]
pub(super) struct Storage {
    /// The declaration of the handle's field.
    pub(super) field: TokenStream,
    /// That field in a new handle, and in a clone.
    pub(super) fresh: TokenStream,
    pub(super) cloned: TokenStream,
    /// The struct that the clones share, and the way to it.
    pub(super) definition: TokenStream,
    pub(super) deref: TokenStream,
}

impl Handle<'_> {
    pub(super) fn storage(&self, is_clone: bool) -> Storage {
        let Some(state) = &self.role.state else {
            return Storage::default();
        };
        let (inner, fresh) = (self.options.inner(), quote!(state: <#state>::default(),));
        if !is_clone || self.is_rust_only || is_named(state, "PhantomData") {
            return Storage {
                field: quote!(#inner state: #state,),
                cloned: fresh.clone(),
                fresh,
                ..Storage::default()
            };
        }
        let syn::ForeignItemType {
            vis,
            ident,
            generics,
            ..
        } = self.declared;
        let (name, (_, arguments, _)) =
            (format_ident!("__{ident}State"), generics.split_for_impl());
        let (header, marker) = (
            self.header(quote!(::core::ops::Deref for)),
            quote!(::core::marker::PhantomData),
        );
        Storage {
            field: quote!(shared: ::std::sync::Arc<#name #arguments>,),
            fresh: quote!(shared: ::std::convert::From::from(#name { #fresh handle: #marker }),),
            cloned: quote!(shared: self.shared.clone(),),
            definition: quote! {
                #[doc(hidden)]
                #[allow(dead_code)]
                #vis struct #name #generics {
                    #inner state: #state,
                    handle: #marker<fn() -> #ident #arguments>,
                }
            },
            deref: quote! {
                #[doc(hidden)]
                #header {
                    type Target = #name #arguments;
                    #[inline]
                    fn deref(&self) -> &Self::Target { &self.shared }
                }
            },
        }
    }
}

/// The role of the block's handle of this name.
pub(super) fn role_of(block: &ItemForeignMod, name: &Ident) -> Option<HandleRole> {
    block.items.iter().find_map(|item| match item {
        ForeignItem::Type(declared) if declared.ident == *name => {
            let mut attributes = declared.attrs.iter();
            HandleRole::of(attributes.find(|attribute| attribute.path().is_ident("handle"))?).ok()
        }
        _ => None,
    })
}

/// The role of a function's owner, if that has a state which C may keep.
fn owner_with_state(
    options: &Options,
    block: &ItemForeignMod,
    function: &Declaration,
) -> Option<HandleRole> {
    let role = role_of(block, &function.rust.owner.as_ref()?.0)?;
    (role.state.is_some() && !options.rust_only && !role.rust_only).then_some(role)
}

/// Refuses to hand C the state of a refinement, where a clone of its base would outlive that.
pub(crate) fn check_lending(
    options: &Options,
    block: &ItemForeignMod,
    function: &Declaration,
) -> Option<Error> {
    let mut role = owner_with_state(options, block, function)?;
    if !matches!(role.kind, HandleKind::Refinement(_)) {
        return None;
    }
    // There are no more bases than handles, unless they form a circle.
    for _ in &block.items {
        match &role.kind {
            HandleKind::Refinement(base) => {
                role = role_of(block, &syn::parse2(quote!(#base)).ok()?)?
            }
            _ => break,
        }
    }
    if !role.is_clone() {
        return None;
    }
    let lends = |role: &Role| {
        let reads_state = |expr: &&Expr| mentions_member(expr.to_token_stream(), "state");
        matches!(role, Role::Built(_) | Role::Fixed(_) | Role::Typed(_))
            && role.expressions().iter().any(reads_state)
    };
    let mut params = function.params.iter().filter(|param| !is_number(&param.ty));
    let lender = params.find(|param| param.role().is_some_and(lends))?;
    let message = "a clone of the base may outlive this state: move it to the base, or add \
        `rust_only` to the handle if C keeps no address in it";
    Some(Error::new(lender.word().span(), message))
}

/// Whether a wrapper's `code` seems to need `&mut` to a state that clones share. The compiler
/// knows for sure, but the generator must not write what does not compile.
pub(crate) fn changes_shared_state(
    options: &Options,
    block: &ItemForeignMod,
    function: &Declaration,
    code: &TokenStream,
) -> bool {
    struct Search(bool);

    fn is_in_state(place: &Expr) -> bool {
        match place {
            Expr::Field(field) => {
                matches!(&field.member, syn::Member::Named(name) if name == "state")
                    || is_in_state(&field.base)
            }
            Expr::Index(syn::ExprIndex { expr, .. })
            | Expr::Paren(syn::ExprParen { expr, .. })
            | Expr::Unary(syn::ExprUnary { expr, .. }) => is_in_state(expr),
            _ => false,
        }
    }

    impl Visit<'_> for Search {
        fn visit_impl_item_fn(&mut self, function: &syn::ImplItemFn) {
            let receiver = function.sig.receiver().to_token_stream();
            if crate::tokens::names(receiver).any(|word| word == "mut") {
                self.visit_block(&function.block);
            }
        }

        fn visit_expr(&mut self, expr: &Expr) {
            let place = match expr {
                Expr::Assign(assign) => Some(&assign.left),
                Expr::Binary(binary) => {
                    let operator = binary.op.to_token_stream().to_string();
                    let compares = ["==", "!=", "<=", ">="].contains(&operator.as_str());
                    (operator.ends_with('=') && !compares).then_some(&binary.left)
                }
                Expr::Reference(borrow) => borrow.mutability.map(|_| &borrow.expr),
                Expr::RawAddr(borrow) => {
                    matches!(borrow.mutability, syn::PointerMutability::Mut(_))
                        .then_some(&borrow.expr)
                }
                Expr::MethodCall(call) => {
                    let name = call.method.to_string();
                    let reads = name.starts_with("fetch_")
                        || READING_METHODS.split(' ').any(|known| known == name);
                    (!reads).then_some(&call.receiver)
                }
                _ => None,
            };
            self.0 |= place.is_some_and(|place| is_in_state(place));
            visit::visit_expr(self, expr);
        }
    }

    let shares = owner_with_state(options, block, function)
        .is_some_and(|role| role.is_clone() && matches!(role.kind, HandleKind::Owner(_)));
    let mut search = Search(false);
    if shares && let Ok(methods) = syn::parse2(quote!(impl Owner { #code })) {
        search.visit_item_impl(&methods);
    }
    search.0
}
