use crate::fixture::Folder;
use crate::site::Site;

crate::trials! {
    each_setting_is_obeyed,
    paths_may_start_from_the_current_folder,
    a_mistake_has_its_line,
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
    ] {
        Folder::new()
            .with("Doxyfile", text)
            .run("doc Doxyfile")
            .exits(1)
            .says(&["Doxyfile:2:", cause]);
    }
}
