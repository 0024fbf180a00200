//! Which items a header gives, and how they are joined to bindgen's.

use crate::fixture::{API_TOML, Api, case, function, item, names, reference_lines};
use bindery_model::{Abi, Kind, Model};

trials![
    a_typedef_names_its_unnamed_type,
    names_that_differ_in_case_or_namespace_stay_apart,
    keywords_get_distinct_rust_names,
    members_of_unnamed_types_have_paths,
    only_exported_functions_are_bound,
    a_renamed_symbol_is_left_out_aloud,
    a_macro_for_a_function_is_an_alias,
    only_headers_under_the_roots_count,
    the_fallback_stands_in_for_a_missing_header,
    the_longest_prefix_chooses_the_library,
    uses_are_listed_by_line,
];

fn field_paths(model: &Model) -> Vec<&str> {
    let paths = model.items.iter().filter_map(|item| match &item.abi {
        Some(Abi::Field { rust_path }) => Some(rust_path.as_str()),
        _ => None,
    });
    paths.collect()
}

fn param_names<'a>(model: &'a Model, name: &str) -> Vec<&'a str> {
    function(model, name)
        .params
        .iter()
        .map(|item| item.name.as_str())
        .collect()
}

fn a_typedef_names_its_unnamed_type() {
    let model = case("anon-typedef.h");
    let outermost = model.items.iter().filter(|item| item.parent.is_none());
    let outermost: Vec<_> = outermost
        .map(|item| (item.kind, &*item.name, &*item.declaration))
        .collect();
    let expected = [
        (Kind::Struct, "tide_mark", "typedef struct { … } tide_mark"),
        (
            Kind::Typedef,
            "tide_mark_ptr",
            "typedef tide_mark *tide_mark_ptr",
        ),
        (Kind::Enum, "tide_phase", "typedef enum { … } tide_phase"),
    ];
    assert_eq!(outermost, expected);
    assert_eq!(item(&model, "tide_mark").doc, "One gauge reading.");
    assert_eq!(item(&model, "tide_phase").doc, "Which way the water moves.");
}

fn names_that_differ_in_case_or_namespace_stay_apart() {
    let model = case("case-collision.h");
    let bound = model
        .items
        .iter()
        .filter(|item| item.parent.is_none() && item.abi.is_some());
    let bound: Vec<_> = bound
        .map(|item| (item.kind, &*item.name, &*item.doc))
        .collect();
    let expected = [
        (Kind::Struct, "reel", "Lower case."),
        (Kind::Struct, "Reel", "Mixed case."),
        (Kind::Struct, "REEL", "Upper case."),
        (Kind::Function, "reel", "A function sharing a tag name."),
        (Kind::Struct, "index", "Named like a site page."),
    ];
    assert_eq!(bound, expected);
}

fn keywords_get_distinct_rust_names() {
    let model = case("rust-keywords.h");
    let c_names: Vec<_> = model
        .of_kind(Kind::Field)
        .map(|field| &field.name)
        .collect();
    assert_eq!(
        c_names,
        ["type", "type_", "dyn", "gen", "self", "Self", "crate"]
    );
    assert_eq!(
        field_paths(&model),
        [
            "type_", "type__", "dyn_", "gen_", "self_", "Self_", "crate_"
        ]
    );
    assert_eq!(function(&model, "match").rust_name, "match_");
    assert_eq!(param_names(&model, "match"), ["ref_", "async_", "fn_"]);

    let model = Api::new("int sort(int type, int type_, int, int arg1);").model();
    assert_eq!(
        param_names(&model, "sort"),
        ["type_", "type__", "arg1", "arg1_"]
    );

    let for_apple = API_TOML.replace(
        "roots",
        "clang_args = [\"--target=arm64-apple-macos\"]\nroots",
    );
    let model = Api::new("int match(void);")
        .with("api.toml", for_apple)
        .model();
    assert_eq!(function(&model, "match").rust_name, "match_");
}

fn members_of_unnamed_types_have_paths() {
    let header =
        "struct lamp { union { int watts; float lumens; }; struct { int x; } at; int lit : 1; };";
    let model = Api::new(header).model();
    assert_eq!(
        names(&model),
        [
            "lamp",
            "lamp::watts",
            "lamp::lumens",
            "lamp::at",
            "lamp::at::x",
            "lamp::lit"
        ]
    );
    assert_eq!(
        field_paths(&model),
        [
            "__bindgen_anon_1.watts",
            "__bindgen_anon_1.lumens",
            "at",
            "at.x"
        ]
    );
}

fn only_exported_functions_are_bound() {
    let header = "
int plain(int levels[4], void (*done)(int), int count);
static inline int inlined(void) { return 1; }
int variadic(const char *format, ...);
extern int variable;
";
    let model = Api::new(header).model();
    assert_eq!(names(&model), ["plain", "inlined", "variadic", "variable"]);
    let bound: Vec<_> = model
        .bound_functions()
        .map(|(item, _)| &item.name)
        .collect();
    assert_eq!(bound, ["plain"]);
    let pointers: Vec<_> = function(&model, "plain")
        .params
        .iter()
        .map(|param| param.pointer)
        .collect();
    assert_eq!(pointers, [true, true, false]);
}

fn a_renamed_symbol_is_left_out_aloud() {
    let parsed = Api::new("int seek(int to) __asm__(\"seek64\");\nint tell(void);").parsed();
    let bound: Vec<_> = parsed
        .model
        .bound_functions()
        .map(|(item, _)| &item.name)
        .collect();
    assert_eq!(bound, ["tell"]);
    assert_eq!(
        parsed.warnings,
        ["`seek` is left out: an `asm` label renames its symbol"]
    );
}

fn a_macro_for_a_function_is_an_alias() {
    let model = Api::new("#define lamp_open lamp_open_v2\nint lamp_open(void);").model();
    let target = function(&model, "lamp_open_v2").rust_name.clone();
    assert_eq!(item(&model, "lamp_open").abi, Some(Abi::Alias { target }));
}

fn only_headers_under_the_roots_count() {
    let header =
        "#include \"../mains/volts.h\"\n#include \"./parts/../wick.h\"\nvolts lamp_volts(void);";
    let model = Api::new(header)
        .with(
            "include/mains/volts.h",
            "typedef int volts;\nint mains_on(void);",
        )
        .with("include/lamp/parts/unused.h", "int unused(void);")
        .with("include/lamp/wick.h", "/* Ours. */\nint wick_trim(void);")
        .model();
    let files: Vec<_> = model
        .files
        .iter()
        .map(|file| [&file.path, &file.preamble])
        .collect();
    assert_eq!(files, [["lamp/lamp.h", ""], ["lamp/wick.h", "Ours."]]);
    assert_eq!(names(&model), ["wick_trim", "lamp_volts"]);
    assert!(model.binding.support_source.contains("pub type volts"));
}

fn the_fallback_stands_in_for_a_missing_header() {
    let api = Api::new("#include <lamp/shade.h>")
        .with(
            "api.toml",
            API_TOML.replace("roots", "fallback = \"ours\"\nroots"),
        )
        .with("ours/lamp/shade.h", "int ours(void);");
    assert_eq!(names(&api.model()), ["ours"]);
    let api = api.with("include/lamp/shade.h", "int theirs(void);");
    assert_eq!(names(&api.model()), ["theirs"]);
}

fn the_longest_prefix_chooses_the_library() {
    let second = "[[library]]\nname = \"rtc\"\nenv = \"RTC\"\nprefix = \"lamprtc\"\n";
    let model = Api::new("int lamp_on(void);\nint lamprtc_build(void);")
        .with("api.toml", format!("{API_TOML}{second}"))
        .model();
    let libraries: Vec<_> = model
        .bound_functions()
        .map(|(_, function)| &function.library)
        .collect();
    assert_eq!(libraries, ["lamp", "rtc"]);
}

fn uses_are_listed_by_line() {
    let header = "#define SIZE 4\ntypedef int watts;\nstruct rack { watts each[SIZE]; };\nwatts sum(watts a, watts b);";
    let model = Api::new(header).model();
    let lines = |name| reference_lines(&model, name);
    assert_eq!(
        (lines("SIZE"), lines("watts"), lines("rack")),
        (vec![3], vec![3, 4], vec![])
    );
}
