//! The Rust names of kernels and of their parameters.

use syn::Ident;

/// A C name as a Rust identifier, with as many `_` as make it valid and new.
pub(super) fn identifier(name: &str, is_taken: impl Fn(&str) -> bool) -> Ident {
    let fits = |letter: char| syn::parse_str::<Ident>(&format!("a{letter}a")).is_ok();
    let mut name: String = name
        .chars()
        .map(|letter| if fits(letter) { letter } else { '_' })
        .collect();
    loop {
        // `gen` is a keyword from the 2024 edition on.
        let plain = syn::parse_str(&name).ok().filter(|_| name != "gen");
        match plain.or_else(|| syn::parse_str(&format!("r#{name}")).ok()) {
            Some(ident) if !is_taken(&name) => return ident,
            None if syn::parse_str::<Ident>(&format!("{name}_")).is_err() => name.insert(0, '_'),
            _ => name.push('_'),
        }
    }
}
