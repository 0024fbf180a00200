//! Reads what is at a path under the root, without following a link or opening a FIFO.
//!
//! Each folder on the way to a path is examined once, from the root down, and the answer is kept. A
//! link or anything else of the wrong kind becomes an [`Obstacle`], and nothing behind it is read.

use anyhow::{Context, Result};
use std::collections::HashMap;
use std::fs::{self, Metadata};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

#[derive(Clone)]
pub(crate) enum Found<T> {
    Nothing,
    Expected(T),
    /// Something of another kind, at the path or on the way to it.
    Other(Obstacle),
}

/// What keeps Bindery from writing or removing a file.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Obstacle {
    pub path: PathBuf,
    /// The rest of a sentence that starts with the path.
    pub reason: &'static str,
}

pub(crate) struct Disk<'a> {
    root: &'a Path,
    folders: Mutex<HashMap<PathBuf, Found<()>>>,
}

impl<'a> Disk<'a> {
    pub fn new(root: &'a Path) -> Self {
        let folders = HashMap::from([(PathBuf::new(), Found::Expected(()))]);
        Self {
            root,
            folders: Mutex::new(folders),
        }
    }

    pub fn file(&self, path: &Path) -> Result<Found<(Vec<u8>, Metadata)>> {
        let reason = "is in the way, and is not a plain file";
        Ok(match self.entry(path, Metadata::is_file, reason)? {
            Found::Expected(metadata) => {
                let content = fs::read(self.root.join(path));
                Found::Expected((content.with_context(|| self.unreadable(path))?, metadata))
            }
            Found::Nothing => Found::Nothing,
            Found::Other(obstacle) => Found::Other(obstacle),
        })
    }

    pub fn folder(&self, path: &Path) -> Result<Found<()>> {
        let folders = || self.folders.lock().expect("no holder panics");
        if let Some(known) = folders().get(path) {
            return Ok(known.clone());
        }
        let reason = "is in the way, and is not a folder";
        let found = match self.entry(path, Metadata::is_dir, reason)? {
            Found::Expected(_) => Found::Expected(()),
            Found::Nothing => Found::Nothing,
            Found::Other(obstacle) => Found::Other(obstacle),
        };
        folders().insert(path.to_owned(), found.clone());
        Ok(found)
    }

    fn entry(
        &self,
        path: &Path,
        is_expected: fn(&Metadata) -> bool,
        otherwise: &'static str,
    ) -> Result<Found<Metadata>> {
        match self.folder(path.parent().unwrap_or(Path::new("")))? {
            Found::Expected(()) => {}
            Found::Nothing => return Ok(Found::Nothing),
            Found::Other(obstacle) => return Ok(Found::Other(obstacle)),
        }
        let metadata = match self.root.join(path).symlink_metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Found::Nothing),
            metadata => metadata.with_context(|| self.unreadable(path))?,
        };
        if is_expected(&metadata) {
            return Ok(Found::Expected(metadata));
        }
        let reason = match metadata.is_symlink() {
            true => "is a link, and Bindery writes through none",
            false => otherwise,
        };
        let path = path.to_owned();
        Ok(Found::Other(Obstacle { path, reason }))
    }

    fn unreadable(&self, path: &Path) -> String {
        format!("cannot read {}", self.root.join(path).display())
    }
}
