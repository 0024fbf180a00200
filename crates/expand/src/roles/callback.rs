//! `callback`: a closure for a C function pointer that is called once.
//!
//! The wrapper boxes the closure, and passes the box as the user data. C gets a function that is
//! declared inside the wrapper, and that hands the closure to the runtime's callback thread.

use crate::declaration::Param;
use crate::plan::{Phase, Plan, Rank};
use quote::quote;
use syn::{Error, GenericArgument, Ident, PathArguments, Result, Type, TypeFnPtr};

pub(super) fn callback(
    plan: &mut Plan<'_>,
    param: &Param,
    data: &Ident,
    passed: &[(Ident, Type)],
) -> Result<()> {
    let (runtime, name) = (plan.runtime, param.input_name());
    let Some(pointer) = function_pointer(&param.ty).filter(|pointer| !pointer.inputs.is_empty())
    else {
        return param.refuse("a parameter written as `Option<unsafe extern fn(…, user_data)>`");
    };
    let place_of = |wanted: &Ident| {
        let mut inputs = pointer.inputs.iter();
        inputs.position(|input| input.name.as_ref().is_some_and(|(name, _)| name == wanted))
    };
    if let Some((source, _)) = passed.iter().find(|(source, _)| place_of(source).is_none()) {
        let message = format!("the callback has no parameter `{source}`");
        return Err(Error::new(source.span(), message));
    }

    let place = place_of(data).unwrap_or(pointer.inputs.len() - 1);
    let inputs = pointer.inputs.iter().enumerate().map(|(index, input)| {
        let used = input
            .name
            .as_ref()
            .map(|(name, _)| name)
            .filter(|name| passed.iter().any(|(source, _)| source == *name));
        let ty = &input.ty;
        match if index == place { Some(data) } else { used } {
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
    plan.fails_before_call(format!("The thread that runs `{name}` cannot be started."));
    plan.step(Phase::After, quote!(#name.taken();));
    plan.pass(param, quote!(Some(#trampoline::<F>)));
    plan.claim(data, quote!(#name.data()))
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
