//! A test driver's generated half: every C function with its true signature, described for
//! `bindery-driverkit` and joined to its behaviour.

mod roles;

use crate::source::{self, Modules};
use anyhow::{Context, Result};
use bindery_analyse::rust::tokens;
use bindery_model::{Function, Item, Model};
use heck::ToSnakeCase;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use roles::Roles;
use std::collections::{BTreeSet, HashMap};
use std::path::Path;

/// The files of `src/auto`. `manual` is the folder of the hand-written behaviours.
pub(crate) fn generate(model: &Model, manual: &Path) -> Result<Vec<(String, String)>> {
    let (roles, manual) = (Roles::of(model)?, hand_written(manual)?);
    let mut modules = <Modules>::default();
    let mut looked_up = Vec::new();
    for (item, function) in model.bound_functions() {
        let behaviour = manual.get(&function.rust_name).cloned();
        let behaviour = behaviour.unwrap_or_else(|| roles.behaviour(item, function));
        let code = entry_point(model, item, function, &roles, behaviour)?;
        modules.of(model, item).extend(code);
        if function.looked_up {
            let (symbol, name) = (&item.name, format_ident!("{}", function.rust_name));
            looked_up.push(quote!(#symbol => Some(#name as *const ()),));
        }
    }

    let sys = format_ident!("bindery_{}_sys", model.api.name.to_snake_case());
    let mut files = modules.files("", |code| {
        Ok(quote! {
            use crate::manual::{self, DRIVER};
            use bindery_driverkit::{Api, Function, Returns, Role::*, defaults, word};
            use #sys::*;
            #code
        })
    })?;
    let names = modules.names();
    let lookup = (!looked_up.is_empty()).then(|| {
        quote! {
            /// The address of a function that the library does not export.
            pub(crate) fn look_up(name: &str) -> Option<*const ()> {
                match name { #(#looked_up)* _ => None }
            }
        }
    });
    let root = quote! {
        #![allow(non_snake_case, unused_imports)]
        #![allow(clippy::too_many_arguments, clippy::undocumented_unsafe_blocks)]
        #(mod #names;)*
        #(use self::#names::*;)*
        #lookup
    };
    files.push(("mod.rs".into(), source::file(root)?));
    Ok(files)
}

fn entry_point(
    model: &Model,
    item: &Item,
    function: &Function,
    roles: &Roles,
    behaviour: TokenStream,
) -> Result<TokenStream> {
    let (symbol, name) = (&item.name, format_ident!("{}", function.rust_name));
    let (mut params, mut described, mut words) = (Vec::new(), Vec::new(), Vec::new());
    for (index, param) in function.params.iter().enumerate() {
        let (text, name) = (&param.name, format_ident!("{}", param.name));
        let (ty, role) = (
            tokens(&param.rust_type)?,
            roles.param(item, function, index),
        );
        params.push(quote!(#name: #ty));
        described.push(quote!((#text, #role)));
        words.push(quote!(word(&#name)));
    }
    let result = (function.result.rust_type != "()").then(|| tokens(&function.result.rust_type));
    let result = result.transpose()?.into_iter();
    let returns = roles.result(function);
    // What only some of its wrappers need is not a need of the function.
    let needed = item.wrappers.iter().flat_map(|wrapper| &wrapper.requires);
    let needed = needed.filter(|need| item.wrappers.iter().all(|by| by.requires.contains(need)));
    let requires: BTreeSet<_> = needed.chain(&item.since).chain(&item.extension).collect();
    let export = (!function.looked_up).then(|| quote!(#[unsafe(export_name = #symbol)]));
    let convention = &model.binding.calling_convention;
    Ok(quote! {
        #export
        pub(super) unsafe extern #convention fn #name(#(#params),*) #(-> #result)* {
            static FUNCTION: Function = Function {
                name: #symbol,
                requires: &[#(#requires),*],
                params: &[#(#described),*],
                returns: #returns,
            };
            unsafe { DRIVER.dispatch(&FUNCTION, #behaviour, &[#(#words),*]) }
        }
    })
}

/// The path of each function in a folder's files, and of each `use … as name`, by name.
fn hand_written(folder: &Path) -> Result<HashMap<String, TokenStream>> {
    let mut paths = HashMap::new();
    let blame = |path: &Path| format!("cannot read {}", path.display());
    for entry in folder.read_dir().with_context(|| blame(folder))? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let Some(module) = name.strip_suffix(".rs").filter(|stem| *stem != "mod") else {
            continue;
        };
        let module = format_ident!("{module}");
        let text = std::fs::read_to_string(&path).with_context(|| blame(&path))?;
        for item in syn::parse_file(&text).with_context(|| blame(&path))?.items {
            let names = match item {
                syn::Item::Fn(function) => vec![function.sig.ident],
                syn::Item::Use(import) => aliases(import.tree),
                _ => continue,
            };
            for name in names {
                paths.insert(name.to_string(), quote!(manual::#module::#name));
            }
        }
    }
    Ok(paths)
}

fn aliases(tree: syn::UseTree) -> Vec<syn::Ident> {
    match tree {
        syn::UseTree::Rename(alias) => vec![alias.rename],
        syn::UseTree::Group(group) => group.items.into_iter().flat_map(aliases).collect(),
        _ => Vec::new(),
    }
}
