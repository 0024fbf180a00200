//! What `kernels!` makes of a file. Its errors are pinned where the compiler shows them, in the
//! tests of the two wrapper crates.

mod properties;
mod signatures;

use bindery_kernels::{Language, expand};
use quote::{ToTokens, quote};

/// Each launcher as `name(argument: Type, …)`, with no path before a type.
fn launchers(
    language: Language,
    source: impl AsRef<[u8]>,
    statements: &str,
) -> Result<Vec<String>, String> {
    let statements: proc_macro2::TokenStream = statements.parse().unwrap();
    let input = quote!(krate, "k.file"; #statements);
    let expanded = expand(language, input, "/".as_ref(), |_| {
        Ok(source.as_ref().to_vec())
    });
    let file: syn::File =
        syn::parse2(expanded.map_err(|error| error.to_string())?).expect("it is Rust");
    let syn::Item::Impl(block) = &file.items[1] else {
        panic!("the second item has the methods");
    };
    let launcher = |item: &syn::ImplItem| match item {
        syn::ImplItem::Fn(method)
            if method
                .attrs
                .iter()
                .any(|attribute| attribute.path().is_ident("inline")) =>
        {
            let inputs = method
                .sig
                .inputs
                .iter()
                .skip(3)
                .map(|input| input.to_token_stream().to_string());
            let inputs: Vec<_> = inputs
                .map(|input| input.replace(' ', "").replace("&mut", "&mut "))
                .collect();
            let text = format!("{}({})", method.sig.ident, inputs.join(", "));
            Some(
                text.replace("krate::", "")
                    .replace("arg::", "")
                    .replace("::core::ffi::", ""),
            )
        }
        _ => None,
    };
    Ok(block.items.iter().filter_map(launcher).collect())
}
