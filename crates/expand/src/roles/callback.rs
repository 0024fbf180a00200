//! `callback`: a closure for a C function pointer that is called once.

use super::Role;
use crate::args::Entry;
use crate::plan::{Phase, Plan, Rank};
use quote::quote;
use syn::{Error, GenericArgument, Ident, PatType, PathArguments, Result, Type, TypeFnPtr};

pub(super) fn callback(plan: &mut Plan<'_>, role: &mut Role<'_>) -> Result<()> {
    let (runtime, name) = (plan.runtime, role.name.clone());
    let Some(pointer) = function_pointer(&role.param.ty).filter(|it| !it.inputs.is_empty()) else {
        return role.refuse("a parameter written as `Option<unsafe extern fn(…, user_data)>`");
    };
    let data: Ident = role.args.require("data")?;
    let mut passed = Vec::new();
    for Entry { value, .. } in role.args.take_all() {
        let PatType { pat, ty, .. } = syn::parse2(value)?;
        let source: Ident = syn::parse2(quote!(#pat))?;
        if !pointer
            .inputs
            .iter()
            .any(|input| input.name.as_ref().is_some_and(|(name, _)| *name == source))
        {
            return Err(Error::new(
                source.span(),
                format!("the callback has no parameter `{source}`"),
            ));
        }
        passed.push((source, ty));
    }

    let is_data =
        |input: &syn::NamedArg| input.name.as_ref().is_some_and(|(name, _)| *name == data);
    let place = pointer.inputs.iter().position(is_data);
    let place = place.unwrap_or(pointer.inputs.len() - 1);
    let inputs = pointer.inputs.iter().enumerate().map(|(index, input)| {
        let used = input
            .name
            .as_ref()
            .map(|(name, _)| name)
            .filter(|name| passed.iter().any(|(it, _)| it == *name));
        let ty = &input.ty;
        match if index == place { Some(&data) } else { used } {
            Some(name) => quote!(#name: #ty),
            None => quote!(_: #ty),
        }
    });
    let (sources, types): (Vec<_>, Vec<_>) = passed.iter().cloned().unzip();
    let (abi, bound) = (&pointer.abi, quote!(FnOnce(#(#types),*) + Send + 'static));
    let trampoline = plan.local("trampoline");
    plan.generics.push(quote!(F: #bound));
    plan.input(Rank::Region, quote!(#name: F));
    plan.step(Phase::Ready, quote! {
        unsafe #abi fn #trampoline<F: #bound>(#(#inputs),*) {
            #(let #sources = <#types>::from(#sources);)*
            unsafe { #runtime::Callback::<F>::fire(#data, move |closure| closure(#(#sources),*)) }
        }
        let #name = CALL.ok(#runtime::Callback::new(&#runtime::CALLBACKS, #name))?;
    });
    plan.step(Phase::After, quote!(#name.taken();));
    plan.pass(role.param, quote!(Some(#trampoline::<F>)));
    plan.claim(&data, quote!(#name.data()))
}

/// The function type inside `Option<…>`.
fn function_pointer(ty: &Type) -> Option<&TypeFnPtr> {
    let Type::Path(path) = ty else { return None };
    let PathArguments::AngleBracketed(generics) = &path.path.segments.last()?.arguments else {
        return None;
    };
    match generics.args.first()? {
        GenericArgument::Type(Type::FnPtr(pointer)) => Some(pointer),
        _ => None,
    }
}
