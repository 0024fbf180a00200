//! The files and folders that the user left out. They stay out whichever path leads to them.
//!
//! So each path is tested as it is written and with its links resolved. A glob is matched against
//! the part of the path that lies inside the project.

use super::Selection;
use anyhow::Result;
use bindery_frontend::input::paths::without_dots;
use bindery_frontend::input::pattern::PathGlobs;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

pub(super) struct Exclusions {
    paths: HashSet<PathBuf>,
    /// Matched against a path from the current folder, or else from one of `bases`.
    within: PathGlobs,
    /// Matched against the whole path.
    whole: PathGlobs,
    current_folder: Option<PathBuf>,
    /// The folder above each named path, for what lies outside the current one.
    bases: HashSet<PathBuf>,
}

/// The globs that make `glob` match from any `/` on, and all that is in a folder that it matches.
fn forms(glob: &str) -> [String; 3] {
    [glob.to_owned(), format!("*/{glob}"), format!("*/{glob}/*")]
}

/// The path as written, and with the links that lead to it followed.
fn spellings(path: &Path) -> [PathBuf; 2] {
    let plain = without_dots(path);
    [path.canonicalize().unwrap_or(plain.clone()), plain]
}

impl Exclusions {
    pub(super) fn new(selection: &Selection) -> Result<Self> {
        let named: Vec<_> = selection.paths.iter().map(|path| spellings(path)).collect();
        let bases: HashSet<_> = (named.iter().flatten())
            .filter_map(|path| Some(path.parent()?.to_owned()))
            .collect();
        let (mut within, mut whole) = (Vec::new(), Vec::new());
        for glob in &selection.exclude_patterns {
            let glob = glob.replace('\\', "/");
            let glob = glob.trim_start_matches("./").trim_end_matches('/');
            if Path::new(glob).is_absolute() {
                whole.extend(forms(glob));
                continue;
            }
            within.extend(forms(glob));
            // The folders above the project are no part of it, so `test` must not match there. But
            // a glob of several parts, such as `*/lamp/detail/*`, may start in them.
            if glob.trim_matches(['*', '/']).contains('/') {
                let globs = PathGlobs::new(forms(glob))?;
                if !bases.iter().any(|base| globs.matches(&base.join(""))) {
                    whole.extend(forms(glob));
                }
            }
        }
        // To exclude a link is not to exclude its target.
        let paths = selection.exclude.iter().flat_map(|path| {
            let plain = without_dots(path);
            let folder = plain.parent().and_then(|folder| folder.canonicalize().ok());
            let real = folder.zip(plain.file_name());
            let real = real.map(|(folder, name)| folder.join(name));
            real.into_iter().chain([plain])
        });
        Ok(Self {
            paths: paths.collect(),
            within: PathGlobs::new(within)?,
            whole: PathGlobs::new(whole)?,
            current_folder: std::env::current_dir().ok(),
            bases,
        })
    }

    pub(super) fn has(&self, path: &Path) -> bool {
        spellings(path).iter().any(|path| self.has_spelling(path))
    }

    fn has_spelling(&self, path: &Path) -> bool {
        let above = || path.ancestors().filter(|base| self.bases.contains(*base));
        let base = (self.current_folder.as_deref())
            .filter(|folder| path.starts_with(folder))
            .or_else(|| above().last());
        let inner = base.and_then(|base| path.strip_prefix(base).ok());
        let inner = Path::new("/").join(inner.unwrap_or(path));
        path.ancestors().any(|path| self.paths.contains(path))
            || self.within.matches(&inner)
            || self.whole.matches(path)
    }
}
