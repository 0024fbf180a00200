//! What an API chooses about its C# project.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The [`crate::OtherName::language`] of the C# project's names.
pub const CSHARP: &str = "C#";

/// `[csharp]` in `api.toml`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CSharp {
    /// The project's folder, beside the crates.
    pub folder: String,
    /// The namespace, which also names the project.
    pub namespace: String,
    /// The static class that has the functions, and the constants of no enum.
    pub class: String,
    /// The words of type names that are written in capitals.
    #[serde(default)]
    pub capitals: Vec<String>,
    /// The name for each [`crate::ValueType`] that has no C type to itself.
    #[serde(default)]
    pub enums: BTreeMap<String, String>,
    /// The one of those that has the status codes.
    #[serde(default)]
    pub status: Option<String>,
    /// The C types whose typedefs are sets of flags.
    #[serde(default)]
    pub flags: Vec<String>,
    /// The C types that stay numbers although they have constants, and so do their typedefs.
    #[serde(default)]
    pub numbers: Vec<String>,
    /// The names of parameters that have no role, and point to one value for C to write.
    #[serde(default)]
    pub outputs: Vec<String>,
}
