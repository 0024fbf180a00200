//! Memory that C reads or writes: `slice` on the host and `device` elsewhere, with
//! `until`. Each is checked against the extent that the call will touch.

use super::extent::Extent;
use super::{Role, handles, regions};
use crate::args::Args;
use crate::plan::{Mode, Phase, Plan, Rank, is_named};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{Error, GenericArgument, Ident, PathArguments, Result, Type};

/// Whether the role's first argument is a `&mut` type.
pub(super) fn is_written(args: &Args) -> bool {
    matches!(args.clone().positional(), Ok(Some(Type::Reference(it))) if it.mutability.is_some())
}

pub(super) fn slice(plan: &mut Plan<'_>, role: &mut Role<'_>) -> Result<()> {
    let (runtime, name) = (plan.runtime, role.name.clone());
    let label = name.to_string();
    let Some((pointee, c_mutable)) = role.param.pointee() else {
        return role.refuse("a pointer");
    };
    let mutable = !role.args.flag("const") && c_mutable;
    let element: Type = role.args.positional()?.unwrap_or_else(|| pointee.clone());
    if is_named(&element, "c_void") {
        return role.refuse("the elements' type for a `void *`, as in `slice(u8, …)`");
    }
    let until = role.modifier("until").map(|mut until| {
        if plan.declaration.command.is_none() {
            plan.param(&until.first("the parameter that receives the event")?)?;
        }
        until.finish()
    });

    let elements = plan.derived(&name, "elements")?;
    let pointer = if mutable {
        quote!(*mut [#element])
    } else {
        quote!(*const [#element])
    };
    match (plan.mode, until.transpose()?) {
        (Some(Mode::Defer), Some(())) if plan.held.is_none() => {
            let host = format_ident!("H");
            let (bound, getter) = match mutable {
                true => (quote!(HostMemoryMut), quote!(elements_mut)),
                false => (quote!(HostMemory), quote!(elements)),
            };
            let lasts = (!plan.options.scoped).then(|| quote!(+ 'static));
            plan.generics
                .push(quote!(#host: #runtime::#bound<#element> #lasts));
            plan.input(Rank::Other, quote!(#name: #host));
            plan.step(Phase::Convert, quote!(let #elements = #name.#getter();));
            plan.held = Some((name.clone(), host));
        }
        (Some(Mode::Defer), _) => {
            return role.refuse("`until(event)` in a deferred command, which holds one slice");
        }
        (None, Some(())) => return role.refuse("an `event` parameter for its `until`"),
        _ => {
            plan.input(
                Rank::Other,
                if mutable {
                    quote!(#name: &mut [#element])
                } else {
                    quote!(#name: &[#element])
                },
            );
            plan.step(Phase::Convert, quote!(let #elements: #pointer = #name;));
        }
    }

    if plan.declaration.command.is_some() {
        let work = plan.local("work");
        plan.step(Phase::Track, quote!(#work.lends()?;));
    }

    let bytes = quote!(#elements.len() * size_of::<#element>());
    let mut address = quote!(#elements);
    let is_counted = role.args.clone().get::<Ident>("len")?.is_some();
    plan.expect_stands_for(&element, &role.param.ty, is_counted);
    plan.expect_plain_bytes(&element, &role.param.ty);
    if let Some(pitched) = role.modifier("pitched") {
        if let Some(start) = regions::pitched(plan, pitched, (&name, Rank::Other), &element, bytes)?
        {
            address = quote!(#elements.cast::<u8>().wrapping_add(#start));
        }
    } else if let Some(needed) = Extent::take(plan, &mut role.args, "covers", &name)? {
        cover(plan, &label, bytes, needed);
    } else if let Some(size) = role.args.get::<Ident>("bytes")? {
        plan.claim_length(&size, &name, bytes)?;
        plan.size = Some(size);
    } else if let Some(len) = role.args.get("len")? {
        match plan.param(&len)?.pointee() {
            Some((ty, true)) => used(plan, &len, ty, (&label, &elements))?,
            _ => plan.claim_length(&len, &name, quote!(#elements.len()))?,
        }
    } else {
        return role.refuse("an extent: `len = …`, `bytes = …`, `covers = …` or `pitched`");
    }
    plan.pass(role.param, role.cast(address, mutable));
    Ok(())
}

/// Checks that the `available` bytes are enough.
fn cover(plan: &mut Plan<'_>, label: &str, available: TokenStream, needed: Extent) {
    let (runtime, Extent { bytes, is_late }) = (plan.runtime, needed);
    let phase = if is_late {
        Phase::Recheck
    } else {
        Phase::Check
    };
    let test = quote!(CALL.ok(#runtime::covers(#label, #available, #bytes))?;);
    plan.test(phase, plan.position, test);
}

/// A length that goes in as the room and comes back as what C used of it, which is returned.
fn used(
    plan: &mut Plan<'_>,
    len: &Ident,
    ty: &Type,
    (label, elements): (&str, &Ident),
) -> Result<()> {
    let runtime = plan.runtime;
    plan.step(
        Phase::Convert,
        quote!(let mut #len = CALL.ok(#runtime::length::<#ty>(#label, #elements.len()))?;),
    );
    plan.outputs
        .push((quote!(usize), quote!(CALL.ok(#runtime::count(#len))?)));
    plan.claim(len, quote!(&raw mut #len))
}

pub(super) fn device(plan: &mut Plan<'_>, role: &mut Role<'_>) -> Result<()> {
    let (runtime, name) = (plan.runtime, role.name.clone());
    let written = is_written(&role.args);
    let ty = role.lent("the memory's type, as in `device(&Buffer<T>, …)`")?;
    let rank = if written { Rank::Target } else { Rank::Source };
    plan.input(rank, quote!(#name: #ty));
    plan.homes.push(quote!(#name.home()));
    if plan.mode.is_some() {
        let work = plan.local("work");
        plan.step(
            Phase::Track,
            if written {
                quote!(#work.writes(&*#name)?;)
            } else {
                quote!(#work.reads(#name)?;)
            },
        );
    }

    let mut raw = quote!(#name.as_raw());
    if let Some(origin) = role.args.get::<Ident>("origin")? {
        regions::corner(plan, &mut role.args, (&name, rank), &origin)?;
    } else if let Some(pitched) = role.modifier("pitched") {
        let element = element_of(&ty)?;
        let bytes = quote!(#name.len() * size_of::<#element>());
        if let Some(start) = regions::pitched(plan, pitched, (&name, rank), element, bytes)? {
            raw = quote!(#raw.wrapping_byte_add(#start).cast());
        }
    } else if !role.args.flag("whole") {
        let given = role.args.get::<Ident>("offset")?;
        // C's own name will do, unless Rust would frown at it.
        let is_snake = |name: &Ident| !name.to_string().contains(char::is_uppercase);
        let offset = given.clone().filter(is_snake);
        let offset = offset.unwrap_or_else(|| offset_name(plan, &name));
        let (label, element) = (name.to_string(), element_of(&ty)?);
        let bytes = match (
            role.args.get::<Ident>("bytes")?,
            Extent::take(plan, &mut role.args, "covers", &name)?,
        ) {
            (Some(size), None) if !plan.args.contains_key(&size) => Err(size),
            (Some(size), None) => Ok(Extent::passed_in(plan, plan.param(&size)?)),
            (None, Some(needed)) => Ok(needed),
            _ => {
                return role.refuse(
                    "one extent: `bytes = …`, `covers = …`, `origin = …`, `whole` or `pitched`",
                );
            }
        };
        match bytes {
            Ok(needed) => {
                plan.input(rank, quote!(#offset: usize));
                let mut bytes = quote!(0);
                if needed.is_late {
                    let rest = quote!(#name.len() * size_of::<#element>() - #offset);
                    cover(plan, &label, rest, needed);
                } else {
                    bytes = needed.bytes;
                }
                plan.step(Phase::Check, quote!(let #offset = CALL.ok(#runtime::span::<#element>(#label, #name.len(), #offset, #bytes))?;));
            }
            // Nothing else says how much, so the caller names a range.
            Err(size) => {
                let range = format_ident!("{}", offset.to_string().replace("offset", "range"));
                plan.input(rank, quote!(#range: impl ::core::ops::RangeBounds<usize>));
                plan.step(Phase::Convert, quote!(let (#offset, #size) = CALL.ok(#runtime::range::<#element>(#label, #name.len(), #range))?;));
                plan.claim(&size, &size)?;
                plan.size = Some(size);
            }
        }
        match given {
            Some(param) => plan.claim(&param, &offset)?,
            None => raw = quote!(#raw.wrapping_byte_add(#offset).cast()),
        }
    }
    handles::pass_one(plan, role, raw)
}

/// `offset` for the only piece of device memory, and `src_offset` for one of several.
fn offset_name(plan: &Plan<'_>, name: &Ident) -> Ident {
    let pieces = plan.declaration.roles("device");
    plan.local(&if pieces.count() == 1 {
        "offset".into()
    } else {
        format!("{name}_offset")
    })
}

fn element_of(ty: &Type) -> Result<&Type> {
    if let Type::Reference(reference) = ty
        && let Type::Path(path) = &*reference.elem
        && let Some(PathArguments::AngleBracketed(generics)) =
            path.path.segments.last().map(|it| &it.arguments)
        && let Some(GenericArgument::Type(element)) = generics.args.last()
    {
        return Ok(element);
    }
    Err(Error::new_spanned(
        ty,
        "linear memory is a reference to a type with its element, as in `&Buffer<T>`",
    ))
}
