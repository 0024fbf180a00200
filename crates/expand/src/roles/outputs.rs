//! What C gives back: `status`, `temporary`, `out`, `written`, `list`, `key` and `info`.

use super::Role;
use super::extent::Extent;
use crate::plan::{Phase, Plan, Rank, Repeat, is_named};
use quote::quote;
use syn::{Expr, Ident, Result, Type};

pub(super) fn status(plan: &mut Plan<'_>, role: &mut Role<'_>) -> Result<()> {
    let returns = plan.declaration.returns.as_ref();
    if plan.status.is_some() || returns.is_some_and(|it| it.name == "status") {
        return role.refuse("to be the function's only status");
    }
    receive(plan, role)?;
    plan.status = Some(role.param.name.clone());
    Ok(())
}

/// An output that only another's expression uses.
pub(super) fn temporary(plan: &mut Plan<'_>, role: &mut Role<'_>) -> Result<()> {
    receive(plan, role).map(drop)
}

/// Passes the address of a zeroed variable with the parameter's name. Returns its type.
fn receive(plan: &mut Plan<'_>, role: &mut Role<'_>) -> Result<Type> {
    let (name, declared) = (&role.param.name, role.written()?);
    let into: Option<Type> = role.args.get("into")?;
    match &into {
        Some(into) => {
            plan.expect_stands_for(into, &role.param.ty, true);
            plan.pass(role.param, quote!((&raw mut #name).cast()));
        }
        None if is_named(declared, "c_void") => {
            return role.refuse("`into = …`, the type that C writes through `void *`");
        }
        None => plan.pass(role.param, quote!(&raw mut #name)),
    }
    let ty = into.unwrap_or_else(|| declared.clone());
    plan.expect_complete(&ty);
    plan.step(
        Phase::Convert,
        quote!(let mut #name: #ty = unsafe { ::core::mem::zeroed() };),
    );
    Ok(ty)
}

pub(super) fn out(plan: &mut Plan<'_>, role: &mut Role<'_>) -> Result<()> {
    let (name, c_type) = (&role.param.name, receive(plan, role)?);
    let by: Option<Expr> = role.args.get("by")?;
    let output = match (role.args.positional::<Type>()?, role.modifier("owned")) {
        (Some(ty), None) if by.is_some() => (quote!(#ty), quote!(#by)),
        (_, _) if by.is_some() => return role.refuse("a type beside `by`, and no `owned`"),
        (Some(ty), Some(mut owned)) => {
            // Every new handle has its owner before any failure can return.
            let adopt = plan.adopt(&ty, name, &mut owned)?;
            owned.finish()?;
            plan.step(Phase::After, quote!(let #name = #adopt;));
            (quote!(#ty), quote!(#name?))
        }
        (Some(ty), None) if is_named(&ty, "bool") && !is_named(&c_type, "bool") => {
            (quote!(#ty), quote!(#name != 0))
        }
        (Some(ty), None) if is_named(&ty, "usize") => {
            let runtime = plan.runtime;
            (quote!(#ty), quote!(CALL.ok(#runtime::count(#name))?))
        }
        (Some(ty), None) => (quote!(#ty), quote!(<#ty>::from(#name))),
        (None, None) => (quote!(#c_type), quote!(#name)),
        (None, Some(_)) => return role.refuse("the handle's type beside `owned`"),
    };
    plan.outputs.push(output);
    Ok(())
}

/// A buffer of a known size, which C fills with text or bytes.
pub(super) fn written(plan: &mut Plan<'_>, role: &mut Role<'_>) -> Result<()> {
    let (runtime, name, pointee) = (plan.runtime, &role.param.name, role.written()?);
    let bytes = ["c_char", "c_schar", "c_uchar", "c_void", "i8", "u8"];
    let new = match bytes.iter().any(|byte| is_named(pointee, byte)) {
        true => quote!(new),
        false => quote!(of::<#pointee>),
    };
    let ty: Type = role.args.first("`String` or `Vec<u8>`")?;
    let Some(Extent { bytes, is_late }) = Extent::take(plan, &mut role.args, "bytes", name)? else {
        return role.refuse("`bytes = …`");
    };
    let first_step = plan.steps.len();
    plan.test(
        Phase::Convert,
        plan.position,
        quote!(let mut #name = CALL.ok(#runtime::Written::#new(#bytes))?;),
    );
    plan.pass(role.param, quote!(#name.as_mut_ptr().cast()));
    if let Some(room) = role.args.get("room")? {
        plan.claim_length(&room, name, quote!(#name.room()))?;
    }
    if is_late {
        (plan.steps[first_step..].iter_mut()).for_each(|step| step.phase = Phase::Recheck);
    }
    plan.outputs.push((quote!(#ty), quote!(<#ty>::from(#name))));
    Ok(())
}

pub(super) fn list(plan: &mut Plan<'_>, role: &mut Role<'_>) -> Result<()> {
    let (runtime, name, c_type) = (plan.runtime, &role.param.name, role.written()?);
    only_query(plan, role)?;
    plan.expect_complete(c_type);
    let (room, count): (Option<Ident>, Ident) =
        (role.args.get("room")?, role.args.require("count")?);
    let Some((count_type, true)) = plan.param(&count)?.pointee() else {
        return role.refuse("a `*mut` parameter for its `count`");
    };
    let room = match room {
        Some(room) => {
            plan.claim(&room, &room)?;
            plan.claim(&count, &count)?;
            room
        }
        // The count goes in as the room.
        None => {
            let room = plan.local("room");
            plan.claim(&count, quote!({ *#count = #room; #count }))?;
            room
        }
    };
    plan.pass(role.param, name);
    plan.repeat = Some(Repeat {
        owner: plan.position,
        variable: name.clone(),
        driver: (quote!(#runtime::list), quote!(CALL)),
        closure_params: quote!(#room: #count_type, #name: *mut #c_type, #count: &mut #count_type),
        none: role.args.get("none")?.map(|none| (none, count)),
    });
    let by: Option<Expr> = role.args.get("by")?;
    let output = match (role.args.positional::<Type>()?, role.modifier("owned")) {
        (Some(ty), None) if by.is_some() => (
            quote!(Vec<#ty>),
            quote!(#name.into_iter().map(|#name| #by).collect()),
        ),
        (_, _) if by.is_some() => return role.refuse("a type beside `by`, and no `owned`"),
        (Some(ty), Some(mut owned)) => {
            // Every new handle has its owner before any failure can return.
            let raw = plan.local("raw");
            let adopt = plan.adopt(&ty, &raw, &mut owned)?;
            owned.finish()?;
            plan.step(
                Phase::After,
                quote!(let #name: Vec<_> = #name.into_iter().map(|#raw| #adopt).collect();),
            );
            let all = plan.options.fallible(quote!(_));
            (
                quote!(Vec<#ty>),
                quote!(#name.into_iter().collect::<#all>()?),
            )
        }
        (Some(ty), None) => (
            quote!(Vec<#ty>),
            quote!(#name.into_iter().map(<#ty>::from).collect()),
        ),
        (None, None) => (quote!(Vec<#c_type>), quote!(#name)),
        (None, Some(_)) => return role.refuse("the handles' type beside `owned`"),
    };
    plan.outputs.push(output);
    Ok(())
}

/// A query calls C as often as it needs to, so there can be no second.
fn only_query(plan: &Plan<'_>, role: &Role<'_>) -> Result<()> {
    match plan.repeat {
        Some(_) => role.refuse("to be the function's only `list` or `info`"),
        None => Ok(()),
    }
}

/// The key of an info query, which carries the type of its answer.
pub(super) fn key(plan: &mut Plan<'_>, role: &mut Role<'_>) -> Result<()> {
    let (runtime, key) = (plan.runtime, plan.local("key"));
    let family: Type = role.args.first("the family of keys")?;
    plan.input(Rank::Region, quote!(#key: #runtime::InfoKey<#family, V>));
    plan.pass(role.param, quote!(#key.as_raw()));
    Ok(())
}

pub(super) fn info(plan: &mut Plan<'_>, role: &mut Role<'_>) -> Result<()> {
    role.written()?;
    only_query(plan, role)?;
    if plan.role("key").is_none() {
        return role.refuse("a `key` parameter");
    }
    let name = &role.param.name;
    let bound: syn::Path = role.args.first("the trait that answers have")?;
    let (room, size): (Ident, Ident) = (role.args.require("room")?, role.args.require("size")?);
    plan.claim(&room, &room)?;
    plan.claim(&size, &size)?;
    plan.pass(role.param, name);
    plan.generics.push(quote!(V: #bound));
    let home = if plan.options.home.is_some() {
        let home = plan.local("home");
        quote!(#home)
    } else {
        quote!(())
    };
    let answer = plan.local("answer");
    plan.outputs.push((quote!(V), quote!(#answer)));
    plan.repeat = Some(Repeat {
        owner: plan.position,
        variable: answer,
        driver: (quote!(V::read), quote!(CALL, #home)),
        closure_params: quote!(#room, #name, #size),
        none: None,
    });
    Ok(())
}
