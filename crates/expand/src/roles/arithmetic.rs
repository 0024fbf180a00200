//! The arithmetic in an extent, which would wrap around in a release build.
//!
//! Each operator, each cast, and each method of the standard library that overflows in silence, becomes a
//! call of the runtime's `Arithmetic`. What a macro does cannot be seen, so it gets no variable.

use crate::plan::Plan;
use crate::tokens::{has_punct, mentions_member, names};
use crate::types::{is_named, is_number};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, Expr, ExprMethodCall, Ident, Macro, parse_quote};

/// The standard library's macros that do no arithmetic of their own.
const PLAIN_MACROS: &str = "assert assert_eq assert_ne cfg dbg debug_assert format matches \
    offset_of panic unreachable vec";
/// The standard library's methods that overflow in silence.
const OVERFLOWING: [&str; 5] = [
    "next_multiple_of",
    "next_power_of_two",
    "pow",
    "product",
    "sum",
];
/// The standard library's iterators that an input is likely to be.
const ITERATORS: [&str; 4] = ["IntoIter", "Iter", "Range", "RangeInclusive"];

/// The value of `extent`, or an early return that names `label` if it overflows.
pub(super) fn checked(plan: &mut Plan<'_>, mut extent: Expr, label: &str) -> TokenStream {
    let mut checked = Checked {
        arithmetic: plan.local("arithmetic"),
        is_used: false,
        variables: Vec::new(),
        iterators: names(extent.to_token_stream())
            .filter(|name| is_iterator(plan, name))
            .collect(),
        macros: Vec::new(),
    };
    checked.visit_expr_mut(&mut extent);
    let is_variable = |name: Ident| {
        let is_role_of = |param: &Ident| name.to_string().starts_with(&format!("{param}_"));
        name == "self"
            || plan.is_taken(&name)
            || checked.variables.contains(&name)
            || (plan.declaration.params.iter()).any(|param| is_role_of(&param.name))
    };
    let hides_arithmetic = |call: &&Macro| {
        let tokens = || call.tokens.clone();
        let calls = |method: &&str| {
            mentions_member(tokens(), method) || names(tokens()).any(|name| name == method)
        };
        let is_plain = PLAIN_MACROS.split(' ').any(|name| call.path.is_ident(name))
            && !has_punct(tokens(), "+-*")
            && !call.tokens.to_string().contains("<<")
            && !OVERFLOWING.iter().any(calls);
        !is_plain && names(call.tokens.clone()).any(is_variable)
    };
    if let Some(call) = checked.macros.iter().find(hides_arithmetic) {
        let message = "a macro may overflow unseen: write its arithmetic out, or call a function \
            that checks it";
        plan.unsound(call, message);
    }
    if !checked.is_used {
        return extent.into_token_stream();
    }
    let (runtime, arithmetic, bytes) = (plan.runtime, checked.arithmetic, plan.local("extent"));
    quote!({
        let #arithmetic = &#runtime::Arithmetic::default();
        let #bytes = #extent;
        CALL.ok(#arithmetic.finish(#label, #bytes))?
    })
}

/// Whether an input is an iterator, to judge by the names in its type or in that one's bounds.
fn is_iterator(plan: &Plan<'_>, input: &Ident) -> bool {
    let Some(ty) = plan.input_type(input) else {
        return false;
    };
    let bounds = plan.type_param(&ty).map(|param| &param.bounds);
    names(quote!(#ty #bounds)).any(|name| {
        let name = name.to_string();
        name.ends_with("Iterator") || ITERATORS.contains(&name.as_str())
    })
}

struct Checked {
    arithmetic: Ident,
    is_used: bool,
    /// Those that the extent itself declares.
    variables: Vec<Ident>,
    /// The inputs that are iterators.
    iterators: Vec<Ident>,
    macros: Vec<Macro>,
}

fn without_parentheses(expr: &Expr) -> &Expr {
    match expr {
        Expr::Paren(inner) => without_parentheses(&inner.expr),
        _ => expr,
    }
}

/// The compiler checks these itself, and gives them their type from what surrounds them.
fn is_literal(expr: &Expr) -> bool {
    match without_parentheses(expr) {
        Expr::Binary(binary) => is_literal(&binary.left) && is_literal(&binary.right),
        other => matches!(other, Expr::Lit(_)),
    }
}

impl Checked {
    fn operator(&self, binary: &syn::ExprBinary) -> Option<Expr> {
        let (method, assigns) = match binary.op {
            BinOp::Add(_) => (quote!(plus), false),
            BinOp::Sub(_) => (quote!(minus), false),
            BinOp::Mul(_) => (quote!(times), false),
            BinOp::Shl(_) => (quote!(shifted), false),
            BinOp::AddAssign(_) => (quote!(plus), true),
            BinOp::SubAssign(_) => (quote!(minus), true),
            BinOp::MulAssign(_) => (quote!(times), true),
            BinOp::ShlAssign(_) => (quote!(shifted), true),
            _ => return None,
        };
        let [left, right] = [&*binary.left, &*binary.right].map(without_parentheses);
        let (arithmetic, place) = (&self.arithmetic, assigns.then(|| quote!(#left =)));
        Some(parse_quote!(#place #arithmetic.#method(#left, #right)))
    }

    /// Whatever can be cast to an integer can be cast to `i128`, which loses nothing.
    fn cast(&self, cast: &syn::ExprCast) -> Option<Expr> {
        let (arithmetic, value, target) = (&self.arithmetic, &cast.expr, &cast.ty);
        let is_float = ["f32", "f64", "c_float", "c_double"]
            .iter()
            .any(|name| is_named(target, name));
        let may_narrow = is_number(target) && !is_float && !is_literal(value);
        may_narrow.then(|| parse_quote!(#arithmetic.cast::<#target>(#value as i128)))
    }

    fn method(&self, call: &ExprMethodCall) -> Option<Expr> {
        let (arithmetic, method, args) = (&self.arithmetic, &call.method, call.args.iter());
        let receiver = without_parentheses(&call.receiver);
        // A variable or a field would be moved, so it must plainly be an iterator.
        let may_be_iterator = match receiver {
            _ if call.turbofish.is_some() => true,
            Expr::Path(path) => {
                (self.variables.iter().chain(&self.iterators)).any(|name| path.path.is_ident(name))
            }
            Expr::Field(_) | Expr::Index(_) | Expr::Unary(_) => false,
            _ => true,
        };
        match (method.to_string().as_str(), args.len()) {
            // `to_owned` takes a number out of a reference, as the method's own call would.
            ("pow" | "next_multiple_of", 1) | ("next_power_of_two", 0) => {
                let receiver = &call.receiver;
                Some(parse_quote!(#arithmetic.#method(#receiver.to_owned(), #(#args)*)))
            }
            ("sum" | "product", 0) if may_be_iterator => {
                let result = &call.turbofish;
                Some(parse_quote!(#arithmetic.terms(#receiver).#method #result()))
            }
            _ => None,
        }
    }

    /// The checked form of a function such as `usize::pow` or `Mul::mul`, with these arguments.
    fn function(&self, function: &syn::ExprPath, args: &[Expr]) -> Option<Expr> {
        let mut segments = function.path.segments.iter().rev();
        let last = segments.next()?;
        let owner: syn::Type = match (segments.next(), &function.qself) {
            (Some(syn::PathSegment { ident, .. }), _) => parse_quote!(#ident),
            (None, qualified) => (*qualified.as_ref()?.ty).clone(),
        };
        let (arithmetic, method, generics) = (&self.arithmetic, &last.ident, &last.arguments);
        let is_of = |name: &str| is_number(&owner) || is_named(&owner, name);
        let callee = match (method.to_string().as_str(), args) {
            ("add", [_, _]) if is_of("Add") => quote!(plus),
            ("sub", [_, _]) if is_of("Sub") => quote!(minus),
            ("mul", [_, _]) if is_of("Mul") => quote!(times),
            ("shl", [_, _]) if is_of("Shl") => quote!(shifted),
            ("pow" | "next_multiple_of", [_, _]) | ("next_power_of_two", [_])
                if is_number(&owner) =>
            {
                quote!(#method::<#owner>)
            }
            ("sum" | "product", [terms]) if is_named(&owner, "Iterator") => {
                return Some(parse_quote!(#arithmetic.terms(#terms).#method #generics()));
            }
            _ => return None,
        };
        Some(parse_quote!(#arithmetic.#callee(#(#args),*)))
    }

    /// The same for a function that is handed to another, such as `fold`.
    fn closure(&self, function: &syn::ExprPath) -> Option<Expr> {
        let params: [Expr; 2] = [parse_quote!(left), parse_quote!(right)];
        [&params[..], &params[..1]].into_iter().find_map(|params| {
            let body = self.function(function, params)?;
            Some(parse_quote!(|#(#params),*| #body))
        })
    }
}

impl VisitMut for Checked {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match expr {
            Expr::Const(_) => return,
            Expr::Repeat(array) => return self.visit_expr_mut(&mut array.expr),
            _ if is_literal(expr) => return,
            Expr::Call(call) if matches!(*call.func, Expr::Path(_)) => {
                call.args
                    .iter_mut()
                    .for_each(|arg| self.visit_expr_mut(arg));
            }
            _ => visit_mut::visit_expr_mut(self, expr),
        }
        let checked = match expr {
            Expr::Binary(binary) => self.operator(binary),
            Expr::Cast(cast) => self.cast(cast),
            Expr::MethodCall(call) => self.method(call),
            Expr::Call(call) => match &*call.func {
                Expr::Path(path) => self.function(path, &Vec::from_iter(call.args.clone())),
                _ => None,
            },
            Expr::Path(path) => self.closure(path),
            _ => None,
        };
        if let Some(checked) = checked {
            (*expr, self.is_used) = (checked, true);
        }
    }

    fn visit_macro_mut(&mut self, call: &mut Macro) {
        self.macros.push(call.clone());
    }

    fn visit_pat_ident_mut(&mut self, pattern: &mut syn::PatIdent) {
        self.variables.push(pattern.ident.clone());
    }

    // These hold only constants, or functions that check their own arithmetic.
    fn visit_type_mut(&mut self, _: &mut syn::Type) {}
    fn visit_generic_argument_mut(&mut self, _: &mut syn::GenericArgument) {}
    fn visit_item_mut(&mut self, _: &mut syn::Item) {}
}
