//! Headers as people really write and keep them.

use crate::fixture::{Folder, HERE, Run};
use std::fs;

crate::trials! {
    any_way_of_saving_gives_the_same_pages,
    odd_paths_and_links_work,
    parts_are_read_through_their_umbrella,
    a_named_header_brings_its_own_along,
    a_header_may_count_on_others,
    the_language_is_worked_out,
    a_few_faulty_headers_in_a_large_folder_are_warnings,
    a_shared_include_guard_is_a_warning,
    only_the_projects_own_folders_are_excluded,
    every_case_is_documented,
    specialisations_are_documented,
    an_auto_parameter_makes_no_specialisation,
}

fn any_way_of_saving_gives_the_same_pages() {
    let clean = "#pragma once\n/** Dims it.\n *  @param by How far. */\nint dim(int by);\n#define MOST \\\n    9 /**< The most. */\n";
    let pages = |text: String| Folder::new().with("lamp.h", text).doc("lamp.h").files;
    let expected = pages(clean.into());
    assert!(expected["lamp/constant/most.html"].contains("The most."));
    for text in [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        format!("\u{feff}{clean}"),
        clean.trim_end().into(),
    ] {
        assert_eq!(pages(text), expected);
    }
    let site = Folder::new()
        .with("lamp.h", b"/**\tCaf\xe9 light. */\nint\tdim(void);")
        .doc("lamp.h");
    assert_eq!(site.item("dim").brief, "Caf\u{fffd} light.");
}

fn odd_paths_and_links_work() {
    let folder = Folder::new()
        .with("мои файлы/灯 #1.h", "int lamp(void);")
        .with("elsewhere/wick.h", "int wick(void);");
    folder.write("мои файлы/._灯.h", [0, 5, 22, 7]);
    folder.write("мои файлы/LICENSE", "Free.");
    #[cfg(unix)]
    for (target, link) in [
        ("../elsewhere/wick.h", "wick.h"),
        ("灯 #1.h", "alias.h"),
        (".", "loop"),
        ("gone", "stale"),
    ] {
        std::os::unix::fs::symlink(target, folder.path("мои файлы").join(link)).unwrap();
    }
    let before = folder.files("мои файлы");
    assert_eq!(folder.doc("'мои файлы'").headers(), ["wick.h", "灯 #1.h"]);
    folder
        .run("bind 'мои файлы' --out 'ящик 1' --name lamp")
        .exits(0)
        .says(&["Bound 2 functions"]);
    assert_eq!(folder.files("мои файлы"), before);
}

fn library() -> Folder {
    let umbrella = "#ifndef LAMP_H\n#define LAMP_H\n#include <time.h>\ntypedef time_t watts;\n#include <lamp/bulb.h>
#ifdef _WIN32\n#include \"win.h\"\n#endif\n#ifdef EXTRAS\n#include \"extras.h\"\n#endif\n#endif";
    Folder::new()
        .with("include/lamp/lamp.h", umbrella)
        .with(
            "include/lamp/bulb.h",
            "#ifndef LAMP_H\n#error use lamp.h\n#endif\nstruct bulb { watts power; };",
        )
        .with(
            "include/lamp/win.h",
            "#include <windows.h>\nint on_windows(void);",
        )
        .with("include/lamp/extras.h", "watts extra(void);")
}

fn parts_are_read_through_their_umbrella() {
    let folder = library().with(
        "include/lamp/time.h",
        "#include <time.h>\ntime_t lit_at(void);",
    );
    for path in ["include", "include/lamp"] {
        let headers = ["lamp/bulb.h", "lamp/extras.h", "lamp/lamp.h", "lamp/time.h"];
        assert_eq!(folder.doc(path).headers(), headers);
    }
    folder
        .run("doc include --out site")
        .says(&["left out 1 of the headers", "lamp/win.h"]);
    folder
        .run("bind include --out crates --name lamp")
        .says(&["left out 2 of the headers", "Bound 1 function "]);
    assert_eq!(
        folder
            .doc("include/lamp/bulb.h include/lamp/lamp.h")
            .headers(),
        ["lamp/bulb.h", "lamp/lamp.h"]
    );
}

fn a_named_header_brings_its_own_along() {
    let folder = library();
    assert_eq!(
        folder.doc("include/lamp/lamp.h").headers(),
        ["lamp/bulb.h", "lamp/lamp.h"]
    );
    assert_eq!(
        folder.doc("include/lamp/lamp.h --exclude bulb.h").headers(),
        ["lamp/lamp.h"]
    );
    folder.doc("include/lamp/lamp.h -- -DEXTRAS").item("extra");
}

fn a_header_may_count_on_others() {
    let folder = Folder::new()
        .with("api.h", "watts dim(FILE *log, uint8_t by);")
        .with("types.h", "typedef int watts;");
    folder.doc(".").item("dim");
    folder
        .run("bind . --out crates --name lamp")
        .exits(0)
        .says(&["Bound 1 function "]);
}

fn the_language_is_worked_out() {
    let folder = Folder::new()
        .with("class.h", "#include <vector>\nnamespace house { class Lamp { public: std::vector<int> watts; }; }")
        .with("subtle.h", "int dim(int &level, int by = 1);")
        .with("both.h", "int plain(void);\n#ifdef __cplusplus\nnamespace house { int rich(); }\n#endif")
        .with("c.h", "int keyword(int class, char *restrict new);")
        .with("new.hpp", "template <class T> concept Bright = sizeof(T) > 1;\ntemplate <Bright T> void shine(T);");
    folder.doc("class.h").item("house::Lamp::watts");
    folder.doc("subtle.h").item("dim");
    assert_eq!(
        folder.doc("both.h").names(),
        ["plain", "house", "house::rich"]
    );
    assert_eq!(folder.doc("both.h -- -x c").names(), ["plain"]);
    assert_eq!(folder.doc("new.hpp").names(), ["Bright", "shine"]);
    folder.write(
        "linked.hpp",
        "extern \"C\" { struct a { int b; }; }\nextern \"C\" int c();",
    );
    assert_eq!(folder.doc("linked.hpp").names(), ["a", "a::b", "c"]);
    folder
        .run("bind subtle.h --out crates --name lamp")
        .exits(1)
        .says(&["looks like C++"]);
    folder.write("box.hpp", "struct Box { void open(); };");
    assert_eq!(
        folder.doc("c.h box.hpp").names(),
        ["keyword", "Box", "Box::open"]
    );
    folder
        .run("bind class.h --out crates --name lamp")
        .exits(1)
        .says(&["class.h:1", "Only C can be bound"]);
}

fn a_few_faulty_headers_in_a_large_folder_are_warnings() {
    let folder = Folder::new().with(
        "include/optional.h",
        "#include <absent.h>\nint optional(void);",
    );
    (0..9).for_each(|index| {
        folder.write(
            &format!("include/{index}.h"),
            format!("int lamp{index}(void);"),
        )
    });
    let run = folder.run("doc include --out site").exits(0);
    run.says(&[
        "warning: include/optional.h:1:10: 'absent.h' file not found",
        "10 items",
    ]);
    folder.run("doc include/optional.h --out site").exits(1);
    folder
        .run("doc include/optional.h --out site --keep-going")
        .exits(0)
        .says(&["warning", "1 item "]);
    folder.run("bind include --out crates --name lamp").exits(1);
}

fn a_shared_include_guard_is_a_warning() {
    let header =
        |name| format!("/* Util. */\n#ifndef UTIL_H\n#define UTIL_H\nint {name}(void);\n#endif");
    let folder = Folder::new()
        .with("a/util.h", header("a"))
        .with("b/util.h", header("b"));
    folder
        .run("doc . --out site")
        .exits(0)
        .says(&["warning: b/util.h: a/util.h has the same include guard"]);
}

fn only_the_projects_own_folders_are_excluded() {
    let folder = Folder::new()
        .with("test/lamp/a.h", "int a;")
        .with("test/lamp/test/b.h", "int b;");
    let mut command = folder.command("doc . --out site --exclude test");
    Run::of(command.current_dir(folder.path("test/lamp")))
        .exits(0)
        .says(&["1 item of 1 header"]);
}

fn every_case_is_documented() {
    let cases = format!("{HERE}/../parse/tests/cases");
    let folder = Folder::new();
    for case in fs::read_dir(&cases).unwrap() {
        assert!(
            !folder
                .doc(&format!("'{}'", case.unwrap().path().display()))
                .names()
                .is_empty()
        );
    }
    let site = folder.doc(&format!("'{cases}'"));
    assert_eq!(
        site.names()
            .iter()
            .filter(|name| name.ends_with("pour"))
            .count(),
        4
    );
    assert_eq!(site.item("well_depth").brief, "Metres down to the water.");
    assert_eq!(site.item("KILN_SHELVES").brief, "");
    assert!(site.page_of("note_file").contains("&lt;script&gt;"));
}

fn specialisations_are_documented() {
    let header = "/// Any.\ntemplate <class T> struct Box {};\n/// Of a pointer.\ntemplate <class T> struct Box<T *> {};
/// A size.\ntemplate <class T> constexpr int size = 1;\n/// None.\ntemplate <> constexpr int size<void> = 0;
/// A pointer's.\ntemplate <class T> constexpr int size<T *> = 8;\n/// A crate.\nstruct Crate : Box<int *> {};";
    let site = Folder::new().with("box.h", header).doc("box.h");
    let items = site.model.items.iter();
    let items: Vec<_> = items
        .map(|item| format!("{}{} {}", item.name, item.specialization, item.brief))
        .collect();
    assert_eq!(
        items,
        [
            "Box Any.",
            "Box<T *> Of a pointer.",
            "size A size.",
            "size<void> None.",
            "size<T *> A pointer's.",
            "Crate A crate."
        ]
    );
    assert_eq!(site.item("Crate").bases[0].item, Some(1));
}

fn an_auto_parameter_makes_no_specialisation() {
    let header = "template <class T> concept Bright = true;\nvoid shine(Bright auto lamp);";
    let site = Folder::new().with("lamp.hpp", header).doc("lamp.hpp");
    assert_eq!(
        site.item("shine").declaration,
        "void shine(Bright auto lamp)"
    );
}
