//! Which files may be published.
//!
//! A path that the user names is published wherever it is. One that only a link or an `#include`
//! leads to is published if its real path lies in the current folder, in a named folder, or in the
//! folder of a named file. So a checkout cannot draw its reader's other files into a site.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// The real paths of the folders that make up a project, and of the files that the user named.
#[derive(Debug)]
pub struct ProjectFolders(HashSet<PathBuf>);

impl ProjectFolders {
    /// The project in which the user named these files and folders.
    pub fn around<'a>(named: impl IntoIterator<Item = &'a Path>) -> Self {
        let mut paths = vec![PathBuf::from(".")];
        for path in named {
            paths.push(path.to_owned());
            if path.is_file() {
                paths.push(path.with_file_name("."));
            }
        }
        let real = paths.iter().filter_map(|path| path.canonicalize().ok());
        Self(real.collect())
    }

    /// Whether the file or folder that `path` leads to belongs to the project.
    pub fn holds(&self, path: &Path) -> bool {
        let real = path.canonicalize();
        real.is_ok_and(|real| real.ancestors().any(|folder| self.0.contains(folder)))
    }

    /// An error if `path` is there and leads out of the project.
    pub fn require(&self, path: &Path) -> anyhow::Result<()> {
        anyhow::ensure!(
            self.holds(path) || !path.exists(),
            "{} leads out of the project: copy it in, or run the command in a folder that holds both",
            path.display()
        );
        Ok(())
    }
}
