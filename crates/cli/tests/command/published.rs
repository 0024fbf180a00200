//! Only what the user named, or what lies in their project, is published.
//!
//! Each test runs in the folder `project`. All that must stay out has the word "secret" in it.

use crate::fixture::{Folder, Run};

crate::trials! {
    a_link_out_of_the_project_is_left_out,
    a_chain_of_links_counts_by_its_end,
    a_named_link_and_a_link_within_work,
    a_main_page_may_not_link_out,
    an_include_does_not_publish_what_lies_outside,
    an_included_value_stays_out,
    a_type_from_outside_is_still_bound,
    an_include_does_not_undo_an_exclusion,
    a_link_does_not_undo_an_exclusion,
    a_doxyfile_publishes_its_input_alone,
    an_api_toml_keeps_to_its_folders,
    templates_and_overlays_may_not_link_out,
    links_that_double_are_walked_once,
}

const LAMP: &str = "/** Dims it. */\nint dim(void);\n";
const WICK: &str = "#pragma once\n/** A secret length. */\ntypedef struct { int mm; } wick;\n/** Trims. */\nint secret_trim(void);\n#define SECRET_KEY 7\n";
const BIND: &str = "bind --name lamp --library c";

fn project() -> Folder {
    Folder::new()
        .with("project/include/lamp.h", LAMP)
        .with("outside/wick.h", WICK)
        .with("outside/notes.md", "# Notes\nA secret plan.")
}

fn link(folder: &Folder, name: &str, target: &str) {
    std::os::unix::fs::symlink(target, folder.path(name)).unwrap();
}

/// Runs the command, and returns all the text that it wrote.
#[track_caller]
fn output(folder: &Folder, line: &str) -> (Run, String) {
    let _ = std::fs::remove_dir_all(folder.path("out"));
    let (job, rest) = line.split_once(' ').unwrap();
    let mut command = folder.command(&format!("{job} --out ../out {rest}"));
    let run = Run::of(command.current_dir(folder.path("project"))).exits(0);
    let files = folder.files("out").into_values();
    let text = files.map(|bytes| String::from_utf8_lossy(&bytes).to_lowercase());
    (run, text.collect())
}

#[track_caller]
fn assert_kept_secret(folder: &Folder, line: &str) -> Run {
    let (run, text) = output(folder, line);
    assert!(text.contains("dims it."), "`{line}` lacks the lamp");
    assert!(!text.contains("secret"), "`{line}` published a secret");
    run
}

#[track_caller]
fn assert_refused(folder: &Folder, line: &str, parts: &[&str]) {
    let mut command = folder.command(&format!("{line} --out ../out"));
    let run = Run::of(command.current_dir(folder.path("project")));
    run.exits(1).says(parts);
}

fn a_link_out_of_the_project_is_left_out() {
    for (name, target) in [
        ("notes.md", "../../outside/notes.md"),
        ("wick.h", "../../outside/wick.h"),
        ("more", "../../outside"),
    ] {
        let folder = project();
        link(&folder, &format!("project/include/{name}"), target);
        let warning = format!("warning: the link include/{name} leads out of the project");
        assert_kept_secret(&folder, "doc include").says(&[&warning]);
        assert_kept_secret(&folder, &format!("{BIND} include"));
    }
}

fn a_chain_of_links_counts_by_its_end() {
    // The folder beside the project starts with the project's name.
    let folder = project().with("project-private/wick.h", WICK);
    link(&folder, "project/vendor", "../project-private");
    link(&folder, "project/include/wick.h", "../vendor/wick.h");
    link(&folder, "project/include/up", "../..");
    assert_kept_secret(&folder, "doc include");
    folder.write(
        "project/include/lamp.h",
        format!("#include \"wick.h\"\n#include <up/outside/notes.md>\n{LAMP}"),
    );
    assert_kept_secret(&folder, "doc include/lamp.h --keep-going -- -Iinclude");
}

fn a_named_link_and_a_link_within_work() {
    let folder = project().with("project/docs/care.md", "# Care\nDust it.");
    link(&folder, "project/include/care.md", "../docs/care.md");
    link(&folder, "project/wick.h", "../outside/wick.h");
    link(&folder, "project/more", "../outside");
    assert!(
        output(&folder, "doc --strict include")
            .1
            .contains("dust it.")
    );
    let text = output(&folder, "doc --strict wick.h").1;
    assert!(text.contains("secret length") && !text.contains("secret plan"));
    assert!(
        output(&folder, "doc --strict more")
            .1
            .contains("secret plan")
    );
    let line = "doc --strict . ../outside";
    assert!(output(&folder, line).1.contains("secret plan"));
}

fn a_main_page_may_not_link_out() {
    let folder = project().with("project/include/old/start.md", "A secret start.");
    link(&folder, "project/README.md", "../outside/notes.md");
    link(&folder, "project/docs", "../outside");
    let doxyfile = |input: &str, page: &str| {
        let text =
            format!("INPUT = {input}\nEXCLUDE = include/old\nUSE_MDFILE_AS_MAINPAGE = {page}");
        folder.write("project/Doxyfile", text);
    };
    for page in ["README.md", "docs/notes.md", "start.md"] {
        doxyfile("include", page);
        assert_kept_secret(&folder, "doc Doxyfile").says(&["warning", page]);
    }
    for (input, page) in [
        ("include README.md", "README.md"),
        ("include", "../outside/notes.md"),
    ] {
        doxyfile(input, page);
        assert!(output(&folder, "doc Doxyfile").1.contains("secret plan"));
    }
}

fn an_include_does_not_publish_what_lies_outside() {
    let folder = project().with("outside/notes.txt", "A secret plan;\n");
    let absolute = folder.path("outside/wick.h").display().to_string();
    for (include, args) in [
        ("#include \"../../outside/wick.h\"".to_owned(), ""),
        (format!("#include \"{absolute}\""), ""),
        (format!("#include <{absolute}>"), ""),
        ("#include <../../outside/wick.h>".into(), "-- -Iinclude"),
        ("#include <wick.h>".into(), "-- -I../outside"),
        ("#define W \"../../outside/wick.h\"\n#include W".into(), ""),
    ] {
        let header = format!("{include}\n{LAMP}wick *cut(void);");
        folder.write("project/include/lamp.h", header);
        assert_kept_secret(&folder, &format!("doc --strict include/lamp.h {args}"));
        assert_kept_secret(&folder, &format!("{BIND} include/lamp.h {args}"));
    }
    let header = format!("{LAMP}#include \"../../outside/notes.txt\"");
    folder.write("project/include/lamp.h", header);
    assert_kept_secret(&folder, "doc include/lamp.h --keep-going")
        .says(&["they lie outside the project", "notes.txt"]);
}

fn an_included_value_stays_out() {
    let header = format!(
        "{LAMP}static const char *key =\n#include \"../../outside/key.txt\"\n;
static const char *keys[] = {{\n#include \"../../outside/key.txt\"\n}};
enum mode {{ LOW,\n#include \"../../outside/modes.inc\"\n}};"
    );
    let folder = project()
        .with("project/include/lamp.h", header)
        .with("outside/key.txt", "\"secret\"")
        .with("outside/modes.inc", "SECRET_MODE /**< A secret. */");
    assert_kept_secret(&folder, "doc include/lamp.h");
    assert_kept_secret(&folder, "doc include/lamp.h -- -xc++");
    assert_kept_secret(&folder, &format!("{BIND} include/lamp.h"));
}

fn a_type_from_outside_is_still_bound() {
    let header =
        "#include \"../../outside/wick.h\"\nstruct lamp { wick own; };\nwick cut(wick *old);";
    let folder = project().with("project/include/lamp.h", header);
    let mut command = folder.command(&format!("{BIND} include/lamp.h --out ../crates"));
    Run::of(command.current_dir(folder.path("project"))).exits(0);
    let user =
        "fn main() { let _: i32 = lamp::sys::lamp::default().own.mm; let _ = lamp::sys::cut; }";
    folder.cargo(&["lamp"], user, &["check -p user"]);
}

/// A project whose one public header includes `detail/wick.inc`.
fn with_detail() -> Folder {
    let header = format!("#include \"detail/wick.inc\"\n{LAMP}wick *cut(void);");
    project()
        .with("project/include/lamp.h", header)
        .with("project/include/detail/wick.inc", WICK)
}

fn an_include_does_not_undo_an_exclusion() {
    let folder = with_detail();
    for what in [
        "include --exclude detail",
        "include/lamp.h --exclude '*.inc'",
    ] {
        assert_kept_secret(&folder, &format!("doc --strict {what}"));
        assert_kept_secret(&folder, &format!("{BIND} {what}"));
    }
    // The include folder is still worked out.
    let header = "#include \"detail/wick.inc\"\nwick *spare(void);";
    folder.write("project/include/parts/spare.h", header);
    assert_kept_secret(&folder, "doc --strict include --exclude detail");
}

fn a_link_does_not_undo_an_exclusion() {
    let folder = with_detail();
    link(&folder, "project/include/alias.h", "detail/wick.inc");
    link(&folder, "project/include/parts", "detail");
    link(&folder, "project/inc", "include");
    assert_kept_secret(&folder, "doc --strict include --exclude detail");
    for settings in [
        "INPUT = inc\nEXCLUDE = include/detail",
        "INPUT = include\nEXCLUDE = inc/detail",
        "INPUT = include\nRECURSIVE = NO\nEXCLUDE_SYMLINKS = YES",
    ] {
        folder.write("project/Doxyfile", format!("RECURSIVE = YES\n{settings}"));
        assert_kept_secret(&folder, "doc --strict Doxyfile");
    }
}

fn a_doxyfile_publishes_its_input_alone() {
    let folder = with_detail();
    for settings in [
        "INPUT = include/lamp.h",
        "INPUT = include",
        "INPUT = include/lamp.h\nINCLUDE_PATH = include/detail",
        "INPUT = include\nRECURSIVE = YES\nFILE_PATTERNS = *.h",
        "INPUT = include\nRECURSIVE = YES\nEXCLUDE = include/detail",
        "INPUT = include\nRECURSIVE = YES\nEXCLUDE_PATTERNS = */detail/*",
    ] {
        folder.write("project/Doxyfile", settings);
        assert_kept_secret(&folder, "doc --strict Doxyfile");
    }
}

fn an_api_toml_keeps_to_its_folders() {
    let api = crate::doc::API_TOML.replace("[\"lamp.h\"]", "[\"*\"]");
    let folder = project().with("project/api.toml", format!("{api}[cpp]\nheaders = ['*.h']"));
    link(&folder, "project/include/wick.h", "../../outside/wick.h");
    link(&folder, "project/include/more", "../../outside");
    for include in ["<wick.h>", "<more/wick.h>", "<../../outside/wick.h>"] {
        let wrapper = format!("#include <lamp.h>\n#include {include}");
        folder.write("project/all.h", wrapper);
        assert_kept_secret(&folder, "doc api.toml");
        assert_kept_secret(&folder, "bind api.toml --library c");
    }
}

fn templates_and_overlays_may_not_link_out() {
    let folder = project()
        .with("outside/lamps.toml", "format_version = 1")
        .with("project/look/notes.txt", "");
    link(&folder, "project/look/site.css", "../../outside/notes.md");
    link(&folder, "project/look/a.toml", "../../outside/lamps.toml");
    assert_refused(
        &folder,
        "doc include --templates look",
        &["look/site.css leads out of the project"],
    );
    assert_refused(
        &folder,
        &format!("{BIND} include --overlay look"),
        &["look/a.toml leads out of the project"],
    );
}

fn links_that_double_are_walked_once() {
    let folder = project().with("project/level30/bulb.h", "int bulb;");
    for level in 0..30 {
        folder.write(&format!("project/level{level}/notes.txt"), "");
        for name in ["a", "b"] {
            let next = folder.path(&format!("project/level{}", level + 1));
            let name = format!("project/level{level}/{name}");
            link(&folder, &name, next.to_str().unwrap());
        }
    }
    output(&folder, "doc level0")
        .0
        .says(&["1 item of 1 header"]);
}
