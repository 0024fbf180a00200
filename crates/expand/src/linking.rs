//! The block that the linker sees: each C function once, without roles, and unsafe to call.
//!
//! A function with several wrappers is declared several times, perhaps under different `cfg`s.
//! A later declaration is only kept for the configurations that no earlier one covers.

use crate::declaration::is_extra;
use crate::tokens::may_be;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Attribute, Error, FnArg, ForeignItemFn, Result, Safety};

#[derive(Default)]
pub(crate) struct Linked<'a> {
    functions: Vec<&'a ForeignItemFn>,
    declarations: TokenStream,
}

impl<'a> Linked<'a> {
    pub(crate) fn add(&mut self, function: &'a ForeignItemFn) -> Result<()> {
        let name = &function.sig.ident;
        let (own_conditions, own_symbol) = (conditions(&function.attrs), symbol(function));
        let mut elsewhere = TokenStream::new();
        for earlier in self
            .functions
            .iter()
            .filter(|earlier| earlier.sig.ident == *name)
        {
            let theirs = conditions(&earlier.attrs);
            let is_there = theirs
                .iter()
                .all(|condition| own_conditions.contains(condition));
            match (is_there, symbol(earlier) == own_symbol) {
                (true, true) => return Ok(()),
                (true, false) => {
                    let message = format!("an earlier `{name}` has another `link_name`");
                    return Err(Error::new(name.span(), message));
                }
                (false, true) => {
                    let lists = theirs
                        .iter()
                        .filter_map(|condition| condition.meta.require_list().ok());
                    let tests = lists.map(|list| &list.tokens);
                    elsewhere.extend(quote!(#[cfg(not(all(#(#tests),*)))]));
                }
                // Where both are compiled, the compiler refuses the second.
                (false, false) => {}
            }
        }
        let mut signature = function.sig.clone();
        signature.safety = Safety::Default;
        let inputs = std::mem::take(&mut signature.inputs).into_iter();
        signature.inputs = inputs.filter_map(without_roles).collect();
        self.functions.push(function);
        self.declarations
            .extend(quote!(#(#own_conditions)* #elsewhere #(#own_symbol)* #signature;));
        Ok(())
    }
}

impl ToTokens for Linked<'_> {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.declarations.to_tokens(tokens);
    }
}

/// The `cfg` attributes.
pub(crate) fn conditions(attributes: &[Attribute]) -> Vec<&Attribute> {
    let all = attributes.iter();
    all.filter(|attribute| attribute.path().is_ident("cfg"))
        .collect()
}

fn symbol(function: &ForeignItemFn) -> Vec<&Attribute> {
    function
        .attrs
        .iter()
        .filter(|attribute| may_be(attribute, "link_name"))
        .collect()
}

fn without_roles(mut input: FnArg) -> Option<FnArg> {
    if let FnArg::Typed(typed) = &mut input
        && std::mem::take(&mut typed.attrs).iter().any(is_extra)
    {
        return None;
    }
    Some(input)
}
