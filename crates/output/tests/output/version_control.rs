//! Output that is committed, and so changes without Bindery.

use crate::fixture::*;
use bindery_output::{Output, is_generated};
use std::fs;
use std::path::Path;
use std::process::Command;
use tempfile::{TempDir, tempdir};

/// Returns whether git succeeded.
fn try_git(folder: &Path, args: &str) -> bool {
    let mut git = Command::new("git");
    git.args(["-c", "user.name=Test", "-c", "user.email=test@example.org"]);
    git.env_clear()
        .env("PATH", std::env::var_os("PATH").unwrap());
    let output = git.args(args.split(' ')).current_dir(folder).output();
    output.unwrap().status.success()
}

#[track_caller]
fn git(folder: &Path, lines: &[&str]) {
    for line in lines {
        assert!(try_git(folder, line), "git {line}");
    }
}

/// One file with these words on its lines, and one that is named after the first.
fn version(root: &Path, words: &str, adopts: bool) -> Output {
    let content = format!("{BANNER}{}\n", words.replace(' ', "\n"));
    let name = format!("auto/{}.rs", &words[..1]);
    let mut output = output(root, &[("auto/all.rs", &content), (&name, BANNER)]);
    if adopts {
        output.adopt(is_generated);
    }
    output
}

/// The output is in `out`. The branches `first` and `second` each change it.
fn repository(is_list_committed: bool, [first, second]: [&str; 2]) -> TempDir {
    let top = tempdir().unwrap();
    let ignored = if is_list_committed { "" } else { LIST };
    save(top.path(), ".gitignore", ignored);
    git(top.path(), &["init -b base"]);
    for (words, next) in [
        ("a b c d", "checkout -b first"),
        (first, "checkout -b second base"),
        (second, "status"),
    ] {
        write(&version(&top.path().join("out"), words, true));
        git(top.path(), &["add .", "commit -m output", next]);
    }
    top
}

#[test]
fn a_run_follows_a_change_of_branch_or_a_merge() {
    for is_list_committed in [false, true] {
        for (second, step, succeeds) in [
            ("y b c d", "checkout first", true),
            ("y b c d", "merge first", false),
            ("a b c z", "merge first", !is_list_committed),
        ] {
            let top = repository(is_list_committed, ["x b c d", second]);
            let root = top.path().join("out");
            assert_eq!(try_git(top.path(), step), succeeds);
            save(&root, "auto/notes.rs", "mine");
            write(&version(&root, "n", !is_list_committed));
            assert_eq!(
                listing(&root),
                ["auto/all.rs=n", "auto/n.rs=", "auto/notes.rs=mine"],
                "{step}"
            );
        }
    }
}

#[test]
fn a_fresh_clone_tells_an_edit_from_what_was_committed() {
    let (origin, clone) = (repository(false, ["x", "y"]), tempdir().unwrap());
    save(origin.path(), "out/auto/notes.rs", "mine");
    git(origin.path(), &["add .", "commit -m notes"]);
    let command = format!("clone -c core.autocrlf=true {} .", origin.path().display());
    git(clone.path(), &[&command]);
    let root = clone.path().join("out");
    assert!(fs::read(root.join("auto/all.rs")).unwrap().contains(&b'\r'));
    assert_eq!(version(&root, "y", true).diff().unwrap(), "");

    save(&root, "auto/copy.rs", &format!("{BANNER}mine"));
    save(&root, "auto/all.rs", &format!("{BANNER}edited"));
    assert_refused(&version(&root, "n", true), "auto/all.rs", "is in the way");
    git(clone.path(), &["restore ."]);
    assert_eq!(write(&version(&root, "n", true)), (2, 1));
    assert_eq!(
        listing(&root),
        [
            "auto/all.rs=n",
            "auto/copy.rs=mine",
            "auto/n.rs=",
            "auto/notes.rs=mine"
        ]
    );
}

#[test]
fn an_edit_that_is_committed_beside_its_list_is_kept() {
    let top = repository(true, ["x", "y"]);
    let root = top.path().join("out");
    save(&root, "auto/all.rs", &format!("{BANNER}patched"));
    git(top.path(), &["commit -a -m patch"]);
    assert_refused(&version(&root, "y", false), "auto/all.rs", "was edited");
}
