//! Finds the expressions that make an address out of a number that the caller chooses.
//!
//! C often only carries a `void *` along, and a number there is sound. So only a pointer to
//! another type counts.

use crate::plan::Plan;
use crate::syntax::Role;
use crate::types::{is_named, is_number};
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Expr, Macro, Token, Type};

struct Search<'a> {
    plan: &'a Plan<'a>,
    found: Option<Expr>,
}

fn is_pointer_to_data(ty: &Type) -> bool {
    matches!(ty, Type::Ptr(pointer) if !is_named(&pointer.elem, "c_void"))
}

impl Search<'_> {
    fn is_chosen_number(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Paren(inner) => self.is_chosen_number(&inner.expr),
            Expr::Group(inner) => self.is_chosen_number(&inner.expr),
            Expr::Cast(cast) => self.is_chosen_number(&cast.expr),
            Expr::Unary(unary) => self.is_chosen_number(&unary.expr),
            Expr::Binary(binary) => {
                self.is_chosen_number(&binary.left) || self.is_chosen_number(&binary.right)
            }
            // Any other method of a number may lead to a valid pointer.
            Expr::MethodCall(call) => {
                let method = call.method.to_string();
                (method.starts_with("wrapping_") || method.starts_with("saturating_"))
                    && self.is_chosen_number(&call.receiver)
            }
            Expr::Path(path) => (path.path.get_ident())
                .and_then(|name| self.plan.input_type(name))
                .is_some_and(|ty| is_number(&ty)),
            _ => false,
        }
    }

    /// Whether it is such a number as a pointer, whose type may be left to the compiler.
    fn is_address(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Cast(cast) => self.is_chosen_number(&cast.expr),
            Expr::Call(call) => match (&*call.func, call.args.first()) {
                (Expr::Path(function), Some(number)) => {
                    let name = function
                        .path
                        .segments
                        .last()
                        .map(|last| last.ident.to_string());
                    name.is_some_and(|name| name.contains("_provenance"))
                        && self.is_chosen_number(number)
                }
                _ => false,
            },
            _ => false,
        }
    }
}

impl Visit<'_> for Search<'_> {
    fn visit_expr(&mut self, expr: &Expr) {
        let may_point_to_data = matches!(expr, Expr::Cast(cast) if is_pointer_to_data(&cast.ty));
        if may_point_to_data && self.is_address(expr) {
            self.found = Some(expr.clone());
        }
        visit::visit_expr(self, expr);
    }

    fn visit_macro(&mut self, call: &Macro) {
        let arguments = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated);
        for argument in arguments.iter().flatten() {
            self.visit_expr(argument);
        }
    }
}

pub(crate) fn check(plan: &mut Plan<'_>) {
    if !plan.declaration.safe {
        return;
    }
    let mut search = Search { plan, found: None };
    for param in &plan.declaration.params {
        match param.computed() {
            Some(value)
                if !matches!(param.role(), Some(Role::Built(_)))
                    && is_pointer_to_data(&param.ty)
                    && search.is_address(&value) =>
            {
                search.found = Some(value);
            }
            Some(value) if !is_number(&param.ty) => search.visit_expr(&value),
            _ => {}
        }
    }
    if let Some(cast) = search.found {
        let message = "safe code may put any address into this number, so the function cannot be \
            `safe`";
        plan.unsound(cast, message);
    }
}
