//! From the paths that a user gives to a list of headers.

use crate::pattern::Glob;
use crate::sources::without_dots;
use crate::text::Encodings;
use anyhow::{Context, Result, anyhow, ensure};
use regex::bytes::Regex;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use walkdir::{DirEntry, WalkDir};

/// `.dox` holds only comments.
const EITHER: [&str; 3] = ["h", "inc", "dox"];
const CPP: [&str; 11] = [
    "hpp", "hh", "hxx", "h++", "cuh", "inl", "ipp", "tpp", "txx", "tcc", "ixx",
];
const MARKDOWN: [&str; 2] = ["md", "markdown"];
const SOURCES: [&str; 7] = ["c", "cc", "cpp", "cxx", "c++", "cu", "m"];

/// A Doxyfile's usual patterns name these too.
const OTHER_LANGUAGES: &str = "cxxm cppm ccm c++m ii i++ idl ddl odl l java cs d php php4 php5 phtml mm py pyw \
                               f f90 f95 f03 f08 f18 for vhd vhdl ucf qsf ice js tcl txt doc as";

/// Which headers to read.
#[derive(Debug, Default)]
pub struct Selection {
    /// Headers and folders.
    pub paths: Vec<PathBuf>,
    /// Whether to keep out of the folders' own folders.
    pub is_flat: bool,
    /// Globs of the names that count in a folder. With none, all that look like headers do.
    pub patterns: Vec<String>,
    /// Files and folders to leave out.
    pub exclude: Vec<PathBuf>,
    /// Globs of paths to leave out, which match from any `/` on.
    pub exclude_patterns: Vec<String>,
    /// Whether to leave out the links in a folder.
    pub skips_links: bool,
    /// The folders from which headers are named, where one fits.
    pub strip: Vec<PathBuf>,
    /// Those of the headers and the pages.
    pub encodings: Encodings,
    /// The Doxyfile that this is from. It lists all that is published, so an `#include` adds nothing.
    pub doxyfile: Option<PathBuf>,
}

/// Why a header is read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Origin {
    Named,
    InFolder,
    /// A named header includes it from its own project.
    Included,
}

pub(super) type Found = (PathBuf, Origin);

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let own = path.extension().unwrap_or_default();
    extensions.iter().any(|it| own.eq_ignore_ascii_case(it))
}

pub(crate) fn has_header_name(path: &Path) -> bool {
    has_extension(path, &EITHER) || has_extension(path, &CPP)
}

/// The C++ library and those in its manner have headers without an extension.
pub(super) fn is_cpp_file(path: &Path) -> bool {
    has_extension(path, &CPP) || path.extension().is_none()
}

/// Tells such a header from a `LICENSE` or a `Makefile`.
fn has_directives(path: &Path) -> bool {
    static DIRECTIVE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(
            r#"(?m-u)^(\xEF\xBB\xBF)?#\s*(include\s*[<"]|pragma once|ifndef \w+\s+#\s*define)"#,
        )
        .expect("the pattern is valid")
    });
    let is_document = path.file_name().is_some_and(|it| {
        !it.as_encoded_bytes().iter().any(u8::is_ascii_lowercase) && it.len() > 4
    });
    let mut start = Vec::new();
    let read = std::fs::File::open(path).and_then(|it| it.take(8192).read_to_end(&mut start));
    read.is_ok()
        && !is_document
        && !start.starts_with(b"#!")
        && !start.contains(&0)
        && DIRECTIVE.is_match(&start)
}

impl Selection {
    pub(super) fn excludes(&self, path: &Path) -> bool {
        // The folders above the project are no part of it.
        let above = self
            .paths
            .iter()
            .filter_map(|it| Some(without_dots(it).parent()?.to_owned()));
        let mut bases = std::env::current_dir().into_iter().chain(above);
        let inner = bases
            .find_map(|it| path.strip_prefix(it).ok())
            .unwrap_or(path);
        let matches = |glob: &String| {
            let path = if Path::new(glob).is_absolute() {
                path.to_owned()
            } else {
                Path::new("/").join(inner)
            };
            let text = path.to_string_lossy().replace('\\', "/");
            let glob = glob.trim_start_matches("./").trim_end_matches('/');
            let forms = [glob.to_owned(), format!("*/{glob}"), format!("*/{glob}/*")];
            forms.iter().any(|it| Glob::new(it).matches(&text))
        };
        self.exclude
            .iter()
            .any(|it| path.starts_with(without_dots(it)))
            || self.exclude_patterns.iter().any(matches)
    }

    /// The headers, with absolute paths, and the documents in Markdown.
    pub(super) fn walk(&self) -> Result<(Vec<Found>, Vec<PathBuf>)> {
        let (mut headers, mut documents) = (Vec::new(), Vec::new());
        for given in &self.paths {
            let about = given
                .metadata()
                .with_context(|| format!("cannot read {}", given.display()))?;
            let found = match about.is_dir() {
                true => self.in_folder(&without_dots(given))?,
                false => vec![(without_dots(given), Origin::Named)],
            };
            for (path, origin) in found.into_iter().filter(|it| !self.excludes(&it.0)) {
                match has_extension(&path, &MARKDOWN) {
                    true => documents.push(path),
                    false => headers.push((path, origin)),
                }
            }
        }
        let given: Vec<_> = self
            .paths
            .iter()
            .map(|it| it.display().to_string())
            .collect();
        let is_filtered = self.is_flat
            || !(self.patterns.is_empty()
                && self.exclude.is_empty()
                && self.exclude_patterns.is_empty());
        let filters = if is_filtered {
            " that the patterns, the exclusions and the depth let through (the only wildcard is `*`)"
        } else {
            ""
        };
        ensure!(
            !headers.is_empty(),
            "there is no header in {}{filters}",
            given.join(", ")
        );
        Ok((headers, documents))
    }

    fn in_folder(&self, folder: &Path) -> Result<Vec<Found>> {
        let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
        let is_open = |entry: &DirEntry| entry.depth() == 0 || !self.skips(entry.path());
        let walk = walk.max_depth(if self.is_flat { 1 } else { usize::MAX });
        let mut found = Vec::new();
        for entry in walk.into_iter().filter_entry(is_open) {
            match entry {
                Ok(entry) if entry.file_type().is_file() && self.takes(entry.path()) => {
                    found.push((entry.into_path(), Origin::InFolder));
                }
                Ok(_) => {}
                Err(error) => {
                    // A link back up has nothing new, and one that leads nowhere matters as a header only.
                    let (Some(path), Some(cause)) = (error.path(), error.io_error()) else {
                        continue;
                    };
                    if !self.skips(path) && (!path.is_symlink() || self.takes(path)) {
                        return Err(anyhow!("cannot read {}: {cause}", path.display()));
                    }
                }
            }
        }
        Ok(found)
    }

    /// Whether a folder's entry is hidden or excluded.
    fn skips(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default();
        name.as_encoded_bytes().starts_with(b".") || self.excludes(path)
    }

    fn takes(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let matches = |glob: &String| Glob::new(glob).matches(&name);
        let is_known = has_header_name(path) || has_extension(path, &MARKDOWN);
        let is_header = is_known || path.extension().is_none() && has_directives(path);
        let is_asked_for = |glob: &String| !glob.ends_with('*') && matches(glob);
        let is_other = Self::is_source(path)
            || has_extension(path, &OTHER_LANGUAGES.split(' ').collect::<Vec<_>>());
        is_header && (self.patterns.is_empty() || self.patterns.iter().any(matches))
            || !is_other && self.patterns.iter().any(is_asked_for)
    }

    /// Whether a file is a program's source and no header.
    pub fn is_source(path: &Path) -> bool {
        has_extension(path, &SOURCES)
    }
}
