//! Which files are Bindery's, and which are their user's.

use crate::fixture::*;
use bindery_output::is_generated;
use std::fs;
use tempfile::tempdir;

const HEADING: &str = "# Bindery wrote these files, and may replace or remove them.";

#[test]
fn a_listed_name_does_not_make_a_file_ours() {
    for (path, content) in [("auto/a.rs", "a\n// mine\n"), ("auto/deep/b.rs", "")] {
        let root = after_earlier_run();
        save(root.path(), path, content);
        for next in [EARLIER, &[]] {
            assert_refused(&output(root.path(), next), path, "was edited or replaced");
        }
        fs::remove_file(root.path().join(path)).unwrap();
        assert_eq!(write(&output(root.path(), EARLIER)), (1, 0));
    }
}

#[test]
fn an_edit_counts_although_the_banner_stays() {
    let root = tempdir().unwrap();
    let content = format!("{BANNER}fn one() {{}}\n");
    let mut generated = output(root.path(), &[("auto/a.rs", &content)]);
    generated.adopt(is_generated);
    write(&generated);
    save(root.path(), "auto/copy.rs", &content);
    assert_eq!(write(&generated), (0, 0));
    save(root.path(), "auto/a.rs", &content.replace("one", "two"));
    assert_refused(&generated, "auto/a.rs", "was edited");
}

#[test]
fn every_file_in_the_way_is_named() {
    let root = tempdir().unwrap();
    save(root.path(), "auto/a.rs/inner", "mine");
    save(root.path(), "auto/deep", "mine");
    let next = output(root.path(), EARLIER);
    assert_refused(&next, "auto/a.rs", "is in the way, and is not a plain file");
    assert_refused(&next, "auto/deep", "is in the way, and is not a folder");
}

#[test]
fn line_ends_and_layout_are_no_edit() {
    let root = tempdir().unwrap();
    let source = "use z::*;\n#[doc(inline)]\nuse a::{B, c};\nfn f(x: u8) { g(|| { x }) }\n";
    write(&output(
        root.path(),
        &[("t.tsv", "a\nb\n"), ("l.rs", source)],
    ));
    let list = fs::read_to_string(root.path().join(LIST)).unwrap();
    save(root.path(), LIST, &list.replace('\n', "\r\n"));
    save(root.path(), "t.tsv", "a\r\nb\r\n");
    save(
        root.path(),
        "l.rs",
        "#[doc(inline)]\r\nuse a::{c, B};\r\nuse z::*;\r\nfn f(\r\n\tx: u8,\r\n) {\r\n\tg(|| x)\r\n}",
    );
    assert_eq!(write(&output(root.path(), &[("t.tsv", "a\nb\n")])), (0, 1));
    assert_eq!(write(&output(root.path(), &[("t.tsv", "c\n")])), (1, 0));
}

#[test]
fn a_list_without_digests_is_checked_against_the_content() {
    let root = tempdir().unwrap();
    let page = "<body><main id=\"site-main\">";
    let list = format!("{HEADING} format_version = 1\nauto/a.rs\ngone.html\nindex.html\n");
    save(root.path(), LIST, &list);
    save(root.path(), "auto/a.rs", BANNER);
    save(root.path(), "gone.html", page);
    save(root.path(), "index.html", "<!DOCTYPE html>\nmine");
    let next = output(root.path(), &[("auto/a.rs", "a"), ("index.html", page)]);
    assert_refused(&next, "index.html", "may be yours");
    save(root.path(), "index.html", &format!("{page} earlier"));
    assert_eq!(write(&next), (2, 1));

    // A user's templates can make pages of any form.
    let root = tempdir().unwrap();
    save(root.path(), LIST, &list);
    save(root.path(), "index.html", "<h1>Earlier");
    assert_eq!(
        write(&output(root.path(), &[("index.html", "<h1>Later")])).0,
        1
    );
}

#[test]
fn output_without_a_list_is_adopted_only_on_request() {
    let root = tempdir().unwrap();
    for path in ["auto/a.rs", "auto/stale.rs", "elsewhere.rs"] {
        save(root.path(), path, &format!("{BANNER}earlier"));
    }
    save(root.path(), "auto/notes.rs", "mine");
    let mut next = output(root.path(), &EARLIER[..1]);
    assert_refused(&next, "auto/a.rs", "is in the way");
    next.adopt(is_generated);
    assert_eq!(write(&next), (1, 1));
    assert_eq!(
        listing(root.path()),
        ["auto/a.rs=a", "auto/notes.rs=mine", "elsewhere.rs=earlier"]
    );
}

#[test]
fn a_list_of_another_kind_is_refused() {
    for text in ["mine", &format!("{HEADING} format_version = 3\n")] {
        let root = tempdir().unwrap();
        save(root.path(), LIST, text);
        assert_refused(&output(root.path(), EARLIER), LIST, "is not a list");
    }
}

#[test]
fn only_a_staging_folder_is_cleared_as_one() {
    let root = after_earlier_run();
    save(root.path(), ".bindery-staging-notes/todo", "mine");
    save(root.path(), ".bindery-staging-file", "mine");
    let before = listing(root.path());
    save(root.path(), ".bindery-staging-left/0", "half");
    save(root.path(), ".bindery-staging-left/tree/auto/a.rs", "half");
    assert_eq!(write(&output(root.path(), EARLIER)), (0, 0));
    assert_eq!(listing(root.path()), before);
}
