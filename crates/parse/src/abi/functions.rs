//! Binds each function that a library can export, as a C program would call it. Each type in bindgen's
//! signature is compared with clang's.

use super::comparison::checked;
use super::definitions::Definitions;
use super::names::Names;
use super::spelling::{RustSignature, Spelled};
use super::ty::Form;
use crate::config::ApiConfig;
use anyhow::{Context, Result};
use bindery_frontend::clang::{Cursor, Type};
use bindery_frontend::declarations::Declared;
use bindery_frontend::declarations::macros::{Macros, Meaning};
use bindery_frontend::declarations::unbound::reasons;
use bindery_frontend::input::pattern::any_matches;
use bindery_frontend::sources::Sources;
use bindery_model::{Abi, Function, Param};
use clang_sys::*;

pub(super) fn bind<'unit>(
    (config, sources): (&ApiConfig, &Sources),
    definitions: &mut Definitions<'unit>,
    macros: &Macros<'unit>,
    declared: &mut Declared,
) -> Result<()> {
    let item = &mut declared.item;
    let is_in_api =
        |cursor: Cursor<'_>| cursor.position().and_then(|at| sources.place(at)).is_some();
    let function = match function(definitions, macros, &item.name, &is_in_api) {
        Ok(function) if config.has_library() => function,
        other => {
            declared.obstacle = other.err();
            return Ok(());
        }
    };
    let symbol = function.symbol.as_ref().unwrap_or(&item.name);
    let libraries = config
        .libraries()
        .filter(|library| symbol.starts_with(&library.prefix));
    let library = libraries
        .max_by_key(|library| library.prefix.len())
        .context("no [[library]] in api.toml has it")?;
    let loading = &config.settings.loading;
    item.abi = Some(Abi::Function(Function {
        library: library.name.clone(),
        looked_up: loading.lookup.is_some()
            && item.extension.is_some()
            && !any_matches(&loading.exported, &item.name),
        ..function
    }));
    Ok(())
}

/// The last declaration of the function `name`, and that of the one which a call of it reaches.
pub(super) fn called<'unit>(
    names: &Names<'unit>,
    macros: &Macros<'unit>,
    name: &str,
) -> Spelled<(Cursor<'unit>, Cursor<'unit>)> {
    let latest = |name: &str| names.functions.get(name)?.last().copied();
    let own = latest(name).ok_or(reasons::UNTYPED)?;
    let called = match macros.meaning(name) {
        // A macro with parameters may be a shortcut, beside which the function still works.
        Meaning::Itself => (macros.forwards_to(name, own.parameters().len()))
            .and_then(|other| latest(&other))
            .filter(|other| obstacle(*other).is_none())
            .unwrap_or(own),
        Meaning::Name(other) => latest(&other).ok_or(reasons::SHADOWED)?,
        Meaning::Other => return Err(reasons::SHADOWED),
    };
    Ok((own, called))
}

/// All but its library and its name in Rust.
fn function<'unit>(
    definitions: &mut Definitions<'unit>,
    macros: &Macros<'unit>,
    name: &str,
    is_in_api: &dyn Fn(Cursor<'_>) -> bool,
) -> Spelled<Function> {
    let (own, called) = called(definitions.names(), macros, name)?;
    // The crate has the types of a variadic function, for a program that loads it by hand.
    let obstacle = obstacle(called);
    if let Some(reason) = obstacle.filter(|reason| *reason != reasons::VARIADIC) {
        return Err(reason);
    }
    // Its own parameters have the names that its comment and an overlay use.
    let named = if own.ty().is_same_as(called.ty()) {
        own
    } else {
        called
    };
    let mut declarations = definitions.names().functions[&named.name()].iter().copied();
    // `int f();` says nothing of the parameters that a later declaration has.
    let is_whole = |cursor: &Cursor<'_>| cursor.parameters().len() == named.parameters().len();
    let in_api = |cursor: &Cursor<'_>| is_whole(cursor) && is_in_api(*cursor);
    let described = (declarations.clone().find(in_api))
        .or_else(|| declarations.find(is_whole))
        .unwrap_or(named);
    let ty = definitions.records.types.declared_by(described);
    let signature = match &ty.bare().form {
        Form::Function(signature) => definitions.signature(signature),
        Form::Unsupported { reason, .. } => return Err(reason),
        _ => return Err(reasons::UNTYPED),
    };
    let RustSignature {
        convention,
        params,
        result,
    } = obstacle.map_or(signature, Err)?;
    if convention != definitions.convention {
        return Err(reasons::CONVENTION);
    }
    let emitted = definitions
        .records
        .bindings
        .function(&called.name())
        .ok_or(reasons::SKIPPED)?;
    let mut inputs = emitted.inputs.iter().filter_map(|input| match input {
        syn::FnArg::Typed(input) => Some(&*input.ty),
        syn::FnArg::Receiver(_) => None,
    });
    let params = params.into_iter().zip(described.parameters());
    let params: Vec<_> = params
        .map(|((name, ty), cursor)| {
            param(name, cursor.ty(), checked(inputs.next(), ty).to_string())
        })
        .collect();
    let output = match &emitted.output {
        syn::ReturnType::Type(_, ty) => Some(&**ty),
        syn::ReturnType::Default => None,
    };
    let result = result.map_or("()".into(), |ty| checked(output, ty).to_string());
    let result = param(String::new(), described.result_type(), result);
    Ok(Function {
        symbol: Some(called.name()).filter(|symbol| symbol != name),
        fingerprint: fingerprint(&params, &result),
        params,
        result,
        ..Function::default()
    })
}

fn param(name: String, ty: Type<'_>, rust_type: String) -> Param {
    Param {
        name,
        c_type: ty.spelling(),
        rust_type,
        pointer: ty.is_pointer(),
    }
}

/// Why no library has a symbol of this function's name that Rust could call.
fn obstacle(function: Cursor<'_>) -> Option<&'static str> {
    let name = function.name();
    let mut children = function.children().into_iter();
    // Some systems put `_` before a symbol, and the size of its arguments after it.
    let is_plain = |symbol: &str| {
        [&*name, &format!("_{name}")].contains(&symbol.split('@').next().unwrap_or_default())
    };
    Some(
        if !function.definition().unwrap_or(function).is_exported() {
            reasons::INLINE
        } else if function.is_hidden() {
            reasons::HIDDEN
        } else if function.is_variadic() {
            reasons::VARIADIC
        } else if children
            .any(|child| child.kind() == CXCursor_AsmLabelAttr && child.name() != name)
        {
            reasons::LABELLED
        } else if !is_plain(function.symbol().trim_start_matches('\u{1}')) {
            reasons::RENAMED
        } else {
            return None;
        },
    )
}

/// FNV-1a of the signature. Overlays store it, so it must never change.
fn fingerprint(params: &[Param], result: &Param) -> String {
    let words = params
        .iter()
        .chain([result])
        .flat_map(|param| [&param.c_type, &param.name]);
    let bytes = words.flat_map(|word| word.bytes().filter(|byte| *byte != b' ').chain([b',']));
    bindery_model::digest(bytes)
}
