//! The lock that makes runs take turns, and the hidden folder in which a run prepares its files.
//!
//! The hidden folder lies within the output, so a file moves into place by a rename. When two
//! folders are exchanged, a file that a user has just saved may end up in it. So the run first
//! records which files may be deleted, and clearing the folder moves every other file back. A run
//! that takes the lock clears what a killed run has left in the same way.

use crate::os;
use anyhow::{Context, Result};
use std::collections::HashSet;
use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

const PREFIX: &str = ".bindery-staging-";
/// The new files, at their paths from the root.
const TREE: &str = "tree";
/// Names every file that may be deleted with the tree. It exists once a user can reach the tree.
const DISPOSABLE: &str = "disposable";

/// A folder that no other run writes to while this value lives.
pub struct LockedFolder {
    /// It is absolute, since the current folder may be among those that are exchanged.
    path: PathBuf,
    _lock: File,
}

impl LockedFolder {
    /// Creates the folder, waits for other runs, and clears what a killed one left.
    pub fn new(path: &Path) -> Result<Self> {
        let locked = || -> io::Result<Self> {
            fs::create_dir_all(path)?;
            let path = path.canonicalize()?;
            let lock = lock(&path)?;
            for entry in path.read_dir()? {
                let entry = entry?;
                if is_staging_folder(&entry) {
                    clear(&entry.path(), &path)?;
                }
            }
            Ok(Self { path, _lock: lock })
        };
        locked().with_context(|| format!("cannot write in {}", path.display()))
    }

    /// Creates a staging folder in this one.
    pub fn staging(&self) -> io::Result<Staging<'_>> {
        let folder = tempfile::Builder::new()
            .prefix(PREFIX)
            .tempdir_in(&self.path)?;
        let staging = Staging {
            root: &self.path,
            folder: folder.keep(),
        };
        fs::create_dir(staging.tree())?;
        Ok(staging)
    }
}

fn lock(folder: &Path) -> io::Result<File> {
    let locked = |file: File| file.lock().map(|()| file);
    File::open(folder).and_then(locked).or_else(|_| {
        // NFS and Windows lock only a file that is open for writing.
        let path = folder.join(".bindery-lock");
        let opened = File::create_new(&path).or_else(|_| File::options().write(true).open(&path));
        opened.and_then(locked)
    })
}

/// A user's folder may have such a name, but it does not have such contents.
fn is_staging_folder(entry: &fs::DirEntry) -> bool {
    let is_ours = |inner: io::Result<fs::DirEntry>| {
        let name = inner.map(|inner| inner.file_name()).unwrap_or_default();
        let name = name.to_string_lossy();
        name == TREE || name == DISPOSABLE || name.parse::<usize>().is_ok()
    };
    entry.file_name().to_string_lossy().starts_with(PREFIX)
        && entry.file_type().is_ok_and(|kind| kind.is_dir())
        && (entry.path().read_dir()).is_ok_and(|mut inside| inside.all(is_ours))
}

/// A hidden folder, which is removed when this value is dropped or else by the next run.
pub struct Staging<'a> {
    root: &'a Path,
    folder: PathBuf,
}

impl Staging<'_> {
    /// An empty folder to prepare files in.
    pub fn tree(&self) -> PathBuf {
        self.folder.join(TREE)
    }

    pub(crate) fn root(&self) -> &Path {
        self.root
    }

    /// Writes a file outside the tree, to be renamed later.
    pub(crate) fn write(&self, number: usize, content: &str) -> io::Result<PathBuf> {
        let path = self.folder.join(number.to_string());
        fs::write(&path, content).map(|()| path)
    }

    /// Records the files of the tree, and the files at `outgoing` under the root. Any other that
    /// turns up in the tree was saved by a user around an exchange.
    pub(crate) fn record_disposable<'path>(
        &self,
        number: usize,
        outgoing: impl Iterator<Item = &'path Path>,
    ) -> io::Result<()> {
        let mut lines = line(&self.folder, &self.folder, &self.folder.metadata()?);
        for entry in WalkDir::new(self.tree()) {
            let entry = entry?;
            lines += &line(&self.tree(), entry.path(), &entry.metadata()?);
        }
        for path in outgoing.map(|path| self.root.join(path)) {
            if let Ok(metadata) = path.symlink_metadata() {
                lines += &line(self.root, &path, &metadata);
            }
        }
        fs::rename(self.write(number, &lines)?, self.folder.join(DISPOSABLE))
    }
}

impl Drop for Staging<'_> {
    fn drop(&mut self) {
        // The next run tries again, and reports a failure.
        let _ = clear(&self.folder, self.root);
    }
}

fn line(base: &Path, path: &Path, metadata: &Metadata) -> String {
    let path = path.strip_prefix(base).unwrap_or(path);
    format!("{} {path:?}\n", os::identity(metadata).1)
}

/// Removes a staging folder, after moving a user's files from it to their places under `root`.
fn clear(staging: &Path, root: &Path) -> io::Result<()> {
    let (tree, record) = (staging.join(TREE), staging.join(DISPOSABLE));
    let lines = record.is_file().then(|| fs::read_to_string(&record));
    let lines = lines.transpose()?;
    let disposable = lines.as_ref().map(|lines| lines.split_inclusive('\n'));
    let disposable = disposable.map(HashSet::<&str>::from_iter);
    // In a copy of the staging folder every file has another number, and the record says nothing.
    let own_line = line(staging, staging, &staging.metadata()?);
    let disposable = disposable.filter(|lines| lines.contains(&*own_line));
    let walk = WalkDir::new(&tree).follow_root_links(false);
    for entry in walk.into_iter().flatten() {
        if entry.file_type().is_dir() {
            // It may have the permissions of a user's folder. A failure shows when it is removed.
            let _ = os::make_writable(entry.path());
        } else if let Some(disposable) = &disposable
            && !disposable.contains(&*line(&tree, entry.path(), &entry.metadata()?))
        {
            let home = root.join(entry.path().strip_prefix(&tree).map_err(io::Error::other)?);
            fs::create_dir_all(home.parent().unwrap_or(root))?;
            fs::rename(entry.path(), home)?;
        }
    }
    fs::remove_dir_all(staging)
}
