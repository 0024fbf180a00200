use crate::doc::API_TOML;
use crate::fixture::{Folder, HERE};

crate::trials! {
    awkward_headers_give_crates_that_work,
    what_is_not_bound_is_listed,
    the_users_own_files_stay,
    an_api_toml_is_bound,
}

const AWKWARD: &str = include_str!("../awkward.h");

fn awkward_headers_give_crates_that_work() {
    let folder = Folder::new()
        .with("awkward.h", AWKWARD)
        .with("bidi.h", "/** a \u{202e} b \r c */ #define TURNED 1");
    let overlay = include_str!("../awkward.toml");
    let what = format!("awkward.h bidi.h '{HERE}/../parse/tests/cases' --name lamp --library c");
    folder.bind_reviewed(&what, overlay).says(&["wrapped 4."]);
    let user = r#"
        use lamp::sys::*;
        use std::result::Result::Ok;
        fn main() {
            assert_eq!(unsafe { abs(-4) }, Ok(4));
            assert!(unsafe { bed_water(1) }.unwrap_err().library_found());
            assert_eq!(lamp::require_zero(0), Ok(()));
            assert_eq!(lamp::require_zero(8).unwrap_err().status(), Some(4));
            assert_eq!(lamp::Cell::new("wick").unwrap().size(), Ok(4));
            let typed: (isize, lamp_status, u16, handle_ptr) = (NOWHERE, LAMP_BURNT, LAMP_ALL, NO_HANDLE);
            assert_eq!(typed, (-1, -7, 65535, std::ptr::null_mut()));
            let mut later = later::default();
            later.set_level(100);
            later.set_shift(-3);
            later.set_last(WENT_BADLY);
            assert_eq!((later.level(), later.shift(), later.last()), (100, -3, WENT_BADLY));
            assert_eq!((MARK, LATEST, BRACKETED, unsafe { labs_(-2) }), (0xfeff_i32, 100, c"text", Ok(2)));
            assert_eq!(SPACED, c"a = = b");
            later.set_level(5);
            println!("level {}", later.level());
        }"#;
    let lines = [
        "clippy --workspace",
        "doc --no-deps -p lamp -p lamp-sys",
        "test --doc -p lamp-sys",
        "run -p user",
    ];
    folder.cargo(&["lamp"], user, &lines).says(&["level 5"]);
    let source = folder.read("crates/lamp-sys/src/auto/awkward_h.rs");
    for part in [
        r"/// The size of a number, whatever its \[sign\] \<or> *kind*.",
        "/// ````c\n/// ``` abs(-2);\n/// ````",
        "/// `number`: Any but the least",
        "    /// How many.\n    pub count",
        "pub unsafe fn wide(&self)",
    ] {
        assert!(source.contains(part), "no {part} in {source}");
    }
    assert!(
        folder
            .read("crates/lamp/src/auto/expanded/wrappers.rs")
            .contains("/// Zero for zero.")
    );
    assert!(
        folder
            .read("crates/lamp/coverage.tsv")
            .contains("ffs\tsafe\tgenerated\trequire_zero")
    );
}

fn what_is_not_bound_is_listed() {
    let folder = Folder::new().with("awkward.h", AWKWARD);
    let run = folder
        .run("bind awkward.h --out crates --name lamp")
        .exits(0);
    run.says(&[
        "awkward.h:43: `printf` is not bound: it is variadic",
        "`twice` is not bound: it is inline",
        "no liblamp.so",
    ]);
    let table = folder.read("crates/lamp-sys/unbound.tsv");
    let rows: Vec<_> = table.lines().skip(1).collect();
    let expected = [
        ("SQUARE", "parameters"),
        ("printf", "variadic"),
        ("twice", "inline"),
        ("inline_later", "inline"),
        ("renamed_later", "asm"),
        ("fabsl", "long double"),
        ("lamp_count", "variable"),
        ("gapped_make", "gaps"),
        ("on_long", "callback"),
        ("TICK", "no constant"),
    ];
    assert_eq!(rows.len(), expected.len(), "{table}");
    for (name, reason) in expected {
        assert!(
            rows.iter()
                .any(|row| row.starts_with(name)
                    && row.rsplit('\t').next().unwrap().contains(reason)),
            "{table}"
        );
    }
}

fn the_users_own_files_stay() {
    let folder = Folder::new()
        .with("a.h", "int a(void);")
        .with("b.h", "int b(void);")
        .with("crates/lamp/src/lib.rs", "// mine");
    folder
        .run("bind a.h --out crates --name lamp")
        .exits(1)
        .says(&["lamp/src/lib.rs", "did not write"]);
    std::fs::remove_dir_all(folder.path("crates")).unwrap();
    folder.run("bind a.h --out crates --name lamp").exits(0);
    folder.run("bind a.h --out crates --name wick").exits(0);
    let theirs = [
        "lamp/Cargo.toml",
        "lamp/src/manual/mod.rs",
        "lamp-sys/src/auto/notes.txt",
    ];
    theirs
        .iter()
        .for_each(|path| folder.write(&format!("crates/{path}"), "// mine"));
    folder.run("bind b.h --out crates --name lamp").exits(0);
    let files = folder.files("crates");
    assert!(theirs.iter().all(|path| files[*path] == b"// mine"));
    assert_eq!(
        ["lamp", "wick"]
            .map(|library| files.contains_key(&format!("{library}-sys/src/auto/a_h.rs"))),
        [false, true]
    );
}

fn an_api_toml_is_bound() {
    let folder = Folder::new()
        .with("api.toml", API_TOML)
        .with("all.h", "#include <lamp.h>")
        .with("include/lamp.h", "int abs(int);");
    folder
        .run("bind api.toml --out crates --library c")
        .exits(0);
    let user = r#"fn main() { println!("{:?}", unsafe { lamp::sys::abs(-7) }) }"#;
    folder
        .cargo(&["lamp"], user, &["run -p user"])
        .says(&["Ok(7)"]);
}
