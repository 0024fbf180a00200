//! Sharing a folder with its user: only what an earlier run wrote is ever replaced or removed.

use super::Output;
use anyhow::{Result, bail, ensure};
use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

const HEADING: &str =
    "# Bindery wrote these files, and may replace or remove them. format_version = 1";

impl Output {
    /// Gives up the claim to whole folders. The file `ledger` lists what is ours instead.
    pub fn keep_to_own_files(&mut self, ledger: &str) -> Result<()> {
        self.owned.clear();
        let earlier = self.on_disk(ledger.as_ref())?.unwrap_or(HEADING.into());
        let earlier = String::from_utf8_lossy(&earlier);
        let mut lines = earlier.lines();
        ensure!(
            lines.next() == Some(HEADING),
            "{} is not a list that this release of Bindery wrote",
            self.root.join(ledger).display()
        );
        let is_inside = |path: &&Path| {
            path.components()
                .all(|it| matches!(it, Component::Normal(_)))
        };
        let earlier: BTreeSet<_> = lines.map(Path::new).filter(is_inside).collect();
        for (path, content) in self
            .files
            .iter()
            .filter(|it| !earlier.contains(it.0.as_path()))
        {
            if self.on_disk(path)?.is_some_and(|it| it != *content) {
                let path = self.root.join(path);
                bail!(
                    "{} is in the way, and Bindery did not write it: move it, or choose another `--out`",
                    path.display()
                );
            }
        }
        let outdated = earlier
            .into_iter()
            .filter(|it| !self.files.contains_key(*it));
        self.outdated = outdated
            .filter(|it| self.is_plain_file(it))
            .map(PathBuf::from)
            .collect();
        let listed = self
            .files
            .keys()
            .map(|it| it.to_string_lossy().replace('\\', "/") + "\n");
        let list = format!("{HEADING}\n{}", listed.collect::<String>());
        self.file(ledger.into(), list);
        Ok(())
    }

    /// Adds a file that is its user's from then on, unless it is there. Call it after
    /// [`Self::keep_to_own_files`].
    pub fn seed(&mut self, path: PathBuf, content: String) {
        if self.root.join(&path).symlink_metadata().is_err() {
            self.file(path, content);
        }
    }

    /// We write no link, so what one leads to is not ours.
    fn is_plain_file(&self, path: &Path) -> bool {
        let mut steps = path.ancestors().filter(|it| !it.as_os_str().is_empty());
        self.root.join(path).is_file() && !steps.any(|it| self.root.join(it).is_symlink())
    }
}
