//! What a project keeps out of its documentation, by its comments or by its Doxyfile.
//!
//! Hidden words of a comment never enter the model. A hidden item does, since the crates must
//! still bind it: `items` marks it, and `listing` marks its text in the header. The site removes
//! both before it renders anything.

mod initializer;
mod items;
mod listing;
mod values;

use crate::declarations::Declared;
use crate::sources::Sources;
use bindery_model::File;

/// Marks the hidden items, and describes each header with what is withheld of its text.
pub fn apply(sources: &Sources, declared: &mut [Declared]) -> Vec<File> {
    let withheld = items::mark(sources, declared);
    values::hide_derived(sources, declared);
    listing::describe(sources, declared, withheld)
}
