//! Reads from the wrappers' roles what a driver needs to know about a function.

use crate::role::{Role, keys, parse};
use crate::source::tokens;
use anyhow::Result;
use bindery_model::{Function, Item, Model, Param};
use proc_macro2::TokenStream;
use quote::quote;
use std::collections::{HashMap, HashSet};

/// What the overlay says, in a form that also covers the functions without a generated wrapper.
#[derive(Default)]
pub(super) struct Roles {
    handle_types: HashSet<String>,
    retains: HashSet<String>,
    releases: HashSet<String>,
    status_types: HashSet<String>,
    /// Every role that some wrapper gives to a parameter of this name and C type.
    known: HashMap<(String, String), Vec<Role>>,
}

/// Whether a function takes this C type, or a pointer to it.
fn mentions(model: &Model, name: &str, c_type: &str) -> bool {
    let named = model
        .bound_functions()
        .filter(|(item, _)| item.name == name);
    let mut params = named.flat_map(|(_, function)| &function.params);
    params.any(|param| param.c_type.trim_end_matches(" *") == c_type)
}

/// The roles that a function's own wrappers give to a parameter.
fn own<'a>(item: &'a Item, param: &'a Param) -> impl Iterator<Item = &'a str> {
    let roles = item
        .wrappers
        .iter()
        .flat_map(|it| it.roles.get(&param.name));
    roles.map(|role| role.text.as_str())
}

/// The Rust type of the one value that a wrapper builds for C to read.
fn built(item: &Item, param: &Param) -> Option<TokenStream> {
    let (_, pointee) = param
        .rust_type
        .strip_prefix('*')?
        .trim_start()
        .split_once(' ')?;
    let is_built = own(item, param).any(|role| role.starts_with("built"));
    tokens(pointee)
        .ok()
        .filter(|_| is_built && !pointee.ends_with("c_void"))
}

impl Roles {
    pub(super) fn of(model: &Model) -> Result<Self> {
        let mut roles = Self::default();
        for handle in &model.binding.wrapping.handles {
            let mut keys = keys(tokens(&handle.role.text)?);
            let release = keys.remove("release");
            // An address that is freed as `void *` has a type that other memory has too.
            if (release.iter()).all(|release| mentions(model, release, &handle.c_type)) {
                roles.handle_types.insert(handle.c_type.clone());
                roles.retains.extend(keys.remove("retain"));
                roles.releases.extend(release);
            }
        }
        for (item, function) in model.bound_functions() {
            for wrapper in &item.wrappers {
                if (wrapper.returns.iter()).any(|role| role.text.starts_with("status")) {
                    roles.status_types.insert(function.result.c_type.clone());
                }
                for param in &function.params {
                    if let Some(text) = wrapper.roles.get(&param.name) {
                        let key = (param.name.clone(), param.c_type.clone());
                        roles.known.entry(key).or_default().extend(parse(text)?);
                    }
                }
            }
        }
        Ok(roles)
    }

    fn named<'a>(&'a self, param: &Param, name: &'a str) -> impl Iterator<Item = &'a Role> {
        let known = self.known.get(&(param.name.clone(), param.c_type.clone()));
        (known.into_iter().flatten()).filter(move |role| role.name == name)
    }

    fn has(&self, param: &Param, name: &str) -> bool {
        self.named(param, name).next().is_some()
    }

    /// The C type of the new handle that comes back through a parameter.
    fn made<'a>(&self, item: &Item, param: &'a Param) -> Option<&'a str> {
        let kind = param.c_type.strip_suffix(" *")?;
        let is_new = |role: &str| {
            role.starts_with("out") && (role.contains("owned") || role.contains("assemble("))
        };
        (self.handle_types.contains(kind) && own(item, param).any(is_new)).then_some(kind)
    }

    /// A `bindery_driverkit::Role`.
    pub(super) fn param(&self, item: &Item, function: &Function, index: usize) -> TokenStream {
        let param = &function.params[index];
        let kind = param.c_type.trim_start_matches("const ");
        if self.handle_types.contains(kind) {
            let may_be_null = own(item, param)
                .any(|role| role.contains("fixed(null)") || role.contains("optional"));
            // Without a wrapper, only the first parameter is known to be needed.
            return if self.releases.contains(&item.name) {
                quote!(Released(#kind))
            } else if may_be_null || item.wrappers.is_empty() && index > 0 {
                quote!(OptionalHandle(#kind))
            } else {
                quote!(Handle(#kind))
            };
        }
        let element = (param.c_type.strip_prefix("const ")).and_then(|it| it.strip_suffix(" *"));
        if let Some(element) = element.filter(|it| self.handle_types.contains(*it)) {
            let stated = ["handles", "waits"].map(|role| self.named(param, role));
            let stated = stated
                .into_iter()
                .flatten()
                .flat_map(|it| it.keys.get("len"));
            let before = function.params[..index].last().filter(|it| !it.pointer);
            let mut lengths = stated.chain(before.map(|it| &it.name));
            if let Some(length) = lengths.find(|it| function.params.iter().any(|p| p.name == **it))
            {
                return quote!(Handles(#element, #length));
            }
        }
        let is_text = self.has(param, "str") || self.has(param, "path");
        if let Some(kind) = self.made(item, param) {
            quote!(Made(#kind))
        } else if let Some(pointee) = built(item, param) {
            quote!(Value(size_of::<#pointee>()))
        } else if let Some(info) = self.named(param, "info").next() {
            let (room, size) = (info.keys.get("room"), info.keys.get("size"));
            quote!(Answer(#room, #size))
        } else if self.has(param, "status") {
            quote!(Status)
        } else if self.has(param, "key") {
            quote!(Key)
        } else if self.has(param, "props") {
            quote!(Properties)
        } else if element == Some("char") && (item.wrappers.is_empty() || is_text) {
            quote!(Text)
        } else {
            quote!(Plain)
        }
    }

    /// A `bindery_driverkit::Returns`.
    pub(super) fn result(&self, function: &Function) -> TokenStream {
        let kind = &function.result.c_type;
        if function.result.rust_type == "()" {
            quote!(Returns::Nothing)
        } else if self.status_types.contains(kind) {
            quote!(Returns::Status)
        } else if self.handle_types.contains(kind) {
            quote!(Returns::Handle(#kind))
        } else {
            quote!(Returns::Value)
        }
    }

    /// The behaviour of a function that has no hand-written one.
    pub(super) fn behaviour(&self, item: &Item, function: &Function) -> TokenStream {
        let takes = |role| function.params.iter().any(|param| self.has(param, role));
        let mut calls = item.wrappers.iter().flat_map(|wrapper| &wrapper.call);
        if self.retains.contains(&item.name) {
            quote!(defaults::retain)
        } else if self.releases.contains(&item.name) {
            quote!(defaults::release)
        } else if self.handle_types.contains(&function.result.c_type) {
            quote!(defaults::create)
        } else if (function.params.iter()).any(|param| self.made(item, param).is_some()) {
            quote!(defaults::make)
        } else if takes("info") {
            quote!(defaults::info)
        } else if takes("event") || calls.any(|call| call.text.contains("command(")) {
            quote!(Api::command)
        } else {
            quote!(defaults::nothing)
        }
    }
}
