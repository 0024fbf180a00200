use crate::fixture::Folder;
use crate::site::Site;

crate::trials! {
    each_setting_is_obeyed,
    paths_may_start_from_the_current_folder,
    a_mistake_has_its_line,
    case_and_line_ends_change_nothing,
    patterns_have_single_signs_and_classes,
    an_exclusion_holds_from_any_folder,
}

const DOXYFILE: &str = r#"# A comment
@INCLUDE = common.doxy
PROJECT_NAME     = "Lamp \"Two\""
PROJECT_BRIEF    = Light for C#, by night # and no more
INPUT            = "my headers" \
                   main.c
INPUT           += README.md
RECURSIVE        = YES
FILE_PATTERNS    = *.c, *.h, *.md
EXCLUDE          = "my headers/old"
EXCLUDE_PATTERNS = */tests/* *_win.h
INCLUDE_PATH     = vendor
PREDEFINED       = EXTRAS "API(a, b)=a b" WATTS:=60
STRIP_FROM_PATH  = "my headers"
USE_MDFILE_AS_MAINPAGE = README.md
OUTPUT_DIRECTORY = out
GENERATE_LATEX   = NO
"#;

fn project() -> Folder {
    let header =
        "#include <wire.h>\n#if defined EXTRAS && WATTS == 60\nAPI(wire, dim)(void);\n#endif";
    let readme = "# Welcome\n\n<!-- hidden -->\nRead [the rest](docs/more.md).\n\n    dim();\n";
    let folder = Folder::new()
        .with("p/my headers/lamp/lamp.h", header)
        .with("p/vendor/wire.h", "typedef int wire;");
    for unread in [
        "my headers/old/a.h",
        "my headers/tests/b.h",
        "my headers/c_win.h",
        "my headers/d.hpp",
        "main.c",
    ] {
        folder.write(&format!("p/{unread}"), "#error unread");
    }
    folder
        .with("p/README.md", readme)
        .with("p/my headers/care.md", "# Care\nDust it.")
        .with("p/common.doxy", "QUIET = YES")
}

fn each_setting_is_obeyed() {
    let from_windows = format!("\u{feff}{}", DOXYFILE.replace('\n', "\r\n"));
    for text in [DOXYFILE, &from_windows] {
        let folder = project().with("p/Doxyfile", text);
        folder
            .run("doc p/Doxyfile --strict")
            .exits(0)
            .says(&["left aside 2 other settings"]);
        let site = Site::read(&folder.path("p/out"));
        assert_eq!(
            (site.names(), site.headers()),
            (vec!["dim"], vec!["lamp/lamp.h"])
        );
        let api = &site.model.api;
        assert_eq!(
            [&api.title, &api.summary],
            ["Lamp \"Two\"", "Light for C#, by night"]
        );
        let home = &site.files["index.html"];
        assert!(
            home.contains(">Welcome</h2>")
                && home.contains("Read the rest.")
                && home.contains("<pre><code>"),
            "{home}"
        );
        assert!(
            !home.contains("hidden") && site.files["lamp-two/page/care.html"].contains("Dust it.")
        );
    }
}

fn paths_may_start_from_the_current_folder() {
    let folder = Folder::new()
        .with("docs/Doxyfile", "INPUT = include")
        .with("include/a.h", "int a;")
        .with("include/deep/b.h", "int b;");
    assert_eq!(folder.doc("docs/Doxyfile").names(), ["a"]);
    folder.write(
        "docs/Doxyfile",
        "INPUT = include\n@INCLUDE_PATH = shared\n@INCLUDE = common",
    );
    folder.write(
        "shared/common",
        "FILE_PATTERNS = *.api *.py\nUSE_MDFILE_AS_MAINPAGE = guide.md",
    );
    let folder = folder
        .with("include/c.api", "int c;")
        .with("include/d.py", "pass")
        .with("include/deep/guide.md", "Hello.");
    let site = folder.doc("docs/Doxyfile");
    assert!(site.names() == ["c"] && site.files["index.html"].contains("Hello."));
}

fn a_mistake_has_its_line() {
    for (text, cause) in [
        ("\nINPUT = gone", "`gone`"),
        ("\nRECURSIVE = maybe", "YES or NO"),
        ("\nINPUT include", "NAME = value"),
        ("\nUSE_MDFILE_AS_MAINPAGE = gone.md", "`gone.md`"),
        ("\n@INCLUDE = Doxyfile", "nests"),
        ("\nINPUT = $(BINDERY_TEST_UNSET)", "is not set"),
        ("\nINPUT_ENCODING = EBCDIC-9", "`EBCDIC-9`"),
        ("\nINPUT_FILE_ENCODING = *.h", "pattern=encoding"),
    ] {
        Folder::new()
            .with("Doxyfile", text)
            .run("doc Doxyfile")
            .exits(1)
            .says(&["Doxyfile:2:", cause]);
    }
}

fn case_and_line_ends_change_nothing() {
    let folder = Folder::new()
        .with("public/lamp.h", "int lamp;")
        .with("public/deep/wick.h", "int wick;")
        .with("scratch.h", "int scratch;")
        .with("TODO.md", "# To do")
        .with("more", "# More.\rrecursive = yes\r");
    for (text, names) in [
        (
            "# A comment.\rPROJECT_NAME = lamp\rINPUT = public\r",
            &["lamp"][..],
        ),
        ("project_name = lamp\ninput = public\n", &["lamp"]),
        (
            "Input = \\\r public # Ours.\r@include = more",
            &["wick", "lamp"],
        ),
        (
            "INPUT = .\r\n# No.\rinput = public/deep\nInput += public\r",
            &["wick", "lamp"],
        ),
    ] {
        folder.write("Doxyfile", text);
        let site = folder.doc("Doxyfile");
        assert_eq!((&*site.names(), site.model.pages.len()), (names, 0));
    }
}

fn patterns_have_single_signs_and_classes() {
    let folder = Folder::new();
    for (index, name) in ["draft1", "drafts", "tmp_a", "tmp_ab", "v2/x"]
        .iter()
        .enumerate()
    {
        folder.write(&format!("{name}.h"), format!("int lamp{index};"));
    }
    let headers = |settings: &str, options: &str| {
        folder.write("Doxyfile", format!("RECURSIVE = YES\n{settings}"));
        folder
            .doc(&format!("Doxyfile {options}"))
            .headers()
            .join(" ")
    };
    assert_eq!(
        headers("EXCLUDE_PATTERNS = */draft[0-9].h */tmp_?.h", ""),
        "drafts.h tmp_ab.h v2/x.h"
    );
    assert_eq!(
        headers("FILE_PATTERNS = draft[!0-9].h ?.[hH]", ""),
        "drafts.h v2/x.h"
    );
    assert_eq!(
        headers(
            r"EXCLUDE_PATTERNS = *\v[1,2]\*",
            "--exclude 'tmp_??.h' --exclude '**/draft?.h'"
        ),
        "tmp_a.h"
    );
}

fn an_exclusion_holds_from_any_folder() {
    let folder = Folder::new()
        .with("lamp/include/a.h", "int a;")
        .with("lamp/include/detail/b.h", "int b;");
    let input = folder.path("lamp/include");
    for exclusion in [
        "EXCLUDE_PATTERNS = */lamp/include/detail/*",
        "EXCLUDE = include/detail",
    ] {
        let text = format!(
            "INPUT = \"{}\"\nRECURSIVE = YES\n{exclusion}",
            input.display()
        );
        folder.write("lamp/docs/Doxyfile", text);
        let mut command = folder.command("doc docs/Doxyfile --out ../site");
        crate::fixture::Run::of(command.current_dir(folder.path("lamp")))
            .exits(0)
            .says(&["1 item of 1 header"]);
    }
}
