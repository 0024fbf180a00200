//! `api.toml`: where an API's headers and libraries are, and which facts its headers hold.

use crate::pattern::{Glob, Pattern, any_matches};
use crate::toml_file::{self, TomlFile};
use crate::{ProjectFolders, limits};
use anyhow::{Result, ensure};
use bindery_model::{Api, CSharp, Library};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use toml::Spanned;

/// An API's folder, with its `api.toml` read.
#[derive(Debug)]
pub struct ApiConfig {
    pub(crate) folder: PathBuf,
    pub(crate) overlay: PathBuf,
    /// Whether the user named that folder, and so expects an overlay in it.
    is_overlay_named: bool,
    pub(crate) file: TomlFile,
    pub(crate) settings: Settings,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Settings {
    #[serde(rename = "format_version")]
    _format_version: u32,
    name: Spanned<String>,
    title: String,
    #[serde(default)]
    summary: String,
    #[serde(default)]
    notice: String,
    #[serde(default)]
    packages: BTreeMap<String, String>,
    pub(crate) headers: Headers,
    pub(crate) cpp: Option<Cpp>,
    #[serde(default)]
    pub(crate) facts: Facts,
    #[serde(default)]
    pub(crate) loading: Loading,
    #[serde(default, rename = "library")]
    libraries: Vec<Spanned<Library>>,
    pub(crate) csharp: Option<CSharp>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Headers {
    /// The file that includes all the C headers to bind.
    pub(crate) wrapper: Option<String>,
    /// The include folder inside the packages.
    #[serde(default)]
    include: String,
    /// Further include folders inside the packages, for what the headers include.
    #[serde(default)]
    dependencies: Vec<String>,
    /// A folder of our own headers, searched after the upstream ones.
    pub(crate) fallback: Option<String>,
    /// Only headers whose include path matches are bound, listed and quoted.
    pub(crate) roots: Vec<Spanned<Glob>>,
    #[serde(default)]
    pub(crate) clang_args: Vec<String>,
    /// Whether plain comments document a header that has no others.
    #[serde(default)]
    pub(crate) plain_comments: bool,
}

/// How to read the headers as C++, for the site alone.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Cpp {
    /// The file to read first.
    pub(crate) wrapper: Option<String>,
    /// Each header whose include path matches is read after it.
    pub(crate) headers: Vec<Spanned<Glob>>,
    pub(crate) clang_args: Vec<String>,
}

/// How to mine facts from the headers' text.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Facts {
    /// Matched against a declaration; its groups make the version.
    pub(crate) since: Option<Pattern>,
    /// Matched against a declaration.
    pub(crate) deprecated: Option<Pattern>,
    /// Matched against comments; all that follows in the file belongs to the extension it captures.
    pub(crate) extension: Option<Pattern>,
    /// The first rule that matches a function gives its page.
    pub(crate) vendor_pages: Vec<VendorPage>,
    pub(crate) answers: Option<Answers>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct VendorPage {
    /// Matched against the function's extension, which is empty for the core.
    pub(crate) extension: Glob,
    /// With `{name}` and `{extension}` filled in.
    pub(crate) url: String,
}

/// A table, in some header, of what each info key answers with.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Answers {
    pub(crate) header: String,
    /// Its groups are the key and the type.
    pub(crate) row: Pattern,
    /// Replacements, in order, that turn the table's types into C types.
    #[serde(default)]
    pub(crate) respell: Vec<(Pattern, String)>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Loading {
    pub(crate) calling_convention: Option<String>,
    /// The function that finds extension functions, given a handle and a name.
    pub(crate) lookup: Option<Spanned<String>>,
    /// The extension functions that the library exports all the same.
    pub(crate) exported: Vec<Spanned<Glob>>,
}

impl ApiConfig {
    /// Reads `api.toml` in `folder`.
    pub fn read(folder: &Path) -> Result<Self> {
        Self::read_file(&folder.join("api.toml"))
    }

    /// Reads an `api.toml` of any name.
    pub fn read_file(path: &Path) -> Result<Self> {
        let folder = path.parent().unwrap_or(path);
        let (file, settings) = TomlFile::read_as::<Settings>(path.to_owned(), "api.toml".into())?;
        let libraries = settings
            .libraries
            .iter()
            .map(|it| (it.span(), &it.get_ref().name));
        // These become parts of paths and of Rust's names.
        for (span, name) in libraries.chain([(settings.name.span(), settings.name.get_ref())]) {
            let is_plain = |it| matches!(it, 'a'..='z' | '0'..='9' | '-' | '_');
            if !name.starts_with(char::is_alphabetic) || !name.chars().all(is_plain) {
                let message = "a name has only lower-case letters, digits, `-` and `_`, and starts with a letter";
                return Err(file.error(span, message));
            }
        }
        if settings.headers.wrapper.is_none() && settings.cpp.is_none() {
            let message = "there is nothing to read: give `[headers]` a `wrapper`, or add `[cpp]`";
            return Err(file.error(settings.name.span(), message));
        }
        Ok(Self {
            folder: folder.to_owned(),
            overlay: folder.join("overlay"),
            is_overlay_named: false,
            file,
            settings,
        })
    }

    /// The settings for [`crate::Headers::bind`], which works out the rest.
    pub fn of_library(library: Library) -> Self {
        let settings = Settings {
            _format_version: 0,
            name: Spanned::new(0..0, library.name.clone()),
            title: library.name.clone(),
            summary: String::new(),
            notice: String::new(),
            packages: BTreeMap::new(),
            headers: Headers::default(),
            cpp: None,
            facts: Facts::default(),
            loading: Loading::default(),
            libraries: vec![Spanned::new(0..0, library)],
            csharp: None,
        };
        Self {
            folder: PathBuf::new(),
            overlay: PathBuf::new(),
            is_overlay_named: false,
            file: TomlFile::default(),
            settings,
        }
    }

    /// The overlay's folder, which need not exist.
    pub fn overlay(&self) -> &Path {
        &self.overlay
    }

    /// Takes the overlay from this folder.
    pub fn set_overlay(&mut self, folder: &Path) {
        self.overlay = folder.to_owned();
        self.is_overlay_named = true;
    }

    /// Refuses an overlay that links out of the project, or whose files are all misnamed. Returns
    /// warnings of what is not read.
    pub(crate) fn check_overlay(&self) -> Result<Vec<String>> {
        let folder = &self.overlay;
        let named = self.is_overlay_named.then_some(&**folder);
        let project = ProjectFolders::around(named.into_iter().chain([&*self.folder]));
        let (files, names) = (toml_file::list(folder)?, toml_file::visible_names(folder)?);
        for (_, name) in &files {
            project.require(&folder.join(name))?;
        }
        let mut warnings = Vec::new();
        if files.is_empty() && self.is_overlay_named {
            let lack = format!("{} has no overlay file", folder.display());
            let others = names.join(", ");
            ensure!(
                names.is_empty(),
                "{lack}: the name of one ends in `.toml`, and it has only {others}"
            );
            warnings.push(lack);
        }
        // Some editors add this ending unasked, and Windows hides it.
        let is_misnamed = |name: &&String| name.to_lowercase().ends_with(".toml.txt");
        warnings.extend(names.iter().filter(is_misnamed).map(|name| {
            let path = folder.join(name);
            format!(
                "{} is not read: the name of an overlay file ends in `.toml`",
                path.display()
            )
        }));
        Ok(warnings)
    }

    /// The folders whose headers may be published.
    pub(crate) fn project(&self, upstream: &Path) -> ProjectFolders {
        let mut folders = self.include_folders(upstream);
        folders.push(self.folder.clone());
        ProjectFolders::around(folders.iter().map(PathBuf::as_path))
    }

    /// Takes this library, in place of those that the file lists.
    pub fn set_library(&mut self, library: Library) {
        self.settings.libraries = vec![Spanned::new(0..0, library)];
    }

    /// Spares the reading as C++, which only a site needs.
    pub fn bind_only(&mut self) {
        self.settings.cpp = None;
    }

    /// Whether any library is listed.
    pub fn has_library(&self) -> bool {
        !self.settings.libraries.is_empty()
    }

    /// Checks the files under the roots against the limits on a header, and returns their size.
    pub fn check_limits(&self, upstream: &Path) -> Result<u64> {
        let mut size = 0;
        let files = walkdir::WalkDir::new(upstream).into_iter().flatten();
        for file in
            files.filter(|it| crate::discover::has_header_name(it.path()) && it.path().is_file())
        {
            let name = file.path().strip_prefix(upstream)?.to_string_lossy();
            if any_matches(&self.settings.headers.roots, &name.replace('\\', "/")) {
                let bytes = crate::read_bytes(file.path())?;
                size += limits::code_of(file.path(), &bytes)?.len() as u64;
            }
        }
        Ok(size)
    }

    /// The API's names.
    pub fn api(&self) -> Api {
        let Settings {
            name,
            title,
            summary,
            notice,
            ..
        } = &self.settings;
        Api {
            name: name.get_ref().clone(),
            title: title.clone(),
            summary: summary.clone(),
            notice: notice.clone(),
        }
    }

    /// The conda-forge files that hold the headers, each with its sha256.
    pub fn packages(&self) -> &BTreeMap<String, String> {
        &self.settings.packages
    }

    /// The include folder inside the packages.
    pub fn packaged_include(&self) -> &str {
        &self.settings.headers.include
    }

    /// The other folders inside the packages that hold headers.
    pub fn packaged_dependencies(&self) -> &[String] {
        &self.settings.headers.dependencies
    }

    /// The file that includes all the C headers. An API without one has a site and no crates.
    pub fn wrapper(&self) -> Option<PathBuf> {
        Some(self.folder.join(self.settings.headers.wrapper.as_ref()?))
    }

    pub(crate) fn libraries(&self) -> impl Iterator<Item = &Library> {
        self.settings.libraries.iter().map(Spanned::get_ref)
    }

    /// The folders to search, given the one that holds the upstream headers.
    pub(crate) fn include_folders(&self, upstream: &Path) -> Vec<PathBuf> {
        let fallback = self
            .settings
            .headers
            .fallback
            .iter()
            .map(|name| self.folder.join(name));
        [upstream.to_owned()].into_iter().chain(fallback).collect()
    }

    /// What a C compiler needs to read [`Self::wrapper`].
    pub fn compiler_args(&self, upstream: &Path) -> Vec<String> {
        let folders = self.include_folders(upstream);
        let includes = folders
            .iter()
            .map(|folder| format!("-I{}", folder.display()));
        let depth = Path::new(self.packaged_include()).components().count();
        let packages = upstream.ancestors().nth(depth).unwrap_or(upstream);
        let dependencies = self.packaged_dependencies().iter();
        includes
            .chain(dependencies.map(|it| format!("-isystem{}", packages.join(it).display())))
            .chain(self.settings.headers.clang_args.iter().cloned())
            .collect()
    }
}
