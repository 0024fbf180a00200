//! How an `Output` reaches the disk.

use bindery_emit::Output;
use std::fs::{self, File};
use std::path::Path;
use std::time::SystemTime;
use tempfile::{TempDir, tempdir};
use walkdir::WalkDir;

const EARLIER: &[(&str, &str)] = &[("auto/a.rs", "a\n"), ("auto/deep/b.rs", "b\n")];

/// An output that owns the folder `auto`.
fn output(root: &Path, files: &[(&str, &str)]) -> Output {
    let mut output = Output::new(root);
    output.own("auto".into());
    for (path, content) in files {
        output.file(path.into(), *content);
    }
    output
}

/// Returns how many files were written and removed.
fn apply(output: &Output) -> (usize, usize) {
    let changes = output.changes().unwrap();
    let counts = changes.counts();
    changes.apply().unwrap();
    counts
}

fn after_earlier_run() -> TempDir {
    let root = tempdir().unwrap();
    assert_eq!(apply(&output(root.path(), EARLIER)), (2, 0));
    root
}

/// Each file as `path=content`, and each empty folder as `path/`.
fn listing(root: &Path) -> Vec<String> {
    let entries = WalkDir::new(root)
        .min_depth(1)
        .sort_by_file_name()
        .into_iter();
    let lines = entries.filter_map(|entry| {
        let path = entry.unwrap().into_path();
        let name = path
            .strip_prefix(root)
            .unwrap()
            .to_str()
            .unwrap()
            .replace('\\', "/");
        match path.read_dir() {
            Ok(mut inside) => inside.next().is_none().then(|| format!("{name}/")),
            Err(_) => Some(format!(
                "{name}={}",
                fs::read_to_string(&path).unwrap().trim()
            )),
        }
    });
    lines.collect()
}

#[test]
fn the_first_run_makes_the_root() {
    let parent = tempdir().unwrap();
    apply(&output(&parent.path().join("new root"), EARLIER));
    assert_eq!(
        listing(parent.path()),
        ["new root/auto/a.rs=a", "new root/auto/deep/b.rs=b"]
    );
}

#[test]
fn only_changed_files_are_rewritten() {
    let root = after_earlier_run();
    let paths = ["auto/a.rs", "auto/deep/b.rs"].map(|path| root.path().join(path));
    for path in &paths {
        let file = File::options().write(true).open(path).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    }
    let rewritten = || {
        paths
            .each_ref()
            .map(|it| it.metadata().unwrap().modified().unwrap() != SystemTime::UNIX_EPOCH)
    };
    assert_eq!(apply(&output(root.path(), EARLIER)), (0, 0));
    assert_eq!(rewritten(), [false, false]);
    assert_eq!(
        apply(&output(root.path(), &[("auto/a.rs", "A\n"), EARLIER[1]])),
        (1, 0)
    );
    assert_eq!(rewritten(), [true, false]);
}

#[test]
fn stale_files_go_but_only_from_owned_folders() {
    let root = after_earlier_run();
    fs::write(root.path().join("automatic.rs"), "mine").unwrap();
    assert_eq!(apply(&output(root.path(), &EARLIER[..1])), (0, 1));
    assert_eq!(listing(root.path()), ["auto/a.rs=a", "automatic.rs=mine"]);
}

#[test]
fn a_file_in_two_owned_folders_is_removed_once() {
    let root = after_earlier_run();
    let mut inner = Output::new(root.path());
    inner.own("auto/deep".into());
    inner.file("auto/deep/c.rs".into(), "c");
    let mut whole = output(root.path(), &EARLIER[..1]);
    whole.merge(inner);
    assert_eq!(apply(&whole), (1, 1));
    assert_eq!(listing(root.path()), ["auto/a.rs=a", "auto/deep/c.rs=c"]);
}

#[cfg(unix)]
#[test]
fn a_stale_link_goes_and_its_target_stays() {
    let root = after_earlier_run();
    fs::create_dir(root.path().join("manual")).unwrap();
    fs::write(root.path().join("manual/m.rs"), "mine").unwrap();
    std::os::unix::fs::symlink("../manual", root.path().join("auto/link")).unwrap();
    assert_eq!(apply(&output(root.path(), EARLIER)), (0, 1));
    assert_eq!(
        listing(root.path()),
        ["auto/a.rs=a", "auto/deep/b.rs=b", "manual/m.rs=mine"]
    );
}

#[test]
fn a_failed_run_leaves_the_earlier_output_whole() {
    let root = after_earlier_run();
    let next = output(root.path(), &[("auto/a.rs", "changed"), ("last/c.rs", "c")]);
    let changes = next.changes().unwrap();
    // A file in the folder's place stops even a superuser.
    fs::write(root.path().join("last"), "in the way").unwrap();
    let before = listing(root.path());
    assert_eq!(
        changes.apply().unwrap_err().to_string(),
        format!("cannot write {}", root.path().join("last").display())
    );
    assert_eq!(listing(root.path()), before);
}

#[test]
fn what_a_killed_run_left_is_cleared() {
    let root = after_earlier_run();
    let before = listing(root.path());
    fs::create_dir(root.path().join(".bindery-staging-left")).unwrap();
    fs::write(root.path().join(".bindery-staging-left/0"), "half").unwrap();
    assert_eq!(apply(&output(root.path(), EARLIER)), (0, 0));
    assert_eq!(listing(root.path()), before);
}

#[test]
fn the_diff_shows_changed_new_and_stale_files_and_writes_none() {
    let root = after_earlier_run();
    let before = listing(root.path());
    let next = output(root.path(), &[("auto/a.rs", "a\nmore\n"), ("c.tsv", "c\n")]);
    let expected = [
        "--- a/auto/a.rs\n+++ b/auto/a.rs\n@@ -1 +1,2 @@\n a\n+more\n",
        "--- a/c.tsv\n+++ b/c.tsv\n@@ -0,0 +1 @@\n+c\n",
        "--- a/auto/deep/b.rs\n+++ b/auto/deep/b.rs\n@@ -1 +0,0 @@\n-b\n",
    ];
    assert_eq!(
        next.changes().unwrap().diff().unwrap().replace('\\', "/"),
        expected.concat()
    );
    assert_eq!(listing(root.path()), before);
    assert_eq!(
        output(root.path(), EARLIER)
            .changes()
            .unwrap()
            .diff()
            .unwrap(),
        ""
    );
}
