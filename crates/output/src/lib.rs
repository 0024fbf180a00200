//! The one way in which generated files reach the disk. `docs/output.md` states what it promises.
//!
//! An [`Output`] is made in memory. Writing it locks the folder, works out which files there are
//! Bindery's (`survey`), writes the new ones into a staging folder (`staging`), and only then moves
//! them into place (`commit`).
//!
//! This crate is internal to Bindery.

mod commit;
mod digest;
mod disk;
mod git;
mod list;
mod marks;
mod os;
mod plan;
mod signals;
mod staging;
mod survey;

pub use marks::is_generated;
pub use staging::{LockedFolder, Staging};

use anyhow::Result;
use commit::Commit;
use plan::Plan;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::{Path, PathBuf};

/// What a run makes, by path from a root folder.
#[derive(Debug)]
pub struct Output {
    root: PathBuf,
    /// The name of the file in the root that lists what Bindery wrote.
    list: String,
    files: BTreeMap<PathBuf, File>,
    /// The folders of which this output has every generated file.
    covered: BTreeSet<PathBuf>,
    is_partial: bool,
    adopts: Option<fn(&[u8]) -> bool>,
}

#[derive(Debug)]
struct File {
    content: Vec<u8>,
    kind: Kind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Kind {
    Data,
    Program,
    Seed,
}

/// How many files a run wrote and removed.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct Counts {
    /// The files that were new or different.
    pub written: usize,
    /// The files of an earlier run that this one lacks.
    pub removed: usize,
}

/// The error of a write during which the process was asked to stop, as by Ctrl-C.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Interrupted {
    /// Nothing was changed.
    Before,
    /// The output is complete.
    After,
}

impl fmt::Display for Interrupted {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Before => "interrupted, and nothing was changed",
            Self::After => "interrupted, after the output was complete",
        })
    }
}

impl std::error::Error for Interrupted {}

impl Output {
    /// An output with no files yet. `root` may be a link.
    pub fn new(root: &Path) -> Self {
        Self {
            root: root.to_owned(),
            list: ".bindery-files".into(),
            files: BTreeMap::new(),
            covered: BTreeSet::new(),
            is_partial: false,
            adopts: None,
        }
    }

    /// The folder from which the paths start.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Names the list of this output's files. Outputs with different lists can share a root.
    pub fn list_in(&mut self, name: &str) {
        self.list = name.into();
    }

    /// Adds one file.
    pub fn file(&mut self, path: PathBuf, content: impl Into<Vec<u8>>) {
        self.add(path, content.into(), Kind::Data);
    }

    /// Adds a file that can be run.
    pub fn program(&mut self, path: PathBuf, content: Vec<u8>) {
        self.add(path, content, Kind::Program);
    }

    /// Adds a file that is written only if it is missing, and is its user's from then on.
    pub fn seed(&mut self, path: PathBuf, content: String) {
        self.add(path, content.into(), Kind::Seed);
    }

    fn add(&mut self, path: PathBuf, content: Vec<u8>, kind: Kind) {
        self.files.insert(path, File { content, kind });
    }

    /// Adds all the generated files of one folder, by their paths from there.
    pub fn folder(&mut self, folder: PathBuf, files: Vec<(String, String)>) {
        for (name, content) in files {
            self.file(folder.join(name), content);
        }
        self.cover(folder);
    }

    /// States that this output has all the generated files of a folder.
    pub fn cover(&mut self, folder: PathBuf) {
        self.covered.insert(folder);
    }

    /// Keeps the files of earlier runs, except in the folders that this output covers.
    pub fn keep_other_parts(&mut self) {
        self.is_partial = true;
    }

    /// Lets `is_ours` recognise files that the list lacks, at this output's paths and in the folders
    /// that it covers. This is for output that arrives without its list, as in a fresh clone.
    pub fn adopt(&mut self, is_ours: fn(&[u8]) -> bool) {
        self.adopts = Some(is_ours);
    }

    /// Adds the files of another output that has the same root.
    pub fn merge(&mut self, other: Self) {
        self.files.extend(other.files);
        self.covered.extend(other.covered);
    }

    /// A unified diff from the disk to this output, which is empty if they agree.
    pub fn diff(&self) -> Result<String> {
        Plan::of(self)?.diff()
    }

    /// Writes the files that differ, and removes those of earlier runs that this one lacks.
    pub fn write(&self) -> Result<Counts> {
        write_together(&[self])
    }
}

/// Writes several outputs. If one fails, none is changed. Those that share a root spell it alike,
/// and have different lists and different entries in it.
pub fn write_together(outputs: &[&Output]) -> Result<Counts> {
    let mut locked = BTreeMap::new();
    for output in outputs {
        // A second lock on a folder would wait for the first.
        if !locked.contains_key(&output.root) {
            locked.insert(output.root.clone(), LockedFolder::new(&output.root)?);
        }
    }
    let (mut plans, mut counts) = (Vec::new(), Counts::default());
    for output in outputs {
        let plan = Plan::of(output)?;
        plan.refuse_obstacles()?;
        counts.written += plan.written.len();
        counts.removed += plan.stale.len();
        plans.push(plan);
    }
    let needed = plans.iter().filter(|plan| plan.has_work());
    signals::deferred(|is_interrupted| {
        let commits = needed.map(|plan| Commit::stage(plan, &locked[&plan.output.root]));
        commit::complete(commits.collect::<Result<_>>()?, is_interrupted)
    })?;
    Ok(counts)
}
