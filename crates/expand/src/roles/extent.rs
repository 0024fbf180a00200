//! The expression that says how many bytes C touches.
//!
//! It must be true of the call as it is made. So its arithmetic is checked, and where a role changes
//! a number on its way to C, the extent is worked out for both values and the larger one counts.

use super::arithmetic;
use crate::declaration::Param;
use crate::plan::Plan;
use crate::syntax::Role;
use crate::tokens::mentions;
use crate::types::is_number;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::visit::{self, Visit};
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Ident, Result, Type, parse_quote};

pub(super) struct Extent {
    pub(super) bytes: TokenStream,
    /// Whether it needs a value that is only built after the checks.
    pub(super) is_late: bool,
}

/// An input that is changed on its way to C, and that has C's name for the parameter.
struct Changed<'a> {
    name: &'a Ident,
    ty: Type,
    by: Option<Expr>,
}

impl<'a> Changed<'a> {
    fn of(plan: &Plan<'_>, param: &'a Param) -> Option<Self> {
        let name = &param.name;
        let ty = match param.role()? {
            Role::Fixed(_) | Role::Built(_) if plan.replaces_input(param) => {
                plan.input_type(name).unwrap_or(parse_quote!(_))
            }
            Role::Typed(typed)
                if param.input_name() == name && (typed.add.is_some() || typed.by.is_some()) =>
            {
                typed.ty.clone()
            }
            _ => return None,
        };
        let by = param.computed();
        Some(Self { name, ty, by })
    }
}

impl Extent {
    /// The extent that `of_inputs` gives, in which an overflow is an error that names `owner`.
    pub(super) fn of(plan: &mut Plan<'_>, of_inputs: &Expr, owner: &Ident) -> Result<Self> {
        let (runtime, label) = (plan.runtime, owner.to_string());
        let (mut extent, mut statements) = (of_inputs.clone(), TokenStream::new());
        let (mut is_changed, mut is_late) = (false, false);
        for param in &plan.declaration.params {
            if !mentions(extent.to_token_stream(), &param.name) {
                continue;
            }
            let is_output = matches!(
                param.role(),
                Some(Role::Out { .. } | Role::Status { .. } | Role::Temporary { .. })
            );
            if is_output && !plan.is_input(&param.name) {
                let message = format!("`{}` is an output, and 0 before the call", param.name);
                plan.unsound(&extent, message);
            }
            let Some(Changed { name, ty, by }) = Changed::of(plan, param) else {
                continue;
            };
            let raw = plan.derived(name, "raw")?;
            let mut as_passed = AsPassed {
                name,
                raw: &raw,
                by: by.as_ref().filter(|by| !is_just(by, name)),
                takes_casts: is_number(&param.ty),
                has_cast: false,
            };
            as_passed.visit_expr_mut(&mut extent);
            let is_counted = mentions(extent.to_token_stream(), name)
                && (is_number(&ty) || is_used_as_number(&extent, name));
            if is_counted {
                let passed = quote!(#runtime::Passed(#runtime::Unchanged(#name), &#raw));
                statements.extend(quote!(let #name = CALL.ok(#passed.number(#label))?;));
            }
            is_changed |= is_counted || as_passed.has_cast;
            is_late |= by.is_some();
        }
        let mut bytes = arithmetic::checked(plan, of_inputs.clone(), &label);
        if is_changed {
            let as_passed = arithmetic::checked(plan, extent, &label);
            let as_passed = match statements.is_empty() {
                true => as_passed,
                false => quote!({ #statements #as_passed }),
            };
            bytes = quote!(usize::max(#bytes, #as_passed));
        }
        Ok(Self {
            bytes,
            is_late: is_changed && is_late,
        })
    }

    /// What C gets in `param`, which another role has filled in.
    pub(super) fn passed_in(plan: &Plan<'_>, param: &Param) -> Self {
        let (runtime, value) = (plan.runtime, &plan.args[&param.name]);
        let is_converted = matches!(param.role(), Some(Role::Typed(_) | Role::Fixed(_)));
        Self {
            bytes: match is_converted {
                true => quote!(CALL.ok(#runtime::count(#value))?),
                false => param.name.to_token_stream(),
            },
            is_late: is_converted,
        }
    }
}

fn is_just(expr: &Expr, name: &Ident) -> bool {
    match expr {
        Expr::Paren(inner) => is_just(&inner.expr, name),
        Expr::Path(path) => path.path.is_ident(name),
        _ => false,
    }
}

/// Puts what C gets where an extent repeats a `by`, or casts the input.
struct AsPassed<'a> {
    name: &'a Ident,
    raw: &'a Ident,
    by: Option<&'a Expr>,
    takes_casts: bool,
    has_cast: bool,
}

impl VisitMut for AsPassed<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let raw = self.raw;
        match expr {
            _ if self.by == Some(expr) => *expr = parse_quote!(#raw),
            Expr::Cast(cast) if self.takes_casts && is_just(&cast.expr, self.name) => {
                (*cast.expr, self.has_cast) = (parse_quote!(#raw), true);
            }
            _ => visit_mut::visit_expr_mut(self, expr),
        }
    }
}

/// Whether the name is the whole extent, an operand or cast, so that its type may be a number's alias.
fn is_used_as_number(extent: &Expr, name: &Ident) -> bool {
    struct Search<'a>(&'a Ident, bool);

    impl Visit<'_> for Search<'_> {
        fn visit_expr(&mut self, expr: &Expr) {
            self.1 |= match expr {
                Expr::Binary(both) => is_just(&both.left, self.0) || is_just(&both.right, self.0),
                Expr::Cast(cast) => is_just(&cast.expr, self.0),
                _ => false,
            };
            visit::visit_expr(self, expr);
        }
    }

    let mut search = Search(name, is_just(extent, name));
    search.visit_expr(extent);
    search.1
}
