//! Takes away the wrappers that must not be written, before anything is made from the model.
//!
//! That is so if the types behind a signature have changed since its review (`record`), or if the
//! roles are unsound (`soundness`). The function then stays raw, with the reason and a warning.

mod facts;
mod record;
mod soundness;
mod types;

pub use record::TypeRecord;

use anyhow::Result;
use bindery_model::Model;
use std::path::Path;

/// Leaves raw each function that `record` or its roles speak against, and returns the warnings.
/// `manual` is the folder of the wrapper crate's hand-written code, if there is one.
pub fn review(model: &mut Model, record: &mut TypeRecord, manual: &Path) -> Result<Vec<String>> {
    let mut warnings = record.compare(model);
    warnings.extend(soundness::check(model, manual)?);
    Ok(warnings)
}
