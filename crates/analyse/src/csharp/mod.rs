//! Declares every type, constant and function in C#, for P/Invoke.
//!
//! `types` finds the C# type for each of bindgen's, and `passing` chooses by the overlay's roles how
//! a pointer is passed. `constants`, `records` and `functions` each make one kind of
//! [`Declaration`]. `bindery-emit` sorts those into files.

mod comments;
mod constants;
mod functions;
mod passing;
mod records;
#[cfg(test)]
mod tests;
pub mod text;
mod types;

use crate::lookup;
use crate::roles::Roles;
use anyhow::{Context, Result};
use bindery_model::{Abi, CSHARP, CSharp, Function, Item, Model, OtherName};
use types::Types;

/// All that a C# project declares.
pub struct Project {
    /// What the API chooses about it.
    pub config: CSharp,
    /// Each with the index of its item.
    pub declarations: Vec<(usize, Declaration)>,
    /// How the functions that the library need not export are found.
    pub lookup: Option<Lookup>,
}

/// The function that finds others by their names.
pub struct Lookup {
    /// Its name.
    pub function: String,
    /// The name of the handle that it takes.
    pub owner: String,
    /// The C# type of that handle.
    pub owner_type: String,
}

/// Where a declaration goes.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    /// The project's namespace.
    Namespace,
    /// The static class of exported functions and plain constants.
    Class,
    /// The class of the functions that are looked up.
    Extensions,
}

/// What C# makes of one item.
pub struct Declaration {
    /// Where it goes.
    pub scope: Scope,
    /// The whole source, or nothing if another declaration holds it.
    pub code: String,
    /// Its name from the namespace on.
    name: String,
    /// What the site shows of it.
    shown: String,
}

/// If the API asks for a project, declares its items, and tells each its C# name and declaration.
/// `has_comments` says whether the headers' comments go into the project.
pub(crate) fn declare(model: &mut Model, has_comments: bool) -> Result<Option<Project>> {
    let Some(config) = &model.binding.csharp else {
        return Ok(None);
    };
    let project = project(model, config, has_comments)
        .with_context(|| format!("in the C# project of {}", model.api.name))?;
    for (index, Declaration { name, shown, .. }) in &project.declarations {
        let item = &mut model.items[*index];
        if !item.csharp.is_empty() {
            item.csharp.push('\n');
        }
        item.csharp += shown;
        item.other_names.push(OtherName {
            language: CSHARP.to_owned(),
            name: name.clone(),
        });
    }
    Ok(Some(project))
}

fn project(model: &Model, config: &CSharp, has_comments: bool) -> Result<Project> {
    let types = Types::of(model, config, has_comments)?;
    let lookup = lookup::function(model)?;
    Ok(Project {
        config: config.clone(),
        declarations: declarations(&types)?,
        lookup: lookup
            .map(|(item, function)| Lookup::of(&types, item, function))
            .transpose()?,
    })
}

impl Lookup {
    fn of(types: &Types, item: &Item, function: &Function) -> Result<Self> {
        let owner = &function.params[0];
        Ok(Self {
            function: item.name.clone(),
            owner: owner.name.clone(),
            owner_type: types.spell(&syn::parse_str(&owner.rust_type)?)?,
        })
    }
}

/// Each with the index of its item.
fn declarations(types: &Types) -> Result<Vec<(usize, Declaration)>> {
    let model = types.model;
    let roles = Roles::of(model)?;
    let mut all = Vec::new();
    for (index, item) in model.items.iter().enumerate() {
        let declared = match &item.abi {
            Some(Abi::Type(ty)) => constants::enums(types, item, ty).and_then(|mut enums| {
                enums.extend(records::declaration(types, item, ty)?);
                Ok(enums)
            }),
            Some(Abi::Constant { rust_type, .. }) => {
                constants::constant(types, item, rust_type).map(|one| vec![one])
            }
            Some(Abi::Function(function)) => {
                functions::function(types, &roles, item, function).map(|one| vec![one])
            }
            _ => continue,
        };
        let declared = declared.with_context(|| format!("cannot declare `{}`", item.name))?;
        all.extend(declared.into_iter().map(|one| (index, one)));
    }
    Ok(all)
}
