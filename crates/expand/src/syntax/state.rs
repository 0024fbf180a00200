//! What the state of `owned` may be.
//!
//! A state is evaluated after C has made the object and before that has an owner, so a `return` or
//! a panic in it would leak the object. The owner's safe methods may also follow any address in
//! it. A state therefore only gathers values and calls functions, and `assemble` does the rest.

use syn::{Error, Expr, ExprUnary, Ident, Result, UnOp};

/// Refuses the first part of `state` that is not allowed.
pub(super) fn check(state: &Expr) -> Result<()> {
    match state {
        Expr::Lit(_) => Ok(()),
        Expr::Unary(ExprUnary {
            op: UnOp::Neg(_),
            expr,
            ..
        }) if matches!(**expr, Expr::Lit(_)) => Ok(()),
        // A single word is a variable, whatever it is called.
        Expr::Path(path) if path.qself.is_none() && path.path.get_ident().is_some() => Ok(()),
        Expr::Path(path) => check_function(path.path.segments.last().map(|last| &last.ident)),
        Expr::Paren(syn::ExprParen { expr, .. })
        | Expr::Group(syn::ExprGroup { expr, .. })
        | Expr::Reference(syn::ExprReference { expr, .. })
        | Expr::Field(syn::ExprField { base: expr, .. })
        | Expr::Unary(ExprUnary {
            op: UnOp::Deref(_),
            expr,
            ..
        }) => check(expr),
        Expr::Tuple(tuple) => tuple.elems.iter().try_for_each(check),
        Expr::Struct(literal) => {
            let fields = literal.fields.iter().map(|field| &field.expr);
            fields.chain(literal.rest.as_deref()).try_for_each(check)
        }
        Expr::Call(call) => {
            let Expr::Path(function) = &*call.func else {
                return refuse(&call.func);
            };
            check_function(function.path.segments.last().map(|last| &last.ident))?;
            call.args.iter().try_for_each(check)
        }
        Expr::MethodCall(call) => {
            check(&call.receiver)?;
            check_function(Some(&call.method))?;
            call.args.iter().try_for_each(check)
        }
        _ => refuse(state),
    }
}

/// Refuses the standard library's functions that exist to panic, to wrap around, or to make an
/// address of a number.
fn check_function(function: Option<&Ident>) -> Result<()> {
    const REFUSED: [&str; 6] = [
        "expect",
        "expect_err",
        "map_addr",
        "unwrap",
        "unwrap_err",
        "with_addr",
    ];
    let name = function.map(ToString::to_string).unwrap_or_default();
    if REFUSED.contains(&&*name) || name.starts_with("wrapping_") || name.contains("_provenance") {
        return refuse(function);
    }
    Ok(())
}

fn refuse(part: impl quote::ToTokens) -> Result<()> {
    let message = "a state only gathers values and calls functions, since anything else could leak \
        the new object or make an address of a number: do this in `assemble`, or fail in `check`";
    Err(Error::new_spanned(part, message))
}
