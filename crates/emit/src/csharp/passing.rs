//! How each parameter is passed, by its type and its roles.

use super::text::identifier;
use super::types::{Types, name_of};
use crate::role;
use anyhow::Result;
use bindery_model::{Function, Item, Model, Param};
use std::collections::{HashMap, HashSet};
use syn::Type;

/// Stands for a role where another one names the parameter as the place for its length.
const LENGTH: &str = "length";

/// The names of the overlay's roles, in a form that also covers functions without a wrapper.
#[derive(Default)]
pub(super) struct Roles<'a> {
    /// By function and parameter.
    own: HashMap<(&'a str, &'a str), HashSet<String>>,
    /// By the name and the C type of a parameter, from all functions.
    shared: HashMap<(&'a str, &'a str), HashSet<String>>,
    status_types: HashSet<&'a str>,
}

impl<'a> Roles<'a> {
    pub(super) fn of(model: &'a Model) -> Result<Self> {
        let mut all = Self::default();
        for (item, function) in model.bound_functions() {
            let mut add = |name: &str, role: &str| {
                for param in function.params.iter().filter(|it| it.name == name) {
                    let own = all.own.entry((&item.name, &param.name));
                    own.or_default().insert(role.into());
                    let shared = all.shared.entry((&param.name, &param.c_type));
                    shared.or_default().insert(role.into());
                }
            };
            for wrapper in &item.wrappers {
                for (param, text) in &wrapper.roles {
                    // A value that one wrapper fixes says nothing about the parameter.
                    for role in role::parse(text)?.iter().filter(|it| it.name != "fixed") {
                        add(param, &role.name);
                        if ["list", "info"].contains(&&*role.name) {
                            let lengths = ["count", "size"].map(|key| role.keys.get(key));
                            lengths.iter().flatten().for_each(|it| add(it, LENGTH));
                        }
                    }
                }
                if (wrapper.returns.iter()).any(|role| role.text.starts_with("status")) {
                    all.status_types.insert(&function.result.c_type);
                }
            }
        }
        Ok(all)
    }

    fn has(&self, item: &Item, param: &Param, wanted: &[&str]) -> bool {
        let own = self.own.get(&(&*item.name, &*param.name));
        let roles = own.or_else(|| self.shared.get(&(&*param.name, &*param.c_type)));
        roles.is_some_and(|roles| wanted.iter().any(|it| roles.contains(*it)))
    }

    pub(super) fn result(&self, types: &Types, function: &Function) -> Result<String> {
        match types.status() {
            Some(status) if self.status_types.contains(&*function.result.c_type) => {
                Ok(status.clone())
            }
            _ => types.spell_passed(&syn::parse_str(&function.result.rust_type)?),
        }
    }

    /// A parameter's declaration.
    pub(super) fn param(&self, types: &Types, item: &Item, param: &Param) -> Result<String> {
        let ty = self.passed(types, item, param)?;
        Ok(format!("{ty} {}", identifier(&param.name)?))
    }

    fn passed(&self, types: &Types, item: &Item, param: &Param) -> Result<String> {
        let ty: Type = syn::parse_str(&param.rust_type)?;
        let Type::Ptr(pointer) = &ty else {
            return named_enum(types, item, param).map_or_else(|| types.spell_passed(&ty), Ok);
        };
        let has = |roles: &[&str]| self.has(item, param, roles);
        let (plain, is_const) = (types.spell(&ty)?, is_const(pointer));
        let element = &plain[..plain.len() - 1];
        // .NET pins or copies an argument only until the call returns.
        let is_kept =
            has(&["until"]) || has(&["device"]) && !types.is_handle(&name_of(&pointer.elem));
        let is_texts =
            matches!(&*pointer.elem, Type::Ptr(inner) if is_text(inner)) && !has(&["out"]);
        Ok(match types.status() {
            _ if is_kept => plain,
            _ if is_text(pointer) && !has(&["slice"]) => {
                "[MarshalAs(UnmanagedType.LPUTF8Str)] string?".into()
            }
            _ if is_texts => "[MarshalAs(UnmanagedType.CustomMarshaler, \
                MarshalTypeRef = typeof(Utf8Strings))] string[]?"
                .into(),
            _ if element == "void" || element.contains('*') => plain,
            Some(status) if has(&["status"]) => format!("out {status}"),
            _ if is_const => {
                let is_record = types.record(&name_of(&pointer.elem)).is_some();
                match is_record && !has(&["slice"]) {
                    true => format!("in {element}"),
                    false => format!("[In] {element}[]?"),
                }
            }
            _ if has(&["list"]) => format!("[Out] {element}[]?"),
            _ if has(&["out", "event", "status", LENGTH])
                || types.config.outputs.contains(&param.name) =>
            {
                format!("out {element}")
            }
            _ if has(&["this", "handle", "handles", "props"]) => format!("[In] {element}[]?"),
            _ => format!("[In, Out] {element}[]?"),
        })
    }
}

fn is_const(pointer: &syn::TypePtr) -> bool {
    matches!(pointer.mutability, syn::PointerMutability::Const(_))
}

fn is_text(pointer: &syn::TypePtr) -> bool {
    is_const(pointer) && name_of(&pointer.elem) == "c_char"
}

/// The one of `csharp.enums` that all of a function's wrappers take.
fn named_enum(types: &Types, item: &Item, param: &Param) -> Option<String> {
    let takes = |(set, _): &(&bindery_model::ValueType, &str)| {
        let wanted = format!("typed({})", set.rust);
        let mut roles = item.wrappers.iter().map(|it| it.roles.get(&param.name));
        !item.wrappers.is_empty() && roles.all(|it| it.is_some_and(|it| it.text.contains(&wanted)))
    };
    types.named_enums().find(takes).map(|it| it.1.to_owned())
}
