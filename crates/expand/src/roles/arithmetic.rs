//! The sums and products in an extent, which would wrap around in a release build.

use crate::args::Args;
use crate::plan::Plan;
use quote::{ToTokens, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, Error, Expr, Ident, Path, Result, parse_quote};

/// The expression after `key =`, in which an overflow is an error that blames `owner`.
pub(super) fn extent(
    plan: &Plan<'_>,
    args: &mut Args,
    key: &str,
    owner: &Ident,
) -> Result<Option<Expr>> {
    let Some(mut extent) = args.get::<Expr>(key)? else {
        return Ok(None);
    };
    let mut checked = Checked {
        runtime: plan.runtime,
        label: owner.to_string(),
        refusal: None,
    };
    checked.visit_expr_mut(&mut extent);
    checked.refusal.map_or(Ok(Some(extent)), Err)
}

struct Checked<'a> {
    runtime: &'a Path,
    label: String,
    refusal: Option<Error>,
}

impl VisitMut for Checked<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        // No `?` can leave these.
        if matches!(expr, Expr::Closure(_) | Expr::Const(_)) {
            return;
        }
        visit_mut::visit_expr_mut(self, expr);
        let Expr::Binary(binary) = expr else { return };
        let operation = match binary.op {
            BinOp::Add(_) => quote!(i128::checked_add),
            BinOp::Sub(_) => quote!(i128::checked_sub),
            BinOp::Mul(_) => quote!(i128::checked_mul),
            BinOp::Shl(shift) => {
                let message = "a shift loses bits unseen: multiply";
                self.refusal = Some(Error::new_spanned(shift, message));
                return;
            }
            _ => return,
        };
        let [left, right] = [&*binary.left, &*binary.right].map(|operand| match operand {
            Expr::Paren(inner) => inner.expr.to_token_stream(),
            _ => operand.to_token_stream(),
        });
        let Self { runtime, label, .. } = self;
        *expr = parse_quote!(CALL.ok(#runtime::checked(#label, #operation, #left, #right))?);
    }

    /// The length of an array is a constant.
    fn visit_type_mut(&mut self, _: &mut syn::Type) {}
}
