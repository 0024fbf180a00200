//! What the overlay's roles say about each parameter, for the outputs that cover every function.
//!
//! The C# project and the test drivers also declare the functions that have no wrapper. An API
//! uses a parameter's name and type consistently, so [`Roles`] gathers the roles both by function
//! and by that name and type.

use anyhow::{Result, anyhow};
use bindery_expand::syntax::{List, ParamRole, Returns, Role};
use bindery_model::{Function, Item, Model, Param, Sourced};
use std::collections::{HashMap, HashSet};
use std::str::FromStr;

/// Reads an overlay's text as one of the types of `bindery_expand::syntax`.
pub fn parse<T: FromStr<Err = syn::Error>>(text: &Sourced) -> Result<T> {
    (text.text.parse()).map_err(|error| anyhow!("{}: {error}", text.origin))
}

/// What some wrappers make of one parameter.
#[derive(Default)]
pub struct Uses {
    /// The role that each gives it, if it gives one.
    pub roles: Vec<Role>,
    /// Whether another parameter's role names it as the place where C puts a length.
    pub is_length: bool,
}

/// The roles of all wrappers.
#[derive(Default)]
pub struct Roles<'a> {
    /// By the names of a function and of its parameter.
    own: HashMap<(&'a str, &'a str), Uses>,
    /// By the name and the C type of a parameter.
    shared: HashMap<(&'a str, &'a str), Uses>,
    status_types: HashSet<&'a str>,
    unused: Uses,
}

impl<'a> Roles<'a> {
    /// Reads the roles of every wrapper.
    pub fn of(model: &'a Model) -> Result<Self> {
        let mut all = Self::default();
        for (item, function) in model.bound_functions() {
            for wrapper in &item.wrappers {
                for (name, text) in &wrapper.roles {
                    let ParamRole { role, .. } = parse(text)?;
                    if let Role::List(List { count: length, .. })
                    | Role::Info { size: length, .. } = &role
                    {
                        let length = length.to_string();
                        all.note(item, function, &length, |uses| uses.is_length = true);
                    }
                    all.note(item, function, name, |uses| uses.roles.push(role.clone()));
                }
                let returns = wrapper.returns.as_ref().map(parse).transpose()?;
                if let Some(Returns::Status { .. }) = returns {
                    all.status_types.insert(&function.result.c_type);
                }
            }
        }
        Ok(all)
    }

    fn note(
        &mut self,
        item: &'a Item,
        function: &'a Function,
        name: &str,
        add: impl Fn(&mut Uses),
    ) {
        if let Some(param) = function.params.iter().find(|param| param.name == name) {
            add(self.own.entry((&item.name, &param.name)).or_default());
            add(self.shared.entry((&param.name, &param.c_type)).or_default());
        }
    }

    /// What a function's own wrappers make of its parameter.
    pub fn own<'s>(&'s self, item: &'s Item, param: &'s Param) -> &'s Uses {
        let uses = self.own.get(&(&*item.name, &*param.name));
        uses.unwrap_or(&self.unused)
    }

    /// What the wrappers of all functions make of a parameter of this name and C type.
    pub fn shared<'s>(&'s self, param: &'s Param) -> &'s Uses {
        let uses = self.shared.get(&(&*param.name, &*param.c_type));
        uses.unwrap_or(&self.unused)
    }

    /// Whether a function returns a type that some wrapper takes for a status.
    pub fn returns_status(&self, function: &Function) -> bool {
        self.status_types.contains(&*function.result.c_type)
    }
}

impl Uses {
    /// Whether any of the roles is one that `is_wanted`.
    pub fn has(&self, is_wanted: impl Fn(&Role) -> bool) -> bool {
        self.roles.iter().any(is_wanted)
    }
}
