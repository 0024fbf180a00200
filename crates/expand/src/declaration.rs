//! One annotated function, as it was written.

use crate::args::{Args, may_be};
use crate::tokens::pattern;
use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::{
    Attribute, Error, Expr, FnArg, ForeignItemFn, Generics, Ident, LitStr, Pat, PatType, Result,
    ReturnType, Safety, Token, Type, Visibility,
};

/// A wrapper's place and name: `name<…>` or `Owner<…>::name<…>`.
pub struct RustName {
    /// The type whose method it is.
    pub owner: Option<(Ident, Generics)>,
    /// The name.
    pub name: Ident,
    pub(crate) generics: Generics,
}

impl Parse for RustName {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let first = (input.parse()?, input.parse()?);
        if input.parse::<Option<Token![::]>>()?.is_some() {
            Ok(Self {
                owner: Some(first),
                name: input.parse()?,
                generics: input.parse()?,
            })
        } else {
            Ok(Self {
                owner: None,
                name: first.0,
                generics: first.1,
            })
        }
    }
}

impl RustName {
    pub(crate) fn impl_header(&self) -> Option<TokenStream> {
        let (owner, generics) = self.owner.as_ref()?;
        let (bounds, arguments, _) = generics.split_for_impl();
        Some(quote!(impl #bounds #owner #arguments))
    }
}

pub(crate) struct Declaration {
    pub(crate) c_name: Ident,
    pub(crate) rust: RustName,
    pub(crate) visibility: Visibility,
    pub(crate) safe: bool,
    pub(crate) looked_up: bool,
    pub(crate) requires: Vec<LitStr>,
    /// An input that says where the call goes, and that C does not get.
    pub(crate) on: Option<Args>,
    /// A guard that is taken before all else, and so sees the inputs as they were given.
    pub(crate) first: Option<Expr>,
    pub(crate) holding: Vec<Expr>,
    pub(crate) then: Vec<Expr>,
    pub(crate) command: Option<Args>,
    /// Documentation and whatever else goes onto the wrapper as it is.
    pub(crate) attributes: Vec<Attribute>,
    pub(crate) params: Vec<Param>,
    pub(crate) result: Option<Type>,
    pub(crate) returns: Option<Args>,
}

#[derive(Clone)]
pub(crate) struct Param {
    pub(crate) name: Ident,
    pub(crate) ty: Type,
    pub(crate) roles: Vec<Args>,
    /// C has no such parameter: it is there for the expressions of the others.
    pub(crate) extra: bool,
}

impl Param {
    /// Its role or modifier of this name.
    pub(crate) fn role(&self, name: &str) -> Option<&Args> {
        self.roles.iter().find(|role| role.name == name)
    }

    /// What `name(…)` calls its input.
    pub(crate) fn renamed(&self) -> Option<Ident> {
        self.role("name")?.clone().positional().ok()?
    }

    /// What the parameter points to, and whether mutably, if it is written as a pointer.
    pub(crate) fn pointee(&self) -> Option<(&Type, bool)> {
        let Type::Ptr(pointer) = &self.ty else {
            return None;
        };
        Some((
            &pointer.elem,
            matches!(pointer.mutability, syn::PointerMutability::Mut(_)),
        ))
    }
}

impl Declaration {
    /// The inputs that the author has named: by `name`, `on` and `props`.
    pub(crate) fn named_inputs(&self) -> Vec<Ident> {
        let lists = self.roles("props").chain(&self.on);
        let entries = lists.flat_map(|list| list.clone().take_all());
        let inputs = entries.filter(|entry| syn::parse2::<PatType>(entry.value.clone()).is_ok());
        let renamed = self.params.iter().filter_map(Param::renamed);
        (inputs.flat_map(|entry| pattern(entry.value)))
            .chain(renamed)
            .collect()
    }

    /// The parameters' roles of this name, in order.
    pub(crate) fn roles(&self, name: &str) -> impl Iterator<Item = &Args> {
        let all = self.params.iter().flat_map(|param| &param.roles);
        all.filter(move |role| role.name == name)
    }

    /// `None` for a function without `#[rust]`, which is only declared, say for a handle to call.
    pub(crate) fn parse(function: &ForeignItemFn) -> Result<Option<Self>> {
        let signature = &function.sig;
        let params = signature
            .inputs
            .iter()
            .map(param)
            .collect::<Result<Vec<_>>>()?;
        let (mut rust, mut returns, mut first, mut looked_up) = (None, None, None, false);
        let (mut requires, mut attributes) = (Vec::new(), Vec::new());
        let (mut on, mut command, mut holding, mut then) = (None, None, Vec::new(), Vec::new());
        for attribute in &function.attrs {
            match attribute
                .path()
                .get_ident()
                .map(Ident::to_string)
                .as_deref()
            {
                Some("rust") => once(&mut rust, attribute, attribute.parse_args()?)?,
                _ if names_symbol(attribute) => {}
                Some("on") => once(&mut on, attribute, Args::of(attribute)?)?,
                Some("first") => once(&mut first, attribute, attribute.parse_args()?)?,
                Some("holding") => holding.push(attribute.parse_args()?),
                Some("then") => then.push(attribute.parse_args()?),
                Some("command") => once(&mut command, attribute, Args::of(attribute)?)?,
                Some("looked_up") => looked_up = true,
                Some("returns") => {
                    let role: syn::Meta = attribute.parse_args()?;
                    once(
                        &mut returns,
                        attribute,
                        Args::of(&syn::parse_quote!(#[#role]))?,
                    )?;
                }
                Some("requires") => {
                    let mut args = Args::of(attribute)?;
                    while let Some(feature) = args.positional()? {
                        requires.push(feature);
                    }
                    args.finish()?;
                }
                _ => attributes.push(attribute.clone()),
            }
        }
        let Some(rust) = rust else {
            return match params
                .iter()
                .flat_map(|param| &param.roles)
                .chain(&returns)
                .next()
            {
                Some(role) => Err(Error::new(
                    role.span(),
                    "a function with roles needs `#[rust(name)]`",
                )),
                None => Ok(None),
            };
        };
        if let Some(dots) = &signature.variadic {
            return Err(Error::new_spanned(
                dots,
                "a variadic function cannot be wrapped",
            ));
        }
        Ok(Some(Self {
            c_name: signature.ident.clone(),
            rust,
            visibility: function.vis.clone(),
            safe: matches!(signature.safety, Safety::Safe(_)),
            looked_up,
            requires,
            on,
            first,
            holding,
            then,
            command,
            attributes,
            params,
            result: match &signature.output {
                ReturnType::Default => None,
                ReturnType::Type(_, ty) => Some((**ty).clone()),
            },
            returns,
        }))
    }
}

fn param(input: &FnArg) -> Result<Param> {
    if let FnArg::Typed(typed) = input
        && let Pat::Ident(pattern) = &*typed.pat
    {
        let roles = typed.attrs.iter().filter(|it| !is_extra(it));
        return Ok(Param {
            name: pattern.ident.clone(),
            ty: (*typed.ty).clone(),
            roles: roles.map(Args::of).collect::<Result<_>>()?,
            extra: typed.attrs.iter().any(is_extra),
        });
    }
    Err(Error::new_spanned(
        input,
        "each parameter needs a plain name",
    ))
}

pub(crate) fn is_extra(attribute: &Attribute) -> bool {
    matches!(&attribute.meta, syn::Meta::Path(path) if path.is_ident("extra"))
}

pub(crate) fn names_symbol(attribute: &Attribute) -> bool {
    may_be(attribute, "link_name")
}

/// Fills `slot`, unless an earlier attribute did.
fn once<T>(slot: &mut Option<T>, attribute: &Attribute, value: T) -> Result<()> {
    match slot.replace(value) {
        Some(_) => Err(Error::new_spanned(
            attribute.path(),
            "a function has only one of these",
        )),
        None => Ok(()),
    }
}
