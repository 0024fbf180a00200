//! Notes for the `# Errors` section that the author's own expressions can fail.
//!
//! What such an expression tests cannot be seen from here. The notes therefore only name the inputs
//! that it reads, and the author's own `# Errors` can say more.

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
    for (position, param) in declaration.params.iter().enumerate() {
        let Some(annotation) = &param.annotation else {
            continue;
        };
        plan.position = position;
        let mut fallible: Vec<_> = annotation
            .role
            .expressions()
            .into_iter()
            .filter(can_fail)
            .collect();
        if annotation.role.output().is_some() && !fallible.is_empty() {
            plan.fails_after_call("the answer is not valid");
            fallible.clear();
        }
        for expr in fallible.into_iter().chain(&annotation.check) {
            plan.fails_before_call(blame(plan, expr));
        }
    }
    plan.position = WHOLE_CALL;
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

/// A sentence that names the inputs which `expr` reads, directly or through a role's variable.
fn blame(plan: &Plan<'_>, expr: &Expr) -> String {
    let used: Vec<_> = names(expr.to_token_stream()).collect();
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
        [] if used.iter().any(|name| name == "self") => "`self` does not allow this call.".into(),
        [] => match used.iter().find(|name| plan.is_type_param(name)) {
            Some(ty) => format!("The type `{ty}` is not valid for this call."),
            None => NOT_ALLOWED.into(),
        },
        [only] => format!("{only} is not valid for this call."),
        [others @ .., last] => format!(
            "{} or {last} is not valid for this call.",
            others.join(", ")
        ),
    }
}
