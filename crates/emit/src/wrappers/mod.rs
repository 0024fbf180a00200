//! The wrapper crate's generated half. Each topic is written twice: as the annotated block that
//! `#[wrap]` takes, and as what that expands to, so that users read real source and build no syn.

mod annotated;
mod values;

use crate::signatures::Signatures;
use crate::source::{self, Modules};
use annotated::Origins;
use anyhow::Result;
use bindery_model::Model;
use quote::quote;

/// The cargo feature that compiles the annotated blocks through the real macro.
const VIA_MACRO: &str = "__via-macro";

/// Which forms of the wrappers to write.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Forms {
    Both,
    /// For a crate that does not depend on the macro.
    Expanded,
}

/// The annotated declarations, by topic.
fn blocks(model: &Model, origins: &mut Origins) -> Result<Modules> {
    let wrapping = &model.binding.wrapping;
    let mut blocks = <Modules>::default();
    for handle in &wrapping.handles {
        blocks
            .named(&handle.topic)
            .extend(annotated::handle(handle, origins)?);
    }
    for (item, function) in model.bound_functions() {
        for wrapper in &item.wrappers {
            blocks.named(&wrapper.topic).extend(annotated::function(
                model, item, function, wrapper, origins,
            )?);
        }
    }
    Ok(blocks)
}

/// What `#[wrap]` has against each wrapper, in the order of the items.
pub(crate) fn audit(model: &Model) -> Result<Vec<bindery_expand::Audit>> {
    let (wrapping, mut origins) = (&model.binding.wrapping, Origins::default());
    let options = wrapping.options.as_ref().map(|text| origins.tokens(text));
    let options = options.transpose()?.unwrap_or_default();
    // One block, since a handle and its functions may be in different topics.
    let mut items = proc_macro2::TokenStream::new();
    for handle in &wrapping.handles {
        items.extend(annotated::handle(handle, &mut origins)?);
    }
    for (item, function) in model.bound_functions() {
        for wrapper in &item.wrappers {
            items.extend(annotated::function(
                model,
                item,
                function,
                wrapper,
                &mut origins,
            )?);
        }
    }
    bindery_expand::audit(options, quote!(unsafe extern "C" { #items }))
        .map_err(|error| origins.blame(&error))
}

/// The signatures of the wrappers, without the cost of writing them out.
pub(crate) fn signatures(model: &Model) -> Result<Signatures> {
    let (mut signatures, mut origins) = (Signatures::default(), Origins::default());
    if let Some(options) = &model.binding.wrapping.options {
        let (options, convention) = (origins.tokens(options)?, &model.binding.calling_convention);
        for items in blocks(model, &mut origins)?.into_code() {
            let wrappers = bindery_expand::expand(
                options.clone(),
                quote!(unsafe extern #convention { #items }),
            );
            signatures.add(wrappers.map_err(|error| origins.blame(&error))?)?;
        }
    }
    Ok(signatures)
}

/// The files of `src/auto`, if the overlay asks for wrappers.
pub(crate) fn generate(
    model: &Model,
    signatures: &mut Signatures,
    forms: Forms,
) -> Result<Option<Vec<(String, String)>>> {
    let wrapping = &model.binding.wrapping;
    let Some(options) = &wrapping.options else {
        return Ok(None);
    };
    let mut origins = Origins::default();
    let options = origins.tokens(options)?;
    let blocks = blocks(model, &mut origins)?;
    let library = model.api.name.replace('-', "_");
    let library = match forms {
        Forms::Both => format!("bindery_{library}"),
        Forms::Expanded => library,
    };
    let mut types = <Modules>::default();
    for ty in &wrapping.value_types {
        types
            .named(&ty.topic)
            .extend(values::value_type(model, ty, &library)?);
    }

    let convention = &model.binding.calling_convention;
    let block = |items| quote!(unsafe extern #convention { #items });
    let names = quote!(
        use crate::{manual::vocabulary::*, sys::*};
    );
    // A stranger's wrapper may have its C function's name, and C may have taken the prelude's.
    let (outer, inner) = match forms {
        Forms::Both => (
            names,
            quote!(
                use super::*;
            ),
        ),
        Forms::Expanded => (
            quote!(),
            quote!(#names use ::core::prelude::v1::{Err, None, Ok, Option, Result, Some};),
        ),
    };
    let root_of = |modules: &Modules| {
        let includes = modules.includes();
        source::file(quote!(#inner #includes))
    };
    let mut files = vec![
        ("values/mod.rs".into(), root_of(&types)?),
        ("expanded/mod.rs".into(), root_of(&blocks)?),
    ];
    files.extend(types.files("values/", Ok)?);
    files.extend(blocks.files("expanded/", |items| {
        let wrappers = bindery_expand::expand(options.clone(), block(items))
            .map_err(|error| origins.blame(&error))?;
        signatures.add(wrappers.clone())?;
        Ok(wrappers)
    })?);
    let modules = match forms {
        Forms::Expanded => quote!(
            mod expanded;
            pub use self::expanded::*;
        ),
        Forms::Both => {
            files.push(("annotated/mod.rs".into(), root_of(&blocks)?));
            let sources = blocks.files("annotated/", |items| {
                let block = block(items);
                Ok(quote!(#[bindery_macros::wrap(#options)] #block))
            })?;
            let sources = sources.into_iter();
            files
                .extend(sources.map(|(name, text)| (name, annotated::with_whole_operators(&text))));
            quote! {
                #[cfg(feature = #VIA_MACRO)]
                mod annotated;
                #[cfg(feature = #VIA_MACRO)]
                pub use self::annotated::*;
                #[cfg(not(feature = #VIA_MACRO))]
                mod expanded;
                #[cfg(not(feature = #VIA_MACRO))]
                pub use self::expanded::*;
            }
        }
    };
    let root = quote! {
        #![allow(non_snake_case, unused_imports, clippy::too_many_arguments, clippy::undocumented_unsafe_blocks)]
        #![allow(clippy::let_and_return, clippy::unnecessary_cast, clippy::useless_conversion)]
        #outer
        #modules
        mod values;
        pub use self::values::*;
    };
    files.push(("mod.rs".into(), source::file(root)?));
    Ok(Some(files))
}
