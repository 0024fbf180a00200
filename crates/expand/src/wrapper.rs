//! Puts a plan together into a function.

use crate::conditions::{Condition, Exposure};
use crate::declaration::Declaration;
use crate::options::Options;
use crate::plan::{AUTHOR, Mode, Phase, Plan, Rank, WHOLE_CALL};
use crate::tokens::{has_punct, mentions, names, pattern};
use crate::{casts, order, roles};
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::{Error, FnArg, Result, parse_quote};

/// What one declaration expands to, and what its soundness rests on.
#[derive(Default)]
pub(crate) struct Expansion {
    /// The wrapper, or for a command that can be waited for or not, both.
    pub(crate) code: TokenStream,
    pub(crate) conditions: Vec<(Option<String>, Condition)>,
    pub(crate) faults: Vec<Error>,
}

pub(crate) fn expand(options: &Options, declaration: &Declaration) -> Result<Expansion> {
    let modes = roles::modes(declaration)?;
    let mut expansion = Expansion::default();
    for (index, mode) in modes.into_iter().enumerate() {
        let mut plan = Plan::new(options, declaration, mode);
        go_on(&mut plan)?;
        roles::apply(&mut plan)?;
        pass_the_rest(&mut plan)?;
        let call = call(&mut plan)?;
        surround(&mut plan);
        roles::end_command(&mut plan);
        check_homes(&mut plan)?;
        casts::check(&mut plan);
        order::arrange(&mut plan);
        order::check_names(&mut plan);
        expansion.conditions.append(&mut plan.conditions);
        expansion.faults.append(&mut plan.faults);
        expansion.code.extend(function(plan, call, index > 0));
    }
    Ok(expansion)
}

/// `#[on(…)]` comes before every role, so that it is the first handle.
fn go_on(plan: &mut Plan<'_>) -> Result<()> {
    let Some(mut args) = plan.declaration.on.clone() else {
        return Ok(());
    };
    let apart = args.flag("apart");
    let on: FnArg = args.first("a receiver or an input, as in `on(&self)`")?;
    args.finish()?;
    let name = match &on {
        FnArg::Receiver(_) if plan.declaration.rust.owner.is_none() => {
            let message = "`self` needs a method, as in `#[rust(Owner::name)]`";
            return Err(Error::new_spanned(on, message));
        }
        FnArg::Receiver(_) => {
            plan.receiver = Some(quote!(#on));
            quote!(self)
        }
        FnArg::Typed(typed) => {
            plan.input(Rank::Home, quote!(#on));
            typed.pat.to_token_stream()
        }
    };
    let variables = pattern(name.clone());
    let roles = plan
        .declaration
        .params
        .iter()
        .flat_map(|param| &param.roles);
    let mut used = roles.flat_map(|role| names(role.values()));
    if used.any(|name| variables.contains(&name)) {
        match &on {
            FnArg::Receiver(_) => plan.expect_no_address(&parse_quote!(Self), Exposure::Receiver),
            FnArg::Typed(typed) => plan.expect_no_address(&typed.ty, Exposure::Input),
        }
    }
    plan.homes.extend((!apart).then(|| quote!(#name.home())));
    Ok(())
}

/// What lasts through the call, and what follows it.
fn surround(plan: &mut Plan<'_>) {
    let declaration = plan.declaration;
    // A command's work does the entering.
    if plan.options.enter && !plan.homes.is_empty() && plan.mode.is_none() {
        let home = plan.local("home");
        plan.step(Phase::Enter, quote!(let _entered = #home.enter(CALL)?;));
    }
    plan.position = AUTHOR;
    for statement in &declaration.then {
        plan.step(Phase::After, quote!(#statement;));
    }
    plan.position = WHOLE_CALL;
}

/// A parameter without a role goes into the Rust signature as it is.
fn pass_the_rest(plan: &mut Plan<'_>) -> Result<()> {
    for (position, param) in plan.declaration.params.iter().enumerate() {
        let (name, ty) = (&param.name, &param.ty);
        if plan.args.contains_key(name) {
            continue;
        }
        plan.position = position;
        if plan.declaration.safe && param.pointee().is_some() {
            return Err(Error::new(
                name.span(),
                format!("the pointer `{name}` needs a role, or the function cannot be `safe`"),
            ));
        }
        plan.input(Rank::Other, quote!(#name: #ty));
        if param.extra {
            plan.expect_no_address(ty, Exposure::Input);
        } else {
            plan.expect_number(ty);
            plan.pass(param, name);
        }
    }
    plan.position = WHOLE_CALL;
    Ok(())
}

/// The first handle says where the call goes. It must have what the call needs, and the other
/// handles must belong with it.
fn check_homes(plan: &mut Plan<'_>) -> Result<()> {
    let Declaration {
        requires,
        looked_up,
        c_name,
        ..
    } = plan.declaration;
    let home = plan.local("home");
    let Some((first, others)) = plan
        .homes
        .split_first()
        .filter(|_| plan.options.home.is_some())
    else {
        if *looked_up || !requires.is_empty() {
            let message =
                "`requires` and `looked_up` need a handle parameter, and `home` in `#[wrap]`";
            return Err(Error::new(c_name.span(), message));
        }
        return Ok(());
    };
    let steps = quote! {
        let #home = #first;
        #(CALL.ok(#home.require(#requires))?;)*
        #(CALL.ok(#home.admit(#others))?;)*
    };
    let used = |tokens: &TokenStream| mentions(tokens.clone(), &home);
    let needed = *looked_up
        || !requires.is_empty()
        || !others.is_empty()
        || plan.steps.iter().any(|step| used(&step.code))
        || (plan.declaration.holding.iter()).any(|guard| used(&guard.to_token_stream()))
        || plan.outputs.iter().any(|(_, value)| used(value))
        || plan.args.values().any(used)
        || plan
            .repeat
            .as_ref()
            .is_some_and(|repeat| used(&repeat.driver.1));
    if needed {
        plan.step(Phase::Home, steps);
    }
    Ok(())
}

/// The statements that call C and check its status.
fn call(plan: &mut Plan<'_>) -> Result<TokenStream> {
    let declaration = plan.declaration;
    let args: Vec<_> = declaration
        .params
        .iter()
        .filter(|param| !param.extra)
        .map(|param| plan.args[&param.name].clone())
        .collect();
    let home = declaration
        .looked_up
        .then(|| plan.local("home").to_token_stream());
    let call = plan.options.loaded(plan.options.raw_call(
        &declaration.c_name,
        home.as_ref(),
        &args,
    ));
    let returned = roles::apply_to_result(plan)?;
    let bind = returned.iter().map(|it| &it.variable);
    let status = returned.as_ref().filter(|it| it.is_status);
    let status = status.map(|it| &it.variable).or(plan.status.as_ref());
    let none = plan.repeat.as_ref().and_then(|repeat| repeat.none.as_ref());
    let none = none.zip(status);
    let none = none.map(|((none, count), status)| quote!(if #none.contains(&#status) { *#count = 0; return Ok(()); }));
    let unless = returned.as_ref().and_then(|it| it.unless.as_ref());
    if let Some(callback) = plan.role("callback")
        && (unless.is_some() || plan.repeat.is_some())
    {
        let message =
            "`callback` needs one call that succeeds or fails: no `unless`, `list` or `info`";
        return Err(Error::new(callback.span(), message));
    }
    let unless = unless.map(|unless| quote!(if #status == #unless { return Ok(false); }));
    let status = status.iter();
    let mut statements = quote!(#(let #bind =)* #call; #none #unless #(CALL.check(#status)?;)*);
    if let Some(repeat) = &plan.repeat {
        let (variable, (driver, first), params) =
            (&repeat.variable, &repeat.driver, &repeat.closure_params);
        let ask = plan.local("ask");
        statements = quote! {
            let #ask = |#params| { #statements Ok(()) };
            let #variable = unsafe { #driver(#first, #ask) }?;
        };
    }
    if let (Some(size), Some(_)) = (&plan.size, plan.mode) {
        let work = plan.local("work");
        statements = quote!(if #size == 0 { #work.nothing()?; } else { #statements });
    }
    Ok(statements)
}

/// The body's last expression. Clippy would have the user's crate warn of `Ok(x?)`.
fn succeed(value: TokenStream) -> TokenStream {
    match syn::parse2(value.clone()) {
        Ok(syn::ExprTry { expr, .. }) => quote!(#expr),
        Err(_) => quote!(Ok(#value)),
    }
}

fn function(mut plan: Plan<'_>, call: TokenStream, is_twin: bool) -> TokenStream {
    let Declaration {
        rust,
        visibility,
        attributes,
        c_name,
        safe,
        ..
    } = plan.declaration;
    plan.inputs
        .sort_by_key(|(rank, position, _)| (*rank, *position));
    let (before, after): (Vec<_>, Vec<_>) = plan
        .steps
        .iter()
        .partition(|step| step.phase < Phase::Queued);
    let [before, after] = [before, after].map(|steps| steps.into_iter().map(|step| &step.code));
    let (types, values): (Vec<_>, Vec<_>) = plan.outputs.iter().cloned().unzip();
    let (result, value) = match (types.as_slice(), values.as_slice()) {
        ([ty], [value]) => (ty.clone(), value.clone()),
        _ => (quote!((#(#types),*)), quote!((#(#values),*))),
    };
    let body = quote!(#(#before)* #call #(#after)*);
    let call_name = format_ident!("CALL");
    let names_call = mentions(quote!(#body #value), &call_name);
    let fallible = names_call || has_punct(quote!(#body #value), "?");
    let (result, body) = if fallible {
        let (result, declare) = (
            plan.options.fallible(result),
            plan.options.declare_call(&c_name.to_string()),
        );
        let declare = names_call.then_some(declare);
        let value = succeed(value);
        (quote!(-> #result), quote!(#declare #body #value))
    } else if types.is_empty() {
        (quote!(), body)
    } else {
        (quote!(-> #result), quote!(#body #value))
    };

    // A failure before the work holds the host memory gives it back in the error.
    let body = match (&plan.held, plan.runtime) {
        (Some((memory, _)), runtime) => quote!(#runtime::offer(#memory, |#memory| { #body })),
        (None, _) => body,
    };

    let mut attributes: Vec<_> = attributes.iter().map(ToTokens::to_token_stream).collect();
    let mut name = rust.name.clone();
    if is_twin {
        let returns = if plan.held.is_some() {
            "The result holds the host memory until the end"
        } else {
            "The result tells of the end"
        };
        let first = format!(" Starts [`{name}`](Self::{name}) and returns at once. {returns}.");
        attributes.splice(0..0, [quote!(#[doc = #first]), quote!(#[doc = ""])]);
        name = format_ident!("{name}_async");
    }
    debug_assert!(!is_twin || plan.mode == Some(Mode::Defer));
    let own = rust.generics.params.iter().map(ToTokens::to_token_stream);
    let mut generics: Vec<_> = own.chain(plan.generics).collect();
    generics.sort_by_key(|param| !param.to_string().starts_with('\''));
    let generics = (!generics.is_empty()).then(|| quote!(<#(#generics),*>));
    let inputs = plan
        .receiver
        .iter()
        .chain(plan.inputs.iter().map(|(_, _, input)| input));
    let bounds = &plan.bounds;
    let bounds = (!bounds.is_empty()).then(|| quote!(where #(#bounds),*));
    attributes.extend(
        bounds
            .is_some()
            .then(|| quote!(#[allow(clippy::multiple_bound_locations)])),
    );
    let unsafety = (!safe).then(|| quote!(unsafe));
    let alias = (name != *c_name).then(|| c_name.to_string()).into_iter();
    quote! {
        #(#attributes)*
        #(#[doc(alias = #alias)])*
        #[inline]
        #visibility #unsafety fn #name #generics(#(#inputs),*) #result #bounds { #body }
    }
}
