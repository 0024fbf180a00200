//! The lexer, the comment tree and the filter.

mod filter;
mod lexer;
mod properties;
mod tree;
