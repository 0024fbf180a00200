//! Links, and other entries that are neither files nor folders.

use crate::fixture::*;
use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::path::Path;
use std::process::Command;
use tempfile::tempdir;

const NEXT: &[(&str, &str)] = &[("auto/a.rs", "A"), ("auto/deep/b.rs", "B")];

fn make_fifo(path: &Path) {
    assert!(Command::new("mkfifo").arg(path).status().unwrap().success());
}

#[test]
fn nothing_changes_behind_a_link() {
    for moved in ["auto", "auto/deep", "auto/a.rs", LIST] {
        let (root, elsewhere) = (after_earlier_run(), tempdir().unwrap());
        fs::rename(root.path().join(moved), elsewhere.path().join("moved")).unwrap();
        symlink(elsewhere.path().join("moved"), root.path().join(moved)).unwrap();
        let before = listing(elsewhere.path());
        assert_refused(&output(root.path(), NEXT), moved, "is a link");
        if moved != LIST {
            write(&output(root.path(), &[]));
            assert!(root.path().join(moved).is_symlink());
        }
        assert_eq!(listing(elsewhere.path()), before);
    }
}

#[test]
fn a_seed_is_not_written_through_a_link_that_leads_nowhere() {
    let (root, elsewhere) = (tempdir().unwrap(), tempdir().unwrap());
    symlink(elsewhere.path().join("absent"), root.path().join("seed")).unwrap();
    symlink(elsewhere.path(), root.path().join("manual")).unwrap();
    let mut seeded = output(root.path(), &[]);
    seeded.seed("seed".into(), "text".into());
    assert_eq!(write(&seeded), (0, 0));
    seeded.seed("manual/mod.rs".into(), "text".into());
    assert_refused(&seeded, "manual", "is a link");
    assert!(listing(elsewhere.path()).is_empty());
}

#[test]
fn the_root_may_be_a_link() {
    let (root, parent) = (after_earlier_run(), tempdir().unwrap());
    symlink(root.path(), parent.path().join("out")).unwrap();
    assert_eq!(write(&output(&parent.path().join("out"), NEXT)), (2, 0));
    assert_eq!(listing(root.path()), ["auto/a.rs=A", "auto/deep/b.rs=B"]);
}

#[test]
fn a_hard_link_to_a_replaced_file_keeps_its_content() {
    let root = after_earlier_run();
    fs::hard_link(root.path().join("auto/a.rs"), root.path().join("backup")).unwrap();
    write(&output(root.path(), NEXT));
    assert_eq!(fs::read(root.path().join("backup")).unwrap(), b"a\n");
}

#[test]
fn a_fifo_is_named_and_not_opened() {
    let root = tempdir().unwrap();
    make_fifo(&root.path().join("index.html"));
    let next = output(root.path(), &[("index.html", "page")]);
    assert_refused(&next, "index.html", "is in the way");
    make_fifo(&root.path().join(LIST));
    assert!(next.write().unwrap_err().to_string().contains(LIST));
}

#[test]
fn a_folder_and_all_that_its_user_put_there_stay_the_same_objects() {
    let root = after_earlier_run();
    let path = |name: &str| root.path().join("auto").join(name);
    save(root.path(), "auto/private/notes", "mine");
    fs::set_permissions(path("private"), Permissions::from_mode(0o500)).unwrap();
    symlink("absent", path("deep/link")).unwrap();
    make_fifo(&path("fifo"));
    let identities = || {
        ["", "deep", "private", "private/notes", "deep/link", "fifo"].map(|name| {
            let metadata = path(name).symlink_metadata().unwrap();
            (metadata.ino(), metadata.mode(), metadata.nlink())
        })
    };
    let before = identities();
    assert_eq!(write(&output(root.path(), NEXT)), (2, 0));
    assert_eq!(identities(), before);
    fs::set_permissions(path("private"), Permissions::from_mode(0o700)).unwrap();
}

#[test]
fn a_program_can_be_run() {
    let root = tempdir().unwrap();
    save(root.path(), "tool", "text");
    let mut next = output(root.path(), &[]);
    next.program("tool".into(), "text".into());
    assert_eq!(write(&next), (1, 0));
    assert_ne!(
        root.path().join("tool").metadata().unwrap().mode() & 0o100,
        0
    );
}
