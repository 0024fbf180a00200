//! Reads from the wrappers' roles what a driver needs to know about a function.
//!
//! The handles' roles say which C types are counted objects, and which functions retain and release
//! them. A parameter is described by its own roles where its function has wrappers, and by those
//! of its namesakes in other functions for what holds throughout an API.

use super::entry_point::{Behaviour, Parameter, Returns};
use crate::roles::{self, parse};
use anyhow::Result;
use bindery_expand::syntax::{Call, Fixed, HandleRole, Output, Role};
use bindery_model::{Function, Item, Model, Param};
use proc_macro2::TokenStream;
use quote::ToTokens;
use std::collections::HashSet;

/// What the overlay says, in a form that also covers the functions without a generated wrapper.
pub(super) struct Roles<'a> {
    params: roles::Roles<'a>,
    handle_types: HashSet<&'a str>,
    retains: HashSet<String>,
    releases: HashSet<String>,
    /// The functions that queue a command and have no parameter for its event.
    commands: HashSet<&'a str>,
}

/// Whether a function takes this C type, or a pointer to it.
fn mentions(model: &Model, name: &str, c_type: &str) -> bool {
    let named = model
        .bound_functions()
        .filter(|(item, _)| item.name == name);
    let mut params = named.flat_map(|(_, function)| &function.params);
    params.any(|param| param.pointee().unwrap_or(&param.c_type) == c_type)
}

impl<'a> Roles<'a> {
    pub(super) fn of(model: &'a Model) -> Result<Self> {
        let mut roles = Self {
            params: roles::Roles::of(model)?,
            handle_types: HashSet::new(),
            retains: HashSet::new(),
            releases: HashSet::new(),
            commands: HashSet::new(),
        };
        for handle in &model.binding.wrapping.handles {
            let role: HandleRole = parse(&handle.role)?;
            let release = role.release().map(ToString::to_string);
            // An address that is freed as `void *` has a type that other memory has too.
            if (release.iter()).all(|release| mentions(model, release, &handle.c_type)) {
                roles.handle_types.insert(&handle.c_type);
                roles.retains.extend(role.retain().map(ToString::to_string));
                roles.releases.extend(release);
            }
        }
        for item in &model.items {
            for call in item.wrappers.iter().flat_map(|wrapper| &wrapper.call) {
                if parse::<Call>(call)?.command.is_some() {
                    roles.commands.insert(&item.name);
                }
            }
        }
        Ok(roles)
    }

    /// The Rust type of the one value that a wrapper builds for C to read.
    fn built(&self, item: &Item, param: &Param) -> Option<TokenStream> {
        if !(self.params.own(item, param)).has(|role| matches!(role, Role::Built(_))) {
            return None;
        }
        let syn::TypePtr { elem, .. } = syn::parse_str(&param.rust_type).ok()?;
        (!param.rust_type.ends_with("c_void")).then(|| elem.to_token_stream())
    }

    /// The C type of the new handle that comes back through a parameter.
    fn made<'p>(&self, item: &Item, param: &'p Param) -> Option<&'p str> {
        let kind = param.pointee()?;
        let is_new = |role: &Role| {
            matches!(
                role,
                Role::Out {
                    output: Output::Owned(..),
                    ..
                }
            )
        };
        let is_made = self.handle_types.contains(kind) && self.params.own(item, param).has(is_new);
        is_made.then_some(kind)
    }

    /// The parameter that counts an array of handles: the one that a role names, or else the
    /// number before the array.
    fn length(&self, function: &Function, index: usize) -> Option<String> {
        let roles = self.params.shared(&function.params[index]).roles.iter();
        let stated = roles.filter_map(|role| match role {
            Role::Handles { len, .. } | Role::Waits { len } => Some(len.to_string()),
            _ => None,
        });
        let before = function.params[..index].last();
        let before = before.filter(|param| !param.pointer);
        let mut lengths = stated.chain(before.map(|param| param.name.clone()));
        lengths.find(|length| function.params.iter().any(|param| param.name == *length))
    }

    /// What the parameter at `index` is for.
    pub(super) fn param(&self, item: &Item, function: &Function, index: usize) -> Parameter {
        let param = &function.params[index];
        let kind = param.c_type.trim_start_matches("const ");
        if self.handle_types.contains(kind) {
            let may_be_null = self.params.own(item, param).has(|role| {
                matches!(
                    role,
                    Role::Fixed(Fixed::Null) | Role::Handle { optional: true, .. }
                )
            });
            // Without a wrapper, only the first parameter is known to be needed.
            return if self.releases.contains(&item.name) {
                Parameter::Released(kind.into())
            } else if may_be_null || item.wrappers.is_empty() && index > 0 {
                Parameter::OptionalHandle(kind.into())
            } else {
                Parameter::Handle(kind.into())
            };
        }
        let element = param.const_pointee();
        if let Some(element) = element.filter(|element| self.handle_types.contains(element))
            && let Some(length) = self.length(function, index)
        {
            return Parameter::Handles {
                kind: element.into(),
                length,
            };
        }
        let shared = self.params.shared(param);
        let is_text = shared.has(|role| matches!(role, Role::Str { .. } | Role::Path));
        let answer = shared.roles.iter().find_map(|role| match role {
            Role::Info { room, size, .. } => Some((room.to_string(), size.to_string())),
            _ => None,
        });
        if let Some(kind) = self.made(item, param) {
            Parameter::Made(kind.into())
        } else if let Some(pointee) = self.built(item, param) {
            Parameter::Value(pointee)
        } else if let Some((room, size)) = answer {
            Parameter::Answer { room, size }
        } else if shared.has(|role| matches!(role, Role::Status { .. })) {
            Parameter::Status
        } else if shared.has(|role| matches!(role, Role::Key(_))) {
            Parameter::Key
        } else if shared.has(|role| matches!(role, Role::Props(_))) {
            Parameter::Properties
        } else if element == Some("char") && (item.wrappers.is_empty() || is_text) {
            Parameter::Text
        } else {
            Parameter::Plain
        }
    }

    /// What the result is.
    pub(super) fn result(&self, function: &Function) -> Returns {
        let kind = &*function.result.c_type;
        if function.result.rust_type == "()" {
            Returns::Nothing
        } else if self.params.returns_status(function) {
            Returns::Status
        } else if self.handle_types.contains(kind) {
            Returns::Handle(kind.into())
        } else {
            Returns::Value
        }
    }

    /// The behaviour of a function that has no hand-written one.
    pub(super) fn behaviour(&self, item: &Item, function: &Function) -> Behaviour {
        let takes = |is_wanted: fn(&Role) -> bool| {
            (function.params.iter()).any(|param| self.params.shared(param).has(is_wanted))
        };
        if self.retains.contains(&item.name) {
            Behaviour::Retain
        } else if self.releases.contains(&item.name) {
            Behaviour::Release
        } else if self.handle_types.contains(&*function.result.c_type) {
            Behaviour::Create
        } else if (function.params.iter()).any(|param| self.made(item, param).is_some()) {
            Behaviour::Make
        } else if takes(|role| matches!(role, Role::Info { .. })) {
            Behaviour::Info
        } else if takes(|role| matches!(role, Role::Event(_)))
            || self.commands.contains(&*item.name)
        {
            Behaviour::Command
        } else {
            Behaviour::Nothing
        }
    }
}
