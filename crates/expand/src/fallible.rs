//! Notes for the `# Errors` section that the author's own expressions can fail.
//!
//! What such an expression tests cannot be seen from here. The notes therefore only name the inputs
//! that it reads, without saying which is at fault. They are left out where the author's own
//! `# Errors` gives the reasons.

use crate::errors_section::gives_reasons;
use crate::plan::{Plan, WHOLE_CALL};
use crate::tokens::{has_punct, names};
use quote::ToTokens;
use syn::Expr;

const NOT_ALLOWED: &str = "The call is not supported, or not allowed at this time.";

fn can_fail(expr: &&Expr) -> bool {
    let code = expr.to_token_stream();
    // A macro hides its `?`, but needs `CALL` to make an error.
    has_punct(code.clone(), "?")
        || matches!(expr, Expr::Macro(_)) && names(code).any(|name| name == "CALL")
}

pub(crate) fn note_expressions(plan: &mut Plan<'_>) {
    let declaration = plan.declaration;
    let (mut checks, mut conversions) = (Vec::new(), Vec::new());
    for annotation in declaration
        .params
        .iter()
        .flat_map(|param| &param.annotation)
    {
        checks.extend(&annotation.check);
        let mut fallible = annotation.role.expressions().into_iter().filter(can_fail);
        if annotation.role.output().is_none() {
            conversions.extend(fallible);
        } else if fallible.next().is_some() {
            plan.fails_after_call("the answer is not valid");
        }
    }
    plan.position = WHOLE_CALL;
    if !gives_reasons(&declaration.call.attributes) {
        if !checks.is_empty() {
            let sentence =
                list_of_inputs(plan, &checks).map(|list| format!("A check of {list} fails."));
            plan.fails_before_call(sentence.unwrap_or(NOT_ALLOWED.into()));
        }
        if !conversions.is_empty() {
            let sentence = list_of_inputs(plan, &conversions)
                .map(|list| format!("The arguments for C cannot be made from {list}."));
            plan.fails_before_call(sentence.unwrap_or(NOT_ALLOWED.into()));
        }
    }
    let call = &declaration.call;
    if call
        .first
        .iter()
        .chain(&call.holding)
        .any(|guard| can_fail(&guard))
    {
        plan.fails_before_call(NOT_ALLOWED.into());
    }
    if call.then.iter().any(|step| can_fail(&step)) {
        plan.fails_after_call("a step that follows the call fails");
    }
}

/// Names in prose what the expressions read: the inputs, directly or through a role's variable, or
/// else the receiver or a generic type.
fn list_of_inputs(plan: &Plan<'_>, expressions: &[&Expr]) -> Option<String> {
    let used = expressions
        .iter()
        .flat_map(|expr| names(expr.to_token_stream()));
    let used = Vec::from_iter(used);
    let is_used = |input: &syn::Ident| {
        let variables = ["", "_raw", "_elements"].map(|suffix| format!("{input}{suffix}"));
        used.iter()
            .any(|name| variables.iter().any(|variable| name == variable))
    };
    let mut inputs: Vec<_> = plan
        .input_variables()
        .filter(|(_, name)| is_used(name))
        .collect();
    inputs.sort_by_key(|(position, _)| *position);
    let inputs: Vec<_> = inputs.iter().map(|(_, name)| format!("`{name}`")).collect();
    match inputs.as_slice() {
        [] => (used
            .iter()
            .find(|name| *name == "self" || plan.is_type_param(name)))
        .map(|name| format!("`{name}`")),
        [only] => Some(only.clone()),
        [others @ .., last] => Some(format!("{} and {last}", others.join(", "))),
    }
}
