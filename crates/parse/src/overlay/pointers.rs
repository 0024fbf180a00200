//! Finds the pointers that a typedef hides from `#[wrap]`.
//!
//! The macro sees only a type's name, so it would take such a parameter for a number. The model
//! knows better, and a safe wrapper is refused here unless some role deals with the parameter.

use bindery_expand::syntax::{Call, ParamRole, Returns};
use bindery_model::{Function, Wrapper};
use syn::visit::Visit;

/// A parameter of a safe wrapper that no role covers, and that only rustc would know for a pointer.
pub(super) fn hidden_pointer<'a>(wrapper: &Wrapper, function: &'a Function) -> Option<&'a String> {
    let params = function.params.iter().filter(|_| wrapper.safety.is_none());
    let hidden = params.filter(|param| param.pointer && !param.rust_type.contains('*'));
    let mut names = hidden.map(|param| &param.name);
    // Analysis reports a malformed role, which is the better message.
    names
        .find(|name| !wrapper.roles.contains_key(*name) && !is_named(wrapper, name).unwrap_or(true))
}

/// Whether some role of a wrapper fills a parameter in, or uses it in an expression.
fn is_named(wrapper: &Wrapper, param: &str) -> syn::Result<bool> {
    let mut names = Names::default();
    for text in wrapper.roles.values() {
        let role: ParamRole = text.text.parse()?;
        names.0.extend(role.named_params().into_iter().cloned());
        names.add(role.expressions());
    }
    if let Some(call) = &wrapper.call {
        names.add(call.text.parse::<Call>()?.expressions());
    }
    if let Some(returns) = &wrapper.returns {
        names.add(returns.text.parse::<Returns>()?.expressions());
    }
    Ok(names.0.iter().any(|name| name == param))
}

#[derive(Default)]
struct Names(Vec<syn::Ident>);

impl Names {
    fn add(&mut self, expressions: Vec<&syn::Expr>) {
        (expressions.into_iter()).for_each(|expression| self.visit_expr(expression));
    }
}

impl Visit<'_> for Names {
    fn visit_ident(&mut self, name: &syn::Ident) {
        self.0.push(name.clone());
    }
}
