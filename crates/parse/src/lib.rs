//! Reads an API's headers and overlay into a [`Model`]. This is the only crate that touches
//! libclang and bindgen.
//!
//! This crate is internal to Bindery.

#![allow(
    non_upper_case_globals,
    reason = "libclang's constants are matched by their C names"
)]

mod abi;
mod clang;
mod comments;
mod config;
mod constants;
mod counterpart;
mod cpp;
mod declarations;
mod declared;
mod facts;
mod groups;
mod merge;
mod overlay;
mod pages;
mod pattern;
mod sources;
mod text;
mod toml_file;

pub use config::ApiConfig;
pub use counterpart::{CounterpartConfig, Release};

use anyhow::{Context, Result, bail};
use bindery_model::{FORMAT_VERSION, Model};
use declared::Detail;
use std::path::Path;

/// A model, and what its maintainer should know about it.
#[derive(Debug)]
pub struct Parsed {
    /// The model.
    pub model: Model,
    /// Each names something that was left out, and why.
    pub warnings: Vec<String>,
}

/// Reads an API whose upstream headers are in the include folder `upstream`. `host_args` tell
/// libclang where the system's headers are.
pub fn read(config: &ApiConfig, upstream: &Path, host_args: &[String]) -> Result<Parsed> {
    let (c, cpp) = rayon::join(
        || {
            config
                .wrapper()
                .map(|it| read_c(config, &it, upstream, host_args))
                .transpose()
        },
        || {
            config
                .settings
                .cpp
                .as_ref()
                .map(|it| cpp::read(config, it, upstream, host_args))
                .transpose()
        },
    );
    let parsed = match (c?, cpp?) {
        (Some(c), Some(cpp)) => merge::merge(c, cpp),
        (c, cpp) => c.or(cpp).expect("a configuration has at least one of them"),
    };
    let paths: Vec<_> = parsed
        .model
        .files
        .iter()
        .map(|it| it.path.as_str())
        .collect();
    sources::check_roots(config, &paths)?;
    Ok(parsed)
}

fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// The model of what both languages have: files, topics, pages and items.
fn assemble(
    config: &ApiConfig,
    sources: &sources::Sources,
    mut declared: Vec<declared::Declared>,
) -> Model {
    pages::attach_detached(sources, &mut declared);
    Model {
        format_version: FORMAT_VERSION,
        api: config.api(),
        files: sources
            .files
            .iter()
            .map(sources::Source::describe)
            .collect(),
        topics: groups::assign(sources, &mut declared),
        pages: pages::collect(sources),
        items: declared.into_iter().map(|it| it.item).collect(),
        ..Model::default()
    }
}

fn read_c(
    config: &ApiConfig,
    wrapper: &Path,
    upstream: &Path,
    host_args: &[String],
) -> Result<Parsed> {
    let overlay = overlay::Overlay::read(&config.folder)?;
    let text = read_bytes(wrapper)?;
    let args = [
        &["-xc".to_owned()],
        host_args,
        &config.compiler_args(upstream),
    ]
    .concat();
    let unit = clang::Unit::parse(wrapper, &text, &args)?;
    if let Some(error) = unit.errors().first() {
        bail!("{}", error.message);
    }

    let sources = sources::Sources::read(&unit, config, upstream)?;
    // With no header to keep to, bindgen would bind everything.
    if sources.files.is_empty() {
        sources::check_roots(config, &[])?;
    }
    let mut declared = declarations::collect(&unit, &sources);
    facts::mine(&config.settings.facts, &sources, upstream, &mut declared)?;
    constants::evaluate(wrapper, &text, &args, &mut declared)?;
    overlay.type_constants(&mut declared)?;
    let binding = abi::join(config, wrapper, &args, &sources, &mut declared)?;

    let renamed = declared
        .iter()
        .filter(|it| matches!(it.detail, Detail::Renamed(_)));
    let mut warnings: Vec<_> = renamed
        .map(|it| {
            format!(
                "`{}` is left out: an `asm` label renames its symbol",
                it.item.name
            )
        })
        .collect();
    let headings: Vec<_> = declared.iter_mut().map(|it| it.heading.take()).collect();
    let mut model = Model {
        binding,
        ..assemble(config, &sources, declared)
    };
    warnings.extend(overlay.apply(&mut model, &headings)?);
    let is_bound = |name: &str| {
        model
            .items
            .iter()
            .any(|item| item.name == name && item.abi.is_some())
    };
    let untyped = model
        .items
        .iter()
        .filter(|item| item.constant.is_some() && item.abi.is_none() && !is_bound(&item.name));
    warnings.extend(
        untyped.map(|item| format!("`{}` is left out: its C type has no Rust type", item.name)),
    );
    Ok(Parsed { model, warnings })
}

/// The arguments that make this host's own libclang find the system's headers.
pub fn system_include_args() -> Vec<String> {
    let clang = clang_sys::support::Clang::find(None, &[]);
    let folders = clang
        .and_then(|clang| clang.c_search_paths)
        .unwrap_or_default();
    folders
        .iter()
        .map(|folder| format!("-isystem{}", folder.display()))
        .collect()
}
