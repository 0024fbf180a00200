//! An API in a temporary folder.

use bindery_model::{Abi, Function, Item, Model};
use bindery_parse::{ApiConfig, Parsed};
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

pub const CLANG_ARGS: &str = "BINDERY_TEST_CLANG_ARGS";
pub const HEADER: &str = "include/lamp/lamp.h";
pub const API_TOML: &str = r#"format_version = 1
name = "lamp"
title = "Lamp"

[headers]
wrapper = "wrapper.h"
roots = ["lamp/*"]

[[library]]
name = "lamp"
env = "LAMP_LIBRARY"
"#;

pub struct Api {
    folder: PathBuf,
    _temporary: TempDir,
}

impl Api {
    pub fn new(header: impl AsRef<[u8]>) -> Self {
        Self::in_folder("lamp", header)
    }

    pub fn in_folder(name: &str, header: impl AsRef<[u8]>) -> Self {
        let temporary = tempfile::tempdir().unwrap();
        let api = Self {
            folder: temporary.path().join(name),
            _temporary: temporary,
        };
        api.with("api.toml", API_TOML)
            .with("wrapper.h", "#include <lamp/lamp.h>\n")
            .with(HEADER, header)
    }

    /// Adds or replaces a file.
    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        let path = self.folder.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    /// Adds `overlay/lamps.toml`, in which `entries` start on line 2.
    pub fn overlay(self, entries: &str) -> Self {
        self.with(
            "overlay/lamps.toml",
            format!("format_version = 1\n{entries}"),
        )
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn read_from(&self, upstream: &str) -> anyhow::Result<Parsed> {
        let args = std::env::var(CLANG_ARGS)?;
        let args: Vec<_> = args.lines().map(str::to_owned).collect();
        bindery_parse::read(
            &ApiConfig::read(&self.folder)?,
            &self.folder.join(upstream),
            &args,
        )
    }

    #[track_caller]
    pub fn parsed(&self) -> Parsed {
        match self.read_from("include") {
            Ok(parsed) => parsed,
            Err(error) => panic!("{error:#}"),
        }
    }

    #[track_caller]
    pub fn model(&self) -> Model {
        self.parsed().model
    }

    /// Checks that reading fails with a message that has both `place` and `cause`.
    #[track_caller]
    pub fn assert_refused(&self, place: &str, cause: &str) {
        let Err(error) = self.read_from("include") else {
            panic!("no error, where {place} should have `{cause}`");
        };
        let message = format!("{error:#}").replace('\\', "/");
        assert!(
            message.contains(place) && message.contains(cause),
            "expected {place} and `{cause}` in:\n{message}"
        );
    }
}

/// The model of one of the headers in `tests/cases`.
#[track_caller]
pub fn case(name: &str) -> Model {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/cases")
        .join(name);
    Api::new(fs::read(path).unwrap()).model()
}

/// The one item with this qualified name.
#[track_caller]
pub fn item<'a>(model: &'a Model, name: &str) -> &'a Item {
    let found: Vec<_> = model
        .items
        .iter()
        .filter(|item| item.qualified_name == name)
        .collect();
    assert_eq!(found.len(), 1, "items named `{name}` in {:?}", names(model));
    found[0]
}

#[track_caller]
pub fn function<'a>(model: &'a Model, name: &str) -> &'a Function {
    match &item(model, name).abi {
        Some(Abi::Function(function)) => function,
        other => panic!("`{name}` is bound as {other:?}"),
    }
}

pub fn names(model: &Model) -> Vec<&str> {
    model
        .items
        .iter()
        .map(|item| item.qualified_name.as_str())
        .collect()
}

/// The lines that use the item `name`.
#[track_caller]
pub fn reference_lines(model: &Model, name: &str) -> Vec<u32> {
    let references = item(model, name).references.iter();
    references.map(|place| place.line).collect()
}
