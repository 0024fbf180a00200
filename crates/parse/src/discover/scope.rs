//! Applies a [`Selection`] to the disk: which files it has, and which others may be published.
//!
//! Each named folder is walked in order of name. A link is followed only if it stays in the
//! project, and each folder that links lead to is entered once.

use super::exclusions::Exclusions;
use super::selection::{self, Origin, Selection};
use anyhow::{Context, Result, bail, ensure};
use bindery_frontend::input::paths::without_dots;
use bindery_frontend::input::pattern::PathGlobs;
use bindery_frontend::input::project::ProjectFolders;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

pub(super) struct Scope {
    pub(super) selection: Selection,
    pub(super) project: ProjectFolders,
    pub(super) exclusions: Exclusions,
    /// The selection's `patterns`.
    wanted: PathGlobs,
    /// Those of them that name an ending, and so may ask for an unusual one.
    wanted_endings: PathGlobs,
}

/// What is in the named paths. All paths are absolute.
#[derive(Default)]
pub(super) struct Found {
    pub(super) headers: Vec<(PathBuf, Origin)>,
    /// The files in Markdown.
    pub(super) documents: Vec<PathBuf>,
    pub(super) main_page: Option<PathBuf>,
    /// Each names a path that was left out.
    pub(super) warnings: Vec<String>,
}

impl Scope {
    pub(super) fn new(selection: Selection) -> Result<Self> {
        let named = selection.paths.iter().chain(&selection.doxyfile);
        let patterns = selection.patterns.iter().cloned();
        Ok(Self {
            project: ProjectFolders::around(named.map(PathBuf::as_path)),
            exclusions: Exclusions::new(&selection)?,
            wanted: PathGlobs::new(patterns.clone())?,
            wanted_endings: PathGlobs::new(patterns.filter(|glob| !glob.ends_with('*')))?,
            selection,
        })
    }

    /// The origin of a header that is not among those found, and that one of them includes.
    pub(super) fn origin_of_included(&self, path: &Path) -> Origin {
        if self.selection.doxyfile.is_none() && self.project.holds(path) {
            Origin::Included
        } else {
            Origin::Dependency
        }
    }

    pub(super) fn walk(&self) -> Result<Found> {
        let mut found = Found::default();
        for given in &self.selection.paths {
            let about = given
                .metadata()
                .with_context(|| format!("cannot read {}", given.display()))?;
            if about.is_dir() {
                self.walk_folder(&without_dots(given), &mut found)?;
            } else if !self.exclusions.has(given) {
                found.add(without_dots(given), Origin::Named);
            }
        }
        // Of several paths to one page, its own names it.
        let real = |path: &PathBuf| path.canonicalize().unwrap_or(path.clone());
        let (paths, mut seen) = (
            HashSet::<_>::from_iter(found.documents.clone()),
            HashSet::new(),
        );
        found.documents.retain(|path| {
            let real = real(path);
            (real == *path || !paths.contains(&real)) && seen.insert(real)
        });
        ensure!(!found.headers.is_empty(), self.why_empty(&found));
        if let Some(path) = &self.selection.main_page {
            self.add_main_page(without_dots(path), &mut found);
        }
        Ok(found)
    }

    /// The Doxyfile names the main page, but not what a link of that name leads to.
    fn add_main_page(&self, path: PathBuf, found: &mut Found) {
        let is_linked = path.canonicalize().is_ok_and(|real| real != path);
        let warning = if self.exclusions.has(&path) {
            format!("the main page {} is excluded", path.display())
        } else if is_linked && !self.project.holds(&path) {
            outward_link(&path)
        } else {
            found.main_page = Some(path);
            return;
        };
        if !found.warnings.contains(&warning) {
            found.warnings.push(warning);
        }
    }

    fn why_empty(&self, found: &Found) -> String {
        let Selection {
            paths,
            is_flat,
            patterns,
            exclude,
            exclude_patterns,
            ..
        } = &self.selection;
        let given = paths.iter().map(|path| path.display().to_string());
        let mut cause = format!("there is no header in {}", Vec::from_iter(given).join(", "));
        if *is_flat || !(patterns.is_empty() && exclude.is_empty() && exclude_patterns.is_empty()) {
            cause += " that the patterns, the exclusions and the depth let through";
        }
        if let Some(warning) = found.warnings.first() {
            cause += &format!("; {warning}");
        }
        cause
    }

    fn walk_folder(&self, folder: &Path, found: &mut Found) -> Result<()> {
        let is_flat = self.selection.is_flat;
        let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
        let mut walk = walk
            .min_depth(1)
            .max_depth(if is_flat { 1 } else { usize::MAX })
            .into_iter();
        // Folders that each link twice to the next would otherwise double the walk at every level.
        let mut link_targets = HashSet::new();
        while let Some(entry) = walk.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    // A link back up has nothing new, and one that leads nowhere matters as a header only.
                    if let (Some(path), Some(cause)) = (error.path(), error.io_error())
                        && (path == folder || !self.skips(path))
                        && (!path.is_symlink() || self.takes(path))
                    {
                        bail!("cannot read {}: {cause}", path.display());
                    }
                    continue;
                }
            };
            let (path, kind) = (entry.path(), entry.file_type());
            let mut counts = !self.skips(path)
                && (kind.is_dir() && !is_flat || kind.is_file() && self.takes(path));
            if counts && entry.path_is_symlink() {
                if !self.project.holds(path) {
                    found.warnings.push(outward_link(path));
                    counts = false;
                } else if kind.is_dir() {
                    counts = link_targets.insert(path.canonicalize()?);
                }
            }
            match (counts, kind.is_dir()) {
                (true, false) => found.add(entry.into_path(), Origin::InFolder),
                (false, true) => walk.skip_current_dir(),
                _ => {}
            }
        }
        Ok(())
    }

    /// Whether a folder's entry is hidden or excluded.
    fn skips(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default();
        name.as_encoded_bytes().starts_with(b".")
            || self.selection.skips_links && path.is_symlink()
            || self.exclusions.has(path)
    }

    fn takes(&self, path: &Path) -> bool {
        let name = Path::new(path.file_name().unwrap_or_default());
        let is_wanted = self.selection.patterns.is_empty() || self.wanted.matches(name);
        is_wanted && (selection::is_markdown(path) || selection::is_header(path))
            || !selection::is_in_other_language(path) && self.wanted_endings.matches(name)
    }
}

impl Found {
    fn add(&mut self, path: PathBuf, origin: Origin) {
        match selection::is_markdown(&path) {
            true => self.documents.push(path),
            false => self.headers.push((path, origin)),
        }
    }
}

/// What to tell the user of a link that was not followed.
fn outward_link(link: &Path) -> String {
    format!(
        "the link {} leads out of the project, so it is left out unless you name it as an input",
        link.display()
    )
}
