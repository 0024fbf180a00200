//! What both jobs do to a folder that also has a user's files. `crates/output` tests the writer.

use crate::fixture::{Folder, Run};
use std::fs;
use std::os::unix::fs::symlink;
use std::process::Command;

crate::trials! {
    a_file_at_a_listed_path_is_kept,
    nothing_is_written_behind_a_link,
    a_link_to_no_folder_is_named,
    a_users_crate_is_refused,
    a_folder_that_is_no_crate_of_the_users_is_used,
    two_runs_at_once_leave_the_site_of_one,
    formatted_crates_are_bound_again,
    output_whose_list_has_no_digests_is_updated,
    a_page_that_was_touched_up_is_kept,
    a_run_from_inside_its_own_output_works,
    both_jobs_and_two_libraries_share_a_folder_at_once,
}

const DOC: &str = "doc include --out out --name lamp";
const BIND: &str = "bind include --out out --name lamp --library c";

fn project() -> Folder {
    Folder::new()
        .with(
            "include/lamp.h",
            "enum shade { DARK }; int lamp_dim(int by);",
        )
        .with("include/wick.h", "int wick_trim(void);")
}

#[track_caller]
fn assert_refused(folder: &Folder, line: &str, parts: &[&str]) {
    let before = folder.files("");
    folder.run(line).exits(1).says(parts);
    assert!(folder.files("") == before);
}

fn a_file_at_a_listed_path_is_kept() {
    let folder = project();
    folder.run(BIND).exits(0);
    fs::remove_file(folder.path("include/wick.h")).unwrap();
    folder.write("out/lamp-sys/src/auto/wick_h.rs", "// mine");
    assert_refused(&folder, BIND, &["out/lamp-sys/src/auto/wick_h.rs"]);

    for name in ["lamp", "lamp-sys", "lamp-runtime"] {
        fs::remove_dir_all(folder.path("out").join(name)).unwrap();
    }
    folder.write("out/lamp/src/lib.rs", "// mine");
    assert_refused(&folder, BIND, &["out/lamp/src/lib.rs"]);
}

fn nothing_is_written_behind_a_link() {
    for (line, moved) in [
        (DOC, "out/lamp"),
        (DOC, "out/lamp/function"),
        (BIND, "out/lamp-sys/src"),
    ] {
        let folder = project();
        folder.run(line).exits(0);
        fs::rename(folder.path(moved), folder.path("elsewhere")).unwrap();
        symlink(folder.path("elsewhere"), folder.path(moved)).unwrap();
        folder.write("include/lamp.h", "int lamp_dim(long by);");
        assert_refused(&folder, line, &[&format!("{moved} is a link")]);
    }
}

fn a_link_to_no_folder_is_named() {
    let folder = project();
    symlink("gone", folder.path("out")).unwrap();
    for line in [DOC, BIND] {
        let run = folder.run(line);
        run.exits(1)
            .says(&["a link to a folder that does not exist"]);
    }
}

fn a_users_crate_is_refused() {
    for (name, files) in [
        ("lamp", &["Cargo.toml", "src/main.rs"][..]),
        ("lamp-sys", &["Cargo.toml", "lib.rs"]),
        ("lamp", &["src/main.rs"]),
        ("lamp-runtime", &["Cargo.toml"]),
        ("lamp", &["Cargo.toml", "src/bin/tool.rs"]),
    ] {
        let folder = project();
        for file in files {
            folder.write(&format!("out/{name}/{file}"), "# mine");
        }
        assert_refused(
            &folder,
            BIND,
            &[&format!("out/{name} is a crate of your own")],
        );
    }
}

fn a_folder_that_is_no_crate_of_the_users_is_used() {
    let folder = project().with("out/lamp/README.md", "mine");
    folder.run(BIND).exits(0);
    folder.write("out/lamp/src/main.rs", "fn main() {}");
    folder.run(BIND).exits(0);
    // A clone of a project that commits none of the generated files.
    let clone = project();
    for file in ["lamp/Cargo.toml", "lamp-sys/Cargo.toml", "lamp/src/main.rs"] {
        let path = format!("out/{file}");
        clone.write(&path, folder.read(&path));
    }
    clone.run(BIND).exits(0);
}

fn two_runs_at_once_leave_the_site_of_one() {
    let folder = project();
    let line =
        |header: &str, out: &str| format!("doc -q include/{header}.h --out {out} --name lamp");
    let headers = ["lamp", "wick"];
    let runs = headers.map(|header| folder.command(&line(header, "out")).spawn().unwrap());
    for mut run in runs {
        assert!(run.wait().unwrap().success());
    }
    let alone = headers.map(|header| {
        folder.run(&line(header, header)).exits(0);
        folder.files(header)
    });
    assert!(alone.contains(&folder.files("out")));
}

fn formatted_crates_are_bound_again() {
    let members = "[workspace]\nresolver = '3'\nmembers = ['out/*']";
    let folder = project().with("Cargo.toml", members);
    folder.run(BIND).exits(0);
    let generated = folder.files("out/lamp-runtime");
    for style in [
        "max_width = 60\nhard_tabs = true\nnewline_style = 'Windows'",
        "max_width = 140\nuse_small_heuristics = 'Max'\nstyle_edition = '2021'",
    ] {
        folder.write("rustfmt.toml", style);
        let mut fmt = Command::new(env!("CARGO"));
        fmt.args(["fmt", "--all"]).current_dir(folder.path(""));
        assert!(fmt.status().unwrap().success());
        assert!(folder.files("out/lamp-runtime") != generated);
        folder.run(BIND).exits(0);
        // A file that differs only by its line ends is left as it is.
        let mut rewritten = folder.files("out/lamp-runtime");
        for content in rewritten.values_mut() {
            content.retain(|byte| *byte != b'\r');
        }
        assert!(rewritten == generated);
    }
}

/// Every kind of file that changes with the headers has to be recognised by its content.
fn output_whose_list_has_no_digests_is_updated() {
    for (line, list) in [(DOC, "out/.bindery-doc"), (BIND, "out/.bindery-bind-lamp")] {
        let folder = project().with("include/wick.h", "int wick_trim(int, ...);");
        folder.run(line).exits(0);
        let text = folder.read(list);
        let (heading, rows) = text.split_once('\n').unwrap();
        let paths: String = rows.split_inclusive('\n').map(|row| &row[17..]).collect();
        folder.write(list, format!("{}\n{paths}", heading.replace("= 2", "= 1")));
        fs::remove_file(folder.path("include/wick.h")).unwrap();
        folder.write("include/lamp.h", "/** Glows. */ int lamp_glow(void);");
        folder.run(line).exits(0);
        folder
            .run(&line.replace("--out out", "--out fresh"))
            .exits(0);
        assert!(folder.files("out") == folder.files("fresh"));
    }
}

fn a_page_that_was_touched_up_is_kept() {
    let folder = project();
    folder.run(DOC).exits(0);
    for name in ["out/static/site.css", "out/lamp/function/wick_trim.html"] {
        let generated = folder.read(name);
        folder.write(name, format!("{generated} "));
        assert_refused(&folder, "doc include/lamp.h --out out --name wick", &[name]);
        folder.write(name, generated);
    }
}

fn a_run_from_inside_its_own_output_works() {
    let folder = project().with("out/lamp/overlay/notes.md", "mine");
    folder.run(BIND).exits(0);
    folder.write("include/wick.h", "int wick_light(void);");
    folder.write("include/shade.h", "int shade_fit(void);");
    let mut bind =
        folder.command("bind ../../../../include --out ../../.. --name lamp --library c");
    Run::of(bind.current_dir(folder.path("out/lamp-sys/src/auto"))).exits(0);
    assert!(
        folder
            .read("out/lamp-sys/src/auto/wick_h.rs")
            .contains("wick_light")
    );
    assert_eq!(folder.read("out/lamp/overlay/notes.md"), "mine");
}

fn both_jobs_and_two_libraries_share_a_folder_at_once() {
    let folder = project();
    let lines = [
        "doc -q include --out OUT --name lamp",
        "bind -q include/lamp.h --out OUT --name lamp --library c",
        "bind -q include/wick.h --out OUT --name wick --library c",
    ];
    let runs = lines.map(|line| folder.command(&line.replace("OUT", "out")).spawn().unwrap());
    for (mut run, line) in runs.into_iter().zip(lines) {
        assert!(run.wait().unwrap().success());
        folder.run(&line.replace("OUT", "in-turn")).exits(0);
    }
    assert!(folder.files("out") == folder.files("in-turn"));
}
