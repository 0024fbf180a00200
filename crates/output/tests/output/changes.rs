//! What a run writes and removes when nothing is in its way.

use crate::fixture::*;
use bindery_output::{Output, write_together};
use std::fs::{self, File};
use std::time::SystemTime;
use tempfile::tempdir;

#[test]
fn the_first_run_makes_the_root() {
    let parent = tempdir().unwrap();
    write(&output(&parent.path().join("new root"), EARLIER));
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
        let times = paths
            .each_ref()
            .map(|path| path.metadata().unwrap().modified());
        times.map(|time| time.unwrap() != SystemTime::UNIX_EPOCH)
    };
    assert_eq!(write(&output(root.path(), EARLIER)), (0, 0));
    assert_eq!(rewritten(), [false, false]);
    let next = [("auto/a.rs", "A\n"), EARLIER[1], ("auto/c.rs", "c")];
    assert_eq!(write(&output(root.path(), &next)), (2, 0));
    assert_eq!(rewritten(), [true, false]);
}

#[test]
fn stale_files_go_with_the_folders_that_they_leave_empty() {
    let root = after_earlier_run();
    fs::create_dir(root.path().join("auto/mine")).unwrap();
    assert_eq!(write(&output(root.path(), &[("auto/a.rs", "A")])), (1, 1));
    assert_eq!(listing(root.path()), ["auto/a.rs=A", "auto/mine/"]);

    let root = after_earlier_run();
    assert_eq!(write(&output(root.path(), &[("c", "c")])), (1, 2));
    assert_eq!(listing(root.path()), ["c=c"]);
}

#[test]
fn a_run_for_one_part_keeps_the_others_and_remembers_them() {
    let root = after_earlier_run();
    let mut part = Output::new(root.path());
    part.keep_other_parts();
    part.folder("auto/deep".into(), vec![("c.rs".into(), "c".into())]);
    assert_eq!(write(&part), (1, 1));
    assert_eq!(listing(root.path()), ["auto/a.rs=a", "auto/deep/c.rs=c"]);
    assert_eq!(write(&output(root.path(), &[])), (0, 2));
}

#[test]
fn a_seed_is_written_only_where_it_is_missing() {
    let root = tempdir().unwrap();
    let mut seeded = Output::new(root.path());
    seeded.seed("crate/Cargo.toml".into(), "first".into());
    assert_eq!(write(&seeded), (1, 0));
    save(root.path(), "crate/Cargo.toml", "mine");
    assert_eq!(write(&seeded), (0, 0));
    assert_eq!(write(&output(root.path(), &[])), (0, 0));
    assert_eq!(listing(root.path()), ["crate/Cargo.toml=mine"]);
}

#[test]
fn outputs_that_are_written_together_fail_together() {
    let (first, second) = (after_earlier_run(), tempdir().unwrap());
    let before = listing(first.path());
    let too_long = "n".repeat(300);
    for blocked in ["last/c.rs", &format!("new/{too_long}")] {
        save(second.path(), "last", "in the way");
        let outputs = [
            &output(first.path(), &[("auto/a.rs", "changed")]),
            &output(second.path(), &[(blocked, "c")]),
        ];
        write_together(&outputs).unwrap_err();
        assert_eq!(listing(first.path()), before);
        assert_eq!(listing(second.path()), ["last=in the way"]);
    }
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
    assert_eq!(next.diff().unwrap().replace('\\', "/"), expected.concat());
    assert_eq!(listing(root.path()), before);
    assert_eq!(output(root.path(), EARLIER).diff().unwrap(), "");
}
