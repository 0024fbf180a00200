//! The arguments of `#[wrap(…)]`, which hold for a whole block.

use super::args::Args;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use std::str::FromStr;
use syn::{Error, Path, Result, Type, parse_quote};

/// What holds for all the functions and handles of a block.
pub struct Options {
    /// The module whose functions load the library and return a `Result`. Without one, the
    /// block's functions are linked as usual.
    pub sys: Option<Path>,
    /// Where `bindery-runtime` is.
    pub runtime: Path,
    /// The error type of the wrappers.
    pub error: Type,
    /// What each handle carries to say where it belongs.
    pub home: Option<Type>,
    /// Whether a call only works while its home is the thread's current one.
    pub enter: bool,
    /// Whether the whole crate, and not only the block's module, reaches a handle's fields.
    pub open: bool,
    /// Whether `hold` waits for memory that a scope lent, which then need not be `'static`.
    pub scoped: bool,
    /// Whether every handle of the block has the word `rust_only`.
    pub rust_only: bool,
    /// The path of `Result`. It is written in full, since a module often has a `Result` of its
    /// own. A block that names its runtime gets the plain word, which is easier to read.
    pub(crate) result: TokenStream,
}

impl Options {
    pub(crate) fn parse(tokens: TokenStream) -> Result<Self> {
        let mut args = Args::new(format_ident!("wrap"), tokens);
        let (runtime, result): (Path, _) = match args.get("runtime")? {
            Some(runtime) => (runtime, quote!(Result)),
            None => (
                parse_quote!(::bindery_macros::runtime),
                quote!(::core::result::Result),
            ),
        };
        let options = Self {
            sys: args.get("sys")?,
            error: args
                .get("error")?
                .unwrap_or_else(|| parse_quote!(#runtime::Error)),
            home: args.get("home")?,
            enter: args.flag("enter"),
            open: args.flag("open"),
            scoped: args.flag("scoped"),
            rust_only: args.flag("rust_only"),
            result,
            runtime,
        };
        args.finish()?;
        Ok(options)
    }
}

impl FromStr for Options {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text.parse()?)
    }
}
