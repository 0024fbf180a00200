//! Our overlays describe functions, and hold no programs.
//!
//! Clippy and rustfmt never see the Rust in an overlay's strings. So each expression there is an
//! operand or one call, and anything longer is a function in the crate's `src/manual`:
//!
//! ```text
//! operand    = path | literal | operand.field | &operand | &mut operand | *operand
//! call       = path(operand, …) | operand.method(operand, …) | macro!(operand, …)
//! expression = operand | call, with any leading `&`, `&mut` or `*`, and one trailing `?`
//! ```
//!
//! The rule is for this repository. The overlays of users may hold any expression.

use bindery_expand::syntax::{Call, HandleRole, ParamRole, Returns};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::path::{Path, PathBuf};
use syn::punctuated::Punctuated;
use syn::{Expr, ExprUnary, Token, UnOp};
use toml::{Table, Value};

/// What is behind any leading `&`, `&mut` and `*`.
fn referent(expr: &Expr) -> &Expr {
    match expr {
        Expr::Reference(reference) => referent(&reference.expr),
        Expr::Unary(ExprUnary {
            op: UnOp::Deref(_),
            expr,
            ..
        }) => referent(expr),
        _ => expr,
    }
}

fn is_operand(expr: &Expr) -> bool {
    match referent(expr) {
        Expr::Path(_) | Expr::Lit(_) => true,
        Expr::Unary(ExprUnary {
            op: UnOp::Neg(_),
            expr,
            ..
        }) => matches!(**expr, Expr::Lit(_)),
        Expr::Tuple(tuple) => tuple.elems.is_empty(),
        Expr::Field(field) => is_operand(&field.base),
        _ => false,
    }
}

fn is_one_call(expr: &Expr) -> bool {
    match expr {
        Expr::Call(call) => matches!(*call.func, Expr::Path(_)) && call.args.iter().all(is_operand),
        Expr::MethodCall(call) => is_operand(&call.receiver) && call.args.iter().all(is_operand),
        Expr::Macro(call) => {
            let arguments = call
                .mac
                .parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated);
            arguments.is_ok_and(|arguments| arguments.iter().all(is_operand))
        }
        _ => false,
    }
}

fn is_allowed(expr: &Expr) -> bool {
    let expr = match referent(expr) {
        Expr::Try(tried) => &tried.expr,
        other => other,
    };
    is_operand(expr) || is_one_call(expr)
}

/// Types are no expressions, but an array's length or a generic argument could hide these too.
fn has_unsafe_or_block(tokens: TokenStream) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Ident(word) => word == "unsafe",
        TokenTree::Group(group) => {
            group.delimiter() == Delimiter::Brace || has_unsafe_or_block(group.stream())
        }
        _ => false,
    })
}

/// The grammar that a string of an overlay follows.
#[derive(Clone, Copy)]
enum Kind {
    Param,
    Returns,
    Call,
    Handle,
}

fn keeps_the_rule(kind: Kind, text: &str) -> syn::Result<bool> {
    let all_allowed = |expressions: Vec<&Expr>| expressions.into_iter().all(is_allowed);
    let are_allowed = match kind {
        // An empty string turns a convention off.
        _ if text.is_empty() => true,
        Kind::Param => all_allowed(text.parse::<ParamRole>()?.expressions()),
        Kind::Returns => all_allowed(text.parse::<Returns>()?.expressions()),
        Kind::Call => all_allowed(text.parse::<Call>()?.expressions()),
        // The overlay gives the C type under a key of its own.
        Kind::Handle => all_allowed(
            format!("raw = Raw, {text}")
                .parse::<HandleRole>()?
                .expressions(),
        ),
    };
    Ok(are_allowed && !has_unsafe_or_block(text.parse()?))
}

/// One string of an overlay, with the key that leads to it.
struct Entry<'a> {
    key: String,
    kind: Kind,
    text: &'a str,
}

fn entries(overlay: &Table) -> Vec<Entry<'_>> {
    fn table(value: Option<&Value>) -> impl Iterator<Item = (&String, &Value)> {
        value.and_then(Value::as_table).into_iter().flatten()
    }
    fn array(value: Option<&Value>) -> impl Iterator<Item = &Value> {
        value.and_then(Value::as_array).into_iter().flatten()
    }

    let mut found = Vec::new();
    for (name, function) in table(overlay.get("fn")) {
        for wrapper in [function].into_iter().chain(array(function.get("also"))) {
            found.push((format!("{name}.call"), Kind::Call, wrapper.get("call")));
            found.push((
                format!("{name}.returns"),
                Kind::Returns,
                wrapper.get("returns"),
            ));
            for (param, role) in table(wrapper.get("roles")) {
                found.push((format!("{name}.roles.{param}"), Kind::Param, Some(role)));
            }
        }
    }
    for (name, handle) in table(overlay.get("handle")) {
        found.push((format!("{name}.role"), Kind::Handle, handle.get("role")));
    }
    for convention in array(overlay.get("convention")) {
        let kind = match convention.get("param").and_then(Value::as_str) {
            Some("return") => Kind::Returns,
            Some("call") => Kind::Call,
            _ => Kind::Param,
        };
        found.push(("convention".into(), kind, convention.get("role")));
    }
    let present = found.into_iter().filter_map(|(key, kind, value)| {
        let text = value?.as_str().expect("a role is a string");
        Some(Entry { key, kind, text })
    });
    present.collect()
}

/// A line for each of the entries that breaks the rule, or does not parse.
fn offenders(entries: &[Entry<'_>]) -> Vec<String> {
    let offender = |Entry { key, kind, text }: &Entry<'_>| match keeps_the_rule(*kind, text) {
        Ok(true) => None,
        Ok(false) => Some(format!("{key}: {text}")),
        Err(error) => Some(format!("{key}: {error}")),
    };
    entries.iter().filter_map(offender).collect()
}

fn children(folder: &Path) -> Vec<PathBuf> {
    let listing = folder
        .read_dir()
        .unwrap_or_else(|error| panic!("{}: {error}", folder.display()));
    let mut paths: Vec<_> = listing.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

#[test]
fn each_expression_of_our_overlays_is_an_operand_or_one_call() {
    let headers = Path::new("../../headers");
    let folders = children(headers).into_iter().map(|api| api.join("overlay"));
    let files = folders
        .filter(|folder| folder.is_dir())
        .flat_map(|folder| children(&folder));
    let (mut read, mut failures) = (0, Vec::new());
    for file in files.filter(|file| file.extension().is_some_and(|ending| ending == "toml")) {
        let overlay: Table = std::fs::read_to_string(&file).unwrap().parse().unwrap();
        let (entries, name) = (
            entries(&overlay),
            file.strip_prefix(headers).unwrap().display(),
        );
        read += entries.len();
        failures.extend(
            offenders(&entries)
                .iter()
                .map(|line| format!("{name}: {line}")),
        );
    }
    assert!(read > 500, "only {read} roles were found");
    assert!(
        failures.is_empty(),
        "move these expressions into functions in `src/manual`:\n{}",
        failures.join("\n")
    );
}

#[test]
fn operands_and_single_calls_pass() {
    for expr in [
        "len",
        "-1",
        "()",
        "Origin::Device",
        "&mut self.state.0",
        "format::<T>()",
        "*lock(&self.state)",
        "self.shape.bytes(CALL, *size, \"size\")?",
        "or_else!(CALL, self.write, data)",
    ] {
        let role = format!("built({expr})");
        assert!(keeps_the_rule(Kind::Param, &role).unwrap(), "{expr}");
    }
}

#[test]
fn anything_longer_is_refused() {
    for expr in [
        "unsafe { f() }",
        "{ len }",
        "|| len",
        "f(|| len)",
        "f(g())",
        "f().g()",
        "f()()",
        "f().field",
        "f(a?)",
        "f()??",
        "f::<{ unsafe { g() } }>()",
        "m!(f(a))",
        "m!(a = b)",
        "A | B",
        "-len",
        "!a",
        "len as u32",
        "size[1]",
        "0..len",
        "[a, b]",
        "(a, b)",
        "Size { len }",
        "if a { b } else { c }",
    ] {
        let role = format!("built({expr})");
        assert!(!keeps_the_rule(Kind::Param, &role).unwrap(), "{expr}");
    }
}

#[test]
fn every_key_that_holds_an_expression_is_read() {
    let overlay = r#"
        handle.Lamp.role = "shared, release = free(f(g()))"
        convention = [
            { role = "fixed(f(g()))" },
            { param = "return", role = "status(unless = f(g()))" },
            { param = "call", role = "then(f(g()))" },
        ]
        [fn.light]
        call = "holding(f(g()))"
        returns = "owned(Lamp, f(g()))"
        roles.good = "str"
        roles.bad = "str, check(f(g()))"
        also = [{ roles.bad = "out(Lamp), owned(f(g()))" }]
    "#;
    let offenders = offenders(&entries(&overlay.parse().unwrap()));
    assert_eq!(offenders.len(), 8, "{offenders:#?}");
    assert!(
        offenders.iter().all(|line| line.contains("f(g())")),
        "{offenders:#?}"
    );
}
