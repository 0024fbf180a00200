//! The values and types of macros and enumerators.

use crate::fixture::{Api, case, item};
use bindery_model::Value::{self, Address, Float, Integer, Text};
use bindery_model::{Abi, Model};

trials![
    casts_give_their_types,
    every_kind_of_value_is_exact,
    a_macro_that_is_no_value_spoils_no_other,
    a_macro_may_span_lines,
    a_redefined_macro_shows_the_definition_that_counts,
    a_string_that_would_change_is_no_constant,
    enumerators_keep_their_sign,
    natural_types_come_from_rules_headings_and_repeats,
    a_constant_without_a_rust_type_is_reported,
];

#[track_caller]
fn assert_constants(model: &Model, expected: &[(&str, Value, &str)]) {
    for (name, value, c_type) in expected {
        let item = item(model, name);
        let actual = item
            .constant
            .as_ref()
            .map(|constant| (&constant.value, &*constant.c_type));
        assert_eq!(actual, Some((value, *c_type)), "`{name}`");
        assert!(
            matches!(item.abi, Some(Abi::Constant { .. })),
            "`{name}` is not bound"
        );
    }
}

fn with_values(model: &Model) -> Vec<&str> {
    let constants = model.items.iter().filter(|item| item.constant.is_some());
    constants.map(|item| item.name.as_str()).collect()
}

fn casts_give_their_types() {
    let expected = [
        ("LAMP_OK", Integer(0), "lamp_status"),
        ("LAMP_BURNT", Integer(-7), "lamp_status"),
        ("LAMP_ALL", Integer(65535), "unsigned short"),
        ("LAMP_DIM", Integer(4096), "unsigned long long"),
    ];
    assert_constants(&case("macro-cast.h"), &expected);
}

fn every_kind_of_value_is_exact() {
    let header = r#"
#include <stdint.h>
typedef struct bulb *bulb_t;
#define TOP 0xFFFFFFFFFFFFFFFFULL
#define BOTTOM (-0x7FFFFFFFFFFFFFFFLL - 1)
#define TENTH 0.1f
#define ENDLESS (-__builtin_inf())
#define NAME "la" "mp"
#define SPARE ((bulb_t)2)
#define FAST ((uint_least16_t)9)
"#;
    let expected = [
        ("TOP", Integer(u64::MAX.into()), "unsigned long long"),
        ("BOTTOM", Integer(i64::MIN.into()), "long long"),
        ("TENTH", Float("0.1".into()), "float"),
        ("ENDLESS", Float("-inf".into()), "double"),
        ("NAME", Text("lamp".into()), "const char *"),
        ("SPARE", Address(2), "bulb_t"),
        ("FAST", Integer(9), "uint_least16_t"),
    ];
    assert_constants(&Api::new(header).model(), &expected);
}

fn a_macro_that_is_no_value_spoils_no_other() {
    let header = r#"
extern int level;
#define EMPTY
#define OPEN (
#define CROSSED ([)]
#define BLOCK do { } while (0)
#define BEGIN {
#define ALSO_BEGIN BEGIN
#define ALSO_OPEN OPEN
#define LIST 1, 2
#define TYPE unsigned int
#define CALL(x) (x)
#define VARIABLE level
#define HERE __FILE__
#define GONE 1
#undef GONE
#define LAST 7
"#;
    assert_eq!(with_values(&Api::new(header).model()), ["LAST"]);
}

fn a_macro_may_span_lines() {
    let model = Api::new("#define SUM \\\n(1 +\\\n   2 /* two */ \\\n)\n").model();
    assert_constants(&model, &[("SUM", Integer(3), "int")]);
    assert_eq!(item(&model, "SUM").declaration, "#define SUM (1 + 2 )");
}

fn a_redefined_macro_shows_the_definition_that_counts() {
    let header = "#define WATTS\n#undef WATTS\n#define WATTS 60\n#define WATTS 60\n";
    let model = Api::new(header).model();
    assert_constants(&model, &[("WATTS", Integer(60), "int")]);
    let watts = item(&model, "WATTS");
    assert_eq!(
        (&*watts.declaration, watts.place.line),
        ("#define WATTS 60", 3)
    );
}

fn a_string_that_would_change_is_no_constant() {
    let header = r#"
#define CUT "a\0b"
#define BYTES "\x89PNG"
#define WIDE L"wide"
#define ACCENT "caf\xc3\xa9"
"#;
    let model = Api::new(header).model();
    assert_eq!(with_values(&model), ["ACCENT"]);
    assert_constants(&model, &[("ACCENT", Text("café".into()), "const char *")]);
}

fn enumerators_keep_their_sign() {
    let header = "
enum low { BELOW = -1 };
typedef enum { TOP_BIT = 0x80000000 } high;
enum { LOOSE = 3 };
enum { LOOSE_BIT = 0x80000000 };
#define ALSO_BELOW BELOW
";
    let expected = [
        ("BELOW", Integer(-1), "low"),
        ("TOP_BIT", Integer(1 << 31), "high"),
        ("LOOSE", Integer(3), "int"),
        ("LOOSE_BIT", Integer(1 << 31), "unsigned int"),
        ("ALSO_BELOW", Integer(-1), "low"),
    ];
    assert_constants(&Api::new(header).model(), &expected);
}

fn natural_types_come_from_rules_headings_and_repeats() {
    let header = "
typedef int lamp_status;
typedef unsigned long long lamp_flags;

/* Error codes */
#define LAMP_OK 0
#define LAMP_ANY 1

/* lamp_flags - bitfield */
#define LAMP_WARM (1 << 0)

#define LAMP_COSY LAMP_WARM
#define LAMP_COUNT 4
";
    let overlay = r#"
[[constants]]
c_type = "lamp_status"
headings = ["Error codes"]
[[constants]]
c_type = "size_t"
names = ["*_ANY"]
"#;
    let expected = [
        ("LAMP_OK", Integer(0), "lamp_status"),
        ("LAMP_ANY", Integer(1), "size_t"),
        ("LAMP_WARM", Integer(1), "lamp_flags"),
        ("LAMP_COSY", Integer(1), "lamp_flags"),
        ("LAMP_COUNT", Integer(4), "int"),
    ];
    assert_constants(&Api::new(header).overlay(overlay).model(), &expected);
}

fn a_constant_without_a_rust_type_is_reported() {
    let parsed = Api::new("#define HUGE ((__int128)1)\n").parsed();
    assert_eq!(item(&parsed.model, "HUGE").abi, None);
    assert_eq!(
        parsed.warnings,
        ["`HUGE` is left out: its C type has no Rust type"]
    );
}
