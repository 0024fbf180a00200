//! Enumerators and constant macros.

use anyhow::{Context, Result};
use bindery_analyse::rust::{doc, tokens};
use bindery_model::{Item, Value};
use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};
use std::ffi::CString;

pub(super) fn constant(
    item: &Item,
    rust_name: &str,
    rust_type: &str,
    newtype: bool,
) -> Result<TokenStream> {
    let (name, ty) = (format_ident!("{rust_name}"), tokens(rust_type)?);
    let value = match &item
        .constant
        .as_ref()
        .context("a constant has no value")?
        .value
    {
        Value::Integer(value) if newtype => {
            let value = integer(item, *value)?;
            quote!(#ty(#value))
        }
        // These types are narrower on some targets, where C truncates the value too.
        Value::Integer(value) if *value > i32::MAX.into() && rust_type.ends_with("size") => {
            tokens(&format!("{value:#x}_u64 as _"))?
        }
        Value::Integer(value) => integer(item, *value)?,
        Value::Float(text) => match text.as_str() {
            "NaN" => quote!(#ty::NAN),
            "inf" => quote!(#ty::INFINITY),
            "-inf" => quote!(#ty::NEG_INFINITY),
            number => tokens(number)?,
        },
        Value::Text(text) => {
            let text = Literal::c_string(&CString::new(text.as_str())?);
            quote!(#text)
        }
        Value::Address(address) => tokens(&format!("{address:#x}_u64 as usize as _"))?,
    };
    let answer = item
        .answer
        .as_ref()
        .map(|answer| format!("The key of a query that answers with `{answer}`."));
    let doc = doc([
        &item.rustdoc.text,
        &answer.unwrap_or_default(),
        &item.rustdoc.lists,
    ]);
    Ok(quote!(#doc pub const #name: #ty = #value;))
}

fn integer(item: &Item, value: i128) -> Result<TokenStream> {
    tokens(&if value >= 0 && item.is_written_in_bits() {
        format!("{value:#x}")
    } else {
        value.to_string()
    })
}
