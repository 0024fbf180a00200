//! The function through which Rust and C# find those that a library need not export.

use anyhow::{Context, Result};
use bindery_model::{Function, Item, Model};

/// The function that the API's `lookup` names, if it names one. It has two parameters.
pub(crate) fn function(model: &Model) -> Result<Option<(&Item, &Function)>> {
    let Some(name) = &model.binding.lookup else {
        return Ok(None);
    };
    let mut functions = model.bound_functions();
    let found = functions.find(|(item, function)| item.name == *name && function.params.len() == 2);
    let unfit = || format!("`{name}` must take a handle and a name to look functions up");
    found.with_context(unfit).map(Some)
}
