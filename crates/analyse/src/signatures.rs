//! The wrapper crate's public functions, which the site shows beside each C function.
//!
//! They are read from the code itself, generated or hand-written, where `#[doc(alias)]` names the C
//! functions that each one calls.

use crate::manual::{ManualCode, bare_name, documentation, outline, path, public_functions};
use bindery_model::{Function, Status};
use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::{ReturnType, Signature};

pub(crate) struct Signatures(Vec<Public>);

pub(crate) struct Public {
    /// The type whose method it is, with its generics.
    owner: Option<String>,
    signature: Signature,
    /// The C functions that it calls.
    pub(crate) aliases: Vec<String>,
}

impl Public {
    fn owner_name(&self) -> Option<&str> {
        self.owner.as_deref().map(bare_name)
    }

    pub(crate) fn path(&self) -> String {
        path(self.owner.as_deref(), &self.signature.ident)
    }
}

impl Signatures {
    /// Those of the expanded wrappers, and then those of the hand-written code.
    pub(crate) fn of<'a>(
        expanded: impl Iterator<Item = &'a TokenStream>,
        manual: &ManualCode,
    ) -> syn::Result<Self> {
        let generated = outline(expanded.cloned().collect())?;
        let functions = (generated.iter().chain(&manual.items)).flat_map(public_functions);
        let functions = functions.map(|function| Public {
            owner: function.owner,
            signature: function.signature.clone(),
            aliases: documentation(function.attributes).1,
        });
        Ok(Self(functions.collect()))
    }

    pub(crate) fn functions(&self) -> &[Public] {
        &self.0
    }

    /// The crate's type that a method gives, inside whatever `Result` or `Vec`.
    pub(crate) fn result_of(&self, owner: &str, name: &syn::Ident) -> Option<String> {
        let is_method = |public: &&Public| {
            public.signature.ident == *name && public.owner_name() == Some(owner)
        };
        match &self.0.iter().find(is_method)?.signature.output {
            ReturnType::Type(_, ty) => self.owner_in(ty, owner),
            ReturnType::Default => None,
        }
    }

    /// The first type in `ty` that has methods here. `own` is what `Self` stands for.
    pub(crate) fn owner_in(&self, ty: &syn::Type, own: &str) -> Option<String> {
        let text = ty.to_token_stream().to_string();
        bindery_ctext::words(&text)
            .map(|word| if word == "Self" { own } else { word })
            .take_while(|word| *word != "Error")
            .find(|word| {
                self.0
                    .iter()
                    .any(|public| public.owner_name() == Some(word))
            })
            .map(String::from)
    }

    /// The declarations of the wrappers of the C function `name`, or else of the raw function.
    pub(crate) fn shown(
        &self,
        name: &str,
        function: &Function,
        status: Status,
    ) -> syn::Result<Vec<String>> {
        if status != Status::Raw {
            let wrappers = self
                .0
                .iter()
                .filter(|public| public.aliases.iter().any(|alias| alias == name));
            return Ok(wrappers
                .map(|public| print(public.owner.as_deref(), &public.signature))
                .collect());
        }
        let table = if function.looked_up {
            "extensions: &Extensions,"
        } else {
            ""
        };
        let params = function.params.iter();
        let params: String = params
            .map(|param| format!("{}: {},", param.name, param.rust_type))
            .collect();
        let (name, result) = (&function.rust_name, &function.result.rust_type);
        let text = format!("unsafe fn {name}({table}{params}) -> Result<{result}, LoadError>");
        Ok(vec![print(Some("sys"), &syn::parse_str(&text)?)])
    }
}

fn print(owner: Option<&str>, signature: &Signature) -> String {
    let text = prettyplease::unparse(&syn::parse_quote!(#signature {}));
    let path = owner.map(|owner| format!("{owner}::")).unwrap_or_default();
    let text = text.trim_end().trim_end_matches("{}").trim_end();
    shorten(&text.replacen("fn ", &format!("fn {path}"), 1))
}

/// As a user would write it, with the crate's names imported.
fn shorten(declaration: &str) -> String {
    let noise = [
        ("runtime::", ""),
        ("::core::ops::", ""),
        ("::core::ffi::", ""),
        ("::core::option::", ""),
        (", Error>", ">"),
        ("mut data:", "data:"),
    ];
    noise
        .iter()
        .fold(declaration.to_owned(), |text, (long, short)| {
            text.replace(long, short)
        })
}
