//! What a Doxyfile says about a project.
//!
//! `settings` reads the syntax. Each setting that has a meaning for Bindery is taken from there by
//! name, here, in `inputs` or in `hiding`. `ignored` reports the rest.

mod hiding;
mod ignored;
mod inputs;
mod settings;

use crate::report::Report;
use anyhow::Result;
use bindery_parse::Selection;
use inputs::Base;
use settings::Settings;
use std::path::{Path, PathBuf};

/// Where the site goes if no setting says so. Doxygen's own pages may be in `html`.
const DEFAULT_OUT: &str = "bindery-site";

/// What to document, and how.
#[derive(Default)]
pub struct Project {
    pub name: Option<String>,
    pub brief: Option<String>,
    pub selection: Selection,
    pub clang_args: Vec<String>,
    pub out: Option<PathBuf>,
}

pub fn is_doxyfile(path: &Path) -> bool {
    let name = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let endings = ["doxyfile", ".doxy", ".doxygen", ".cfg", ".conf"];
    name.starts_with("doxyfile") || endings.iter().any(|ending| name.ends_with(ending))
}

impl Project {
    pub fn read(path: &Path, report: &Report) -> Result<Self> {
        let mut settings = Settings::read(path)?;
        let input = settings.take("INPUT");
        let base = Base::of(path, &input);
        let mut selection = inputs::selection(path, &base, &input, &mut settings, report)?;
        let predefined = settings.take("PREDEFINED").words();
        selection.visibility.predefined = Some(hiding::macro_names(&predefined));
        let out = settings.take("OUTPUT_DIRECTORY").text();
        let project = Self {
            name: settings.take("PROJECT_NAME").text(),
            brief: settings.take("PROJECT_BRIEF").text(),
            clang_args: clang_args(&base, &predefined, &mut settings),
            out: Some(base.join(out.as_deref().unwrap_or(DEFAULT_OUT))),
            selection,
        };
        ignored::report(settings, path, report);
        Ok(project)
    }
}

fn clang_args(base: &Base, predefined: &[String], settings: &mut Settings) -> Vec<String> {
    let folders = base.paths(&settings.take("INCLUDE_PATH")).into_iter();
    let folders = folders.map(|folder| format!("-I{}", folder.display()));
    let macros = predefined
        .iter()
        .map(|definition| match definition.starts_with("__cplusplus") {
            true => "-xc++".into(),
            false => format!("-D{}", definition.replacen(":=", "=", 1)),
        });
    folders.chain(macros).collect()
}
