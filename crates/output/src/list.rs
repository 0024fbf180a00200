//! The hidden file that lists what Bindery wrote: a heading, then a digest and a path on each line.
//!
//! A path has several lines while a run replaces its file. It has no digest in a list of format 1,
//! or where git has merged two lists, since the merged file may match neither.

use crate::digest::Digest;
use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::{Component, Path, PathBuf};

const HEADING: &str =
    "# Bindery wrote these files, and may replace or remove them. format_version = ";

#[derive(Default, Clone)]
pub(crate) struct List(pub BTreeMap<PathBuf, Vec<Option<Digest>>>);

impl List {
    /// Returns nothing if the text is no list of a known format.
    pub fn parse(text: &str) -> Option<Self> {
        let version = text.lines().find_map(|line| line.strip_prefix(HEADING));
        version.filter(|version| ["1", "2"].contains(version))?;
        let (mut list, mut is_in_conflict) = (Self::default(), false);
        for line in text.lines().filter(|line| !line.starts_with(HEADING)) {
            match line.get(..7) {
                Some("<<<<<<<") => is_in_conflict = true,
                Some(">>>>>>>") => is_in_conflict = false,
                Some("=======" | "|||||||") => {}
                _ => {
                    let (digest, path) = split(line).unzip();
                    let path = Path::new(path.unwrap_or(line));
                    if is_listable(path) {
                        list.add(path, digest);
                        if is_in_conflict {
                            list.add(path, None);
                        }
                    }
                }
            }
        }
        Some(list)
    }

    pub fn add(&mut self, path: &Path, digest: Option<Digest>) {
        self.0.entry(path.to_owned()).or_default().push(digest);
    }

    pub fn has_any_in(&self, folder: &Path) -> bool {
        let mut from_there = self.0.range(folder.to_owned()..);
        from_there
            .next()
            .is_some_and(|(path, _)| path.starts_with(folder))
    }

    pub fn text(&self) -> String {
        let mut text = format!("{HEADING}2\n");
        for (path, digests) in &self.0 {
            let path = path.to_string_lossy();
            let path = path.replace(std::path::MAIN_SEPARATOR, "/");
            for digest in digests {
                let _ = match digest {
                    Some(digest) => writeln!(text, "{digest:016x} {path}"),
                    None => writeln!(text, "{path}"),
                };
            }
        }
        text
    }
}

fn split(line: &str) -> Option<(Digest, &str)> {
    let (digest, path) = line.split_once(' ').filter(|(word, _)| word.len() == 16)?;
    Some((Digest::from_str_radix(digest, 16).ok()?, path))
}

/// Whether a path leads to something inside the root, and fits on one line.
pub(crate) fn is_listable(path: &Path) -> bool {
    let fits = |text: &str| !text.is_empty() && !text.contains(['\n', '\r']);
    let mut parts = path.components();
    path.to_str().is_some_and(fits) && parts.all(|part| matches!(part, Component::Normal(_)))
}
