//! Files to write, and the one way in which they reach the disk.

mod ledger;

use anyhow::{Context, Result};
use rayon::prelude::*;
use signal_hook::consts::TERM_SIGNALS;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use walkdir::WalkDir;

const STAGING_PREFIX: &str = ".bindery-staging-";

/// What a run makes, by path from a root folder.
#[derive(Debug)]
pub struct Output {
    root: PathBuf,
    files: BTreeMap<PathBuf, Vec<u8>>,
    /// Whatever else is in these is stale.
    owned: Vec<PathBuf>,
    /// What an earlier run wrote, and this one lacks.
    outdated: Vec<PathBuf>,
}

/// How an [`Output`] differs from the disk.
#[derive(Debug)]
pub struct Changes<'a> {
    output: &'a Output,
    written: Vec<&'a Path>,
    /// A set, since owned folders may lie inside each other.
    stale: BTreeSet<PathBuf>,
}

impl Output {
    /// Nothing yet.
    pub fn new(root: &Path) -> Self {
        Self {
            root: root.to_owned(),
            files: BTreeMap::new(),
            owned: Vec::new(),
            outdated: Vec::new(),
        }
    }

    pub(crate) fn root(&self) -> &Path {
        &self.root
    }

    /// Adds one file.
    pub fn file(&mut self, path: PathBuf, content: impl Into<Vec<u8>>) {
        self.files.insert(path, content.into());
    }

    /// Claims a folder: any file in it that this output lacks is removed.
    pub fn own(&mut self, folder: PathBuf) {
        self.owned.push(folder);
    }

    pub(crate) fn folder(&mut self, folder: PathBuf, files: Vec<(String, String)>) {
        for (name, content) in files {
            self.file(folder.join(name), content);
        }
        self.own(folder);
    }

    /// Adds another output that has the same root.
    pub fn merge(&mut self, other: Self) {
        self.files.extend(other.files);
        self.owned.extend(other.owned);
    }

    /// Compares with the disk.
    pub fn changes(&self) -> Result<Changes<'_>> {
        let differing = self.files.par_iter().filter_map(|(path, content)| {
            let is_same = self.on_disk(path).map(|it| it.as_ref() == Some(content));
            is_same
                .map(|same| (!same).then_some(path.as_path()))
                .transpose()
        });
        let mut changes = Changes {
            output: self,
            written: differing.collect::<Result<_>>()?,
            stale: self.outdated.iter().cloned().collect(),
        };
        for folder in self
            .owned
            .iter()
            .map(|folder| self.root.join(folder))
            .filter(|it| it.exists())
        {
            for entry in WalkDir::new(folder).sort_by_file_name() {
                let entry = entry?;
                let path = entry.path().strip_prefix(&self.root)?;
                if !entry.file_type().is_dir() && !self.files.contains_key(path) {
                    changes.stale.insert(path.to_owned());
                }
            }
        }
        Ok(changes)
    }

    fn on_disk(&self, path: &Path) -> Result<Option<Vec<u8>>> {
        match fs::read(self.root.join(path)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            read => read
                .map(Some)
                .with_context(|| format!("cannot write {}", self.root.join(path).display())),
        }
    }
}

impl Changes<'_> {
    /// How many files would be written, and how many removed.
    pub fn counts(&self) -> (usize, usize) {
        (self.written.len(), self.stale.len())
    }

    fn paths(&self) -> impl Iterator<Item = &Path> {
        self.written
            .iter()
            .copied()
            .chain(self.stale.iter().map(PathBuf::as_path))
    }

    /// A unified diff from the disk to the output.
    pub fn diff(&self) -> Result<String> {
        let mut diff = String::new();
        for path in self.paths() {
            let old = self.output.on_disk(path)?.unwrap_or_default();
            let new = self.output.files.get(path).map_or(&[][..], Vec::as_slice);
            let (old, new) = (String::from_utf8_lossy(&old), String::from_utf8_lossy(new));
            let lines = similar::TextDiff::from_lines(&*old, &*new);
            diff += &format!(
                "--- a/{0}\n+++ b/{0}\n{1}",
                path.display(),
                lines.unified_diff()
            );
        }
        Ok(diff)
    }

    /// Writes and removes. All that is slow or may fail happens in a staging folder; only renames
    /// touch the earlier output, and a request to stop waits for them.
    pub fn apply(self) -> Result<()> {
        let root = &self.output.root;
        let unwritable = || format!("cannot write in {}", root.display());
        fs::create_dir_all(root).with_context(unwritable)?;
        // Where a folder can be locked, runs take turns, so any staging folder is a dead run's.
        let _turn = fs::File::open(root).and_then(|it| it.lock().map(|()| it));
        for entry in fs::read_dir(root).with_context(unwritable)?.flatten() {
            if entry
                .file_name()
                .to_string_lossy()
                .starts_with(STAGING_PREFIX)
            {
                fs::remove_dir_all(entry.path())?;
            }
        }
        if self.counts() == (0, 0) {
            return Ok(());
        }
        let staging = tempfile::Builder::new()
            .prefix(STAGING_PREFIX)
            .tempdir_in(root);
        let staging = staging.with_context(unwritable)?;
        let staged = |index: usize| staging.path().join(index.to_string());
        let failed = |path: &Path| format!("cannot write {}", root.join(path).display());
        self.written
            .par_iter()
            .enumerate()
            .try_for_each(|(index, path)| {
                fs::write(staged(index), &self.output.files[*path]).with_context(|| failed(path))
            })?;
        let folders: BTreeSet<_> = self.paths().filter_map(Path::parent).collect();
        for folder in folders {
            // A folder that refuses a new file would refuse a rename or a removal halfway through.
            let probe = fs::create_dir_all(root.join(folder))
                .and_then(|()| tempfile::tempfile_in(root.join(folder)));
            probe.with_context(|| failed(folder))?;
        }
        uninterrupted(|| {
            // Stale files go first: where case is ignored, one may be a new file's namesake.
            for path in &self.stale {
                fs::remove_file(root.join(path))
                    .with_context(|| format!("cannot remove {}", path.display()))?;
            }
            for (index, path) in self.written.iter().enumerate() {
                fs::rename(staged(index), root.join(path)).with_context(|| failed(path))?;
            }
            for folder in self.stale.iter().flat_map(|path| path.ancestors().skip(1)) {
                // Fails, as it should, unless the folder is now empty.
                let _ = fs::remove_dir(root.join(folder));
            }
            Ok(())
        })
    }
}

/// Runs `work` to its end although Ctrl-C is pressed. The press then becomes an error.
fn uninterrupted(work: impl FnOnce() -> Result<()>) -> Result<()> {
    static FLAGS: OnceLock<std::io::Result<[Arc<AtomicBool>; 2]>> = OnceLock::new();
    let flags = FLAGS.get_or_init(|| {
        let [may_stop, asked] = [true, false].map(|value| Arc::new(AtomicBool::new(value)));
        for signal in TERM_SIGNALS {
            signal_hook::flag::register_conditional_default(*signal, may_stop.clone())?;
            signal_hook::flag::register(*signal, asked.clone())?;
        }
        Ok([may_stop, asked])
    });
    let [may_stop, asked] = flags
        .as_ref()
        .map_err(|error| anyhow::anyhow!("cannot handle signals: {error}"))?;
    may_stop.store(false, Ordering::SeqCst);
    let result = work();
    may_stop.store(true, Ordering::SeqCst);
    anyhow::ensure!(
        !asked.swap(false, Ordering::SeqCst),
        "interrupted, after the output was complete"
    );
    result
}
