//! No input makes the command wait for ever, take all memory or crash.

use crate::doc::API_TOML;
use crate::fixture::{Folder, Run};
use std::os::unix::net::UnixListener;
use std::process::{Command, Stdio};

crate::trials! {
    memory_and_time_have_limits,
    a_limit_on_the_address_space_is_named,
    a_crash_of_libclang_is_an_error,
    a_special_file_is_refused_by_name,
    an_included_special_file_is_refused_by_name,
    every_file_has_a_limit_of_size,
    many_threads_fit_a_small_address_space,
}

const JOBS: [&str; 2] = ["doc --out out", "bind --out out --name lamp --library c"];

/// Macros up to `M{count}`, each of which is `body` with the one before it for each `@`.
fn doubling(count: usize, body: &str) -> String {
    let macros = (1..=count).map(|level| {
        let body = body.replace('@', &format!("M{}", level - 1));
        format!("#define M{level} {body}\n")
    });
    format!("#define M0 1\n{}", macros.collect::<String>())
}

/// The command, after `setup` in a shell.
fn after(setup: &str, folder: &Folder, line: &str) -> Command {
    let mut shell = Command::new("sh");
    let script = format!("{setup} && exec \"$0\" {line}");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_bindery")]);
    shell.current_dir(folder.path(""));
    shell
}

fn make_fifo(folder: &Folder, name: &str) {
    let path = folder.path(name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    Run::of(Command::new("mkfifo").arg(path)).exits(0);
}

fn memory_and_time_have_limits() {
    let in_enum = doubling(30, "(@ + @)") + "enum { A = M30 };";
    let in_condition = doubling(40, "@ + @") + "#if M40\n#endif";
    let template = "template <int N, class T> struct B { typename B<N - 1, T *>::t a; typename B<N - 1, T[1]>::t b; using t = int; };
template <class T> struct B<0, T> { using t = int; };\nB<40, int> all;";
    let folder = Folder::new()
        .with("enum.h", in_enum)
        .with("condition.h", in_condition)
        .with("template.hpp", template)
        .with("include/lamp.h", "#include \"../enum.h\"")
        .with("all.h", "#include <lamp.h>")
        .with("api.toml", API_TOML);
    for line in [
        &format!("{} enum.h", JOBS[0]),
        &format!("{} enum.h", JOBS[1]),
        "doc --out out template.hpp",
        "doc --out out api.toml",
    ] {
        let run = folder.run(&format!("{line} --memory-limit 200"));
        run.exits(1).says(&["limit of 200 MiB of memory"]);
    }
    let run = folder.run("doc --out out condition.h --time-limit 1");
    run.exits(1).says(&["limit of 1 s of time"]);
    assert!(!folder.path("out").exists());
}

fn a_limit_on_the_address_space_is_named() {
    let in_argument = format!(
        "#define TWICE(a) a + a\nchar a[{}1{}];",
        "TWICE(".repeat(30),
        ")".repeat(30)
    );
    let in_table = doubling(30, "@, @") + "int table[] = { M30 };";
    let in_enum = doubling(30, "(@ + @)") + "enum { A = M30 };";
    for (header, job) in [
        (in_enum, JOBS[0]),
        (in_argument, JOBS[1]),
        (in_table, JOBS[0]),
    ] {
        let (folder, line) = (
            Folder::new().with("lamp.h", header),
            format!("{job} lamp.h"),
        );
        let run = Run::of(&mut after("ulimit -v 1900000", &folder, &line));
        let run = run.exits(1).says(&["ran out of memory", "ulimit -v"]);
        assert!(!run.said.contains("foreign exception"), "{}", run.said);
    }
}

fn a_crash_of_libclang_is_an_error() {
    // The limit on operators does not see those that a macro makes, and clang recurses for each.
    let overflow = doubling(20, "@ @").replace("M0 1", "M0 !") + "int a = M20 1;";
    for header in ["#pragma clang __debug crash\n", &overflow] {
        let folder = Folder::new().with("lamp.h", header);
        for job in JOBS {
            let run = folder.run(&format!("{job} lamp.h"));
            run.exits(1).says(&["error: libclang crashed"]);
        }
    }
}

/// Each file that is read besides the headers, with a command that reads it.
const OTHER_FILES: [(&str, &str); 11] = [
    ("a.doxy", "doc a.doxy"),
    ("common", "doc including.doxy"),
    ("README.md", "doc main.doxy"),
    ("other.toml", "doc other.toml"),
    ("all.h", "doc api.toml"),
    ("notes.md", "doc include notes.md"),
    (
        "overlay/a.toml",
        "bind include --name lamp --overlay overlay",
    ),
    ("out/.bindery-reviews-lamp.tsv", "bind include --name lamp"),
    ("out/lamp/src/manual/more.rs", "bind include --name lamp"),
    ("look/site.css", "doc include --templates look"),
    ("named.h", "doc named.h"),
];

fn assert_each_is_refused(make: fn(&Folder, &str), cause: &str) {
    for (name, line) in OTHER_FILES {
        let folder = Folder::new()
            .with("include/lamp.h", "int dim(void);")
            .with("api.toml", API_TOML)
            .with("including.doxy", "@INCLUDE = common")
            .with(
                "main.doxy",
                "INPUT = include\nUSE_MDFILE_AS_MAINPAGE = README.md",
            );
        std::fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
        make(&folder, name);
        let run = folder.run(&format!("{line} --out out"));
        run.exits(1).says(&[&format!("{name} {cause}")]);
    }
}

fn a_special_file_is_refused_by_name() {
    let make_socket =
        |folder: &Folder, name: &str| drop(UnixListener::bind(folder.path(name)).unwrap());
    assert_each_is_refused(make_fifo, "is not a regular file");
    assert_each_is_refused(make_socket, "is not a regular file");
    let folder = Folder::new().with("lamp.h", "int dim(void);");
    make_fifo(&folder, "pipe.h");
    make_fifo(&folder, "pipe.md");
    assert_eq!(folder.doc(".").headers(), ["lamp.h"]);
}

fn an_included_special_file_is_refused_by_name() {
    let folder = Folder::new().with("vendor/via.h", "#include \"pipe.h\"");
    make_fifo(&folder, "vendor/pipe.h");
    std::os::unix::fs::symlink("/dev/urandom", folder.path("noise.h")).unwrap();
    // With a writer, a FIFO opens at once, and it is the reading that waits.
    make_fifo(&folder, "vendor/held.h");
    let mut both_ways = std::fs::File::options();
    let _held = both_ways
        .read(true)
        .write(true)
        .open(folder.path("vendor/held.h"))
        .unwrap();
    for (header, args, name) in [
        ("#include \"vendor/pipe.h\"", "", "vendor/pipe.h"),
        ("#include <via.h>", "-- -Ivendor", "vendor/pipe.h"),
        (
            "#define Q(a) #a\n#include Q(vendor/pipe.h)",
            "",
            "vendor/pipe.h",
        ),
        (
            "#if __has_include(<pipe.h>)\n#endif",
            "-- -isystem vendor",
            "pipe.h",
        ),
        ("", "-- -include vendor/pipe.h", "vendor/pipe.h"),
        ("#include \"/dev/zero\"", "", "/dev/zero"),
        ("#include \"noise.h\"", "", "/dev/urandom"),
        ("#include \"vendor/held.h\"", "", "vendor/held.h"),
        ("#include </dev/stdin>", "", "/dev/stdin"),
    ] {
        folder.write("lamp.h", header);
        for job in JOBS {
            // Nothing is written to this pipe, and it stays open.
            let (input, _writer) = std::io::pipe().unwrap();
            let mut command = folder.command(&format!("{job} lamp.h {args}"));
            Run::of(command.stdin(Stdio::from(input)))
                .exits(1)
                .says(&[&format!("{name} is not a regular file")]);
        }
    }
    folder.write(
        "lamp.h",
        "#if 0\n#include \"vendor/pipe.h\"\n#endif\nint dim;",
    );
    folder.doc("lamp.h");
}

fn every_file_has_a_limit_of_size() {
    let make_large = |folder: &Folder, name: &str| {
        let file = std::fs::File::create(folder.path(name)).unwrap();
        file.set_len((32 << 20) + 1).unwrap();
    };
    assert_each_is_refused(make_large, "is larger than the limit of 32 MiB");
}

fn many_threads_fit_a_small_address_space() {
    let folder = Folder::new().with("lamp.h", "int dim(void);");
    // Just above a gibibyte, a reserve of that size by the allocator would leave nothing.
    let caps = [
        (32, 8_000_000),
        (200, 4_000_000),
        (8, 2_000_000),
        (2, 1_400_000),
    ];
    for (threads, kibibytes) in caps {
        let setup = format!("ulimit -v {kibibytes} && export RAYON_NUM_THREADS={threads}");
        for job in JOBS {
            Run::of(&mut after(&setup, &folder, &format!("{job} lamp.h"))).exits(0);
        }
    }
}
