//! Each mistake gets one message, and leaves the earlier output as it was.

use crate::doc::API_TOML;
use crate::fixture::Folder;

crate::trials! {
    a_faulty_header_is_refused,
    a_faulty_path_or_setting_is_refused,
    the_limits_hold,
    what_is_just_within_the_limits_is_read,
}

const JOBS: [&str; 2] = ["doc --out out", "bind --out out --name lamp --library c"];

/// A folder in which both jobs have run.
fn used() -> Folder {
    let folder = Folder::new().with("lamp.h", "int dim(void);");
    JOBS.iter()
        .for_each(|job| drop(folder.run(&format!("{job} lamp.h")).exits(0)));
    folder
}

#[track_caller]
fn assert_refused(folder: &Folder, rest: &str, parts: &[&str]) {
    let before = folder.files("out");
    for job in JOBS {
        let run = folder.run(&format!("{job} {rest}")).exits(1).says(parts);
        assert!(
            run.said.starts_with("error: ") && run.said.matches("error:").count() == 1,
            "{}",
            run.said
        );
        assert!(
            !run.said.contains("cannot handle") && !run.said.contains("all headers.h"),
            "{}",
            run.said
        );
    }
    assert!(folder.files("out") == before);
}

fn a_faulty_header_is_refused() {
    let folder = used();
    for (text, parts) in [
        (
            &b"\n#include \"wick.h\""[..],
            &["lamp.h:2:", "'wick.h' file not found", "-I"][..],
        ),
        (
            b"int a;\nint b(int;\nint c;",
            &["lamp.h:2:", "expected ')'"],
        ),
        (
            b"\nwatts dim(void);",
            &["lamp.h:2:", "unknown type name 'watts'"],
        ),
        (
            b"int a;\nstruct lamp { int watts;\n",
            &["lamp.h:2", "ends inside a declaration"],
        ),
        (b"\nvoid dim(void) {\n", &["lamp.h:2:", "expected '}'"]),
        (b"\n/* open", &["lamp.h:2:", "unterminated"]),
        (b"\n#if 1\n", &["lamp.h:2:", "unterminated conditional"]),
        (b"\n#error stop\n", &["lamp.h:2:", "stop"]),
        (
            b"#include \"lamp.h\"\n#include \"lamp.h\"\nint a = 1 +;",
            &["lamp.h:"],
        ),
        (b"\x7fELF\x02\x01\x01\0\0\0", &["lamp.h is a binary file"]),
        (b"\xff\xfei\0n\0t\0", &["lamp.h is in UTF-16"]),
    ] {
        folder.write("lamp.h", text);
        assert_refused(&folder, "lamp.h", parts);
    }
}

fn a_faulty_path_or_setting_is_refused() {
    let folder = used()
        .with("empty/notes.txt", "")
        .with("all.h", "#include <lamp.h>");
    assert_refused(&folder, "gone.h", &["cannot read gone.h"]);
    assert_refused(&folder, "empty", &["no header in empty"]);
    assert_refused(
        &folder,
        "lamp.h -- --no-such-flag",
        &["arguments for clang"],
    );
    folder.write("api.toml", API_TOML.replace("roots", "rots"));
    assert_refused(&folder, "api.toml", &["api.toml:4:", "rots"]);
    folder.write("api.toml", API_TOML);
    assert_refused(&folder, "api.toml", &["include folder", "is not there"]);
    for job in JOBS {
        for out in ["lamp.h", "lamp.h/deeper"] {
            let job = job.replace("--out out", &format!("--out {out}"));
            folder
                .run(&format!("{job} lamp.h"))
                .exits(1)
                .says(&["cannot write", out]);
        }
    }
    folder.write(
        "file.h",
        "typedef struct file *file_t;\nint shut(file_t file);",
    );
    folder.write(
        "overlay/a.toml",
        "format_version = 1\n[fn.shut]\nrust = 'shut'",
    );
    folder
        .run("bind file.h --out out --name lamp --overlay overlay")
        .exits(1)
        .says(&["a.toml:3", "`file` is a pointer"]);
    folder
        .run("bind lamp.h --out out --name type")
        .exits(1)
        .says(&["cannot name a crate"]);
    folder
        .run("bind lamp.h --out out --name lamp --overlay gone")
        .exits(1)
        .says(&["overlay gone"]);
}

fn nested(depth: usize) -> String {
    let opened: String = (0..depth)
        .map(|level| format!("struct s{level} {{"))
        .collect();
    format!("{opened} int a; {} }};", "} a;".repeat(depth - 1))
}

fn the_limits_hold() {
    let folder = used();
    for (text, cause) in [
        (" ".repeat((32 << 20) + 1), "limit of 32 MiB"),
        (
            format!("int {}a;", "*".repeat(100_000)),
            "limit of 10000 operators",
        ),
        (nested(5000), "maximum of 256"),
        (
            format!("int a = {}1{};", "(".repeat(50_000), ")".repeat(50_000)),
            "maximum of 256",
        ),
    ] {
        folder.write("lamp.h", text);
        assert_refused(&folder, "lamp.h", &["lamp.h", cause]);
    }
}

fn what_is_just_within_the_limits_is_read() {
    let doubled: String = (1..60)
        .map(|index| format!("#define M{index} (M{0} + M{0})\n", index - 1))
        .collect();
    let text = format!(
        "#define M0 1\n{doubled}{}\nenum {{ SUM = {}0 }};\nint b = {}1;",
        nested(250),
        "1+".repeat(9000),
        "!".repeat(9000)
    );
    let folder = Folder::new().with("lamp.h", text);
    let site = folder.doc("lamp.h");
    let value = |name| Some(site.item(name).constant.clone()?.value);
    let number = |integer| Some(bindery_model::Value::Integer(integer));
    assert_eq!(
        ["SUM", "M5", "M59"].map(value),
        [number(9000), number(32), None]
    );
    folder.run("bind lamp.h --out out --name lamp").exits(0);
}
