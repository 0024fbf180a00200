//! How each parameter is passed, by its type and its roles.
//!
//! A pointer becomes a string, an array or an `out` where its roles show that .NET may marshal it,
//! and otherwise stays a pointer. A parameter without a role of its own borrows those of its
//! namesakes in other functions.

use super::text::identifier;
use super::types::{Types, name_of};
use crate::roles::{Roles, Uses};
use anyhow::Result;
use bindery_expand::syntax::{Role, Typed};
use bindery_model::{Function, Item, Param};
use syn::Type;

pub(super) fn result(types: &Types, roles: &Roles, function: &Function) -> Result<String> {
    match types.status() {
        Some(status) if roles.returns_status(function) => Ok(status.clone()),
        _ => types.spell_passed(&syn::parse_str(&function.result.rust_type)?),
    }
}

/// A parameter's declaration.
pub(super) fn param(types: &Types, roles: &Roles, item: &Item, param: &Param) -> Result<String> {
    let (ty, own) = (syn::parse_str(&param.rust_type)?, roles.own(item, param));
    // A value that one wrapper fixes says nothing about the parameter.
    let uses = match own.is_length || own.has(|role| !matches!(role, Role::Fixed(_))) {
        true => own,
        false => roles.shared(param),
    };
    let passed = match &ty {
        Type::Ptr(pointer) => passed_pointer(types, uses, param, pointer, types.spell(&ty)?),
        _ => named_enum(types, item, own).map_or_else(|| types.spell_passed(&ty), Ok)?,
    };
    Ok(format!("{passed} {}", identifier(&param.name)?))
}

/// `plain` is the pointer's type without any marshalling.
fn passed_pointer(
    types: &Types,
    uses: &Uses,
    param: &Param,
    pointer: &syn::TypePtr,
    plain: String,
) -> String {
    let (element, pointee) = (&plain[..plain.len() - 1], name_of(&pointer.elem));
    // .NET pins or copies an argument only until the call returns.
    let is_kept = uses.has(|role| match role {
        Role::Slice(slice) => slice.until.is_some(),
        Role::Device(_) => !types.is_handle(&pointee),
        _ => false,
    });
    let is_slice = uses.has(|role| matches!(role, Role::Slice(_)));
    let is_out = uses.has(|role| matches!(role, Role::Out { .. }));
    let is_status = uses.has(|role| matches!(role, Role::Status { .. }));
    let is_texts = matches!(&*pointer.elem, Type::Ptr(inner) if is_text(inner)) && !is_out;
    let is_one_output = is_out
        || is_status
        || uses.is_length
        || uses.has(|role| matches!(role, Role::Event(_)))
        || types.config.outputs.contains(&param.name);
    let is_only_read = uses.has(|role| {
        matches!(
            role,
            Role::This { .. } | Role::Handle { .. } | Role::Handles { .. } | Role::Props(_)
        )
    });
    match types.status() {
        _ if is_kept => plain,
        _ if is_text(pointer) && !is_slice => "[MarshalAs(UnmanagedType.LPUTF8Str)] string?".into(),
        _ if is_texts => "[MarshalAs(UnmanagedType.CustomMarshaler, \
            MarshalTypeRef = typeof(Utf8Strings))] string[]?"
            .into(),
        _ if element == "void" || element.contains('*') => plain,
        Some(status) if is_status => format!("out {status}"),
        _ if is_const(pointer) => match types.record(&pointee).is_some() && !is_slice {
            true => format!("in {element}"),
            false => format!("[In] {element}[]?"),
        },
        _ if uses.has(|role| matches!(role, Role::List(_))) => format!("[Out] {element}[]?"),
        _ if is_one_output => format!("out {element}"),
        _ if is_only_read => format!("[In] {element}[]?"),
        _ => format!("[In, Out] {element}[]?"),
    }
}

fn is_const(pointer: &syn::TypePtr) -> bool {
    matches!(pointer.mutability, syn::PointerMutability::Const(_))
}

fn is_text(pointer: &syn::TypePtr) -> bool {
    is_const(pointer) && name_of(&pointer.elem) == "c_char"
}

/// The one of `csharp.enums` that all of a function's wrappers take, with no further argument.
fn named_enum(types: &Types, item: &Item, own: &Uses) -> Option<String> {
    let takes = |role: &Role, set: &str| {
        matches!(role, Role::Typed(Typed { ty, known: false, by: None, allow: None, add: None })
            if name_of(ty) == set)
    };
    let is_in_all = !own.roles.is_empty() && own.roles.len() == item.wrappers.len();
    let mut sets = types.named_enums().filter(|_| is_in_all);
    let found = sets.find(|(set, _)| own.roles.iter().all(|role| takes(role, &set.rust)));
    found.map(|(_, name)| name.to_owned())
}
