//! The arguments of `#[wrap(…)]`, which hold for a whole block.

use crate::args::Args;
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::{Ident, Path, Result, Type, parse_quote};

pub(crate) struct Options {
    /// The module whose functions load the library and return a `Result`. Without one, the
    /// block's functions are linked as usual.
    pub(crate) sys: Option<Path>,
    pub(crate) runtime: Path,
    pub(crate) error: Type,
    /// What each handle carries to say where it belongs.
    pub(crate) home: Option<Type>,
    /// Whether a call only works while its home is the thread's current one.
    pub(crate) enter: bool,
    /// Whether the whole crate, and not only the block's module, reaches a handle's fields.
    open: bool,
    /// Whether `hold` waits for memory that a scope lent, which then need not be `'static`.
    pub(crate) scoped: bool,
    /// Whether every handle of the block has the word `rust_only`.
    pub(crate) rust_only: bool,
    /// In full, since a module often has a `Result` of its own. The crates that we generate name
    /// their runtime, and keep the plain word for their readers.
    result: TokenStream,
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

    /// The type of a `value` or the block's error.
    pub(crate) fn fallible(&self, value: impl ToTokens) -> TokenStream {
        let Self { result, error, .. } = self;
        quote!(#result<#value, #error>)
    }

    /// The visibility of what could break a handle from safe code.
    pub(crate) fn inner(&self) -> Option<TokenStream> {
        self.open.then(|| quote!(pub(crate)))
    }

    /// Declares `CALL`, which names the C function in errors.
    pub(crate) fn declare_call(&self, name: &str) -> TokenStream {
        let Self { runtime, error, .. } = self;
        quote!(const CALL: #runtime::Call<#error> = #runtime::Call::new(#name);)
    }

    /// The raw call. `home` is there for a function that must be looked up through it.
    pub(crate) fn raw_call(
        &self,
        function: &Ident,
        home: Option<&TokenStream>,
        args: &[TokenStream],
    ) -> TokenStream {
        let prefix = self.sys.iter();
        let table = home.iter();
        quote!(unsafe { #(#prefix::)* #function(#(#table.extensions(),)* #(#args),*) })
    }

    /// The C function's own result, or an early return if it could not be loaded.
    pub(crate) fn loaded(&self, call: TokenStream) -> TokenStream {
        if self.sys.is_some() {
            quote!(CALL.ok(#call)?)
        } else {
            call
        }
    }
}
