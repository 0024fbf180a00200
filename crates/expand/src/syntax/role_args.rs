//! A role as it is written, with the modifiers beside it.
//!
//! The parser of a role takes out the arguments and the modifiers that it understands. Whatever is
//! left afterwards does not fit that role, and is an error.

use super::args::{Args, needs};
use syn::{Error, Ident, Result};

pub(super) struct RoleArgs {
    pub(super) args: Args,
    pub(super) modifiers: Vec<Args>,
}

impl RoleArgs {
    pub(super) fn modifier(&mut self, name: &str) -> Option<Args> {
        let index = self.modifiers.iter().position(|args| args.name == name)?;
        Some(self.modifiers.remove(index))
    }

    /// Reads the arguments of a modifier, if it is there.
    pub(super) fn read_modifier<T>(
        &mut self,
        name: &str,
        read: impl FnOnce(&mut Args) -> Result<T>,
    ) -> Result<Option<T>> {
        self.modifier(name).map(|args| args.read(read)).transpose()
    }

    /// The word of a modifier that takes no arguments, if it is there.
    pub(super) fn word(&mut self, name: &str) -> Result<Option<Ident>> {
        self.read_modifier(name, |args| Ok(args.name.clone()))
    }

    pub(super) fn refuse<T>(&self, need: &str) -> Result<T> {
        Err(needs(&self.args.name, need))
    }

    pub(super) fn finish(self) -> Result<()> {
        match self.modifiers.first() {
            Some(left) => Err(does_not_go_with(&left.name, &self.args.name)),
            None => self.args.finish(),
        }
    }
}

/// The error for a modifier that means nothing beside its role.
pub(crate) fn does_not_go_with(modifier: &Ident, role: &Ident) -> Error {
    let message = format!("`{modifier}` does not go with `{role}` here");
    Error::new(modifier.span(), message)
}
