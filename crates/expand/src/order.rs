//! Puts a plan's steps in order, and makes sure that each name in them means what its author meant.
//!
//! Regen writes the expansion out as plain source, so a macro's hygiene cannot keep the roles'
//! variables apart from the inputs. Each step and input therefore notes whose it is. A role may
//! hide its own input, as `str` does with the C string, but no other that is still needed.

use crate::plan::{AUTHOR, Phase, Plan, Step};
use crate::syntax::split_at_commas;
use crate::tokens::{declared, mentions, names, pattern};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use std::collections::HashMap;
use syn::Ident;

/// Sorts the steps, and takes the guards before anything is measured or checked.
pub(crate) fn arrange(plan: &mut Plan<'_>) {
    plan.steps.sort_by_key(|step| step.phase);
    let mut place = plan.steps.partition_point(|step| step.phase <= Phase::Home);
    for (index, guard) in plan.declaration.call.holding.iter().enumerate() {
        // A guard that is chosen by a converted argument has to wait for that.
        let needed: Vec<_> = names(guard.to_token_stream()).collect();
        let provides = |step: &Step| {
            let variables = declared(step.code.clone());
            step.phase < Phase::Enter && variables.iter().any(|name| needed.contains(name))
        };
        place = place.max(plan.steps.iter().rposition(provides).map_or(0, |at| at + 1));
        if plan.steps[..place].iter().any(|step| step.is_test) {
            let message = "this guard needs a value that is only known after a check, which \
                would then run without it: let it use the inputs";
            plan.unsound(guard, message);
        }
        // A guard may count on the home being the current one.
        let enter = plan
            .steps
            .iter()
            .position(|step| step.phase == Phase::Enter);
        if let Some(enter) = enter.filter(|_| index == 0) {
            plan.steps[place..=enter].rotate_right(1);
            place += 1;
        }
        let step = Step {
            phase: Phase::Home,
            owner: AUTHOR,
            is_test: false,
            code: quote!(let _held = #guard;),
        };
        plan.steps.insert(place, step);
        place += 1;
    }
    let first = plan.declaration.call.first.iter().map(|guard| Step {
        phase: Phase::Gather,
        owner: AUTHOR,
        is_test: false,
        code: quote!(let _held = #guard;),
    });
    plan.steps.splice(..0, first);
}

/// The variables at one point of a wrapper.
#[derive(Default)]
struct Scope {
    owners: HashMap<Ident, usize>,
    /// Each name that has had two owners, with the later one.
    hidden: Vec<(Ident, usize)>,
    misread: Option<Ident>,
}

impl Scope {
    fn declare(&mut self, owner: usize, variables: Vec<Ident>) {
        for name in variables {
            let earlier = self.owners.insert(name.clone(), owner);
            if earlier.is_some_and(|earlier| earlier != owner) {
                self.hidden.push((name, owner));
            }
        }
    }

    fn run(&mut self, owner: usize, code: &TokenStream) {
        let mut hidden = self.hidden.iter();
        let misread = hidden.find(|(name, by)| *by != owner && mentions(code.clone(), name));
        self.misread = self
            .misread
            .take()
            .or(misread.map(|(name, _)| name.clone()));
        self.declare(owner, declared(code.clone()));
    }
}

/// Refuses a wrapper in which a name is used after another role has hidden it.
pub(crate) fn check_names(plan: &mut Plan<'_>) {
    let mut scope = Scope::default();
    for (_, owner, input) in &plan.inputs {
        scope.declare(*owner, pattern(input.clone()));
    }
    let steps = plan.steps.iter();
    let (before, after): (Vec<_>, Vec<_>) = steps.partition(|step| step.phase < Phase::Queued);
    (before.iter()).for_each(|step| scope.run(step.owner, &step.code));
    if let Some(repeat) = &plan.repeat {
        for param in split_at_commas(repeat.closure_params.clone()) {
            scope.declare(repeat.owner, pattern(param));
        }
    }
    (plan.passed.iter()).for_each(|(owner, value)| scope.run(*owner, value));
    (after.iter()).for_each(|step| scope.run(step.owner, &step.code));
    (plan.returned.iter()).for_each(|(owner, value)| scope.run(*owner, value));
    if let Some(name) = scope.misread {
        let message = format!("`{name}` names two things in this wrapper: rename one");
        plan.unsound(name, message);
    }
}
