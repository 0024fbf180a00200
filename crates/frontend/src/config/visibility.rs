//! What a project asks to have hidden. The `visibility` stage applies these choices to the items.

use super::SymbolPatterns;
use bindery_ctext::doxygen::Rules;

/// The choices that a Doxyfile can make. The default is for a project that has none.
#[derive(Clone, Debug, Default)]
pub struct Visibility {
    /// What comments hide.
    pub comments: Rules,
    /// The items that are hidden by name, with all their members.
    pub excluded_symbols: SymbolPatterns,
    /// Whether classes, structs and unions without a comment are hidden.
    pub hides_undocumented_classes: bool,
    /// The same for all else but namespaces.
    pub hides_undocumented_members: bool,
    /// Whether `static` functions and variables outside classes have no entry.
    pub hides_static: bool,
    /// Whether the members of unnamed namespaces have no entry.
    pub hides_unnamed_namespaces: bool,
    /// Whether a class's friends that are classes have no entry.
    pub hides_friend_classes: bool,
    /// Whether what `@private` and `@privatesection` mark is shown all the same.
    pub shows_private: bool,
    /// Whether values are hidden unless `@showinitializer` asks for them.
    pub hides_initializers: bool,
    /// Whether the headers' text stays unpublished.
    pub hides_listings: bool,
    /// Whether listings lack the documentation comments.
    pub strips_comments: bool,
    /// The macros that the project defines for its documentation. If it has said which, then a
    /// branch of an `#if` that is off holds no pages or groups.
    pub predefined: Option<Vec<String>>,
}

impl Visibility {
    /// Whether a comment without Doxygen's marker may count as documentation. It may not where
    /// that would publish text, or an item, which Doxygen would hide.
    pub(crate) fn allows_plain_comments(&self) -> bool {
        !(self.hides_listings || self.hides_undocumented_classes || self.hides_undocumented_members)
    }
}
