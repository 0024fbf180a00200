//! Reads the attributes of a Rust type, such as `#[repr(C, packed(2))]` and `#[derive(Copy)]`.

use syn::Attribute;

/// Whether an attribute has this word, and the number in the brackets after it.
pub(crate) fn word_in(
    attributes: &[Attribute],
    attribute: &str,
    word: &str,
) -> Option<Option<usize>> {
    let lists = attributes
        .iter()
        .filter_map(|any| any.meta.require_list().ok());
    let lists = lists.filter(|list| list.path.is_ident(attribute));
    let mut tokens = lists.flat_map(|list| list.tokens.clone());
    tokens.find(|token| token.to_string() == word)?;
    let number = tokens.next().map(|next| next.to_string());
    Some(number.and_then(|text| text.trim_matches(['(', ')', ' ']).parse().ok()))
}
