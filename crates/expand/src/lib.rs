//! Expands annotated `extern` blocks into wrappers: tokens in, tokens out. `#[wrap]` and
//! `cargo xtask regen` both call [`expand`]. `bindery-macros` documents the grammar.
//!
//! This crate is internal to Bindery.

mod args;
mod declaration;
mod handle;
mod linking;
mod options;
mod plan;
mod roles;
mod wrapper;

pub use args::split_at_commas;
pub use declaration::RustName;

use declaration::Declaration;
use options::Options;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Error, ForeignItem, ItemForeignMod, Result};

/// Expands one block. `options` are the arguments of `#[wrap(…)]`.
pub fn expand(options: TokenStream, block: TokenStream) -> Result<TokenStream> {
    let options = Options::parse(options)?;
    let block: ItemForeignMod = syn::parse2(block)?;
    if block.unsafety.is_none() {
        let message = "write `unsafe extern`: the roles are promises that no compiler can check";
        return Err(Error::new_spanned(&block.abi, message));
    }
    let mut output = TokenStream::new();
    let mut owners: Vec<(Option<TokenStream>, TokenStream)> = Vec::new();
    let mut numbers: Vec<syn::Type> = Vec::new();
    let mut linked = linking::Linked::default();
    for item in &block.items {
        match item {
            ForeignItem::Type(declared) => output.extend(handle::expand(&options, declared)?),
            ForeignItem::Fn(declared) => {
                linked.add(declared)?;
                let Some(declaration) = Declaration::parse(declared)? else {
                    continue;
                };
                let RustName { owner, name, .. } = &declaration.rust;
                if options.sys.is_none() && owner.is_none() && *name == declaration.c_name {
                    let message = "the C function has this name: rename one, and keep the \
                        symbol with `#[link_name = \"…\"]`";
                    return Err(Error::new(name.span(), message));
                }
                let wrappers = wrapper::expand(&options, &declaration, &mut numbers)?;
                handle::check_exclusion(&block, &declaration)?;
                let conditions = linking::conditions(&declared.attrs);
                let header = declaration.rust.impl_header();
                let header = header.map(|header| quote!(#(#conditions)* #header));
                let text = |header: &Option<TokenStream>| header.as_ref().map(ToString::to_string);
                match owners
                    .iter_mut()
                    .find(|(known, _)| text(known) == text(&header))
                {
                    Some((_, methods)) => methods.extend(wrappers),
                    None => owners.push((header, wrappers)),
                }
            }
            other => {
                return Err(Error::new_spanned(
                    other,
                    "only functions and handle types can be wrapped",
                ));
            }
        }
    }
    output.extend(owners.into_iter().map(|(header, functions)| match header {
        Some(header) => quote!(#header { #functions }),
        None => functions,
    }));
    // Behind an alias there may be a pointer, which only the compiler can see.
    let runtime = &options.runtime;
    output.extend(
        numbers
            .iter()
            .map(|ty| quote_spanned!(ty.span()=> const _: () = #runtime::assert_number::<#ty>();)),
    );
    if options.sys.is_none() {
        let ItemForeignMod { attrs, abi, .. } = &block;
        quote!(#(#attrs)* unsafe #abi { #linked }).to_tokens(&mut output);
    }
    Ok(output)
}
