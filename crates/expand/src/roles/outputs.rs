//! What C gives back: `status`, `temporary`, `out`, `written`, `list`, `key` and `info`.
//!
//! Most of them pass the address of a zeroed variable, and add an expression that reads it to the
//! wrapper's result. `list` and `info` turn the call into a closure, which the runtime calls first
//! for the size and then for the data.

use super::extent::Extent;
use crate::declaration::Param;
use crate::plan::{Phase, Plan, Rank, Repeat};
use crate::syntax::{List, Output, Owned, Returns, Role};
use crate::types::is_named;
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Expr, Ident, Result, Type};

pub(super) fn status(plan: &mut Plan<'_>, param: &Param, into: Option<&Type>) -> Result<()> {
    if plan.status.is_some() || matches!(plan.declaration.returns(), Some(Returns::Status { .. })) {
        return param.refuse("to be the function's only status");
    }
    receive(plan, param, into)?;
    plan.status = Some(param.name.clone());
    Ok(())
}

/// Passes the address of a zeroed variable with the parameter's name. Returns its type.
pub(super) fn receive(plan: &mut Plan<'_>, param: &Param, into: Option<&Type>) -> Result<Type> {
    let (name, declared) = (&param.name, param.written()?);
    match into {
        Some(into) => {
            plan.expect_stands_for(into, &param.ty, true);
            plan.pass(param, quote!((&raw mut #name).cast()));
        }
        None if is_named(declared, "c_void") => {
            return param.refuse("`into = …`, the type that C writes through `void *`");
        }
        None => plan.pass(param, quote!(&raw mut #name)),
    }
    let ty = into.unwrap_or(declared).clone();
    plan.expect_complete(&ty);
    plan.step(
        Phase::Convert,
        quote!(let mut #name: #ty = unsafe { ::core::mem::zeroed() };),
    );
    Ok(ty)
}

/// The expression that makes an owner of the new object in `raw`. It is a `Result`.
fn take_over(plan: &mut Plan<'_>, ty: &Type, raw: &Ident, owned: &Owned) -> TokenStream {
    // Whether null is an error is up to the function that assembles the owner.
    plan.fails_after_call(match (&owned.state, &owned.assemble) {
        (None, None) => "the new object is null or cannot be set up",
        _ => "the result cannot be made from the answer",
    });
    let has_home = plan.options.home.is_some() && !plan.homes.is_empty();
    let home = has_home.then(|| plan.local("home"));
    // The handle's constructor refuses null too, but its error would not name the C function.
    let runtime = plan.runtime;
    let unless_null =
        |owner| quote!(CALL.ok(#runtime::non_null(#raw)).and_then(|_| unsafe { #owner }));
    let assemble = match (&owned.assemble, &owned.state, &home) {
        (Some(function), ..) => quote!(#function),
        (None, Some(_), _) => quote!(<#ty>::assemble),
        (None, None, Some(home)) => return unless_null(quote!(<#ty>::adopt(#raw, #home))),
        (None, None, None) => return unless_null(quote!(<#ty>::from_raw(#raw))),
    };
    let home = home.map_or(quote!(()), |home| quote!(#home));
    let Some(state) = &owned.state else {
        return quote!(unsafe { #assemble(#raw, #home, ()) });
    };
    // The author's expression stays outside the `unsafe` block.
    let (local, restore) = (plan.local("state"), &plan.restore_inputs);
    quote!({ #restore let #local = #state; unsafe { #assemble(#raw, #home, #local) } })
}

/// The output for the new object in `variable`. It gets its owner straight after the call, and a
/// failure is only returned once every other new object has one too.
pub(super) fn owned(
    plan: &mut Plan<'_>,
    ty: &Type,
    variable: &Ident,
    owned: &Owned,
) -> (TokenStream, TokenStream) {
    let owner = take_over(plan, ty, variable, owned);
    plan.step(Phase::After, quote!(let #variable = #owner;));
    (quote!(#ty), quote!(#variable?))
}

/// The output for a number that C has written, and that counts something.
pub(super) fn count(plan: &mut Plan<'_>, variable: &Ident) -> TokenStream {
    let runtime = plan.runtime;
    plan.fails_after_call("the answer is negative or too large for a `usize`");
    quote!(CALL.ok(#runtime::count(#variable))?)
}

pub(super) fn out(
    plan: &mut Plan<'_>,
    param: &Param,
    into: Option<&Type>,
    output: &Output,
) -> Result<()> {
    let (name, c_type) = (&param.name, receive(plan, param, into)?);
    let output = match output {
        Output::By(ty, by) => (quote!(#ty), quote!(#by)),
        Output::Owned(ty, how) => owned(plan, ty, name, how),
        Output::Converted(ty) if is_named(ty, "bool") && !is_named(&c_type, "bool") => {
            (quote!(#ty), quote!(#name != 0))
        }
        Output::Converted(ty) if is_named(ty, "usize") => (quote!(#ty), count(plan, name)),
        Output::Converted(ty) => (quote!(#ty), quote!(<#ty>::from(#name))),
        Output::Raw => (quote!(#c_type), quote!(#name)),
    };
    plan.outputs.push(output);
    Ok(())
}

/// A buffer of a known size, which C fills with text or bytes.
pub(super) fn written(
    plan: &mut Plan<'_>,
    param: &Param,
    ty: &Type,
    bytes: &Expr,
    room: Option<&Ident>,
) -> Result<()> {
    let (runtime, name, pointee) = (plan.runtime, &param.name, param.written()?);
    let byte_types = ["c_char", "c_schar", "c_uchar", "c_void", "i8", "u8"];
    let new = match byte_types.iter().any(|byte| is_named(pointee, byte)) {
        true => quote!(new),
        false => quote!(of::<#pointee>),
    };
    let Extent { bytes, is_late } = Extent::of(plan, bytes, name)?;
    let first_step = plan.steps.len();
    plan.test(
        Phase::Convert,
        plan.position,
        quote!(let mut #name = CALL.ok(#runtime::Written::#new(#bytes))?;),
    );
    plan.pass(param, quote!(#name.as_mut_ptr().cast()));
    if let Some(room) = room {
        // The room is no input, so its checks get one sentence that does not name it.
        let noted = plan.failures.before.len();
        plan.claim_length(room, name, quote!(#name.room()))?;
        plan.failures.before.truncate(noted);
    }
    plan.fails_before_call("The room for the answer is too large.".into());
    if is_late {
        (plan.steps[first_step..].iter_mut()).for_each(|step| step.phase = Phase::Recheck);
    }
    plan.outputs.push((quote!(#ty), quote!(<#ty>::from(#name))));
    Ok(())
}

pub(super) fn list(plan: &mut Plan<'_>, param: &Param, list: &List) -> Result<()> {
    let (runtime, name, c_type) = (plan.runtime, &param.name, param.written()?);
    only_query(plan, param)?;
    plan.expect_complete(c_type);
    let List {
        output,
        room,
        count,
        none,
    } = list;
    plan.fails_after_call("the answer has an impossible size");
    let Some((count_type, true)) = plan.param(count)?.pointee() else {
        return param.refuse("a `*mut` parameter for its `count`");
    };
    let room = match room {
        Some(room) => {
            plan.claim(room, room)?;
            plan.claim(count, count)?;
            room.clone()
        }
        // The count goes in as the room.
        None => {
            let room = plan.local("room");
            plan.claim(count, quote!({ *#count = #room; #count }))?;
            room
        }
    };
    plan.pass(param, name);
    plan.repeat = Some(Repeat {
        owner: plan.position,
        variable: name.clone(),
        driver: (quote!(#runtime::list), quote!(CALL)),
        closure_params: quote!(#room: #count_type, #name: *mut #c_type, #count: &mut #count_type),
        none: none.clone().map(|none| (none, count.clone())),
    });
    let output = match output {
        Output::By(ty, by) => (
            quote!(Vec<#ty>),
            quote!(#name.into_iter().map(|#name| #by).collect()),
        ),
        Output::Owned(ty, how) => {
            // Every new handle has its owner before any failure can return.
            let raw = plan.local("raw");
            let adopt = take_over(plan, ty, &raw, how);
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
        Output::Converted(ty) => (
            quote!(Vec<#ty>),
            quote!(#name.into_iter().map(<#ty>::from).collect()),
        ),
        Output::Raw => (quote!(Vec<#c_type>), quote!(#name)),
    };
    plan.outputs.push(output);
    Ok(())
}

/// A query calls C as often as it needs to, so there can be no second.
fn only_query(plan: &Plan<'_>, param: &Param) -> Result<()> {
    match plan.repeat {
        Some(_) => param.refuse("to be the function's only `list` or `info`"),
        None => Ok(()),
    }
}

/// The key of an info query, which carries the type of its answer.
pub(super) fn key(plan: &mut Plan<'_>, param: &Param, family: &Type) -> Result<()> {
    let (runtime, key) = (plan.runtime, plan.local("key"));
    plan.input(Rank::Region, quote!(#key: #runtime::InfoKey<#family, V>));
    plan.pass(param, quote!(#key.as_raw()));
    Ok(())
}

pub(super) fn info(
    plan: &mut Plan<'_>,
    param: &Param,
    bound: &syn::Path,
    room: &Ident,
    size: &Ident,
) -> Result<()> {
    param.written()?;
    only_query(plan, param)?;
    if !plan
        .declaration
        .roles()
        .any(|role| matches!(role, Role::Key(_)))
    {
        return param.refuse("a `key` parameter");
    }
    let name = &param.name;
    plan.fails_after_call("the answer cannot be read as a `V`");
    plan.claim(room, room)?;
    plan.claim(size, size)?;
    plan.pass(param, name);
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
