//! What becomes of the values that C gives back: through `out` and `list`, and as its result.

use super::args::Args;
use super::role_args::RoleArgs;
use super::state;
use std::str::FromStr;
use syn::{Error, Expr, ExprPath, Ident, Meta, Result, Type};

/// How a value that C has written becomes the one that the wrapper returns.
#[derive(Clone)]
pub enum Output {
    /// It stays as it is.
    Raw,
    /// It is converted to this type.
    Converted(Type),
    /// `by = expr`: the expression makes a value of this type.
    By(Type, Expr),
    /// `owned`: it is a new object, which this type takes over.
    Owned(Type, Owned),
}

impl Output {
    /// `without_type` says what `owned` needs if it stands alone.
    pub(super) fn parse(role: &mut RoleArgs, without_type: &str) -> Result<Self> {
        let (by, ty) = (role.args.get("by")?, role.args.positional()?);
        match (ty, by, role.read_modifier("owned", Owned::parse)?) {
            (None, None, None) => Ok(Self::Raw),
            (Some(ty), None, None) => Ok(Self::Converted(ty)),
            (Some(ty), Some(by), None) => Ok(Self::By(ty, by)),
            (Some(ty), None, Some(owned)) => Ok(Self::Owned(ty, owned)),
            (_, Some(_), _) => role.refuse("a type beside `by`, and no `owned`"),
            (None, None, Some(_)) => role.refuse(without_type),
        }
    }

    pub(crate) fn expression(&self) -> Option<&Expr> {
        match self {
            Self::By(_, by) => Some(by),
            Self::Owned(_, owned) => owned.state.as_ref(),
            Self::Raw | Self::Converted(_) => None,
        }
    }
}

/// The arguments of `owned`. With neither, the type's `from_raw` or `adopt` takes the object over.
#[derive(Clone)]
pub struct Owned {
    /// What the type's `assemble` gets beside the raw value and the home.
    pub state: Option<Expr>,
    /// The function that is called in place of the type's `assemble`.
    pub assemble: Option<ExprPath>,
}

impl Owned {
    fn parse(args: &mut Args) -> Result<Self> {
        let state: Option<Expr> = args.positional()?;
        state.iter().try_for_each(state::check)?;
        let assemble = args.get("assemble")?;
        Ok(Self { state, assemble })
    }
}

/// The arguments of `list`.
#[derive(Clone)]
pub struct List {
    /// What becomes of each element.
    pub output: Output,
    /// The parameter that gets the room. Without one, the count goes in as the room.
    pub room: Option<Ident>,
    /// The parameter through which C tells the count.
    pub count: Ident,
    /// The statuses that mean an empty list.
    pub none: Option<Expr>,
}

impl List {
    pub(super) fn parse(role: &mut RoleArgs) -> Result<Self> {
        Ok(Self {
            room: role.args.get("room")?,
            count: role.args.require("count")?,
            none: role.args.get("none")?,
            output: Output::parse(role, "the handles' type beside `owned`")?,
        })
    }

    /// Each status in the brackets of `none = […]` counts as an expression of its own.
    pub(super) fn expressions(&self) -> Vec<&Expr> {
        let mut all = match &self.none {
            Some(Expr::Array(statuses)) => statuses.elems.iter().collect(),
            other => Vec::from_iter(other),
        };
        all.extend(self.output.expression());
        all
    }
}

/// The role of a function's result.
#[derive(Clone)]
pub enum Returns {
    /// `status`: it says whether the call has failed.
    Status {
        /// The status that means "no", and not a failure.
        unless: Option<Expr>,
    },
    /// `typed(T)`: it is converted.
    Typed(Type),
    /// `str`: it is a string that C keeps.
    Str,
    /// `owned(T, …)`: it is a new object, which `T` takes over.
    Owned(Type, Owned),
}

impl Returns {
    pub(super) fn parse(role: &Meta) -> Result<Self> {
        Args::of_meta(role)?.read(|args| match args.name.to_string().as_str() {
            "status" => args.get("unless").map(|unless| Self::Status { unless }),
            "typed" => args.first("a Rust type").map(Self::Typed),
            "str" => Ok(Self::Str),
            "owned" => Ok(Self::Owned(
                args.first("the handle's type")?,
                Owned::parse(args)?,
            )),
            _ => {
                let message = "a result's role is `status`, `typed`, `str` or `owned`";
                Err(Error::new(args.span(), message))
            }
        })
    }

    /// The arguments of `owned`, if the result is a new object.
    pub(crate) fn owned(&self) -> Option<&Owned> {
        match self {
            Self::Owned(_, owned) => Some(owned),
            _ => None,
        }
    }

    /// Every Rust expression in the role.
    pub fn expressions(&self) -> Vec<&Expr> {
        match self {
            Self::Status { unless } => Vec::from_iter(unless),
            Self::Owned(_, owned) => Vec::from_iter(&owned.state),
            Self::Typed(_) | Self::Str => Vec::new(),
        }
    }
}

impl FromStr for Returns {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(&syn::parse_str(text)?)
    }
}
