//! One annotated function: its C signature, joined with what `syntax` reads from its attributes.

use crate::syntax::{Call, Command, On, ParamRole, Property, Returns, Role, RustName, needs};
use crate::tokens::{mentions, pattern};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::{
    Attribute, Error, Expr, FnArg, ForeignItemFn, Ident, Pat, PatType, Result, ReturnType, Safety,
    Type, Visibility,
};

pub(crate) struct Declaration {
    pub(crate) c_name: Ident,
    pub(crate) rust: RustName,
    pub(crate) visibility: Visibility,
    pub(crate) safe: bool,
    pub(crate) call: Call,
    pub(crate) params: Vec<Param>,
    pub(crate) result: Option<Type>,
}

pub(crate) struct Param {
    pub(crate) name: Ident,
    pub(crate) ty: Type,
    /// Its role with the modifiers.
    pub(crate) annotation: Option<ParamRole>,
    /// C has no such parameter: it is there for the expressions of the others.
    pub(crate) extra: bool,
}

impl Param {
    fn parse(typed: &PatType, name: &Ident) -> Result<Self> {
        Ok(Self {
            name: name.clone(),
            ty: (*typed.ty).clone(),
            annotation: ParamRole::parse(roles_of(typed))?,
            extra: typed.attrs.iter().any(is_extra),
        })
    }

    pub(crate) fn role(&self) -> Option<&Role> {
        self.annotation.as_ref().map(|annotation| &annotation.role)
    }

    /// The word of its role, or else its name. Errors point at this.
    pub(crate) fn word(&self) -> &Ident {
        self.annotation
            .as_ref()
            .map_or(&self.name, |annotation| &annotation.word)
    }

    /// What `name(…)` calls its input.
    fn renamed(&self) -> Option<&Ident> {
        self.annotation.as_ref()?.name.as_ref()
    }

    /// The name of its input in Rust.
    pub(crate) fn input_name(&self) -> &Ident {
        self.renamed().unwrap_or(&self.name)
    }

    /// The expression of `fixed` or `built`, or the `by` of `typed`, whose value C gets.
    pub(crate) fn computed(&self) -> Option<Expr> {
        match self.role()? {
            Role::Fixed(fixed) => Some(fixed.value()),
            Role::Built(value) => Some(value.clone()),
            Role::Typed(typed) => typed.by.clone(),
            _ => None,
        }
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

    /// What C writes through this parameter.
    pub(crate) fn written(&self) -> Result<&Type> {
        match self.pointee() {
            Some((ty, true)) => Ok(ty),
            _ => self.refuse("a `*mut` parameter"),
        }
    }

    /// The pointer `value`, which is `*const` or `*mut` as `mutable` says, as the parameter's type.
    pub(crate) fn cast(&self, value: TokenStream, mutable: bool) -> TokenStream {
        match self.pointee() {
            Some((_, true)) if !mutable => quote!(#value.cast_mut().cast()),
            Some(_) => quote!(#value.cast()),
            None => quote!(#value as _),
        }
    }

    /// The error for a role that needs something which this function lacks.
    pub(crate) fn refuse<T>(&self, need: &str) -> Result<T> {
        Err(needs(self.word(), need))
    }
}

impl Declaration {
    /// `None` for a function without `#[rust]`, which is only declared, say for a handle to call.
    pub(crate) fn parse(function: &ForeignItemFn) -> Result<Option<Self>> {
        let signature = &function.sig;
        let inputs: Vec<_> = signature.inputs.iter().map(named).collect::<Result<_>>()?;
        let mut call = Call::parse(&function.attrs)?;
        let Some(rust) = call.rust.take() else {
            let roles = inputs.iter().flat_map(|(typed, _)| roles_of(typed));
            let mut places = roles.map(|role| role.path().span());
            return match places.next().or(call.returns.map(|(place, _)| place)) {
                Some(place) => Err(Error::new(
                    place,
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
        let params = inputs
            .into_iter()
            .map(|(typed, name)| Param::parse(typed, name));
        Ok(Some(Self {
            c_name: signature.ident.clone(),
            rust,
            visibility: function.vis.clone(),
            safe: matches!(signature.safety, Safety::Safe(_)),
            call,
            params: params.collect::<Result<_>>()?,
            result: match &signature.output {
                ReturnType::Default => None,
                ReturnType::Type(_, ty) => Some((**ty).clone()),
            },
        }))
    }

    /// The roles of the parameters, in order.
    pub(crate) fn roles(&self) -> impl Iterator<Item = &Role> {
        self.params.iter().filter_map(Param::role)
    }

    /// The first parameter whose role is a wanted one.
    pub(crate) fn param_with(&self, wanted: impl Fn(&Role) -> bool) -> Option<&Param> {
        self.params
            .iter()
            .find(|param| param.role().is_some_and(&wanted))
    }

    pub(crate) fn returns(&self) -> Option<&Returns> {
        self.call.returns.as_ref().map(|(_, role)| role)
    }

    /// The states of `owned`, beside parameters and in the result's role.
    pub(crate) fn states(&self) -> impl Iterator<Item = &Expr> {
        let of_params = self.roles().filter_map(Role::owned);
        let of_result = self.returns().and_then(Returns::owned);
        of_params
            .chain(of_result)
            .filter_map(|owned| owned.state.as_ref())
    }

    /// The first state that reads this variable.
    pub(crate) fn state_reading(&self, name: &Ident) -> Option<&Expr> {
        self.states()
            .find(|state| mentions(state.to_token_stream(), name))
    }

    /// The arguments of the role `event`.
    pub(crate) fn event(&self) -> Option<&Command> {
        self.roles().find_map(|role| match role {
            Role::Event(command) => Some(command),
            _ => None,
        })
    }

    /// The input that `on` declares, unless that is the receiver.
    pub(crate) fn on_input(&self) -> Option<&PatType> {
        match &self.call.on {
            Some(On {
                input: FnArg::Typed(input),
                ..
            }) => Some(input),
            _ => None,
        }
    }

    /// The inputs that the author has named: by `name`, `on` and `props`.
    pub(crate) fn named_inputs(&self) -> Vec<Ident> {
        let properties = self.roles().flat_map(|role| match role {
            Role::Props(properties) => properties.as_slice(),
            _ => &[],
        });
        let inputs = properties
            .filter_map(Property::input)
            .chain(self.on_input());
        let renamed = self.params.iter().filter_map(Param::renamed).cloned();
        let declared = inputs.flat_map(|input| pattern(input.to_token_stream()));
        declared.chain(renamed).collect()
    }
}

fn named(input: &FnArg) -> Result<(&PatType, &Ident)> {
    if let FnArg::Typed(typed) = input
        && let Pat::Ident(pattern) = &*typed.pat
    {
        return Ok((typed, &pattern.ident));
    }
    Err(Error::new_spanned(
        input,
        "each parameter needs a plain name",
    ))
}

fn roles_of(param: &PatType) -> impl Iterator<Item = &Attribute> {
    param.attrs.iter().filter(|attribute| !is_extra(attribute))
}

pub(crate) fn is_extra(attribute: &Attribute) -> bool {
    matches!(&attribute.meta, syn::Meta::Path(path) if path.is_ident("extra"))
}
