//! The roles of parameters and results.

mod arithmetic;
mod callback;
mod command;
mod extent;
mod handles;
mod memory;
mod outputs;
mod regions;
mod result;
mod values;

pub(crate) use command::{end_command, modes};
pub(crate) use result::apply_to_result;

use crate::args::Args;
use crate::declaration::Param;
use crate::plan::{AUTHOR, Phase, Plan, Rank, WHOLE_CALL};
use quote::quote;
use syn::{Error, Ident, Result};

type Apply = fn(&mut Plan<'_>, &mut Role<'_>) -> Result<()>;

/// Roles are applied in this order, so that each finds what it builds on: the receiver is the
/// first handle, a slice sets a size before device memory is checked against it, and outputs
/// know every handle.
const ROLES: &[(&str, Apply)] = &[
    ("this", handles::this),
    ("handle", handles::handle),
    ("handles", handles::handles),
    ("props", values::props),
    ("typed", values::typed),
    ("value", values::value),
    ("elements", values::elements),
    ("fixed", values::fixed),
    ("str", values::string),
    ("strs", values::strings),
    ("path", values::path),
    ("callback", callback::callback),
    ("slice", memory::slice),
    ("device", memory::device),
    ("built", values::built),
    ("blocking", command::blocking),
    ("waits", command::waits),
    ("status", outputs::status),
    ("temporary", outputs::temporary),
    ("out", outputs::out),
    ("written", outputs::written),
    ("list", outputs::list),
    ("key", outputs::key),
    ("info", outputs::info),
    ("event", command::event),
];

/// These refine the role beside them.
const MODIFIERS: &[&str] = &[
    "apart", "check", "first", "name", "optional", "owned", "pitched", "until",
];

/// A parameter's one role, with its modifiers.
pub(crate) struct Role<'a> {
    param: &'a Param,
    /// The parameter's name in Rust.
    name: Ident,
    args: Args,
    modifiers: Vec<Args>,
}

impl<'a> Role<'a> {
    fn of(param: &'a Param) -> Result<Option<(usize, Self)>> {
        let is_modifier = |args: &Args| MODIFIERS.iter().any(|name| args.name == name);
        let (modifiers, roles): (Vec<_>, Vec<_>) =
            param.roles.iter().cloned().partition(is_modifier);
        let mut roles = roles.into_iter().map(|args| {
            match ROLES.iter().position(|(name, _)| args.name == name) {
                Some(order) => Ok((order, args)),
                None => {
                    let known: Vec<_> = ROLES
                        .iter()
                        .map(|(name, _)| *name)
                        .chain(MODIFIERS.iter().copied())
                        .collect();
                    Err(Error::new(
                        args.span(),
                        format!(
                            "`{}` is not a role; the roles are {}",
                            args.name,
                            known.join(", ")
                        ),
                    ))
                }
            }
        });
        let Some((order, args)) = roles.next().transpose()? else {
            return match modifiers.first() {
                Some(lone) => Err(Error::new(
                    lone.span(),
                    format!("`{}` needs a role beside it", lone.name),
                )),
                None => Ok(None),
            };
        };
        if let Some((_, second)) = roles.next().transpose()? {
            return Err(Error::new(
                second.span(),
                format!("`{}` contradicts `{}`", second.name, args.name),
            ));
        }
        let mut role = Self {
            param,
            name: param.name.clone(),
            args,
            modifiers,
        };
        if let Some(mut name) = role.modifier("name") {
            role.name = name.first("a name")?;
            name.finish()?;
        }
        Ok(Some((order, role)))
    }

    fn modifier(&mut self, name: &str) -> Option<Args> {
        let index = self.modifiers.iter().position(|args| args.name == name)?;
        Some(self.modifiers.remove(index))
    }

    /// Whether a modifier that takes no arguments is there.
    fn has(&mut self, name: &str) -> Result<bool> {
        Ok(self.modifier(name).map(Args::finish).transpose()?.is_some())
    }

    fn refuse<T>(&self, need: &str) -> Result<T> {
        Err(Error::new(
            self.args.span(),
            format!("`{}` needs {need}", self.args.name),
        ))
    }

    /// The first argument, which is the type of something that the caller lends.
    fn lent(&mut self, what: &str) -> Result<syn::Type> {
        match self.args.first(what)? {
            ty @ syn::Type::Reference(_) => Ok(ty),
            ty => Err(Error::new_spanned(
                ty,
                "write a reference: C only borrows this",
            )),
        }
    }

    /// The first argument, which is the type of a value that the caller gives.
    fn given(&mut self, plan: &Plan<'_>) -> Result<syn::Type> {
        match self.args.first("a Rust type")? {
            ty @ syn::Type::Ptr(_) if plan.declaration.safe => {
                let message =
                    "safe code may put any address here, so the function cannot be `safe`";
                Err(Error::new_spanned(ty, message))
            }
            ty => Ok(ty),
        }
    }

    /// What C writes through this parameter.
    fn written(&self) -> Result<&'a syn::Type> {
        match self.param.pointee() {
            Some((ty, true)) => Ok(ty),
            _ => self.refuse("a `*mut` parameter"),
        }
    }

    /// The pointer `value`, which is `*const` or `*mut` as `mutable` says, as the parameter's type.
    fn cast(&self, value: proc_macro2::TokenStream, mutable: bool) -> proc_macro2::TokenStream {
        match self.param.pointee() {
            Some((_, true)) if !mutable => quote!(#value.cast_mut().cast()),
            Some(_) => quote!(#value.cast()),
            None => quote!(#value as _),
        }
    }
}

pub(crate) fn apply(plan: &mut Plan<'_>) -> Result<()> {
    let mut roles = Vec::new();
    for (position, param) in plan.declaration.params.iter().enumerate() {
        if let Some((order, role)) = Role::of(param)? {
            // Of two pieces of device memory, the one that is read sets the size.
            roles.push((order, memory::is_written(&role.args), position, role));
        }
    }
    roles.sort_by_key(|(order, written, position, _)| (*order, *written, *position));
    for (order, _, position, mut role) in roles {
        plan.position = position;
        // One without a role of its own keeps its name, as an input or a length.
        if plan.param(&role.name).is_ok_and(|it| it.roles.is_empty()) {
            return Err(Error::new(
                role.name.span(),
                "another parameter has this name",
            ));
        }
        let (inputs, homes, outputs) = (plan.inputs.len(), plan.homes.len(), plan.outputs.len());
        ROLES[order].1(plan, &mut role)?;
        let outputs = plan.outputs[outputs..].iter();
        (plan.returned).extend(outputs.map(|(_, value)| (position, value.clone())));
        if plan.inputs.len() > inputs && role.has("first")? {
            plan.inputs[inputs].0 = Rank::First;
        }
        if plan.homes.len() > homes && role.has("apart")? {
            plan.homes.truncate(homes);
        }
        if let Param {
            name,
            ty,
            extra: true,
            ..
        } = role.param
            && let Some(value) = plan.args.get(name)
        {
            let raw = plan.derived(name, "raw")?;
            if raw != value.to_string() {
                plan.step(Phase::Build, quote!(let #raw: #ty = #value;));
            }
        }
        if let Some(mut check) = role.modifier("check") {
            let test: syn::Expr = check.first("an expression that gives a `Result`")?;
            plan.test(Phase::Check, AUTHOR, quote!(#test?;));
            check.finish()?;
        }
        if let Some(left) = role.modifiers.first() {
            return Err(Error::new(
                left.span(),
                format!("`{}` does not go with `{}` here", left.name, role.args.name),
            ));
        }
        role.args.finish()?;
    }
    plan.position = WHOLE_CALL;
    command::attribute(plan)
}
