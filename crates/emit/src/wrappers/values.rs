//! Open enums, sets of flags and families of info keys.

use crate::source::{self, doc, requirement, tokens};
use anyhow::{Context, Result, bail};
use bindery_model::{Abi, Item, Model, Shape, ValueType};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

pub(super) fn value_type(model: &Model, ty: &ValueType) -> Result<TokenStream> {
    let name = format_ident!("{}", ty.rust);
    let (raw, newtype) = integer(model, ty)?;
    let field = newtype.as_ref().map(|_| quote!(.0));
    let alias = Some(&ty.c_type).filter(|it| !it.is_empty());
    let alias = alias.map(|c_type| quote!(#[doc(alias = #c_type)]));
    let mut members = TokenStream::new();
    for member in &ty.members {
        let Some(rust) = &member.rust else { continue };
        let item = model
            .items
            .iter()
            .find(|item| item.name == member.constant)
            .context("a member is gone")?;
        let (rust, constant, c_name) = (
            format_ident!("{rust}"),
            format_ident!("{}", item.name),
            &item.name,
        );
        let origin = item
            .extension
            .as_ref()
            .map(|it| format!(", from {}", requirement(model, it)));
        let doc = doc([format!("`{c_name}`{}.", origin.unwrap_or_default())]);
        let alias = (rust != c_name).then(|| quote!(#[doc(alias = #c_name)]));
        let definition = match ty.shape {
            Shape::Keys => {
                let answer = answer_type(model, item)?;
                quote!(InfoKey<Self, #answer> = unsafe { InfoKey::from_raw(#constant) })
            }
            Shape::Enum | Shape::Flags => quote!(Self = Self(#constant #field)),
        };
        members.extend(quote!(#doc #alias pub const #rust: #definition;));
    }
    let doc = doc([&ty.summary]);
    let (derives, operations) = match ty.shape {
        Shape::Keys => {
            return Ok(quote! {
                #doc
                #alias
                #[derive(Debug)]
                pub enum #name {}
                impl #name { #members }
            });
        }
        Shape::Enum => (quote!(Clone, Copy, PartialEq, Eq, Hash), quote!(open_enum)),
        Shape::Flags => (
            quote!(Clone, Copy, Default, PartialEq, Eq, Hash),
            quote!(flags),
        ),
    };
    let names = ty.members.iter().map(|member| {
        let (text, constant) = (&member.constant, format_ident!("{}", member.constant));
        quote!((#text, #constant #field))
    });
    let conversions = newtype.map(|c_type| quote!(runtime::twin!(#name, #c_type);));
    Ok(quote! {
        #doc
        #alias
        #[derive(#derives)]
        #[repr(transparent)]
        pub struct #name(#raw);
        impl #name {
            #members
            const NAMES: &[(&str, #raw)] = &[#(#names),*];
        }
        runtime::#operations!(unsafe #name, #raw);
        #conversions
    })
}

/// The integer that the type wraps, and the sys crate's newtype over it if C has an enum.
fn integer(model: &Model, ty: &ValueType) -> Result<(TokenStream, Option<TokenStream>)> {
    let first = ty.members.first().context("a type has no member")?;
    let constant = model.items.iter().find(|item| item.name == first.constant);
    let Some(Abi::Constant {
        rust_type, newtype, ..
    }) = constant.and_then(|it| it.abi.as_ref())
    else {
        bail!("`{}` is not in the sys crate", first.constant);
    };
    if !newtype {
        let name = if ty.c_type.is_empty() {
            rust_type
        } else {
            &ty.c_type
        };
        return Ok((tokens(name)?, None));
    }
    let inner = model.items.iter().find_map(|item| match &item.abi {
        Some(Abi::Type(it)) if it.rust_name == *rust_type => {
            let file = syn::parse_file(&it.rust_source).ok()?;
            file.items
                .iter()
                .find_map(source::newtype)
                .map(|(_, inner)| quote!(#inner))
        }
        _ => None,
    });
    let inner = inner.with_context(|| format!("`{rust_type}` wraps no integer"))?;
    Ok((inner, Some(tokens(rust_type)?)))
}

/// The overlay's Rust type for the key or for its C type, or else the C type's own value type.
fn answer_type(model: &Model, key: &Item) -> Result<TokenStream> {
    let wrapping = &model.binding.wrapping;
    let single = |c_type: &str| {
        let mut value_types = wrapping
            .value_types
            .iter()
            .filter(|ty| ty.shape != Shape::Keys);
        wrapping
            .answer_types
            .get(c_type)
            .or_else(|| {
                value_types
                    .find(|ty| ty.c_type == c_type)
                    .map(|ty| &ty.rust)
            })
            .cloned()
    };
    let c_type = key
        .answer
        .as_ref()
        .with_context(|| format!("`{}` needs an entry under [answers]", key.name))?;
    let rust = single(&key.name).or_else(|| single(c_type)).or_else(|| {
        let (element, len) = c_type.strip_suffix(']')?.rsplit_once('[')?;
        let element = single(element)?;
        Some(if len.is_empty() {
            format!("Vec<{element}>")
        } else {
            format!("[{element}; {len}]")
        })
    });
    tokens(&rust.with_context(|| {
        format!(
            "`{c_type}`, the answer to `{}`, needs an entry under [answer_types]",
            key.name
        )
    })?)
}
