//! What a user asks to have read, and how a file shows its kind.
//!
//! A file's ending tells its kind. One without an ending is a header if its first lines have a
//! directive that is typical of one.

use bindery_ctext::preprocessor::{self, Directive};
use bindery_frontend::config::Visibility;
use bindery_frontend::input::paths::{has_extension, has_header_name};
use bindery_frontend::input::text::{BYTE_ORDER_MARK, Encodings};
use std::io::Read;
use std::path::{Path, PathBuf};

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

/// Tells a header without an extension from a `LICENSE` or a `Makefile`.
fn has_directives(path: &Path) -> bool {
    let is_document = path.file_name().is_some_and(|name| {
        !name.as_encoded_bytes().iter().any(u8::is_ascii_lowercase) && name.len() > 4
    });
    let mut start = Vec::new();
    let read = std::fs::File::open(path).and_then(|file| file.take(8192).read_to_end(&mut start));
    read.is_ok()
        && !is_document
        && !start.starts_with(b"#!")
        && !start.contains(&0)
        && has_typical_directive(&start)
}

/// Whether `code` has an `#include`, a `#pragma once` or an include guard. An indented one does not
/// count, since a document may quote it.
fn has_typical_directive(code: &[u8]) -> bool {
    let code = code.strip_prefix(BYTE_ORDER_MARK).unwrap_or(code);
    let directives: Vec<_> = preprocessor::directives(code).collect();
    directives.iter().enumerate().any(|(index, directive)| {
        let before = &code[..directive.range.start];
        let is_definition = |next: &Directive| next.name == b"define";
        (before.is_empty() || before.ends_with(b"\n"))
            && match (directive.name, &directive.arguments[..]) {
                (b"pragma", [b"once", ..]) => true,
                (b"ifndef", [_]) => directives.get(index + 1).is_some_and(is_definition),
                _ => directive.include().is_some(),
            }
    })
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
