//! Headers for which bindgen alone gives wrong layouts, signatures or names. The right values are gcc's.

use crate::fixture::{Folder, HERE, Run, files_in};
use bindery_testkit::{Trial, lacking};
use std::path::Path;
use std::process::Command;

crate::trials! {
    the_cases_are_bound_as_c_has_them,
    their_variants_are_bound_as_c_has_them,
    a_crate_does_not_compile_where_its_layouts_differ,
    a_convention_is_kept_or_listed,
    the_types_of_other_headers_are_corrected_too,
    a_long_double_beyond_a_double_is_listed,
    what_compilers_dispute_is_listed_with_what_holds_it,
    another_byte_order_is_listed,
    disputed_atomics_enums_and_ms_structs_are_listed,
    a_char_has_the_sign_that_the_headers_were_read_with,
    an_enum_with_a_mode_holds_its_values,
}

/// Where Debian has the libclang that its users get.
const OLD_LIBCLANG: &str = "/usr/lib/llvm-14/lib";

/// The test with that libclang, which not every machine has.
pub fn with_old_libclang() -> Vec<Trial> {
    let name = "abi::libclang_14_gives_the_same_crates";
    if !Path::new(OLD_LIBCLANG).join("libclang-14.so.1").exists() {
        return vec![lacking(name, "libclang1-14 is not installed".into())];
    }
    let trial = Trial::test(name, || {
        let folder = Folder::new();
        let line = |out| format!("bind '{HERE}/tests/abi' --out {out} --name lamp --library c");
        folder.run(&line("usual")).exits(0);
        Run::of(
            folder
                .command(&line("old"))
                .env("LIBCLANG_PATH", OLD_LIBCLANG),
        )
        .exits(0);
        let [usual, old] = ["usual", "old"].map(|out| files_in(&folder.path(out).join("lamp-sys")));
        for (name, text) in &usual {
            assert_eq!(
                String::from_utf8_lossy(text),
                String::from_utf8_lossy(&old[name]),
                "{name}"
            );
        }
        Ok(())
    });
    vec![trial]
}

/// Checks that `unbound.tsv` has exactly these names, each with a reason that has those words.
#[track_caller]
pub fn assert_listed(folder: &Folder, name: &str, expected: &[(&str, &str)]) {
    let table = folder.read(&format!("crates/{name}-sys/unbound.tsv"));
    assert_eq!(table.lines().count(), 1 + expected.len(), "{table}");
    for (name, reason) in expected {
        let is_it = |row: &str| row.starts_with(&format!("{name}\t")) && row.contains(reason);
        assert!(
            table.lines().any(is_it),
            "no {name} with `{reason}` in:\n{table}"
        );
    }
}

/// Binds the headers in `tests/abi/NAME`, and runs `NAME.rs.in` on the library `NAME.c`.
fn bind_and_run(name: &str) -> Folder {
    let (folder, stem) = (Folder::new(), format!("{HERE}/tests/abi/{name}"));
    let mut cc = Command::new("cc");
    Run::of(
        cc.args(["-w", "-shared", "-fPIC", &format!("{stem}.c"), "-o"])
            .arg(folder.path("lib.so")),
    )
    .exits(0);
    folder
        .run(&format!(
            "bind '{stem}' --out crates --name {name} --library ./lib.so"
        ))
        .exits(0);
    let user = std::fs::read_to_string(format!("{stem}.rs.in")).unwrap();
    folder
        .cargo(&[&format!("{name}-sys")], &user, &["run -p user"])
        .says(&["all agree"]);
    folder
}

fn the_cases_are_bound_as_c_has_them() {
    let expected = [
        ("gauge", "long double"),
        ("gauge_use", "long double"),
        ("dial::read", "long double"),
        ("mill_secret", "hidden"),
        ("mill_grind", "renames"),
    ];
    assert_listed(&bind_and_run("cases"), "cases", &expected);
}

fn their_variants_are_bound_as_c_has_them() {
    let expected = [
        ("lone_int", "no multiple of the alignment"),
        ("on_pair", "long double"),
        ("widen", "long double"),
        ("widen_get", "long double"),
        ("spaced_sum", "gaps"),
        ("stir\tmacro", "no constant"),
        ("seal\tfunction", "a macro of its name"),
        ("seal\tmacro", "no constant"),
    ];
    assert_listed(&bind_and_run("variants"), "variants", &expected);
}

fn a_crate_does_not_compile_where_its_layouts_differ() {
    let check = |header: &str, target: &str| {
        let folder = Folder::new().with("a.h", header);
        folder
            .run(&format!(
                "bind a.h --out crates --name lamp -- --target={target}"
            ))
            .exits(0);
        // This much of the crate needs no dependency.
        let auto = |name| format!("include!(\"crates/lamp-sys/src/auto/{name}.rs\");");
        let support = folder
            .path("crates/lamp-sys/src/auto/bindgen_support.rs")
            .exists();
        let files = ["a_h", "layout_assertions"]
            .into_iter()
            .chain(support.then_some("bindgen_support"));
        folder.write("lib.rs", files.map(auto).collect::<String>());
        let mut rustc = Command::new(Path::new(env!("CARGO")).with_file_name("rustc"));
        Run::of(
            rustc
                .args([
                    "--edition=2024",
                    "--crate-type=lib",
                    "--emit=metadata",
                    "lib.rs",
                ])
                .current_dir(folder.path("")),
        )
    };
    let (header, bits) = (
        "struct lamp { int id; long hours; };",
        "struct lamp { int lit : 1; };",
    );
    check(header, "x86_64-linux-gnu").exits(0);
    check(header, "i686-linux-gnu").exits(1).says(&[
        "the size of `lamp` is not 8",
        "the target that the headers were read for",
    ]);
    check("typedef long hours;", "x86_64-windows-msvc")
        .exits(1)
        .says(&["the size of `hours` is not 4"]);
    check(bits, "aarch64-linux-gnu").exits(0);
    check(bits, "s390x-linux-gnu")
        .exits(1)
        .says(&["C orders bit-fields otherwise"]);
}

fn a_convention_is_kept_or_listed() {
    let header = "
        typedef void (__attribute__((stdcall)) *pops)(int);
        typedef void (__attribute__((vectorcall)) *in_vectors)(float);
        typedef void (__attribute__((regparm(2))) *in_registers)(int);
        __attribute__((stdcall)) int own(int);
        int usual(pops);";
    let folder = Folder::new().with("a.h", header);
    folder
        .run("bind a.h --out crates --name lamp -- --target=i686-linux-gnu")
        .exits(0);
    let listed = ["in_vectors", "in_registers", "own"].map(|name| (name, "calling convention"));
    assert_listed(&folder, "lamp", &listed);
    assert!(
        folder
            .read("crates/lamp-sys/src/auto/a_h.rs")
            .contains("extern \"stdcall\" fn(arg1")
    );

    let header = "
        struct hooks { void (__attribute__((preserve_most)) *rare)(int); int count; };
        __attribute__((ms_abi)) int own(int);
        int usual(struct hooks *);";
    let folder = Folder::new().with("a.h", header);
    folder
        .run("bind a.h --out crates --name lamp -- --target=x86_64-linux-gnu")
        .exits(0);
    assert_listed(
        &folder,
        "lamp",
        &["hooks::rare", "own"].map(|name| (name, "calling convention")),
    );
}

fn the_types_of_other_headers_are_corrected_too() {
    let other = "struct fare { char zone; short pence __attribute__((packed)); int serial; }; enum zone { INNER }; typedef int stops[3]; typedef char tone;";
    let folder = Folder::new()
        .with(
            "lamp/a.h",
            "#include <other.h>\nint pay(struct fare *fare, enum zone zone, stops all);\nint say(tone, ...);",
        )
        .with("system/other.h", other);
    folder
        .run("bind lamp/a.h --out crates --name lamp -- -isystem system")
        .exits(0);
    let user = r#"
        fn main() {
            let _: (lamp_sys::stops, lamp_sys::tone) = Default::default();
            println!("at {}", std::mem::offset_of!(lamp_sys::fare, pence));
        }"#;
    folder
        .cargo(&["lamp-sys"], user, &["run -p user"])
        .says(&["at 1"]);
}

fn a_long_double_beyond_a_double_is_listed() {
    let header = "typedef long double real;\n#define VAST 1e4000L\n#define TINY 1e-4000L\n#define NONE 0.0L\n#define HALF ((real)0.5)\n";
    let folder = Folder::new().with("a.h", header);
    folder
        .run("bind a.h --out crates --name lamp -- --target=x86_64-linux-gnu")
        .exits(0);
    assert_listed(
        &folder,
        "lamp",
        &[("VAST", "no constant"), ("TINY", "no constant")],
    );
    let source = folder.read("crates/lamp-sys/src/auto/a_h.rs");
    assert!(
        source.contains("NONE: f64 = 0.0;") && source.contains("HALF: f64 = 0.5;"),
        "{source}"
    );
}

fn what_compilers_dispute_is_listed_with_what_holds_it() {
    let header = "
        typedef short wide __attribute__((aligned(32)));
        struct flags { short a : 5; wide b : 4; };
        struct holder { struct flags all[2]; };
        struct pointing { struct flags *one; };
        int by_value(struct holder holder);
        int by_address(struct holder *holder);";
    let folder = Folder::new().with("a.h", header);
    folder
        .run("bind a.h --out crates --name lamp")
        .exits(0)
        .says(&["Bound 1 function"]);
    let disputed = ["flags", "holder", "by_value"].map(|name| (name, "gcc and clang"));
    assert_listed(
        &folder,
        "lamp",
        &[&disputed[..], &[("wide", "no multiple")]].concat(),
    );
}

/// Checks that exactly these names are listed, as ones on which gcc and clang differ.
#[track_caller]
fn assert_disputed(header: &str, target: &str, names: &[&str]) {
    let folder = Folder::new().with("a.h", header);
    folder
        .run(&format!(
            "bind a.h --out crates --name lamp -- --target={target}"
        ))
        .exits(0);
    let table = folder.read("crates/lamp-sys/unbound.tsv");
    let listed: Vec<_> = (table.lines())
        .filter(|row| row.contains("gcc and clang"))
        .filter_map(|row| row.split('\t').next())
        .collect();
    assert_eq!(listed, names, "{table}");
}

fn another_byte_order_is_listed() {
    let header = r#"
        #define ORDER(which) __attribute__((packed, __scalar_storage_order__(which)))
        struct __attribute__((scalar_storage_order("big-endian"))) before { int port; };
        typedef struct { int port; } ORDER("big-endian") after;
        struct plain { int port; };
        typedef struct plain turned __attribute__((scalar_storage_order("big-endian")));
        struct ORDER("little-endian") little { int port; };
        #undef ORDER
        #pragma scalar_storage_order big-endian
        struct within { int port; };
        typedef struct plain renamed;
        #pragma scalar_storage_order default
        #if 0
        #pragma scalar_storage_order big-endian
        #endif
        struct pointing { struct within *one; /* scalar_storage_order("big-endian") */ };"#;
    assert_disputed(
        header,
        "x86_64-linux-gnu",
        &["before", "after", "turned", "within"],
    );
    assert_disputed(header, "s390x-linux-gnu", &["little"]);
}

fn disputed_atomics_enums_and_ms_structs_are_listed() {
    let header = "
        enum __attribute__((aligned(8))) tone { WARM };
        struct tinted { char id; enum tone tone; };
        struct three { char bytes[3]; };
        struct pair { float x, y; };
        struct sixteen { char bytes[16]; };
        struct padded { _Atomic struct three value; char last; };
        struct several { char id; _Atomic struct pair values[2]; };
        struct wide { char id; _Atomic struct sixteen value; };
        struct usual { char id; _Atomic struct pair one; _Atomic int counts[2]; };
        struct __attribute__((ms_struct)) agreed { char a : 3; int b : 5; };
        struct tight { char a : 3; int b : 5; } __attribute__((ms_struct, packed));
        union __attribute__((ms_struct)) either { int a : 3; char b; };
        #pragma pack(push, 2)
        struct __attribute__((ms_struct)) broken { short a : 3; int : 0; short b; };
        #pragma pack(pop)
        #pragma ms_struct on
        struct switched { char a : 3; int b : 5; };
        #pragma ms_struct off
        struct later { char a : 3; int b : 5; };";
    let mut names = vec![
        "tinted", "padded", "several", "tight", "either", "broken", "switched",
    ];
    assert_disputed(header, "x86_64-linux-gnu", &names);
    names.insert(3, "wide");
    assert_disputed(header, "i686-linux-gnu", &names);
}

fn a_char_has_the_sign_that_the_headers_were_read_with() {
    let header = "
        typedef char letter;
        #define HIGH ((char)200)
        #define HIGHER ((letter)201)
        struct flags { letter low : 3; };
        typedef char (*pick)(letter first, const char *text);";
    let folder = Folder::new().with("a.h", header);
    folder
        .run("bind a.h --out crates --name lamp -- -funsigned-char")
        .exits(0);
    let user = r#"
        use lamp_sys::*;
        fn main() {
            let _: Option<unsafe extern "C" fn(u8, *const std::ffi::c_char) -> u8> = pick::None;
            let mut bits = flags::default();
            bits.set_low(7);
            println!("{HIGH} {HIGHER} {}", bits.low());
        }"#;
    folder
        .cargo(&["lamp-sys"], user, &["run -p user"])
        .says(&["200 201 7"]);
}

fn an_enum_with_a_mode_holds_its_values() {
    let header = "
        typedef enum { BRIGHT = 200 } __attribute__((mode(QI))) level;
        typedef enum { DOWN = -1 } __attribute__((mode(HI))) step;";
    let folder = Folder::new().with("a.h", header);
    folder.run("bind a.h --out crates --name lamp").exits(0);
    let source = folder.read("crates/lamp-sys/src/auto/a_h.rs");
    for newtype in [
        "level(pub ::core::ffi::c_uchar)",
        "step(pub ::core::ffi::c_short)",
    ] {
        assert!(source.contains(newtype), "{source}");
    }
}
