//! The arguments of the roles for plain inputs: `typed`, `fixed`, `props` and `callback`.

use super::args::{Args, Entry};
use quote::{ToTokens, quote};
use syn::{Error, Expr, Ident, PatType, Result, Type, parse_quote};

/// The arguments of `typed`.
#[derive(Clone)]
pub struct Typed {
    /// The type that the wrapper takes.
    pub ty: Type,
    /// Whether a value without a name is an error.
    pub known: bool,
    /// What C gets in place of the conversion. With it, there is no `allow` and no `add`.
    pub by: Option<Expr>,
    /// The only bits that may be set.
    pub allow: Option<Expr>,
    /// The bits that are always set.
    pub add: Option<Expr>,
}

impl Typed {
    pub(super) fn parse(args: &mut Args) -> Result<Self> {
        let (by, known) = (args.get("by")?, args.flag("known"));
        let ty = args.first("a Rust type")?;
        let (allow, add) = match by {
            Some(_) => (None, None),
            None => (args.get("allow")?, args.get("add")?),
        };
        Ok(Self {
            ty,
            known,
            by,
            allow,
            add,
        })
    }
}

/// The argument of `fixed`.
#[derive(Clone)]
pub enum Fixed {
    /// `fixed(null)`.
    Null,
    /// `fixed(expr)`.
    Value(Expr),
}

impl Fixed {
    pub(super) fn parse(args: &mut Args) -> Result<Self> {
        if args.flag("null") {
            return Ok(Self::Null);
        }
        args.first("a value, or `null`").map(Self::Value)
    }

    /// What C gets.
    pub(crate) fn value(&self) -> Expr {
        match self {
            Self::Null => parse_quote!(::core::ptr::null_mut()),
            Self::Value(value) => value.clone(),
        }
    }
}

/// One argument of `props`.
#[derive(Clone)]
pub enum Property {
    /// `KEY = name: Type`: the caller gives the value.
    Input(Ident, PatType),
    /// `KEY = expr`.
    Constant(Ident, Expr),
    /// `name: &[T]`: the caller gives keys and values.
    RawList(PatType),
}

impl Property {
    /// The input that it adds to the wrapper.
    pub(crate) fn input(&self) -> Option<&PatType> {
        match self {
            Self::Input(_, input) | Self::RawList(input) => Some(input),
            Self::Constant(..) => None,
        }
    }

    pub(super) fn constant(&self) -> Option<&Expr> {
        match self {
            Self::Constant(_, value) => Some(value),
            Self::Input(..) | Self::RawList(_) => None,
        }
    }

    /// The error for an entry without a key, where a raw list cannot stand.
    pub(crate) fn lacks_key(entry: impl ToTokens) -> Error {
        let message = "write `KEY = …`; only an unsafe function takes a raw list";
        Error::new_spanned(entry, message)
    }
}

pub(super) fn properties(args: &mut Args) -> Result<Vec<Property>> {
    let property = |Entry { key, value }| match (key, syn::parse2(value.clone())) {
        (Some(key), Ok(input)) => Ok(Property::Input(key, input)),
        (Some(key), Err(_)) => Ok(Property::Constant(key, syn::parse2(value)?)),
        (None, Ok(input)) => Ok(Property::RawList(input)),
        (None, Err(_)) => Err(Property::lacks_key(value)),
    };
    args.take_all().into_iter().map(property).collect()
}

/// The `name: Type` arguments of `callback`.
pub(super) fn closure_inputs(args: &mut Args) -> Result<Vec<(Ident, Type)>> {
    let input = |entry: Entry| {
        let PatType { pat, ty, .. } = syn::parse2(entry.value)?;
        Ok((syn::parse2(quote!(#pat))?, *ty))
    };
    args.take_all().into_iter().map(input).collect()
}
