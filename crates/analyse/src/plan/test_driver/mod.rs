//! Describes every C function for a test driver, and chooses its behaviour.
//!
//! `roles` works out from the overlay what each parameter is for. A function behaves as its namesake
//! in the driver's hand-written code does, and without one as its roles suggest.

mod entry_point;
mod roles;

pub use entry_point::{Behaviour, EntryPoint, Parameter, Returns};

use crate::manual::parse_outline;
use anyhow::{Context, Result};
use bindery_ctext::files::read_text;
use bindery_model::{Item, Model};
use quote::format_ident;
use roles::Roles;
use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use syn::Ident;

/// One for each bound function. `manual` is the folder of the hand-written behaviours.
pub(super) fn entry_points(model: &Model, manual: &Path) -> Result<Vec<EntryPoint>> {
    let (roles, modules) = (Roles::of(model)?, hand_written(manual)?);
    let entry_points = model.bound_functions().map(|(item, function)| {
        let indexes = 0..function.params.len();
        let behaviour = match modules.get(&function.rust_name) {
            Some(module) => Behaviour::Manual {
                module: module.clone(),
                function: format_ident!("{}", function.rust_name),
            },
            None => roles.behaviour(item, function),
        };
        EntryPoint {
            requires: requirements(item),
            params: indexes
                .map(|index| roles.param(item, function, index))
                .collect(),
            returns: roles.result(function),
            behaviour,
        }
    });
    Ok(entry_points.collect())
}

/// What only some of a function's wrappers need is not a need of the function.
fn requirements(item: &Item) -> BTreeSet<String> {
    let needed = item.wrappers.iter().flat_map(|wrapper| &wrapper.requires);
    let needed = needed.filter(|need| item.wrappers.iter().all(|by| by.requires.contains(need)));
    needed
        .chain(&item.since)
        .chain(&item.extension)
        .cloned()
        .collect()
}

/// The module of each function in a folder's files, and of each `use … as name`, by name.
fn hand_written(folder: &Path) -> Result<HashMap<String, Ident>> {
    let mut modules = HashMap::new();
    let entries = folder.read_dir();
    for entry in entries.with_context(|| format!("cannot read {}", folder.display()))? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let Some(module) = name.strip_suffix(".rs").filter(|stem| *stem != "mod") else {
            continue;
        };
        let module = format_ident!("{module}");
        for item in parse_outline(&read_text(&path)?, &path)? {
            let names = match item {
                syn::Item::Fn(function) => vec![function.sig.ident],
                syn::Item::Use(import) => aliases(import.tree),
                _ => continue,
            };
            modules.extend(names.iter().map(|name| (name.to_string(), module.clone())));
        }
    }
    Ok(modules)
}

fn aliases(tree: syn::UseTree) -> Vec<Ident> {
    match tree {
        syn::UseTree::Rename(alias) => vec![alias.rename],
        syn::UseTree::Group(group) => group.items.into_iter().flat_map(aliases).collect(),
        _ => Vec::new(),
    }
}
