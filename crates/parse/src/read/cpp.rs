//! Reads headers as C++, for the site. An error costs only what clang cannot make sense of.

use crate::assemble::{Parsed, assemble};
use crate::clang::Unit;
use crate::config::ApiConfig;
use crate::config::settings::Cpp;
use crate::declarations::cpp::collect;
use crate::input::limits::NESTING;
use crate::input::paths::with_slashes;
use crate::input::pattern::{Glob, any_matches};
use crate::input::text::read_header;
use crate::sources::Sources;
use anyhow::Result;
use bindery_model::Api;
use std::collections::BTreeMap;
use std::path::Path;
use walkdir::WalkDir;

pub(super) fn read(
    config: &ApiConfig,
    cpp: &Cpp,
    upstream: &Path,
    host_args: &[String],
) -> Result<Parsed> {
    let wrapper = cpp.wrapper.as_ref().map(|name| config.folder.join(name));
    let mut text = wrapper
        .as_deref()
        .map(read_header)
        .transpose()?
        .unwrap_or_default();
    for header in matching_headers(config, cpp, upstream)? {
        text.extend(format!("\n#include <{header}>").bytes());
    }
    // Warnings would be worked out only to be dropped, and so would spelling suggestions.
    let own = [
        "-xc++",
        "-w",
        "-ferror-limit=0",
        "-fno-spell-checking",
        NESTING,
    ]
    .map(String::from);
    let args = [
        &own,
        host_args,
        &config.compiler_args(upstream),
        &cpp.clang_args,
    ]
    .concat();
    // One unit for all: the headers include each other, so each alone would cost nearly as much.
    let unit = Unit::parse(
        &wrapper.unwrap_or_else(|| config.folder.join("all.hpp")),
        &text,
        &args,
    )?;
    let sources = Sources::under_roots(&unit, config, upstream)?;
    let mut parsed = describe(config.api(), &unit, &sources);
    parsed.warnings.extend(errors(&unit, &sources));
    parsed.warnings.extend(sources.warnings);
    Ok(parsed)
}

pub(crate) fn describe(api: Api, unit: &Unit, sources: &Sources) -> Parsed {
    assemble(api, sources, collect(&sources.top_level(unit), sources))
}

/// The include paths, in order.
fn matching_headers(config: &ApiConfig, cpp: &Cpp, upstream: &Path) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in WalkDir::new(upstream)
        .follow_links(true)
        .into_iter()
        .take_while(|_| !cpp.headers.is_empty())
    {
        let entry = entry?;
        let name = with_slashes(entry.path().strip_prefix(upstream)?);
        if entry.file_type().is_file() && any_matches(&cpp.headers, &name) {
            names.push(name);
        }
    }
    let is_idle =
        |glob: &&toml::Spanned<Glob>| !names.iter().any(|name| glob.get_ref().matches(name));
    if let Some(idle) = cpp.headers.iter().find(is_idle) {
        return Err(config.file.error(idle.span(), "no header matches this"));
    }
    names.sort();
    Ok(names)
}

/// One warning that counts the errors. Those in other headers only show in what the API's lack.
fn errors(unit: &Unit, sources: &Sources) -> Option<String> {
    let mut by_header = BTreeMap::<&str, Vec<(u32, String)>>::new();
    for error in unit.errors() {
        let place = error.position.and_then(|at| sources.place(at));
        let line = place.map(|place| (sources.files[place.file].name.as_str(), place.line));
        if let Some((header, line)) =
            line.or(error.main_file_line.map(|line| ("the wrapper", line)))
        {
            let cause = error
                .message
                .split_once("error: ")
                .map_or(&*error.message, |split| split.1);
            by_header
                .entry(header)
                .or_default()
                .push((line, cause.to_owned()));
        }
    }
    let firsts = by_header.iter().map(|(header, errors)| {
        format!(
            "
  {header}:{}: {}",
            errors[0].0, errors[0].1
        )
    });
    let total: usize = by_header.values().map(Vec::len).sum();
    (total > 0).then(|| {
        let (partial, all) = (by_header.len(), sources.files.len());
        format!("{partial} of {all} headers are read only in part, with {total} errors. The first in each:{}", firsts.collect::<String>())
    })
}
