//! Reports the settings that Bindery does not obey.
//!
//! Most concern Doxygen's own layout or its other outputs, and are only counted. Any other gets a
//! warning, unless it has the value that Bindery keeps to. So a misspelt or a new setting, which
//! may have been meant to hide something, is never passed over.

use super::settings::{Setting, Settings};
use crate::report::{Report, counted};
use std::path::Path;

/// The settings that change a site's words, each with the value that Bindery keeps to and with what
/// it does instead of any other. An empty value stands for none.
#[rustfmt::skip]
const CONTENT: &[(&str, &str, &str)] = &[
    ("AUTOLINK_SUPPORT", "YES", "known names are linked"),
    ("CITE_BIB_FILES", "", "citations stay as they are written"),
    ("CLANG_OPTIONS", "", "give clang its arguments after `--`"),
    ("DISTRIBUTE_GROUP_DOC", "NO", "each member has only its own comment"),
    ("ENABLE_PREPROCESSING", "YES", "only the active branch of an `#if` is documented"),
    ("EXAMPLE_PATH", "", "examples and snippets are not included"),
    ("EXTRACT_PRIVATE", "NO", "members under `private:` are left out"),
    ("EXTRACT_PRIV_VIRTUAL", "NO", "private methods are left out"),
    ("FILTER_PATTERNS", "", "files are published as they are, unfiltered"),
    ("FILTER_SOURCE_PATTERNS", "", "files are listed as they are, unfiltered"),
    ("FORMULA_MACROFILE", "", "a formula that uses its macros stays TeX"),
    ("IMAGE_PATH", "", "images are not shown"),
    ("INPUT_FILTER", "", "files are published as they are, unfiltered"),
    ("LAYOUT_FILE", "", "every part of every page is shown"),
    ("MARKDOWN_SUPPORT", "YES", "comments are read as Markdown"),
    ("SHOW_FILES", "YES", "the index of files is shown"),
    ("SHOW_NAMESPACES", "YES", "the index of namespaces is shown"),
    ("TAGFILES", "", "other projects' names are not linked"),
];

/// How the names start of the settings that leave the words alone. Some are obsolete.
const HARMLESS: &str = "ABBREVIATE_ ALLEXTERNALS ALLOW_UNICODE ALPHABETICAL_ ALWAYS_DETAILED \
    AUTOLINK_IGNORE BINARY_TOC BRIEF_MEMBER BUILTIN_STL CALLER_GRAPH CALL_GRAPH CASE_SENSE CHM_ \
    CLANG_ CLASS_DIAGRAMS CLASS_GRAPH COLLABORATION_ COLS_IN COMPACT_ CPP_CLI CREATE_SUBDIRS \
    DETAILS_AT_TOP DIAFILE_ DIA_ DIRECTORY_GRAPH DIR_GRAPH DISABLE_INDEX DOCBOOK_ DOCSET_ DOT \
    ECLIPSE_ ENUM_VALUES EXAMPLE_ EXPAND_ EXTENSION_MAPPING EXTERNAL_ EXTRACT_LOCAL \
    EXTRACT_PACKAGE EXTRA_ EXT_LINKS FILE_VERSION FILTER_SOURCE_FILES FORCE_LOCAL FORMULA_ FORTRAN_ \
    FULL_PATH FULL_SIDEBAR GENERATE_ GRAPHICAL_ GROUP_ HAVE_DOT HHC_ HIDE_COMPOUND_REFERENCE \
    HIDE_IN_BODY_DOCS HIDE_SCOPE_NAMES HIDE_UNDOC_NAMESPACES HIDE_UNDOC_RELATIONS HTML_ IDL_ \
    IGNORE_PREFIX IMPLICIT_DIR INCLUDED_BY INCLUDE_FILE_PATTERNS INCLUDE_GRAPH INHERIT_DOCS \
    INLINE_ INTERACTIVE_SVG JAVADOC_ LATEX_ LOOKUP_CACHE MACRO_EXPANSION MAKEINDEX_ MAN_ MARKDOWN_ \
    MATHJAX_ MAX_DOT MERMAID_ MSCFILE_ MSCGEN_ MULTILINE_CPP NUM_PROC OBFUSCATE_ OPTIMIZE_ \
    OUTPUT_TEXT PAGE_OUTLINE PAPER_TYPE PDF_ PERLMOD_ PERL_PATH PLANTUML PROJECT_ICON PROJECT_LOGO \
    PROJECT_NUMBER PYTHON_ QCH_ QHG_ QHP_ QT_AUTOBRIEF QUIET REFERENCED_BY REFERENCES_ \
    REPEAT_BRIEF REQ_ RESOLVE_UNNAMED RTF_ SEARCH SEPARATE_MEMBER SERVER_BASED SHORT_NAMES SHOW_ \
    SIP_ SKIP_FUNCTION SORT_ SOURCE_TOOLTIPS SQLITE3_ STRICT_PROTO STRIP_FROM_INC SUBGROUPING \
    SYMBOL_CACHE TAB_SIZE TCL_ TEMPLATE_RELATIONS TIMESTAMP TOC_ TREEVIEW_ TYPEDEF_HIDES UML_ USE_ \
    WARN XML_";

pub fn report(settings: Settings, doxyfile: &Path, report: &Report) {
    let mut harmless_count = 0;
    for setting in settings.into_rest() {
        match consequence(&setting) {
            Some(consequence) => report.warning(&format!(
                "{}: {} is ignored: {consequence}",
                setting.origin, setting.name
            )),
            None => harmless_count += 1,
        }
    }
    if harmless_count > 0 {
        report.note(&format!(
            "left aside {} of {}, which concern only Doxygen's layout and its other outputs",
            counted(harmless_count, "other setting"),
            doxyfile.display()
        ));
    }
}

fn consequence(setting: &Setting) -> Option<&'static str> {
    setting.text()?;
    let written = match setting.yes_or_no() {
        Ok(Some(true)) => "YES",
        Ok(Some(false)) => "NO",
        _ => "another",
    };
    if let Some((_, kept, instead)) = CONTENT.iter().find(|(name, ..)| *name == setting.name) {
        return (written != *kept).then_some(instead);
    }
    let mut harmless = HARMLESS.split_whitespace();
    (!harmless.any(|start| setting.name.starts_with(start))).then_some("it is not known")
}
