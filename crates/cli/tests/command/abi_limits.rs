//! Headers whose work would double with each line. Without the limits, each of these takes hours.

use crate::abi::assert_listed;
use crate::fixture::{Folder, Run};
use std::process::Command;

crate::trials! {
    a_macro_counts_what_its_arguments_expand_to,
    structs_that_double_are_refused,
    types_that_double_or_nest_are_refused,
    a_long_struct_has_the_c_compilers_offsets,
    many_headers_bind_only_their_own,
}

const BIND: &str = "bind a.h --out crates --name lamp --library c";

/// `line` for each level from 1 on, with `@` for its number and `<` for the one before.
fn chain(start: &str, line: &str, levels: usize) -> String {
    let filled = |level: usize| {
        line.replace('@', &level.to_string())
            .replace('<', &(level - 1).to_string())
    };
    format!(
        "{start}\n{}\n",
        (1..=levels).map(filled).collect::<Vec<_>>().join("\n")
    )
}

fn a_macro_counts_what_its_arguments_expand_to() {
    // Each with the value of `M3`.
    for (start, line, value) in [
        (
            "#define MAX(a, b) ((a) > (b) ? (a) : (b))",
            "#define M@ MAX(M<, 0)",
            1,
        ),
        ("#include <twice.h>", "#define M@ TWICE(M<)", 8),
        (
            "#define BOTH(...) (__VA_ARGS__ + __VA_ARGS__)",
            "#define M@ BOTH(M ## <)",
            8,
        ),
    ] {
        let folder = Folder::new()
            .with(
                "lamp/a.h",
                chain(&format!("{start}\n#define M0 1"), line, 40),
            )
            .with("system/twice.h", "#define TWICE(x) (x + x)");
        folder
            .run("bind lamp/a.h --out crates --name lamp -- -isystem system")
            .exits(0);
        let source = folder.read("crates/lamp-sys/src/auto/a_h.rs");
        assert!(
            source.contains(&format!("M3: ::core::ffi::c_int = {value};")),
            "{source}"
        );
        let table = folder.read("crates/lamp-sys/unbound.tsv");
        assert!(
            table
                .lines()
                .last()
                .is_some_and(|row| row.starts_with("M40\t") && row.ends_with("4,000 tokens")),
            "{table}"
        );
        folder
            .run("doc lamp/a.h --out site -- -isystem system")
            .exits(0);
    }
    // These double the length of one token, and the work towards an empty result.
    let pasted = "#define JOIN_(a) a##a\n#define JOIN(a) JOIN_(a)\n#define M0 x";
    for header in [
        chain(pasted, "#define M@ JOIN(M<)", 40),
        chain("#define M0", "#define M@ M< M<", 40),
    ] {
        let folder = Folder::new().with("a.h", header);
        folder.run(BIND).exits(0);
        assert!(
            folder
                .read("crates/lamp-sys/unbound.tsv")
                .ends_with("4,000 tokens\n")
        );
    }
}

fn structs_that_double_are_refused() {
    let doubling = |levels| {
        chain(
            "struct s0 { int x; };",
            "struct s@ { struct s< a, b; };",
            levels,
        )
    };
    for header in [
        doubling(26),
        chain(
            "typedef union { char x; } u0;",
            "typedef union { u< a; const u< b; u< c; } u@;",
            40,
        ),
        (0..40).fold("int x;".into(), |inner, _| {
            format!("struct {{ {inner} }} a, b;")
        }),
    ] {
        let folder = Folder::new().with("a.h", header);
        folder
            .run(BIND)
            .exits(1)
            .says(&["a.h:", "passes the limit of 100,000 members"]);
        assert!(!folder.path("crates").exists());
    }
    let folder = Folder::new().with("a.h", doubling(12));
    folder.run(BIND).exits(0);
    assert_listed(&folder, "lamp", &[]);
}

fn types_that_double_or_nest_are_refused() {
    let start = "typedef void (*c0)(void);";
    for (header, limit) in [
        (
            chain(start, "typedef void (*c@)(c<, c<);", 24),
            "10,000 parts",
        ),
        (
            chain(start, "typedef c< (*c@)(c< all[2]);", 40),
            "10,000 parts",
        ),
        (format!("void f(int {}p);", "*".repeat(9000)), "100 levels"),
        (
            format!("struct s {{ char field{}; }};", "[1]".repeat(5000)),
            "100 levels",
        ),
        (
            chain("typedef int p0;", "typedef p< *p@;", 3000),
            "100 levels",
        ),
    ] {
        Folder::new().with("a.h", header).run(BIND).exits(1).says(&[
            "a.h:",
            "passes the limit of",
            limit,
        ]);
    }
    let within = chain(start, "typedef void (*c@)(c<, c<);", 10)
        + &format!("void f(int {}p);", "*".repeat(90));
    Folder::new()
        .with("a.h", within)
        .run(BIND)
        .exits(0)
        .says(&["Bound 1 function"]);
}

/// With so many, bindgen is not told which headers to keep to.
fn many_headers_bind_only_their_own() {
    let folder = Folder::new().with(
        "system/other.h",
        "#pragma once\ntypedef int used; typedef int unused; int foreign(void);",
    );
    for index in 0..150 {
        folder.write(
            &format!("lamp/h{index}.h"),
            format!("#include <other.h>\nused f{index}(void);"),
        );
    }
    folder
        .run("bind lamp --out crates --name lamp -- -isystem system")
        .exits(0)
        .says(&["Bound 150 functions"]);
    let support = folder.read("crates/lamp-sys/src/auto/bindgen_support.rs");
    assert!(
        support.contains("type used") && !support.contains("unused"),
        "{support}"
    );
}

fn a_long_struct_has_the_c_compilers_offsets() {
    let line = "char a@; double b@; short c@[3]; int d@ : 3; char e@; int h@ __attribute__((aligned(16))); int g@;";
    let body = chain("", line, 160);
    let header = format!("struct plain {{{body}}};\n#pragma pack(2)\nstruct tight {{{body}}};");
    let folder = Folder::new().with("a.h", header);
    folder.run(BIND).exits(0);
    assert_listed(&folder, "lamp", &[]);
    let mut checks = "#include <stddef.h>\n#include \"a.h\"\n".to_owned();
    let assertions = folder.read("crates/lamp-sys/src/auto/layout_assertions.rs");
    let offset = regex::Regex::new(r" ([a-h]\d+): (\d+)").unwrap();
    for line in assertions.lines() {
        let record = if line.contains("(plain ") {
            "plain"
        } else {
            "tight"
        };
        for (_, [field, bytes]) in offset.captures_iter(line).map(|found| found.extract()) {
            checks +=
                &format!("_Static_assert(offsetof(struct {record}, {field}) == {bytes}, \"\");\n");
        }
    }
    assert_eq!(checks.matches("_Static_assert").count(), 2 * 6 * 160);
    folder.write("checks.c", checks);
    Run::of(
        Command::new("cc")
            .arg("-fsyntax-only")
            .arg(folder.path("checks.c")),
    )
    .exits(0);

    folder.write("a.h", chain("struct vast {", "int f@;", 30_001) + "};");
    folder
        .run(BIND)
        .exits(1)
        .says(&["`vast` passes the limit of 30,000 fields"]);
}
