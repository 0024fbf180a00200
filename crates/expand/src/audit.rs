//! What the generator asks before it writes wrappers: which of them would be unsound.

use crate::declaration::Declaration;
use crate::options::Options;
use crate::{Condition, handle, wrapper};
use proc_macro2::TokenStream;
use syn::{ForeignItem, ForeignItemFn, ItemForeignMod, Result};

/// What stands between one well-formed declaration and a sound wrapper.
#[derive(Default)]
pub struct Audit {
    /// Why it is unsound whatever its types are.
    pub fault: Option<String>,
    /// What must hold for its types, each with the parameter that needs it.
    pub conditions: Vec<(Option<String>, Condition)>,
}

/// One audit for each function of a block. That of a malformed function is empty, since
/// [`crate::expand`] reports it.
pub fn audit(options: TokenStream, block: TokenStream) -> Result<Vec<Audit>> {
    let (options, block): (_, ItemForeignMod) = (Options::parse(options)?, syn::parse2(block)?);
    let audits = block.items.iter().filter_map(|item| match item {
        ForeignItem::Fn(function) => Some(of(&options, &block, function).unwrap_or_default()),
        _ => None,
    });
    Ok(audits.collect())
}

fn of(options: &Options, block: &ItemForeignMod, function: &ForeignItemFn) -> Option<Audit> {
    let declaration = Declaration::parse(function).ok()??;
    let expansion = wrapper::expand(options, &declaration).ok()?;
    let fault = expansion.faults.into_iter().next();
    let fault = fault.or_else(|| handle::check_lending(options, block, &declaration));
    let changes_state = || {
        let message = "it changes a state that the handle's clones share: put that in a `Cell` or \
            a `Mutex`, or add `rust_only` to the handle if C keeps no address in it";
        handle::changes_shared_state(options, block, &declaration, &expansion.code)
            .then(|| message.to_owned())
    };
    Some(Audit {
        fault: fault.map(|fault| fault.to_string()).or_else(changes_state),
        conditions: expansion.conditions,
    })
}
