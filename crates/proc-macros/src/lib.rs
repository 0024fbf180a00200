//! The procedural half of `bindery-macros`, which also has what their expansions call.
//!
//! This crate is internal to Bindery.

use bindery_kernels::Language;
use proc_macro::TokenStream;
use std::path::PathBuf;

/// It is documented in `bindery_macros`.
#[proc_macro_attribute]
pub fn wrap(options: TokenStream, block: TokenStream) -> TokenStream {
    let expanded = bindery_expand::expand(options.into(), block.into());
    expanded
        .unwrap_or_else(|error| error.into_compile_error())
        .into()
}

/// What `bindery_opencl::kernels!` calls.
#[proc_macro]
pub fn opencl_kernels(input: TokenStream) -> TokenStream {
    kernels(Language::OpenCl, input)
}

/// What `bindery_hip::kernels!` calls.
#[proc_macro]
pub fn hip_kernels(input: TokenStream) -> TokenStream {
    kernels(Language::Hip, input)
}

fn kernels(language: Language, input: TokenStream) -> TokenStream {
    let root = PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    let expanded =
        bindery_kernels::expand(language, input.into(), &root, |path| std::fs::read(path));
    expanded
        .unwrap_or_else(|error| error.into_compile_error())
        .into()
}
