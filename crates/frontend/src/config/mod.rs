//! What a project asks to have hidden, as the `bindery` command reads it from a Doxyfile.

mod symbols;
mod visibility;

pub use symbols::SymbolPatterns;
pub use visibility::Visibility;
