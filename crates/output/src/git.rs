//! Asks git about generated files that are not as the list has them. A pull or a change of branch
//! does that to them, and so does an edit. Only after an edit does git lack their content.

use std::collections::HashSet;
use std::io::{Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};

/// Those of `paths` whose content git has stored, or nothing if git tracks no file under `root`.
pub(crate) fn stored<'a>(root: &Path, paths: &[&'a Path]) -> Option<HashSet<&'a Path>> {
    git(root, "ls-files", b"").filter(|tracked| !tracked.is_empty())?;
    // With `--stdin-paths`, a relative path would start from the top of the repository.
    let root = std::path::absolute(root).ok()?;
    let lines = paths
        .iter()
        .map(|path| format!("{}\n", root.join(path).display()));
    let lines: String = lines.collect();
    let answers = git(&root, "hash-object --stdin-paths", lines.as_bytes())
        .and_then(|names| git(&root, "cat-file --batch-check", names.as_bytes()))
        .unwrap_or_default();
    let answers = paths.iter().zip(answers.lines());
    let found = answers.filter(|(_, answer)| answer.contains(" blob "));
    Some(found.map(|(path, _)| *path).collect())
}

fn git(folder: &Path, args: &str, input: &[u8]) -> Option<String> {
    // A pipe would fill up while nothing reads the answers.
    let mut file = tempfile::tempfile().ok()?;
    file.write_all(input).and_then(|()| file.rewind()).ok()?;
    let mut git = Command::new("git");
    git.args(args.split(' ')).current_dir(folder);
    // Git sets these for a hook, relative to another folder.
    git.env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE");
    let output = git.stdin(file).stderr(Stdio::null()).output().ok()?;
    let text = String::from_utf8_lossy(&output.stdout).into_owned();
    output.status.success().then_some(text)
}
