//! The expression that says how many bytes C touches.
//!
//! It must be true of the call as it is made. So its arithmetic is checked, and where a role changes
//! a number on its way to C, the extent is worked out for both values and the larger one counts.

use super::arithmetic;
use crate::args::Args;
use crate::declaration::Param;
use crate::plan::{Plan, is_number};
use crate::tokens::mentions;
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
        if let Some(made) = param.role("fixed").or(param.role("built")) {
            return plan.replaces_input(param).then_some(Self {
                name: &param.name,
                ty: plan.input_type(&param.name).unwrap_or(parse_quote!(_)),
                by: Some(made.clone().positional().ok()??),
            });
        }
        let mut typed = param.role("typed")?.clone();
        let by = typed.get("by").ok()?;
        let adds = typed.get::<Expr>("add").ok()?.is_some();
        typed.flag("known");
        let changed = Self {
            name: &param.name,
            ty: typed.positional().ok()??,
            by,
        };
        let has_own_name = param.renamed().is_none_or(|name| name == param.name);
        (has_own_name && (adds || changed.by.is_some())).then_some(changed)
    }
}

impl Extent {
    /// The expression after `key =`, in which an overflow is an error that blames `owner`.
    pub(super) fn take(
        plan: &mut Plan<'_>,
        args: &mut Args,
        key: &str,
        owner: &Ident,
    ) -> Result<Option<Self>> {
        let Some(of_inputs) = args.get::<Expr>(key)? else {
            return Ok(None);
        };
        let (runtime, label) = (plan.runtime, owner.to_string());
        let (mut extent, mut statements) = (of_inputs.clone(), TokenStream::new());
        let (mut is_changed, mut is_late) = (false, false);
        for param in &plan.declaration.params {
            if !mentions(extent.to_token_stream(), &param.name) {
                continue;
            }
            let is_output = ["out", "status", "temporary"].map(|role| param.role(role).is_some());
            if is_output.contains(&true) && !plan.is_input(&param.name) {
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
        let mut bytes = arithmetic::checked(plan, of_inputs, &label);
        if is_changed {
            let as_passed = arithmetic::checked(plan, extent, &label);
            let as_passed = match statements.is_empty() {
                true => as_passed,
                false => quote!({ #statements #as_passed }),
            };
            bytes = quote!(usize::max(#bytes, #as_passed));
        }
        Ok(Some(Self {
            bytes,
            is_late: is_changed && is_late,
        }))
    }

    /// What C gets in `param`, which another role has filled in.
    pub(super) fn passed_in(plan: &Plan<'_>, param: &Param) -> Self {
        let (runtime, value) = (plan.runtime, &plan.args[&param.name]);
        let is_converted = param.role("typed").or(param.role("fixed")).is_some();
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
