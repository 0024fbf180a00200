//! What `kernels!` does: reads the signatures in a kernel file, and writes a type with one typed
//! launcher for each. It has no preprocessor and no compiler, so it refuses what it cannot be sure
//! of, and has the device's compiler confirm the rest.
//!
//! `reader` finds the kernels among the file's `tokens`, and `resolve` joins them with the user's
//! `statements` into `launchers`. `program` writes the type, with what `opencl` or `hip` adds, and
//! `fields` writes the checks of the structs that are passed.
//!
//! This crate is internal to Bindery.

extern crate proc_macro;

mod built_in;
mod fields;
mod hip;
mod launchers;
mod opencl;
mod parameter;
mod program;
mod reader;
mod resolve;
mod statements;
mod tokens;

use proc_macro2::TokenStream;
use statements::Statements;
use std::path::Path;
use syn::{Error, Result};

/// The language of a kernel file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// OpenCL C.
    OpenCl,
    /// HIP, or the CUDA that it mirrors.
    Hip,
}

/// Expands one call. `input` is the wrapper crate's path, a comma, and what the user wrote.
/// `read` gives the bytes of a file, by its path from `root`.
pub fn expand(
    language: Language,
    input: TokenStream,
    root: &Path,
    read: impl Fn(&Path) -> std::io::Result<Vec<u8>>,
) -> Result<TokenStream> {
    let statements: Statements = syn::parse2(input)?;
    let (name, span) = (statements.file.value(), statements.file.span());
    let refuse = |message| Error::new(span, message);
    let path = root.join(&name);
    let bytes = read(&path).map_err(|error| {
        refuse(format!(
            "cannot read {name}, a path from the folder of Cargo.toml: {error}"
        ))
    })?;
    if bytes.contains(&0) {
        return Err(refuse(format!(
            "{name} has NUL bytes. If it is UTF-16, save it as UTF-8"
        )));
    }
    let text = String::from_utf8_lossy(&bytes);
    let text = text.trim_start_matches('\u{feff}');
    let tokens = tokens::of(text);
    let launchers = resolve::launchers(language, &reader::read(language, &tokens), &statements)?;
    let (structs, paths) = fields::CStructs::read(path, text, tokens, read);
    let fields = fields::confirmations(language, (&structs, root), &statements, &launchers);
    let language_parts = match language {
        Language::OpenCl => opencl::program(&statements.krate, &launchers, &fields),
        Language::Hip => hip::program(&statements.krate, &name, &launchers, &fields),
    };
    program::write(&statements, &paths, text, &launchers, language_parts)
}
