//! Takes away the wrappers that must not be written, before anything is made from the model.
//!
//! That is so if the types behind a signature have changed since its review (`record`), or if the
//! roles are unsound (`soundness`). The function then stays raw, with the reason and a warning.

mod facts;
mod record;
mod soundness;
mod types;

pub use record::TypeRecord;
pub(crate) use soundness::check_soundness;
