//! The program type, as far as it is the same for both languages.
//!
//! It is a struct with a field and an `unsafe` launcher for each kernel, and with the file's text
//! as a constant. `opencl` and `hip` give what differs between them as [`LanguageParts`].

use crate::launchers::Launcher;
use crate::statements::Statements;
use heck::ToUpperCamelCase;
use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use syn::{Error, Ident, Result};

/// What a language adds.
pub(crate) struct LanguageParts {
    pub(crate) fields: TokenStream,
    pub(crate) methods: TokenStream,
    /// The type of each launcher's field.
    pub(crate) kernel_types: Vec<TokenStream>,
    pub(crate) generics: TokenStream,
    /// The inputs before the kernel's own.
    pub(crate) inputs: TokenStream,
    /// Makes the call, from the field's name and the tuple of arguments.
    pub(crate) launch: fn(&Ident, TokenStream) -> TokenStream,
    /// The method whose contract a launcher has.
    pub(crate) contract: &'static str,
}

/// Tokens whose names cannot clash with those of a kernel's parameters.
macro_rules! own {
    ($($tokens:tt)*) => { quote::quote_spanned!(proc_macro2::Span::mixed_site()=> $($tokens)*) };
}
pub(crate) use own;

fn named_after(file: &syn::LitStr) -> Result<Ident> {
    let name = file.value();
    let stem = Path::new(&name)
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy();
    let ident = syn::parse_str::<Ident>(&stem.to_upper_camel_case());
    ident
        .map(|name| Ident::new(&name.to_string(), file.span()))
        .map_err(|_| {
            Error::new(
                file.span(),
                format!("no type can be named after this file. Write `pub struct Name = {name:?}`"),
            )
        })
}

pub(crate) fn write(
    statements: &Statements,
    paths: &[PathBuf],
    source: &str,
    launchers: &[Launcher],
    language_parts: LanguageParts,
) -> Result<TokenStream> {
    let Statements {
        krate,
        attributes,
        file,
        ..
    } = statements;
    let LanguageParts {
        fields,
        methods,
        kernel_types,
        generics,
        inputs,
        launch,
        contract,
    } = language_parts;
    let (visibility, name) = match &statements.declared {
        Some((visibility, name)) => (quote!(#visibility), name.clone()),
        None => (quote!(pub), named_after(file)?),
    };
    let names: Vec<_> = launchers.iter().map(|launcher| &launcher.name).collect();
    let file_name = Path::new(&file.value())
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .replace(|letter: char| letter == '`' || letter.is_control(), "_");
    let functions = launchers.iter().map(|Launcher { name, expression, line, arguments }| {
        let place = line.map(|line| format!(", from line {line} of `{file_name}`")).unwrap_or_default();
        let doc = format!(" Launches `{expression}`{place}.\n\n # Safety\n As for `{contract}`. What `kernels!` has the compiler confirm is known, but no more: a type that you stated means the same to the kernel, and the field `{name}` still has the kernel that `build` put there.");
        let (names, types): (Vec<_>, Vec<_>) = arguments.iter().map(|argument| (&argument.name, &argument.rust)).unzip();
        let call = launch(name, quote!((#(#names,)*)));
        quote_spanned! {Span::call_site()=>
            #[doc = #doc]
            #[inline(always)]
            pub unsafe fn #name #generics(#inputs, #(#names: #types),*) -> #krate::Result<()> {
                unsafe { #call }
            }
        }
    });
    let has_doc = attributes
        .iter()
        .any(|attribute| attribute.path().is_ident("doc"));
    let doc = (!has_doc)
        .then(|| format!(" The kernels of `{file_name}`."))
        .into_iter();
    let conditions = attributes
        .iter()
        .filter(|attribute| attribute.path().is_ident("cfg"));
    let paths: Option<Vec<_>> = paths.iter().map(|path| path.to_str()).collect();
    let paths = paths.ok_or_else(|| Error::new(file.span(), "the crate's path is not Unicode"))?;
    let mut methods = quote! {
        #[allow(dead_code, non_snake_case, private_interfaces, clippy::too_many_arguments)]
        impl #name {
            /// The file's text.
            pub const SOURCE: &'static str = {
                // This is how cargo learns to rebuild when the file changes.
                #(const _: &[u8] = ::core::include_bytes!(#paths);)*
                #source
            };
            #methods
            #(#functions)*
        }
    };
    let shadowed = like_constants(launchers);
    if !shadowed.is_empty() {
        methods = quote! {
            #[allow(dead_code, non_snake_case)]
            const _: () = { #(fn #shadowed() {})* #methods };
        };
    }
    Ok(quote! {
        #(#[doc = #doc])*
        #(#attributes)*
        #[allow(dead_code, non_snake_case, private_interfaces, clippy::type_complexity)]
        #[derive(Debug)]
        #visibility struct #name {
            #fields
            #(
                /// The kernel itself, for queries and for other kinds of launch.
                pub #names: #kernel_types,
            )*
        }

        #(#conditions)*
        #methods
    })
}

/// The parameters such as `N`, which would be patterns beside the user's `const N` unless a
/// function of that name hid it. Those that a stated type uses must stay in sight.
fn like_constants(launchers: &[Launcher]) -> BTreeSet<&Ident> {
    let arguments = launchers.iter().flat_map(|launcher| &launcher.arguments);
    let types = arguments.clone().map(|argument| &argument.rust);
    let types = quote!(#(#types)*).to_string();
    let words: Vec<_> = bindery_ctext::words(&types).collect();
    let is_one = |name: &str| name.starts_with(char::is_uppercase) && !words.contains(&name);
    arguments
        .map(|argument| &argument.name)
        .filter(|name| is_one(&name.to_string()))
        .collect()
}
