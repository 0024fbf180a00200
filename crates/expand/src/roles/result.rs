//! The roles of a function's result.
//!
//! A status is checked where the call is written. Any other result becomes the first output.

use super::outputs;
use crate::plan::Plan;
use crate::syntax::Returns;
use quote::quote;
use syn::{Error, Expr, Ident, Result};

/// Where C's result goes.
pub(crate) struct Returned {
    pub(crate) variable: Ident,
    pub(crate) is_status: bool,
    /// The status that means "no", and not a failure.
    pub(crate) unless: Option<Expr>,
}

pub(crate) fn apply_to_result(plan: &mut Plan<'_>) -> Result<Option<Returned>> {
    let (declaration, result) = (plan.declaration, plan.local("result"));
    let c_type = match (&declaration.result, &declaration.call.returns) {
        (None, None) => return Ok(None),
        (None, Some((place, _))) => return Err(Error::new(*place, "the function returns nothing")),
        (Some(c_type), _) => c_type,
    };
    let is_status = matches!(declaration.returns(), Some(Returns::Status { .. }));
    if !is_status && (plan.repeat.is_some() || plan.size.is_some() && plan.mode.is_some()) {
        return Err(Error::new_spanned(
            c_type,
            "a query or a transfer can only return a status",
        ));
    }
    let mut unless = None;
    let output = match &declaration.call.returns {
        None => Some((quote!(#c_type), quote!(#result))),
        Some((_, Returns::Status { unless: None })) => None,
        Some((place, Returns::Status { unless: status })) => {
            if !plan.outputs.is_empty() || plan.mode.is_some() {
                let message = "with `unless`, the function has no other output";
                return Err(Error::new(*place, message));
            }
            unless.clone_from(status);
            Some((quote!(bool), quote!(true)))
        }
        Some((_, Returns::Typed(ty))) => Some((quote!(#ty), quote!(<#ty>::from(#result)))),
        Some((_, Returns::Str)) => {
            let runtime = plan.runtime;
            let text = quote!(unsafe { #runtime::copy_of_text(#result) });
            Some((quote!(Option<String>), text))
        }
        Some((_, Returns::Owned(ty, how))) => Some(outputs::owned(plan, ty, &result, how)),
    };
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
