//! The roles of a function's result.

use crate::plan::{Phase, Plan};
use quote::quote;
use syn::{Error, Expr, Ident, Result, Type};

/// Where C's result goes.
pub(crate) struct Returned {
    pub(crate) variable: Ident,
    pub(crate) is_status: bool,
    /// The status that means "no", and not a failure.
    pub(crate) unless: Option<Expr>,
}

pub(crate) fn apply_to_result(plan: &mut Plan<'_>) -> Result<Option<Returned>> {
    let (declaration, result) = (plan.declaration, plan.local("result"));
    let (c_type, mut role) = match (&declaration.result, declaration.returns.clone()) {
        (None, None) => return Ok(None),
        (None, Some(role)) => return Err(Error::new(role.span(), "the function returns nothing")),
        (Some(c_type), role) => (c_type, role),
    };
    let is_status = role.as_ref().is_some_and(|role| role.name == "status");
    if !is_status && (plan.repeat.is_some() || plan.size.is_some() && plan.mode.is_some()) {
        return Err(Error::new_spanned(
            c_type,
            "a query or a transfer can only return a status",
        ));
    }
    let mut unless = None;
    let output = match &mut role {
        None => Some((quote!(#c_type), quote!(#result))),
        Some(role) if is_status => {
            unless = role.get("unless")?;
            if unless.is_some() && (!plan.outputs.is_empty() || plan.mode.is_some()) {
                let message = "with `unless`, the function has no other output";
                return Err(Error::new(role.span(), message));
            }
            unless.as_ref().map(|_| (quote!(bool), quote!(true)))
        }
        Some(role) if role.name == "typed" => {
            let ty: Type = role.first("a Rust type")?;
            Some((quote!(#ty), quote!(<#ty>::from(#result))))
        }
        Some(role) if role.name == "str" => {
            let runtime = plan.runtime;
            let text = quote!(unsafe { #runtime::copy_of_text(#result) });
            Some((quote!(Option<String>), text))
        }
        Some(role) if role.name == "owned" => {
            let ty: Type = role.first("the handle's type")?;
            let adopt = plan.adopt(&ty, &result, role)?;
            plan.step(Phase::After, quote!(let #result = #adopt;));
            Some((quote!(#ty), quote!(#result?)))
        }
        Some(role) => {
            return Err(Error::new(
                role.span(),
                "a result's role is `status`, `typed`, `str` or `owned`",
            ));
        }
    };
    role.map(|role| role.finish()).transpose()?;
    plan.outputs.splice(0..0, output);
    Ok(Some(Returned {
        variable: if is_status {
            plan.local("status")
        } else {
            result
        },
        is_status,
        unless,
    }))
}
