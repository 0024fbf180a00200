//! Whole crates for a user's own headers, which build with no checkout of Bindery.

mod foreign;

use crate::signatures::Signatures;
use crate::source::{self, doc};
use crate::{Output, coverage, csharp, rust_names, sys, wrappers};
use anyhow::{Result, ensure};
use bindery_model::{Abi, Kind, Model};
use quote::{format_ident, quote};
use std::path::{Path, PathBuf};

/// A package of one of these names could not be used, or would hide the crates' own dependencies.
const TAKEN: &str = "std core alloc test proc_macro bytemuck libloading bindery";

/// The options of `#[wrap]` that fit these crates, where the overlay does not set them.
const OPTIONS: [(&str, &str); 3] = [("sys", "sys"), ("runtime", "runtime"), ("error", "Error")];

fn complete_options(model: &mut Model) {
    let options = model.binding.wrapping.options.get_or_insert_default();
    for (key, value) in OPTIONS {
        if !options
            .text
            .split(',')
            .any(|it| it.split('=').next().is_some_and(|it| it.trim() == key))
        {
            options.text.insert_str(0, &format!("{key} = {value}, "));
        }
    }
}

/// Tells the model what [`standalone_crates`] would generate for each item.
pub fn assess_standalone(model: &mut Model) -> Result<()> {
    complete_options(model);
    let mut signatures = wrappers::signatures(model)?;
    coverage::assess(model, Path::new(""), &mut signatures)?;
    rust_names::add(model, &signatures);
    csharp::project(model, Path::new(""), &mut Output::new(Path::new("")))
}

/// The crates `<name>`, `<name>-sys` and `<name>-runtime` in `folder`. `unbound` is the text of
/// `unbound.tsv`.
pub fn standalone_crates(model: &mut Model, folder: &Path, unbound: String) -> Result<Output> {
    let name = model.api.name.clone();
    let library = name.replace('-', "_");
    ensure!(
        source::is_identifier(&library) && !TAKEN.split(' ').any(|it| it == library),
        "`{name}` cannot name a crate: choose another `--name`"
    );
    complete_options(model);
    let filled = |text: &str| text.replace("{name}", &name).replace("{library}", &library);
    let [wrapper, raw, runtime] =
        ["", "-sys", "-runtime"].map(|it| PathBuf::from(format!("{name}{it}")));

    let (mut output, mut signatures) = (Output::new(folder), Signatures::default());
    output.folder(raw.join("src/auto"), sys::library_with_assertions(model)?);
    output.file(raw.join("src/lib.rs"), sys_root(model)?);
    output.file(raw.join("unbound.tsv"), unbound);
    let wrapped = wrappers::generate(model, &mut signatures, wrappers::Forms::Expanded)?;
    output.folder(wrapper.join("src/auto"), wrapped.unwrap_or_default());
    output.file(
        wrapper.join("src/lib.rs"),
        filled(include_str!("lib.rs.in")),
    );
    coverage::assess(
        model,
        &folder.join(&wrapper).join("src/manual"),
        &mut signatures,
    )?;
    output.file(wrapper.join("coverage.tsv"), coverage::table(model));
    output.file(
        runtime.join("Cargo.toml"),
        filled(include_str!("runtime.toml.in")),
    );
    for (file, text) in bindery_runtime::source::FILES {
        let needed = text.split("\n#[cfg(").next().unwrap_or(text);
        output.file(runtime.join("src").join(file), needed);
    }
    csharp::project(model, Path::new(""), &mut output)?;

    for package in [&wrapper, &raw, &runtime] {
        foreign::refuse_foreign_crate(&folder.join(package))?;
    }
    output.list_in(&format!(".bindery-bind-{name}"));
    output.seed(raw.join("Cargo.toml"), filled(include_str!("sys.toml.in")));
    output.seed(
        wrapper.join("Cargo.toml"),
        filled(include_str!("wrapper.toml.in")),
    );
    output.seed(
        wrapper.join("src/manual/mod.rs"),
        include_str!("manual.rs.in").into(),
    );
    Ok(output)
}

fn sys_root(model: &Model) -> Result<String> {
    let variables: Vec<_> = model
        .binding
        .libraries
        .iter()
        .map(|it| format!("`{}`", it.env))
        .collect();
    let text = format!(
        " Raw bindings to `{}`, under their C names.\n\n \
         Nothing is linked. The library is opened at the first call, and each function is found at\n \
         its own, so every function returns `Result<_, LoadError>` around C's result. To load another\n \
         file, name it in the environment variable {}.",
        model.api.name,
        variables.join(" or "),
    );
    let lines = text.lines();
    // Only this crate may teach the default error about its enums.
    let enums = model
        .of_kind(Kind::Enum)
        .filter_map(|item| match &item.abi {
            Some(Abi::Type(ty)) => Some(format_ident!("{}", ty.rust_name)),
            _ => None,
        });
    let enums = if model.items.iter().any(|it| !it.wrappers.is_empty()) {
        enums.collect()
    } else {
        Vec::new()
    };
    let zero = doc(["As a status, zero is success."]);
    source::file(quote! {
        #(#![doc = #lines])*
        #[rustfmt::skip]
        mod auto;
        pub use auto::*;
        #[doc(inline)]
        pub use bindery_runtime::LoadError;
        #(
            #zero
            impl bindery_runtime::StatusError<auto::#enums> for bindery_runtime::Error {
                fn check(call: &'static ::core::primitive::str, status: auto::#enums) -> ::core::result::Result<(), Self> {
                    #[allow(clippy::unnecessary_cast)]
                    let number = status.0 as ::core::ffi::c_int;
                    bindery_runtime::StatusError::check(call, number)
                }
            }
        )*
    })
}
