//! Moves staged files into place, so that a folder is all old or all new at every moment.
//!
//! The staging folder gets a complete new version of each folder that changes: the new files, and
//! hard links to all that stays. One system call exchanges the two. The original is then brought up
//! to date out of sight and exchanged back, so that it keeps its owner and attributes, and a shell
//! or a server that is in it stays there. Where a file system has no links or no exchange, the
//! files are renamed one by one.

use crate::plan::Plan;
use crate::staging::{LockedFolder, Staging};
use crate::{Interrupted, Kind, os};
use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

pub(crate) struct Commit<'a> {
    plan: &'a Plan<'a>,
    staging: Staging<'a>,
    interim_list: PathBuf,
    final_list: PathBuf,
    steps: Vec<Step<'a>>,
    steps_taken: usize,
}

/// The smallest file or folder that holds all the changes under one entry of the root.
struct Step<'a> {
    path: &'a Path,
    method: Method,
}

/// Steps are taken in this order: first what needs space, and last what cannot be undone.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Method {
    Add,
    ExchangeFolder,
    ExchangeFile,
    FileByFile,
}

impl Method {
    fn is_exchange(self) -> bool {
        matches!(self, Self::ExchangeFolder | Self::ExchangeFile)
    }
}

/// Publishes all of the commits in their order, or takes all of them back.
pub(crate) fn complete(
    mut commits: Vec<Commit<'_>>,
    is_interrupted: &dyn Fn() -> bool,
) -> Result<()> {
    ensure!(!is_interrupted(), Interrupted::Before);
    let published = commits.iter_mut().try_for_each(Commit::publish);
    published.inspect_err(|_| commits.iter().for_each(Commit::undo))?;
    // Every output is visible by now, so each is finished even if an earlier one fails.
    let finished = Vec::from_iter(commits.into_iter().map(Commit::finish));
    finished.into_iter().collect::<Result<()>>()?;
    ensure!(!is_interrupted(), Interrupted::After);
    Ok(())
}

impl<'a> Commit<'a> {
    /// Does all that is slow or needs space, and changes nothing outside the staging folder.
    pub fn stage(plan: &'a Plan<'a>, folder: &'a LockedFolder) -> Result<Self> {
        let unwritable = || format!("cannot write in {}", plan.output.root.display());
        let staging = folder.staging().with_context(unwritable)?;
        let mut commit = Self {
            plan,
            interim_list: (staging.write(0, &plan.interim_list)).with_context(unwritable)?,
            final_list: (staging.write(1, &plan.final_list)).with_context(unwritable)?,
            staging,
            steps: Vec::new(),
            steps_taken: 0,
        };
        commit.check_folders()?;
        commit.write_new_files()?;
        commit.steps = commit.prepare_steps();
        if commit.exchanged_folders().next().is_some() {
            (commit.staging.record_disposable(2, plan.changed())).with_context(unwritable)?;
        }
        Ok(commit)
    }

    /// Makes the new files visible, by one system call for each entry of the root.
    fn publish(&mut self) -> Result<()> {
        self.install_list(&self.interim_list)?;
        while let Some(&Step { path, mut method }) = self.steps.get(self.steps_taken) {
            let (staged, live) = (self.staged(path), self.live(path));
            if method.is_exchange() && os::exchange(&staged, &live).is_err() {
                method = Method::FileByFile;
                self.steps[self.steps_taken].method = method;
            }
            match method {
                Method::Add => fs::rename(staged, live),
                Method::ExchangeFolder | Method::ExchangeFile => Ok(()),
                Method::FileByFile => self.update(self.staging.root(), path, |file| {
                    fs::rename(self.staged(file), self.live(file))
                }),
            }
            .with_context(|| self.failure(path))?;
            self.steps_taken += 1;
        }
        Ok(())
    }

    /// Takes back what [`Self::publish`] did, as far as the file system allows.
    fn undo(&self) {
        for Step { path, method } in self.steps[..self.steps_taken].iter().rev() {
            let (staged, live) = (self.staged(path), self.live(path));
            let _ = match method {
                Method::Add => fs::rename(live, staged),
                Method::ExchangeFolder | Method::ExchangeFile => os::exchange(&staged, &live),
                Method::FileByFile => Ok(()),
            };
        }
    }

    /// Puts the original folders back, and tidies up.
    fn finish(self) -> Result<()> {
        let thinned = self.folders_with_stale_files();
        for folder in self.exchanged_folders() {
            let updated = self.update(&self.staging.tree(), folder, |file| {
                let _ = fs::remove_file(self.staged(file));
                fs::hard_link(self.live(file), self.staged(file))
            });
            // Emptied folders go while out of sight, since the new version does not have them.
            for inner in thinned.iter().rev() {
                if *inner != folder && inner.starts_with(folder) {
                    let _ = fs::remove_dir(self.staged(inner));
                }
            }
            // After a failure the complete new version stays in the original's place.
            let _ = updated.and_then(|()| os::exchange(&self.staged(folder), &self.live(folder)));
        }
        for folder in thinned.into_iter().rev() {
            // This fails, as it should, unless the folder is empty.
            let _ = fs::remove_dir(self.live(folder));
        }
        self.install_list(&self.final_list)
    }

    /// Finds a folder that would refuse a rename or a removal halfway through.
    fn check_folders(&self) -> Result<()> {
        let device = |path: &Path| path.metadata().map(|metadata| os::identity(&metadata).0);
        let own_device = device(self.staging.root())?;
        for folder in BTreeSet::from_iter(self.plan.changed().filter_map(Path::parent)) {
            let mut nearest = folder.ancestors().map(|folder| self.live(folder));
            let nearest = nearest.find(|folder| folder.exists()).unwrap_or_default();
            tempfile::tempfile_in(&nearest).with_context(|| self.failure(folder))?;
            ensure!(
                device(&nearest)? == own_device,
                "{}: it is on another file system than {}",
                self.failure(folder),
                self.plan.output.root.display()
            );
        }
        Ok(())
    }

    fn write_new_files(&self) -> Result<()> {
        let written = &self.plan.written;
        for folder in BTreeSet::from_iter(written.keys().filter_map(|path| path.parent())) {
            fs::create_dir_all(self.staged(folder)).with_context(|| self.failure(folder))?;
        }
        written.par_iter().try_for_each(|(path, file)| {
            let mut result = fs::write(self.staged(path), &file.content);
            if file.kind == Kind::Program {
                result = result.and_then(|()| os::make_executable(&self.staged(path)));
            }
            result.with_context(|| self.failure(path))
        })
    }

    fn prepare_steps(&self) -> Vec<Step<'a>> {
        let mut common = BTreeMap::<_, &'a Path>::new();
        for path in self.plan.changed() {
            let shared = common.entry(path.iter().next()).or_insert(path);
            let mut around = shared.ancestors();
            *shared = (around.find(|folder| path.starts_with(folder))).unwrap_or(path);
        }
        let steps = common.into_values().map(|path| {
            let missing = path
                .ancestors()
                .take_while(|path| !self.live(path).exists());
            let path = missing.last().unwrap_or(path);
            let method = if !self.live(path).exists() {
                Method::Add
            } else if self.plan.written.contains_key(path) {
                Method::ExchangeFile
            } else if self.live(path).is_dir() && self.link_what_stays(path).is_ok() {
                Method::ExchangeFolder
            } else {
                Method::FileByFile
            };
            Step { path, method }
        });
        let mut steps: Vec<_> = steps.collect();
        steps.sort_by_key(|step| step.method);
        steps
    }

    /// Completes the staged version of a folder.
    fn link_what_stays(&self, folder: &Path) -> Result<()> {
        let (plan, thinned) = (self.plan, self.folders_with_stale_files());
        let mut permissions = Vec::new();
        for entry in WalkDir::new(self.live(folder)) {
            let entry = entry?;
            let path = entry.path().strip_prefix(self.staging.root())?;
            if entry.file_type().is_dir() {
                fs::create_dir_all(self.staged(path))?;
                permissions.push((path.to_owned(), entry.metadata()?.permissions()));
            } else if !plan.written.contains_key(path) && !plan.stale.contains(path) {
                fs::hard_link(entry.path(), self.staged(path))?;
            }
        }
        for (path, permissions) in permissions.into_iter().rev() {
            let may_go = path != folder && thinned.contains(&*path);
            if !may_go || fs::remove_dir(self.staged(&path)).is_err() {
                fs::set_permissions(self.staged(&path), permissions)?;
            }
        }
        Ok(())
    }

    /// Brings `folder` under `base` up to date. `place` puts one new file there.
    fn update(
        &self,
        base: &Path,
        folder: &Path,
        place: impl Fn(&Path) -> io::Result<()>,
    ) -> io::Result<()> {
        // Stale files go first: where case is ignored, one may have the name of a new file.
        for path in self
            .plan
            .stale
            .iter()
            .filter(|path| path.starts_with(folder))
        {
            fs::remove_file(base.join(path))?;
        }
        let written = self.plan.written.keys().copied();
        let written: Vec<_> = written.filter(|path| path.starts_with(folder)).collect();
        for parent in BTreeSet::from_iter(written.iter().filter_map(|path| path.parent())) {
            fs::create_dir_all(base.join(parent))?;
        }
        written.into_iter().try_for_each(place)
    }

    fn exchanged_folders(&self) -> impl Iterator<Item = &'a Path> {
        let steps = self.steps.iter();
        steps.filter_map(|step| (step.method == Method::ExchangeFolder).then_some(step.path))
    }

    fn folders_with_stale_files(&self) -> BTreeSet<&'a Path> {
        let around = self
            .plan
            .stale
            .iter()
            .flat_map(|path| path.ancestors().skip(1));
        around.filter(|folder| folder.parent().is_some()).collect()
    }

    fn install_list(&self, staged: &Path) -> Result<()> {
        let list = Path::new(&self.plan.output.list);
        fs::rename(staged, self.live(list)).with_context(|| self.failure(list))
    }

    fn staged(&self, path: &Path) -> PathBuf {
        self.staging.tree().join(path)
    }

    fn live(&self, path: &Path) -> PathBuf {
        self.staging.root().join(path)
    }

    fn failure(&self, path: &Path) -> String {
        format!(
            "cannot write {}",
            self.plan.output.root.join(path).display()
        )
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;
    use crate::Output;

    #[test]
    fn the_steps_before_one_that_fails_are_undone() {
        let root = tempfile::tempdir().unwrap();
        let version = |paths: &[&str], content: &str| {
            let mut output = Output::new(root.path());
            paths
                .iter()
                .for_each(|path| output.file(path.into(), content));
            output
        };
        let earlier = version(&["lamp/a", "lamp/b", "index", "last"], "old");
        earlier.write().unwrap();
        let next = version(&["lamp/a", "lamp/c", "index", "last", "new/a"], "new");
        let (folder, plan) = (
            LockedFolder::new(root.path()).unwrap(),
            Plan::of(&next).unwrap(),
        );
        let mut commit = Commit::stage(&plan, &folder).unwrap();
        fs::remove_file(commit.staged("last".as_ref())).unwrap();
        commit.publish().unwrap_err();
        assert_eq!(commit.steps_taken, 3);
        commit.undo();
        drop(commit);
        assert_eq!(earlier.diff().unwrap(), "");
        assert!(!root.path().join("new").exists());
    }

    /// An output of one file.
    fn single(root: &Path, path: &str) -> Output {
        let mut output = Output::new(root);
        output.file(path.into(), "text");
        output
    }

    #[test]
    fn a_commit_is_finished_although_the_one_before_it_fails() {
        let roots = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let roots = roots.each_ref().map(|root| root.path());
        single(roots[1], "old/a").write().unwrap();
        let outputs = roots.map(|root| single(root, "new/a"));
        let folders = roots.map(|root| LockedFolder::new(root).unwrap());
        let plans = outputs.each_ref().map(|output| Plan::of(output).unwrap());
        let commits = [0, 1].map(|index| Commit::stage(&plans[index], &folders[index]).unwrap());
        fs::remove_file(&commits[0].final_list).unwrap();
        complete(commits.into(), &|| false).unwrap_err();
        let list = fs::read_to_string(roots[1].join(&outputs[1].list)).unwrap();
        assert_eq!(list, plans[1].final_list);
        assert!(!roots[1].join("old").exists());
    }

    #[test]
    fn an_interruption_is_an_error_of_its_own_type() {
        let root = tempfile::tempdir().unwrap();
        let (output, file) = (single(root.path(), "a"), root.path().join("a"));
        let folder = LockedFolder::new(root.path()).unwrap();
        let plan = Plan::of(&output).unwrap();
        let outcome = |is_interrupted: &dyn Fn() -> bool| {
            let commits = vec![Commit::stage(&plan, &folder).unwrap()];
            let error = complete(commits, is_interrupted).unwrap_err();
            (error.downcast::<Interrupted>().unwrap(), file.exists())
        };
        assert_eq!(outcome(&|| true), (Interrupted::Before, false));
        assert_eq!(outcome(&|| file.exists()), (Interrupted::After, true));
    }
}
