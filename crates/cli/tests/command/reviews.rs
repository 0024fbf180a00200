//! A function loses its wrapper when a type behind it changes, or when its roles are unsound.

use crate::doc::API_TOML;
use crate::fixture::{Folder, Run};

crate::trials! {
    a_stored_review_learns_its_types_at_the_first_run,
    an_overlay_that_takes_no_record_has_one_with_the_output,
    a_copy_that_cannot_be_written_leaves_all_as_it_was,
    a_site_follows_the_same_record,
    a_file_in_the_records_place_is_left_alone,
    unsound_roles_leave_their_functions_raw,
}

const BIND: &str = "bind lamp.h --out crates --name lamp --library c --overlay overlay";
const RECORD: &str = "overlay/reviewed-types.tsv";
const SHORT_NAME: &str = "typedef char name_t[16];\nvoid lamp_name(name_t name);";
const LONG_NAME: &str = "typedef char name_t[256];\nvoid lamp_name(name_t name);";

/// The fingerprint that a run asks for.
#[track_caller]
fn asked_for(run: &Run, function: &str) -> String {
    let pattern = format!(r#"`{function}` stays raw.*reviewed = "(\w+)""#);
    let found = regex::Regex::new(&pattern).unwrap().captures(&run.said);
    found.unwrap_or_else(|| panic!("{}", run.said))[1].into()
}

fn review(folder: &Folder, fingerprint: &str) {
    let entry = "[fn.lamp_name]\nrust = 'name'\nroles.name = 'written(String, bytes = 16)'";
    let overlay = format!("format_version = 1\n{entry}\nreviewed = '{fingerprint}'");
    folder.write("overlay/lamp.toml", overlay);
}

/// A folder whose overlay names the signature alone.
fn with_short_review() -> Folder {
    let folder = Folder::new().with("lamp.h", SHORT_NAME);
    review(&folder, "");
    review(&folder, &asked_for(&folder.run(BIND), "lamp_name")[..8]);
    folder
}

fn a_stored_review_learns_its_types_at_the_first_run() {
    let folder = with_short_review();
    let overlay = folder.read("overlay/lamp.toml");
    folder.run(BIND).exits(0).says(&["wrapped 1."]);
    let record = folder.read(RECORD);
    // As git may check it out.
    folder.write(RECORD, record.replace('\n', "\r\n"));
    folder.write("lamp.h", LONG_NAME);
    let refused = || {
        let run = folder.run(BIND).exits(0);
        run.says(&["overlay/lamp.toml:2", "has changed", "wrapped 0."])
    };
    refused();
    refused();
    std::fs::remove_dir_all(folder.path("crates")).unwrap();
    let fingerprint = asked_for(&refused(), "lamp_name");
    let coverage = folder.read("crates/lamp/coverage.tsv");
    assert!(coverage.contains("raw\tgenerated\tsys::lamp_name\tA type behind"));
    assert_eq!(folder.read("overlay/lamp.toml"), overlay);
    assert_eq!(folder.read(RECORD).replace('\r', ""), record);

    review(&folder, &fingerprint);
    folder.run(BIND).says(&["wrapped 1."]);
    folder.write("lamp.h", SHORT_NAME);
    refused();
}

fn an_overlay_that_takes_no_record_has_one_with_the_output() {
    // Permissions would not stop root.
    let folder = with_short_review().with("overlay/.bindery-reviews/in-the-way", "");
    let run = folder.run(BIND).exits(0);
    run.says(&["only recorded with the output", "wrapped 1."]);
    assert!(!folder.path(RECORD).exists());
    folder.write("lamp.h", LONG_NAME);
    folder.run(BIND).exits(0).says(&["wrapped 0."]);
    folder.run(BIND).exits(0).says(&["wrapped 0."]);
}

fn a_copy_that_cannot_be_written_leaves_all_as_it_was() {
    let folder = with_short_review().with("crates/.bindery-reviews-lamp/in-the-way", "");
    let before = folder.files("");
    let run = folder.run(BIND).exits(1);
    run.says(&[".bindery-reviews-lamp is in the way"]);
    assert!(folder.files("") == before);
}

fn a_site_follows_the_same_record() {
    let folder = with_short_review()
        .with(
            "api.toml",
            format!("{API_TOML}\n[[library]]\nname = 'c'\nenv = 'C'"),
        )
        .with("all.h", "#include <lamp.h>")
        .with("include/lamp.h", SHORT_NAME);
    folder.run("doc api.toml --out site --strict").exits(0);
    assert!(
        folder
            .read("site/lamp/model.json")
            .contains(r#""status":"safe""#)
    );
    folder.write("include/lamp.h", LONG_NAME);
    folder
        .run("doc api.toml --out other")
        .says(&["has changed"]);
    assert!(
        !folder
            .read("other/lamp/model.json")
            .contains(r#""status":"safe""#)
    );
    folder.run("bind api.toml --out more").says(&["wrapped 0."]);
}

fn a_file_in_the_records_place_is_left_alone() {
    let folder = with_short_review().with(RECORD, "mine");
    folder.run(BIND).exits(1).says(&[RECORD, "did not write"]);
    assert_eq!(folder.read(RECORD), "mine");
}

fn unsound_roles_leave_their_functions_raw() {
    let folder = Folder::new().with("lamp.h", include_str!("../unsound.h"));
    folder.run("bind lamp.h --out crates --name lamp").exits(0);
    let manual = folder.read("crates/lamp/src/manual/mod.rs")
        + "/// Any address.\n#[derive(Clone, Copy)]\npub struct Label(pub *const std::ffi::c_char);";
    folder.write("crates/lamp/src/manual/mod.rs", manual);
    let run = folder.bind_reviewed(
        "lamp.h --name lamp --library c",
        include_str!("../unsound.toml"),
    );
    let coverage = folder.read("crates/lamp/coverage.tsv");
    for (function, cause) in [
        (
            "readv",
            "for `pieces`, `piece` lets safe code choose an address",
        ),
        (
            "lamp_numbers",
            "`span` has numbers where C finds an address",
        ),
        ("lamp_alias", "`text_t` lets safe code choose"),
        ("lamp_hooks", "`hooks` lets safe code choose"),
        ("lamp_label", "`Label` lets safe code choose"),
        ("lamp_words", "any address"),
        ("modf", "`[u8; 1]` is smaller"),
        ("lamp_measure", "`point` is smaller"),
        ("lamp_init", "does not say how much"),
        ("lamp_fill", "`count` names two things"),
        ("lamp_table", "overflow unseen"),
        ("tag_count", "clones share"),
    ] {
        let row = coverage
            .lines()
            .find(|row| row.starts_with(&format!("{function}\traw")));
        assert!(
            row.is_some_and(|row| row.contains(cause)),
            "{function}: {coverage}"
        );
        let warning = format!("`{function}` stays raw: its roles are unsound");
        assert!(run.said.contains(&warning), "{}", run.said);
    }
    run.says(&["wrapped 6."]);
    let user = r#"
        fn main() {
            let mut points = [lamp::sys::point { x: 7, y: 7 }; 2];
            assert!(lamp::clear(&mut points, 3).is_err());
            lamp::clear(&mut points, 1).unwrap();
            println!("{:?} {:?}", points.map(|point| point.y), lamp::exponent(8.0));
        }"#;
    let run = folder.cargo(&["lamp"], user, &["run -p user"]);
    run.says(&["[0, 7] Ok((0.5, [4, 0]))"]);
}
