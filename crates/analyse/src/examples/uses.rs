//! Finds where a program uses the wrapper crate.
//!
//! A method counts only if its receiver's type follows from the crate's signatures or from an
//! annotation, so an iterator's `map` is never taken for a queue's.

use crate::signatures::Signatures;
use std::collections::HashMap;
use std::ops::RangeInclusive;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Expr, Pat, Token};

pub(super) struct Use {
    /// A type, or `Type::member`.
    pub path: String,
    pub line: usize,
    /// The lines of its statement, and of those around it up to a blank line.
    pub paragraph: RangeInclusive<usize>,
}

pub(super) fn of(file: &syn::File, text: &str, signatures: &Signatures) -> Vec<Use> {
    let mut finder = Finder {
        signatures,
        lines: text.lines().map(str::trim).collect(),
        variables: HashMap::new(),
        paragraph: None,
        uses: Vec::new(),
    };
    finder.visit_file(file);
    finder.uses
}

struct Finder<'a> {
    signatures: &'a Signatures,
    lines: Vec<&'a str>,
    /// The crate's type that each variable is, or holds.
    variables: HashMap<String, String>,
    paragraph: Option<RangeInclusive<usize>>,
    uses: Vec<Use>,
}

impl Finder<'_> {
    fn record(&mut self, path: String, at: &syn::Ident) {
        let line = at.span().start().line;
        let paragraph = self.paragraph.clone();
        self.uses.extend(paragraph.map(|paragraph| Use {
            path,
            line,
            paragraph,
        }));
    }

    fn type_of(&self, expr: &Expr) -> Option<String> {
        match expr {
            Expr::Try(outer) => self.type_of(&outer.expr),
            Expr::Await(outer) => self.type_of(&outer.base),
            Expr::Paren(outer) => self.type_of(&outer.expr),
            Expr::Index(outer) => self.type_of(&outer.expr),
            Expr::Reference(outer) => self.type_of(&outer.expr),
            Expr::Unsafe(outer) => match outer.block.stmts.last()? {
                syn::Stmt::Expr(last, None) => self.type_of(last),
                _ => None,
            },
            Expr::Path(variable) => self
                .variables
                .get(&variable.path.get_ident()?.to_string())
                .cloned(),
            Expr::Call(call) => {
                let Expr::Path(function) = &*call.func else {
                    return None;
                };
                let mut parts = function.path.segments.iter().rev();
                let (name, owner) = (&parts.next()?.ident, parts.next()?.ident.to_string());
                self.signatures.result_of(&owner, name)
            }
            Expr::MethodCall(call) => {
                let receiver = self.type_of(&call.receiver)?;
                let unwraps = [
                    "clone",
                    "expect",
                    "find",
                    "into_iter",
                    "iter",
                    "next",
                    "unwrap",
                ];
                let result = self.signatures.result_of(&receiver, &call.method);
                result.or_else(|| {
                    unwraps
                        .iter()
                        .any(|name| call.method == name)
                        .then_some(receiver)
                })
            }
            _ => None,
        }
    }

    fn bind(&mut self, pattern: &Pat, value: Option<&Expr>) {
        match (pattern, value) {
            (Pat::Tuple(patterns), Some(Expr::Tuple(values))) => {
                for (pattern, value) in patterns.elems.iter().zip(&values.elems) {
                    self.bind(pattern, Some(value));
                }
            }
            (Pat::TupleStruct(outer), _) if outer.elems.len() == 1 => {
                self.bind(&outer.elems[0], value)
            }
            (Pat::Type(outer), _) => {
                self.assign(&outer.pat, self.signatures.owner_in(&outer.ty, ""))
            }
            _ => self.assign(pattern, value.and_then(|value| self.type_of(value))),
        }
    }

    fn assign(&mut self, pattern: &Pat, ty: Option<String>) {
        match (pattern, ty) {
            (Pat::Ident(variable), Some(ty)) => {
                _ = self.variables.insert(variable.ident.to_string(), ty)
            }
            (Pat::Ident(variable), None) => _ = self.variables.remove(&variable.ident.to_string()),
            (Pat::Tuple(tuple), _) => tuple.elems.iter().for_each(|part| self.assign(part, None)),
            _ => {}
        }
    }

    /// With the comment above it.
    fn lines_of(&self, statement: &syn::Stmt) -> (usize, usize) {
        let (start, end) = (statement.span().start().line, statement.span().end().line);
        let above = self.lines[..start - 1].iter().rev();
        (
            start - above.take_while(|line| line.starts_with("//")).count(),
            end,
        )
    }
}

impl<'ast> Visit<'ast> for Finder<'_> {
    fn visit_block(&mut self, block: &'ast syn::Block) {
        let placed: Vec<_> = block
            .stmts
            .iter()
            .map(|statement| (self.lines_of(statement), statement))
            .collect();
        let outer = self.paragraph.clone();
        for run in placed.chunk_by(|((_, end), _), ((start, _), _)| *start <= end + 1) {
            // A block inside a statement, such as a loop's body, is shown with that statement.
            let own = run[0].0.0..=run[run.len() - 1].0.1;
            self.paragraph = outer.clone().or(Some(own));
            run.iter()
                .for_each(|(_, statement)| self.visit_stmt(statement));
        }
        self.paragraph = outer;
    }

    fn visit_item_fn(&mut self, function: &'ast syn::ItemFn) {
        self.variables.clear();
        visit::visit_item_fn(self, function);
    }

    fn visit_fn_arg(&mut self, argument: &'ast syn::FnArg) {
        if let syn::FnArg::Typed(typed) = argument {
            self.assign(&typed.pat, self.signatures.owner_in(&typed.ty, ""));
        }
    }

    fn visit_local(&mut self, local: &'ast syn::Local) {
        visit::visit_local(self, local);
        self.bind(&local.pat, local.init.as_ref().map(|init| &*init.expr));
    }

    fn visit_expr_for_loop(&mut self, each: &'ast syn::ExprForLoop) {
        self.visit_expr(&each.expr);
        self.bind(&each.pat, Some(&each.expr));
        self.visit_block(&each.body);
    }

    fn visit_expr_closure(&mut self, closure: &'ast syn::ExprClosure) {
        let outer = self.variables.clone();
        closure
            .inputs
            .iter()
            .for_each(|input| self.bind(input, None));
        self.visit_expr(&closure.body);
        self.variables = outer;
    }

    fn visit_expr_method_call(&mut self, call: &'ast syn::ExprMethodCall) {
        visit::visit_expr_method_call(self, call);
        if let Some(owner) = self.type_of(&call.receiver) {
            self.record(format!("{owner}::{}", call.method), &call.method);
        }
    }

    fn visit_path(&mut self, path: &'ast syn::Path) {
        let parts: Vec<_> = path.segments.iter().map(|segment| &segment.ident).collect();
        if let [.., owner, member] = parts[..] {
            self.record(owner.to_string(), owner);
            self.record(format!("{owner}::{member}"), member);
        }
    }

    fn visit_macro(&mut self, call: &'ast syn::Macro) {
        let arguments = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated);
        arguments
            .iter()
            .flatten()
            .for_each(|argument| self.visit_expr(argument));
    }
}
