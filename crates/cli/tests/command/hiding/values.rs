//! Hidden values, and those that are computed from them.

use super::with_doxyfile;
use crate::fixture::Folder;

crate::trials! {
    no_number_gives_away_a_hidden_value,
    a_hidden_value_costs_no_other,
    values_can_be_hidden,
}

fn no_number_gives_away_a_hidden_value() {
    let header = r"
/** @hideinitializer */
#define KEY 48879
extern char buffer[KEY];
struct record { char field[KEY]; };
typedef char row[KEY + 1];
void call(char bytes[KEY]);
static const int copy = KEY;
enum { FIRST = 48870 /**< @hideinitializer */, SECOND, THIRD };
enum { START, /** @cond */ JUMP = 48871, /** @endcond */ LANDED };
/** @cond */
enum { INNER = 48872, NEXT };
static const int inner = 48874;
/** @endcond */
enum { OUTER = NEXT };
#define OUTER_TOO inner
extern char MASTER_KEY[KEY];
enum { ROW_SIZE = sizeof(row), RECORD_SIZE = sizeof(struct record) };
typedef struct handle { int a; /** @private */ char secret[KEY]; } *handle_pointer;
struct config { int a; /** @private */ char secret[KEY]; } config;
";
    for language in ["c", "c++"] {
        let site = Folder::new()
            .with("a.h", header)
            .doc(&format!("a.h -- -x {language}"));
        site.lacks(&["4887", "4888", "0xbee", "secret"]);
        assert_eq!(site.item("row").declaration, "typedef char row[KEY + 1]");
        assert_eq!(site.item("OUTER").declaration, "OUTER = NEXT");
    }
}

fn a_hidden_value_costs_no_other() {
    let header = r"
/** @cond */
static const int shift = 3;
/** @endcond */
#define BIT(shift) (1 << shift)
enum { FLAG = BIT(12) };
enum { LOW = 4658, /** @private */ SKIPPED, COUNTED };
enum { MASK = 255 /**< @hideinitializer */, WIDE = MASK * 257, OWN = 22136 };
";
    for language in ["c", "c++"] {
        let site = Folder::new()
            .with("a.h", header)
            .doc(&format!("a.h -- -x {language}"));
        for (name, value) in [("FLAG", "4096"), ("COUNTED", "4660"), ("OWN", "22136")] {
            assert!(site.page_of(name).contains(value), "{name} in {language}");
        }
        assert_eq!(site.item("WIDE").declaration, "WIDE = MASK * 257");
    }
}

fn values_can_be_hidden() {
    let header = r#"
/** Open. @hideinitializer */
#define OPEN_KEY "secret"
/** @hideinitializer */
#define OPEN_MIX(a, b) ((a) ^ 48879 ^ \
    (b))
enum open_kind { OPEN_A = 48879 /**< \hideinitializer */, OPEN_B = 4660 };
/// @hideinitializer
const int open_table[] = { 48879 };
#define OPEN_ALIAS OPEN_KEY
#define OPEN_MIXED OPEN_MIX(0, 0)
enum { OPEN_COPY = OPEN_A };
/// @showinitializer
#define OPEN_SHOWN 22136
"#;
    for language in ["c", "c++"] {
        let site = Folder::new()
            .with("a.h", header)
            .doc(&format!("a.h -- -x {language}"));
        site.lacks(&["secret", "48879", "0xbeef"]);
        assert_eq!(site.item("OPEN_MIX").declaration, "#define OPEN_MIX(a, b)");
        assert!(site.page_of("OPEN_B").contains("4660"));
    }
    let site = with_doxyfile("a.h", header, "MAX_INITIALIZER_LINES = 0");
    assert!(
        site.lacks(&["4660"])
            .page_of("OPEN_SHOWN")
            .contains("22136")
    );
}
