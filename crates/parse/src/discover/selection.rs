//! What a user asks to have read, and how a file shows its kind.

use crate::config::Visibility;
use crate::input::paths::{has_extension, has_header_name};
use crate::input::text::Encodings;
use regex::bytes::Regex;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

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
    /// The page in Markdown that is the overview.
    pub main_page: Option<PathBuf>,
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
    /// What is hidden within the headers and the pages.
    pub visibility: Visibility,
}

/// Why a header is read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Origin {
    Named,
    InFolder,
    /// A named header includes it from its own project.
    Included,
    /// The same from elsewhere. It is read for what the others need, and is not published.
    Dependency,
}

impl Origin {
    pub(super) fn is_asked_for(self) -> bool {
        matches!(self, Self::Named | Self::InFolder)
    }
}

/// Tells such a header from a `LICENSE` or a `Makefile`.
fn has_directives(path: &Path) -> bool {
    static DIRECTIVE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(
            r#"(?m-u)^(\xEF\xBB\xBF)?#\s*(include\s*[<"]|pragma once|ifndef \w+\s+#\s*define)"#,
        )
        .expect("the pattern is valid")
    });
    let is_document = path.file_name().is_some_and(|name| {
        !name.as_encoded_bytes().iter().any(u8::is_ascii_lowercase) && name.len() > 4
    });
    let mut start = Vec::new();
    let read = std::fs::File::open(path).and_then(|file| file.take(8192).read_to_end(&mut start));
    read.is_ok()
        && !is_document
        && !start.starts_with(b"#!")
        && !start.contains(&0)
        && DIRECTIVE.is_match(&start)
}

pub(super) fn is_header(path: &Path) -> bool {
    has_header_name(path) || path.extension().is_none() && has_directives(path)
}

pub(super) fn is_markdown(path: &Path) -> bool {
    has_extension(path, &MARKDOWN)
}

pub(super) fn is_in_other_language(path: &Path) -> bool {
    Selection::is_source(path) || has_extension(path, &Vec::from_iter(OTHER_LANGUAGES.split(' ')))
}

impl Selection {
    /// Whether a file is a program's source and no header.
    pub fn is_source(path: &Path) -> bool {
        has_extension(path, &SOURCES)
    }
}
