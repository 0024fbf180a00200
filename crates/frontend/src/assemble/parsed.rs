//! The result of reading an API: the model, and the messages for the user.

use crate::declarations::unbound::Unbound;
use bindery_model::Model;
use std::collections::HashMap;
use std::path::PathBuf;

/// A model, and what its maintainer should know about it.
#[derive(Debug, Default)]
pub struct Parsed {
    /// The model.
    pub model: Model,
    /// Each names something that was left out, and why.
    pub warnings: Vec<String>,
    /// Remarks on what the user need not change.
    pub notes: Vec<String>,
    /// What C declares and the sys crate lacks.
    pub unbound: Vec<Unbound>,
    /// Where each of the model's files is on this machine.
    pub paths: HashMap<String, PathBuf>,
    /// How many of the headers that were asked for are not in the model.
    pub left_out: usize,
}
