//! The fingerprints by which an overlay says which state of a function was reviewed.

use crate::Coverage;
use serde::{Deserialize, Serialize};

/// What a review of a function has to cover.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Review {
    /// The same as [`crate::Function::fingerprint`].
    pub signature: String,
    /// A digest of all the types behind the signature.
    pub types: String,
    /// `file:line` of the function's entry in the overlay.
    pub origin: String,
    /// Whether the overlay names the signature alone, so that a record has to vouch for the types.
    pub needs_record: bool,
}

impl Review {
    /// What `reviewed` says of a function that was reviewed as it is.
    pub fn fingerprint(&self) -> String {
        format!("{}{}", self.signature, self.types)
    }

    /// The warning and the coverage of a function that must be reviewed before it is wrapped.
    pub fn demand(&self, name: &str, types_changed: bool) -> (String, Coverage) {
        let (cause, reason) = match types_changed {
            true => (
                "a type behind its signature has changed, so ",
                "A type behind its signature has changed, and has not been reviewed.",
            ),
            false => ("", "Its present signature has not been reviewed."),
        };
        let warning = format!(
            "{}: `{name}` stays raw: {cause}check its roles against the header, then set reviewed = \"{}\"",
            self.origin,
            self.fingerprint(),
        );
        let coverage = Coverage {
            reason: reason.into(),
            ..Coverage::default()
        };
        (warning, coverage)
    }
}
