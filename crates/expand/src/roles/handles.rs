//! Handles that the caller lends: `this`, `handle` and `handles`.

use super::Role;
use crate::plan::{Phase, Plan, Rank};
use quote::quote;
use syn::{Ident, Result, Type};

pub(super) fn this(plan: &mut Plan<'_>, role: &mut Role<'_>) -> Result<()> {
    if plan.declaration.rust.owner.is_none() || plan.receiver.is_some() {
        return role.refuse("to be the one receiver of a method, as in `#[rust(Owner::name)]`");
    }
    plan.receiver = Some(if role.args.flag("mut") {
        quote!(&mut self)
    } else {
        quote!(&self)
    });
    plan.homes.push(quote!(self.home()));
    pass_one(plan, role, quote!(self.as_raw()))
}

pub(super) fn handle(plan: &mut Plan<'_>, role: &mut Role<'_>) -> Result<()> {
    let (name, ty) = (
        role.name.clone(),
        role.lent("the handle's type, as in `handle(&File)`")?,
    );
    if role.has("optional")? {
        plan.input(Rank::Other, quote!(#name: Option<#ty>));
        admit_each(plan, &name);
        plan.pass(
            role.param,
            quote!(#name.map_or(::core::ptr::null_mut(), |it| it.as_raw())),
        );
        return Ok(());
    }
    plan.input(Rank::Other, quote!(#name: #ty));
    plan.homes.push(quote!(#name.home()));
    pass_one(plan, role, quote!(#name.as_raw()))
}

/// Passes a handle, or with `count = …` an array of just that one.
pub(super) fn pass_one(
    plan: &mut Plan<'_>,
    role: &mut Role<'_>,
    raw: proc_macro2::TokenStream,
) -> Result<()> {
    let Some(count) = role.args.get::<Ident>("count")? else {
        plan.pass(role.param, raw);
        return Ok(());
    };
    let array = plan.local(&format!("{}_array", role.name));
    plan.step(Phase::Check, quote!(let #array = [#raw];));
    plan.pass(role.param, role.cast(quote!(#array.as_ptr()), false));
    plan.claim(&count, quote!(1))
}

pub(super) fn handles(plan: &mut Plan<'_>, role: &mut Role<'_>) -> Result<()> {
    let (runtime, name) = (plan.runtime, role.name.clone());
    let ty: Type = role
        .args
        .first("the handles' type, as in `handles(File, len = count)`")?;
    let (label, raw) = (name.to_string(), plan.derived(&name, "raw")?);
    if !plan.generics.iter().any(|param| param.to_string() == "'a") {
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
        plan.homes
            .push(quote!(CALL.ok(#runtime::first(#label, &#name))?.home()));
    }
    admit_each(plan, &name);
    plan.step(
        Phase::Convert,
        quote!(let #raw: Vec<_> = #name.iter().map(|it| it.as_raw()).collect();),
    );
    plan.pass(
        role.param,
        role.cast(quote!(#runtime::null_if_empty(&#raw)), false),
    );
    plan.claim_length(&role.args.require("len")?, &name, quote!(#raw.len()))
}

fn admit_each(plan: &mut Plan<'_>, handles: &Ident) {
    if plan.options.home.is_some() {
        let home = plan.local("home");
        plan.step(
            Phase::Admit,
            quote!(CALL.ok(#handles.iter().try_for_each(|it| #home.admit(it.home())))?;),
        );
    }
}
