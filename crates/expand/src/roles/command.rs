//! Functions that queue a command: `event` or `#[command]`, `waits` and `blocking`.
//!
//! The crate's own work type, which `event` names, gathers what to wait for and owns the result.

use super::Role;
use crate::args::Args;
use crate::declaration::Declaration;
use crate::plan::{Mode, Phase, Plan};
use quote::quote;
use syn::{Error, Ident, Result, Type};

/// The wrappers to make: one, or one for each of `wait` and `defer` in the `event` role.
pub(crate) fn modes(declaration: &Declaration) -> Result<Vec<Option<Mode>>> {
    let event = declaration.roles("event").next();
    if let (Some(event), Some(_)) = (event, &declaration.command) {
        return Err(Error::new(event.span(), "`event` contradicts `command`"));
    }
    let Some(mut event) = event.or(declaration.command.as_ref()).cloned() else {
        return Ok(vec![None]);
    };
    let wait = event.flag("wait").then_some(Mode::Wait);
    let defer = event.get::<Type>("defer")?.map(|_| Mode::Defer);
    if wait.or(defer).is_none() {
        return Err(Error::new(
            event.span(),
            format!("`{}` needs `wait`, `defer = …` or both", event.name),
        ));
    }
    Ok([wait, defer].into_iter().filter(Option::is_some).collect())
}

pub(super) fn event(plan: &mut Plan<'_>, role: &mut Role<'_>) -> Result<()> {
    role.written()?;
    let work = plan.local("work");
    plan.pass(role.param, quote!(#work.event()));
    queue(plan, &mut role.args)
}

/// `#[command]`, for a function that has no parameter for an event.
pub(super) fn attribute(plan: &mut Plan<'_>) -> Result<()> {
    let Some(mut args) = plan.declaration.command.clone() else {
        return Ok(());
    };
    let work = plan.local("work");
    plan.step(Phase::Ready, quote!(#work.ready()?;));
    queue(plan, &mut args)?;
    args.finish()
}

fn queue(plan: &mut Plan<'_>, args: &mut Args) -> Result<()> {
    args.flag("wait");
    let (ty, work) = (args.first::<Type>("the work type")?, plan.local("work"));
    let (token, holder) = (args.get::<Type>("defer")?, args.get::<syn::Path>("hold")?);
    let refuse = |need| {
        Err(Error::new(
            args.span(),
            format!("`{}` needs {need}", args.name),
        ))
    };
    if plan.receiver.is_none() {
        return refuse("a `this` parameter to queue on");
    }
    plan.step(
        Phase::Begin,
        quote!(let mut #work = #ty::begin(self, CALL);),
    );
    plan.end = Some(match (plan.mode, plan.held.clone(), holder) {
        (Some(Mode::Wait), ..) => (quote!(#work.wait()), None),
        (_, None, _) => (quote!(#work.defer()), Some(quote!(#token))),
        (_, Some((memory, host)), Some(holder)) => (
            quote!(#work.hold(#memory.accept())),
            Some(quote!(#holder<#host>)),
        ),
        (_, Some(_), None) => return refuse("`hold = …`, the type that keeps the host memory"),
    });
    Ok(())
}

/// Adds the work's last call, once all other steps and outputs are known.
pub(crate) fn end_command(plan: &mut Plan<'_>) {
    let Some((mut end, output)) = plan.end.take() else {
        return;
    };
    let has_more =
        !plan.outputs.is_empty() || plan.steps.iter().any(|step| step.phase == Phase::After);
    // None of them may fail or panic while C uses a slice that nothing holds.
    if has_more && plan.role("slice").is_some() {
        let ended = plan.local("ended");
        plan.step(Phase::Queued, quote!(let #ended = #end;));
        end = quote!(#ended);
    }
    match output {
        Some(ty) => {
            plan.returned.push((plan.position, end.clone()));
            plan.outputs.push((ty, quote!(#end?)));
        }
        None => plan.step(Phase::Finish, quote!(#end?;)),
    }
}

pub(super) fn waits(plan: &mut Plan<'_>, role: &mut Role<'_>) -> Result<()> {
    if plan.mode.is_none() {
        return role.refuse("an `event` parameter");
    }
    let (work, name, len): (_, _, Ident) = (
        plan.local("work"),
        &role.param.name,
        role.args.require("len")?,
    );
    plan.step(Phase::Ready, quote!(let (#len, #name) = #work.waits()?;));
    plan.pass(role.param, name);
    plan.claim(&len, &len)
}

pub(super) fn blocking(plan: &mut Plan<'_>, role: &mut Role<'_>) -> Result<()> {
    let work = plan.local("work");
    match plan.mode {
        Some(Mode::Wait) => {
            plan.step(Phase::Ready, quote!(#work.blocks();));
            plan.pass(role.param, quote!(1));
        }
        Some(Mode::Defer) => plan.pass(role.param, quote!(0)),
        None => return role.refuse("an `event` parameter"),
    }
    Ok(())
}
