//! Plain inputs: `typed`, `value`, `elements`, `fixed`, `built`, `str`, `strs`, `path` and `props`.

use super::Role;
use crate::args::Entry;
use crate::conditions::Exposure;
use crate::plan::{Phase, Plan, Rank, is_named};
use quote::quote;
use syn::{Error, Expr, Ident, PatType, Result, Type};

/// A Rust value that converts into the C one, or into what a `*const` parameter points to.
pub(super) fn typed(plan: &mut Plan<'_>, role: &mut Role<'_>) -> Result<()> {
    let (runtime, name) = (plan.runtime, role.name.clone());
    let (by, known) = (role.args.get::<Expr>("by")?, role.args.flag("known"));
    let ty: Type = match by {
        Some(_) => role.args.first("a Rust type")?,
        None => role.given(plan)?,
    };
    plan.input(Rank::Other, quote!(#name: #ty));
    // Any other parameter has to be a number.
    if by.is_some() || role.param.extra || role.param.pointee().is_some() {
        plan.expect_no_address(&ty, Exposure::Input);
    }
    if known {
        let label = name.to_string();
        plan.step(
            Phase::Admit,
            quote!(CALL.ok(#runtime::known(#label, #name.name()))?;),
        );
    }
    if let Some(value) = by {
        return build(plan, role, &value, false);
    }
    let raw = plan.derived(&name, "raw")?;
    let c_type = match role.param.pointee() {
        Some((_, true)) => return role.refuse("a value or a `*const` parameter"),
        Some((pointee, false)) => {
            plan.pass(role.param, quote!(&raw const #raw));
            pointee
        }
        None => {
            if !role.param.extra {
                plan.expect_number(&role.param.ty);
            }
            plan.pass(role.param, &raw);
            &role.param.ty
        }
    };
    let mut value = if is_named(&ty, "usize") && !is_named(c_type, "usize") {
        let label = name.to_string();
        quote!(CALL.ok(#runtime::length::<#c_type>(#label, #name))?)
    } else if let Type::ImplTrait(_) = ty {
        quote!(Into::<#c_type>::into(#name))
    } else {
        quote!(<#c_type>::from(#name))
    };
    if let Some(allowed) = role.args.get::<Expr>("allow")? {
        let label = name.to_string();
        value = quote!(CALL.ok(#runtime::only_flags(#label, #value, #allowed))?);
    }
    let added = role.args.get::<Expr>("add")?.into_iter();
    plan.step(Phase::Convert, quote!(let #raw = #value #(| #added)*;));
    Ok(())
}

/// A value that an expression makes from the inputs. A pointer parameter gets its address.
pub(super) fn built(plan: &mut Plan<'_>, role: &mut Role<'_>) -> Result<()> {
    let value = role.args.first("an expression")?;
    build(plan, role, &value, role.param.pointee().is_some())
}

fn build(plan: &mut Plan<'_>, role: &Role<'_>, value: &Expr, by_address: bool) -> Result<()> {
    let raw = plan.derived(&role.param.name, "raw")?;
    // Some libraries write to what they declare `const`.
    let mutable = by_address.then(|| quote!(mut));
    plan.step(Phase::Build, quote!(let #mutable #raw = #value;));
    match role.param.pointee() {
        Some((pointee, _)) if by_address && is_named(pointee, "c_void") => {
            plan.pass(role.param, quote!((&raw mut #raw).cast()));
        }
        _ if by_address => plan.pass(role.param, quote!(&raw mut #raw)),
        _ => plan.pass(role.param, raw),
    }
    Ok(())
}

/// The address of a Rust value that C copies before it returns.
pub(super) fn value(plan: &mut Plan<'_>, role: &mut Role<'_>) -> Result<()> {
    let (name, ty) = (role.name.clone(), role.given(plan)?);
    plan.input(Rank::Other, quote!(#name: #ty));
    plan.pass(role.param, role.cast(quote!((&raw const #name)), false));
    let bytes = role.args.get("bytes")?;
    plan.expect_stands_for(&ty, &role.param.ty, bytes.is_none());
    plan.expect_plain_bytes(&ty, &role.param.ty);
    match bytes {
        Some(bytes) => plan.claim_length(&bytes, &name, quote!(size_of::<#ty>())),
        None => Ok(()),
    }
}

/// A size in bytes, which the caller gives as a number of elements.
pub(super) fn elements(plan: &mut Plan<'_>, role: &mut Role<'_>) -> Result<()> {
    let (runtime, name) = (plan.runtime, role.name.clone());
    let (label, ty) = (name.to_string(), role.args.first::<Type>("a Rust type")?);
    plan.input(Rank::Other, quote!(#name: usize));
    // A role that names this parameter must find bytes there.
    let bytes = &role.param.name;
    plan.step(
        Phase::Convert,
        quote!(let #bytes = CALL.ok(#runtime::bytes_of::<#ty>(#label, #name))?;),
    );
    plan.pass(role.param, bytes);
    Ok(())
}

pub(super) fn fixed(plan: &mut Plan<'_>, role: &mut Role<'_>) -> Result<()> {
    let value = if role.args.flag("null") {
        syn::parse_quote!(::core::ptr::null_mut())
    } else {
        role.args.first::<Expr>("a value, or `null`")?
    };
    // An extent that names the input needs this value too.
    if plan.replaces_input(role.param) {
        return build(plan, role, &value, false);
    }
    plan.pass(role.param, value);
    Ok(())
}

pub(super) fn string(plan: &mut Plan<'_>, role: &mut Role<'_>) -> Result<()> {
    let (runtime, name) = (plan.runtime, role.name.clone());
    let label = name.to_string();
    if !matches!(role.param.pointee(), Some((_, false))) {
        return role.refuse("a `*const` parameter");
    }
    if role.has("optional")? {
        plan.input(Rank::Other, quote!(#name: Option<&str>));
        plan.step(Phase::Convert, quote!(let #name = CALL.ok(#name.map(|it| #runtime::c_string(#label, it)).transpose())?;));
        plan.pass(
            role.param,
            quote!(#name.as_ref().map_or(::core::ptr::null(), |it| it.as_ptr())),
        );
    } else {
        plan.input(Rank::Other, quote!(#name: &str));
        plan.step(
            Phase::Convert,
            quote!(let #name = CALL.ok(#runtime::c_string(#label, #name))?;),
        );
        plan.pass(role.param, quote!(#name.as_ptr()));
    }
    Ok(())
}

pub(super) fn path(plan: &mut Plan<'_>, role: &mut Role<'_>) -> Result<()> {
    let (runtime, name) = (plan.runtime, role.name.clone());
    let label = name.to_string();
    if !matches!(role.param.pointee(), Some((_, false))) {
        return role.refuse("a `*const` parameter");
    }
    plan.input(Rank::Other, quote!(#name: impl AsRef<::std::path::Path>));
    plan.step(
        Phase::Convert,
        quote!(let #name = CALL.ok(#runtime::c_path(#label, #name.as_ref()))?;),
    );
    plan.pass(role.param, quote!(#name.as_ptr()));
    Ok(())
}

pub(super) fn strings(plan: &mut Plan<'_>, role: &mut Role<'_>) -> Result<()> {
    let (runtime, name) = (plan.runtime, role.name.clone());
    let label = name.to_string();
    plan.input(Rank::Other, quote!(#name: &[&str]));
    plan.claim_length(&role.args.require("len")?, &name, quote!(#name.len()))?;
    plan.step(
        Phase::Convert,
        quote!(let #name = CALL.ok(#runtime::CStrings::new(#label, #name))?;),
    );
    plan.pass(role.param, quote!(#name.as_ptr()));
    Ok(())
}

/// A zero-terminated list of `KEY = name: Type` inputs and `KEY = value` constants. With a lone
/// `name: &[Raw]`, the caller supplies the keys too, so that is never safe.
pub(super) fn props(plan: &mut Plan<'_>, role: &mut Role<'_>) -> Result<()> {
    let Some((element, _)) = role.param.pointee() else {
        return role.refuse("a pointer");
    };
    let (runtime, label) = (plan.runtime, role.param.name.to_string());
    let list = plan.local(&format!("{label}_list"));
    let mut steps = Vec::new();
    for Entry { key, value } in role.args.take_all() {
        let input = syn::parse2::<PatType>(value.clone()).ok();
        if let Some(input) = &input {
            plan.input(Rank::Other, quote!(#input));
        }
        let value = match (&key, input) {
            (Some(_), None) => quote!(&(#value)),
            (Some(_), Some(PatType { pat, ty, .. })) => match *ty {
                Type::Reference(to) if matches!(*to.elem, Type::Slice(_)) => quote!(#pat),
                Type::Reference(_) => {
                    plan.homes.push(quote!(#pat.home()));
                    quote!(&#pat.as_raw().expose_provenance())
                }
                _ => quote!(&#pat),
            },
            (None, Some(PatType { pat, .. })) if !plan.declaration.safe => {
                steps.push(quote!(#list.extend(#pat.iter().map(|it| *it as u64));));
                continue;
            }
            (None, _) => {
                return Err(Error::new_spanned(
                    value,
                    "write `KEY = …`; only an unsafe function takes a raw list",
                ));
            }
        };
        let key: Option<Ident> = key;
        steps.push(quote!(CALL.ok(#runtime::Property::append(#value, #key as u64, &mut #list))?;));
    }
    plan.step(
        Phase::Convert,
        quote! {
            let mut #list: Vec<u64> = Vec::new();
            #(#steps)*
            CALL.ok(#runtime::all_fit::<#element>(#label, &#list))?;
            let #list: Vec<_> = #list.into_iter().chain([0]).map(|it| it as #element).collect();
        },
    );
    plan.pass(role.param, role.cast(quote!(#list.as_ptr()), false));
    Ok(())
}
