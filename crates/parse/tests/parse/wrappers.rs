//! Reviews, and the roles that follow from the overlay's conventions and types.

use crate::fixture::{Api, HEADER, function, item};
use bindery_model::{Status, Wrapper};

trials![
    a_glob_describes_the_types_that_have_no_summary,
    a_reviewed_function_is_wrapped,
    an_unreviewed_function_stays_raw,
    a_changed_signature_makes_a_function_raw,
    spacing_and_comments_need_no_new_review,
    a_new_function_is_reported,
    roles_follow_from_the_owner_conventions_and_types,
    a_bad_role_keeps_its_line_for_the_error,
];

const DIM: &str = "int lamp_dim(const int *levels, int count);";

/// `lamp_dim` has its entry on line 2, and the review that `DIM` needs.
fn reviewed() -> Api {
    let api = Api::new(DIM);
    let fingerprint = function(&api.model(), "lamp_dim").fingerprint.clone();
    api.overlay(&format!(
        "[fn.lamp_dim]\nrust = \"dim\"\nroles.levels = \"slice(len = count)\"\nreviewed = \"{fingerprint}\"\n[wrap]\noptions = \"\""
    ))
}

#[track_caller]
fn assert_raw_with_warning(api: &Api) {
    let parsed = api.parsed();
    let dim = item(&parsed.model, "lamp_dim");
    assert_eq!(dim.wrappers, []);
    let coverage = dim.coverage.as_ref().unwrap();
    assert_eq!(coverage.status, Status::Raw);
    assert!(coverage.reason.contains("not been reviewed"));
    let [warning] = &parsed.warnings[..] else {
        panic!("{:?}", parsed.warnings);
    };
    assert!(
        warning.starts_with("overlay/lamps.toml:2: `lamp_dim` stays raw"),
        "{warning}"
    );
    assert!(
        warning.contains(&function(&parsed.model, "lamp_dim").fingerprint),
        "{warning}"
    );
}

fn a_reviewed_function_is_wrapped() {
    let parsed = reviewed().parsed();
    assert_eq!(parsed.warnings, [""; 0]);
    assert_eq!(item(&parsed.model, "lamp_dim").wrappers[0].rust.text, "dim");
    // Overlays store fingerprints, so the way to work them out is part of the format.
    assert_eq!(function(&parsed.model, "lamp_dim").fingerprint, "e3432ccb");
}

fn an_unreviewed_function_stays_raw() {
    assert_raw_with_warning(&Api::new(DIM).overlay("[fn.lamp_dim]\nrust = \"dim\""));
}

fn a_changed_signature_makes_a_function_raw() {
    let mut api = reviewed();
    for changed in [
        "int lamp_dim(int *levels, int count);",
        "int lamp_dim(const int *levels, long count);",
        "int lamp_dim(const int *levels, int bytes);",
        "int lamp_dim(const int *levels, int count, int flags);",
        "int lamp_dim(int count, const int *levels);",
        "void lamp_dim(const int *levels, int count);",
        // The parameter that has the role is gone.
        "int lamp_dim(const int *steps, int count);",
        "int lamp_dim(void);",
    ] {
        api = api.with(HEADER, changed);
        assert_raw_with_warning(&api);
    }
}

fn spacing_and_comments_need_no_new_review() {
    let respaced = "/** Dims. */\nextern int\nlamp_dim(int const* levels /* in */,\n  int count);";
    let parsed = reviewed().with(HEADER, respaced).parsed();
    assert_eq!(parsed.warnings, [""; 0]);
    assert_eq!(item(&parsed.model, "lamp_dim").wrappers.len(), 1);
}

fn a_new_function_is_reported() {
    let parsed = reviewed()
        .with(HEADER, format!("{DIM}\nvoid lamp_reset(void);"))
        .parsed();
    assert_eq!(
        parsed.warnings,
        ["`lamp_reset` stays raw: the overlay has no entry for it"]
    );
    assert_eq!(item(&parsed.model, "lamp_reset").wrappers, []);
}

/// The first wrapper of `name`, once `overlay`, which ends in its entry, is reviewed.
fn wrapper(header: &str, name: &str, overlay: &str) -> Wrapper {
    let api = Api::new(header);
    let fingerprint = function(&api.model(), name).fingerprint.clone();
    let model = api
        .overlay(&format!("{overlay}\nreviewed = \"{fingerprint}\""))
        .model();
    item(&model, name).wrappers[0].clone()
}

fn roles_follow_from_the_owner_conventions_and_types() {
    let header = "
typedef struct lamp *lamp_t;
typedef enum { LAMP_RED } lamp_colour;
lamp_t lamp_mix(lamp_t a, lamp_t b, lamp_colour colour, const char *label, const char *raw,
                int level, int *error);
";
    let overlay = r#"
convention = [
    { function = "bulb_*", param = "level", role = "fixed(0)" },
    { param = "error", role = "status" },
    { c_type = "const char *", role = "str" },
    { param = "label", role = "fixed(null)" },
]
handle.Lamp = { summary = "", c_type = "lamp_t", role = "" }
values.Colour = { c_type = "lamp_colour", prefixes = ["LAMP_"] }
[fn.lamp_mix]
rust = "Lamp::mix"
roles.raw = """#;
    let wrapper = wrapper(header, "lamp_mix", overlay);
    let roles: Vec<_> = wrapper
        .roles
        .iter()
        .map(|(name, role)| [name, &role.text])
        .collect();
    let expected = [
        ["a", "this"],
        ["b", "handle(&Lamp)"],
        ["colour", "typed(Colour)"],
        ["error", "status"],
        ["label", "str"],
    ];
    assert_eq!(roles, expected);
    assert_eq!(wrapper.returns.unwrap().text, "owned(Self)");
}

/// Roles stay text here. `bindery-emit` has the test of the error itself.
fn a_bad_role_keeps_its_line_for_the_error() {
    let overlay = "[[convention]]\nparam = \"count\"\nrole = \"fxed(0)\"\n[fn.lamp_dim]\nrust = \"dim\"\nroles.levels = \"slise\"";
    let wrapper = wrapper(DIM, "lamp_dim", overlay);
    assert_eq!(wrapper.roles["count"].origin, "overlay/lamps.toml:4");
    assert_eq!(wrapper.roles["levels"].origin, "overlay/lamps.toml:7");
}

fn a_glob_describes_the_types_that_have_no_summary() {
    let api = Api::new("typedef int lamp2, lamp4, shade;")
        .overlay("[types]\n'lamp*' = 'Many.'\nlamp2 = 'Two.'");
    let summaries: Vec<_> = api
        .model()
        .items
        .into_iter()
        .map(|item| item.summary)
        .collect();
    assert_eq!(summaries, ["Two.", "Many.", ""]);
    api.overlay("[types]\n'lump*' = 'None.'")
        .assert_refused("lamps.toml:3", "nothing in the headers matches");
}
