//! The lexer, the directives, the comment tree and the filter.

mod filter;
mod lexer;
mod preprocessor;
mod properties;
mod tree;
