//! Where an item stands among the classes and namespaces around it.

use bindery_model::Item;

/// The item, and then each scope that holds it, from the innermost outwards.
pub(crate) fn outwards<'a>(items: &'a [Item], item: &'a Item) -> impl Iterator<Item = &'a Item> {
    std::iter::successors(Some(item), |inner| Some(&items[inner.parent?]))
}

/// The qualified name of an item's scope, which is empty at the top level.
pub(crate) fn scope_name(item: &Item) -> &str {
    let scope = item.qualified_name.strip_suffix(&item.name);
    scope.unwrap_or_default().trim_end_matches(':')
}

/// Whether a member has the name of a constructor or of the destructor of `class`.
pub(crate) fn is_named_after(member: &Item, class: &Item) -> bool {
    member.name.trim_start_matches('~') == class.name
}
