//! Reads an API's headers and overlay into a [`Model`]. This is the only crate that touches
//! libclang and bindgen.
//!
//! This crate is internal to Bindery.

#![allow(
    non_upper_case_globals,
    reason = "libclang's constants are matched by their C names"
)]

mod abi;
mod c;
mod clang;
mod comments;
mod config;
mod constants;
mod counterpart;
mod cpp;
mod declarations;
mod declared;
mod discover;
mod facts;
mod limits;
mod macros;
mod merge;
mod overlay;
mod pattern;
mod project;
mod sources;
mod system;
mod text;
mod toml_file;
mod unbound;
mod visibility;

pub use clang::{load as load_libclang, passes_begun};
pub use config::ApiConfig;
pub use counterpart::{CounterpartConfig, Release};
pub use discover::{Headers, Selection};
pub use limits::STACK_BYTES;
pub use project::ProjectFolders;
pub use system::system_include_args;
pub use text::{Encoding, Encodings, STRAY_BYTES_ADVICE, TextFile};
pub use unbound::Unbound;
pub use visibility::{SymbolPatterns, Visibility};

use anyhow::{Result, bail};
use bindery_model::{Api, FORMAT_VERSION, Model};
use comments::{groups, pages};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// A model, and what its maintainer should know about it.
#[derive(Debug, Default)]
pub struct Parsed {
    /// The model.
    pub model: Model,
    /// Each names something that was left out, and why.
    pub warnings: Vec<String>,
    /// The same for what needs no mending.
    pub notes: Vec<String>,
    /// What C declares and the sys crate lacks.
    pub unbound: Vec<Unbound>,
    /// Where each of the model's files is on this machine.
    pub paths: HashMap<String, PathBuf>,
    /// How many of the headers that were asked for are not in the model.
    pub left_out: usize,
}

impl Parsed {
    /// Names each header in which U+FFFD stands for bytes that could not be decoded. An old header
    /// with a name in Latin-1 is no mistake, unless the user has named an encoding for it.
    fn note_stray_bytes(&mut self, encodings: &Encodings) {
        for file in &self.model.files {
            let path = &self.paths[&file.path];
            let encoding = encodings.of(path);
            let text =
                limits::read_file(path).map(|bytes| TextFile::decode(path, &bytes, encoding));
            let messages = match encoding == Encoding::default() {
                true => &mut self.notes,
                false => &mut self.warnings,
            };
            let loss = text.ok().and_then(|text| text.loss());
            messages.extend(loss.map(|loss| format!("{loss}. {STRAY_BYTES_ADVICE}")));
        }
    }
}

/// Reads an API whose upstream headers are in the include folder `upstream`. `host_args` tell
/// libclang where the system's headers are.
pub fn read(config: &ApiConfig, upstream: &Path, host_args: &[String]) -> Result<Parsed> {
    let (c, cpp) = rayon::join(
        || {
            config
                .wrapper()
                .map(|it| read_c(config, it, upstream, host_args))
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
    let mut parsed = merge::either(c?, cpp?);
    parsed.note_stray_bytes(&Encodings::default());
    let paths: Vec<_> = parsed.paths.keys().map(String::as_str).collect();
    sources::check_roots(config, &paths)?;
    Ok(parsed)
}

/// A header, with its lines ending where clang ends them and its offsets unchanged.
fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    Ok(text::without_bare_returns(limits::read_file(path)?))
}

/// The model of what both languages have: files, topics, pages and items.
fn assemble(api: Api, sources: &sources::Sources, mut declared: Vec<declared::Declared>) -> Parsed {
    pages::attach_detached(sources, &mut declared);
    let files = sources.files.iter();
    let model = Model {
        format_version: FORMAT_VERSION,
        api,
        files: visibility::apply(sources, &mut declared),
        topics: groups::assign(sources, &mut declared),
        pages: pages::collect(sources),
        items: declared.into_iter().map(|it| it.item).collect(),
        ..Model::default()
    };
    Parsed {
        model,
        warnings: files
            .clone()
            .filter_map(sources::Source::unclosed_cond)
            .collect(),
        paths: files
            .map(|it| (it.name.clone(), sources::without_dots(&it.path)))
            .collect(),
        ..Parsed::default()
    }
}

fn read_c(
    config: &ApiConfig,
    wrapper: PathBuf,
    upstream: &Path,
    host_args: &[String],
) -> Result<Parsed> {
    let overlay_warnings = config.check_overlay()?;
    let overlay = overlay::Overlay::read(&config.overlay)?;
    let own = ["-xc", "-w", limits::NESTING].map(String::from);
    let input = clang::Input {
        text: read_bytes(&wrapper)?,
        path: wrapper,
        args: [&own, host_args, &config.compiler_args(upstream)].concat(),
        decoded: clang::DecodedFiles::default(),
    };
    let unit = input.parse()?;
    if let Some(error) = unit.errors().first() {
        let hint = match error.main_file_line {
            Some(_) => "\nThe cause may be at the end of a header that it includes.",
            None => "",
        };
        bail!("{}{hint}", error.bare_message());
    }

    let sources = sources::Sources::under_roots(&unit, config, upstream)?;
    // With no header to keep to, bindgen would bind everything.
    if sources.files.is_empty() {
        sources::check_roots(config, &[])?;
    }
    let mut parsed = c::bind(config, &overlay, upstream, (&input, &unit, &sources))?;
    parsed.warnings.extend(overlay_warnings);
    parsed.warnings.extend(sources.warnings);
    for Unbound { item, reason } in parsed.unbound.iter().filter(|it| it.is_surprising()) {
        let name = &parsed.model.items[*item].name;
        parsed
            .warnings
            .push(format!("`{name}` is left out: {reason}"));
    }
    Ok(parsed)
}
