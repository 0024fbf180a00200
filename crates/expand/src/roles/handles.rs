//! Handles that the caller lends: `this`, `handle` and `handles`.
//!
//! Each passes raw handles, and notes their homes. The first home says where the call goes.

use crate::declaration::Param;
use crate::plan::{Phase, Plan, Rank};
use quote::quote;
use syn::{Ident, Result, Type};

pub(super) fn this(
    plan: &mut Plan<'_>,
    param: &Param,
    mutable: bool,
    count: Option<&Ident>,
) -> Result<()> {
    if plan.declaration.rust.owner.is_none() || plan.receiver.is_some() {
        return param.refuse("to be the one receiver of a method, as in `#[rust(Owner::name)]`");
    }
    plan.receiver = Some(if mutable {
        quote!(&mut self)
    } else {
        quote!(&self)
    });
    plan.add_home(quote!(self));
    pass_one(plan, param, quote!(self.as_raw()), count)
}

pub(super) fn handle(
    plan: &mut Plan<'_>,
    param: &Param,
    ty: &Type,
    count: Option<&Ident>,
) -> Result<()> {
    let name = param.input_name();
    plan.input(Rank::Other, quote!(#name: #ty));
    plan.add_home(name);
    pass_one(plan, param, quote!(#name.as_raw()), count)
}

pub(super) fn optional_handle(plan: &mut Plan<'_>, param: &Param, ty: &Type) -> Result<()> {
    let name = param.input_name();
    plan.input(Rank::Other, quote!(#name: Option<#ty>));
    admit_each(plan, name);
    plan.pass(
        param,
        quote!(#name.map_or(::core::ptr::null_mut(), |handle| handle.as_raw())),
    );
    Ok(())
}

/// Passes a handle, or with `count = …` an array of just that one.
pub(super) fn pass_one(
    plan: &mut Plan<'_>,
    param: &Param,
    raw: proc_macro2::TokenStream,
    count: Option<&Ident>,
) -> Result<()> {
    let Some(count) = count else {
        plan.pass(param, raw);
        return Ok(());
    };
    let array = plan.local(&format!("{}_array", param.input_name()));
    plan.step(Phase::Check, quote!(let #array = [#raw];));
    plan.pass(param, param.cast(quote!(#array.as_ptr()), false));
    plan.claim(count, quote!(1))
}

pub(super) fn handles(plan: &mut Plan<'_>, param: &Param, ty: &Type, len: &Ident) -> Result<()> {
    let (runtime, name) = (plan.runtime, param.input_name());
    let (label, raw) = (name.to_string(), plan.derived(name, "raw")?);
    if !plan
        .generics
        .iter()
        .any(|generic| generic.to_string() == "'a")
    {
        plan.generics.push(quote!('a));
    }
    plan.input(
        Rank::Other,
        quote!(#name: impl IntoIterator<Item = &'a #ty>),
    );
    plan.step(
        Phase::Gather,
        quote!(let #name: Vec<_> = #name.into_iter().collect();),
    );
    if plan.homes.is_empty() {
        let first = quote!(CALL.ok(#runtime::first(#label, &#name))?.home());
        plan.homes.push((label, first));
        if plan.options.home.is_some() {
            plan.fails_before_call(format!("`{name}` is empty."));
        }
    }
    admit_each(plan, name);
    plan.step(
        Phase::Convert,
        quote!(let #raw: Vec<_> = #name.iter().map(|handle| handle.as_raw()).collect();),
    );
    plan.pass(
        param,
        param.cast(quote!(#runtime::null_if_empty(&#raw)), false),
    );
    plan.claim_length(len, name, quote!(#raw.len()))
}

fn admit_each(plan: &mut Plan<'_>, handles: &Ident) {
    if plan.options.home.is_some() {
        let home = plan.local("home");
        plan.admitted.push(handles.to_string());
        plan.step(
            Phase::Admit,
            quote!(CALL.ok(#handles.iter().try_for_each(|handle| #home.admit(handle.home())))?;),
        );
    }
}
