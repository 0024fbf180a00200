//! What a run has to write and remove, what stands in its way, and the lists that record it.
//!
//! The survey gives the state of each file that is wanted, was listed before, or lies in a covered
//! folder. A wanted file that is missing or differs is written, and a file of Bindery's that is not
//! wanted is stale. A user's file in either place is an obstacle. Making a plan changes nothing on
//! disk.

use crate::digest::{self, Digest};
use crate::disk::{Disk, Found, Obstacle};
use crate::list::{self, List};
use crate::survey::{Owner, State, Survey};
use crate::{File, Kind, Output};
use anyhow::{Result, bail};
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

const MOST_NAMED: usize = 10;

pub(crate) struct Plan<'a> {
    pub output: &'a Output,
    pub written: BTreeMap<&'a Path, &'a File>,
    pub stale: BTreeSet<PathBuf>,
    obstacles: BTreeSet<Obstacle>,
    /// The list while files are replaced. It has the old and the new, so the run may die at any point.
    pub interim_list: String,
    pub final_list: String,
    is_list_current: bool,
}

impl<'a> Plan<'a> {
    pub fn of(output: &'a Output) -> Result<Self> {
        if let Some(path) = output.files.keys().find(|path| !list::is_listable(path)) {
            bail!("{path:?} cannot be the path of a generated file");
        }
        let (survey, earlier_text) = Survey::of(output)?;
        let (mut list, mut replaced) = (List::default(), Vec::new());
        let mut others = survey.unlisted_in_covered_folders()?;
        for (path, digests) in &survey.earlier.0 {
            if output.files.contains_key(path) {
                continue;
            } else if output.is_partial && survey.covering(path).is_none() {
                list.0.insert(path.clone(), digests.clone());
            } else {
                others.insert(path.clone());
            }
        }
        let paths: Vec<&Path> = (output.files.keys().chain(&others).map(AsRef::as_ref)).collect();
        let states = paths.par_iter().map(|path| survey.state(path));
        let mut states: Vec<_> = states.collect::<Result<_>>()?;
        survey.ask_git(&paths, &mut states, earlier_text.is_some());

        let (mut written, mut stale) = (BTreeMap::new(), BTreeSet::new());
        let mut obstacles = BTreeSet::new();
        for (path, state) in paths.into_iter().zip(states) {
            let (new, is_listed) = (
                output.files.get_key_value(path),
                survey.earlier.0.contains_key(path),
            );
            match state {
                State::Current => continue,
                State::Missing => {}
                State::Blocked(obstacle) => obstacles.extend(new.map(|_| obstacle)),
                State::Different(_, Owner::User) if new.is_none() && !is_listed => {}
                State::Different(digest, owner) => {
                    if owner == Owner::User {
                        obstacles.insert(users_file(path, survey.earlier.0.get(path)));
                    }
                    replaced.push((path, digest));
                    stale.extend(new.is_none().then(|| path.to_owned()));
                }
            }
            written.extend(new.map(|(path, file)| (path.as_path(), file)));
        }

        let listed = output.files.par_iter();
        let listed = listed.filter(|(_, file)| file.kind != Kind::Seed);
        let digests = |path, file: &File| vec![Some(digest::of(path, &file.content))];
        (list.0).par_extend(listed.map(|(path, file)| (path.clone(), digests(path, file))));
        let final_list = list.text();
        for (path, digest) in replaced {
            list.add(path, Some(digest));
        }
        Ok(Self {
            output,
            written,
            stale,
            obstacles,
            interim_list: list.text(),
            is_list_current: earlier_text.is_some_and(|text| text.lines().eq(final_list.lines())),
            final_list,
        })
    }

    pub fn has_work(&self) -> bool {
        !self.is_list_current || self.changed().next().is_some()
    }

    /// The paths to write, and then those to remove.
    pub fn changed(&self) -> impl Iterator<Item = &Path> {
        let stale = self.stale.iter().map(PathBuf::as_path);
        self.written.keys().copied().chain(stale)
    }

    pub fn refuse_obstacles(&self) -> Result<()> {
        let named = self.obstacles.iter().take(MOST_NAMED);
        let mut lines: Vec<_> = named
            .map(|obstacle| describe(self.output, obstacle))
            .collect();
        match self.obstacles.len() {
            0 => return Ok(()),
            1 => bail!("{}: move or delete it, and run again", lines[0]),
            count if count > MOST_NAMED => lines.push(format!("and {} more", count - MOST_NAMED)),
            _ => {}
        }
        bail!(
            "move or delete these, and run again:\n  {}",
            lines.join("\n  ")
        )
    }

    pub fn diff(&self) -> Result<String> {
        let (disk, mut diff) = (Disk::new(&self.output.root), String::new());
        for path in self.changed() {
            let old = match disk.file(path)? {
                Found::Expected((content, _)) => content,
                Found::Nothing => Vec::new(),
                Found::Other(obstacle) => bail!(describe(self.output, &obstacle)),
            };
            let new = self.written.get(path).map_or(&[][..], |file| &file.content);
            let (old, new) = (String::from_utf8_lossy(&old), String::from_utf8_lossy(new));
            let lines = similar::TextDiff::from_lines(&*old, &*new);
            let (path, lines) = (path.display(), lines.unified_diff());
            diff += &format!("--- a/{path}\n+++ b/{path}\n{lines}");
        }
        Ok(diff)
    }
}

fn users_file(path: &Path, listed: Option<&Vec<Option<Digest>>>) -> Obstacle {
    let reason = match listed {
        Some(digests) if digests.contains(&None) => {
            "may be yours, since it has no mark of Bindery's and its list has no digest for it"
        }
        Some(_) => "was edited or replaced, and Bindery did not write what it holds",
        None => "is in the way, and Bindery did not write it",
    };
    let path = path.to_owned();
    Obstacle { path, reason }
}

fn describe(output: &Output, Obstacle { path, reason }: &Obstacle) -> String {
    format!("{} {reason}", output.root.join(path).display())
}
