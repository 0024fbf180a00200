//! What a comment or a Doxyfile hides is in no file of the site.
//!
//! In these headers, each hidden name and word has `secret` in it, and each other one `open`.

use crate::fixture::{Folder, HERE};
use crate::site::Site;

crate::trials! {
    the_clock_keeps_its_works_to_itself,
    comments_hide_without_a_doxyfile,
    comments_hide_members_of_c_structs,
    a_cond_hides_a_part_of_a_declaration,
    a_private_struct_may_have_a_public_handle,
    a_comment_goes_to_the_declaration_that_doxygen_gives_it,
    a_private_class_keeps_its_bases_to_itself,
    a_branch_that_is_off_is_no_part_of_a_declaration,
    no_number_gives_away_a_hidden_value,
    a_hidden_value_costs_no_other,
    parameters_from_an_excluded_file_stay_out,
    excluded_symbols_leave_no_trace,
    undocumented_items_can_be_hidden,
    no_listing_means_no_plain_comment,
    values_can_be_hidden,
    doxygens_defaults_hide_what_they_hide_there,
    settings_can_show_what_comments_hide,
    aliases_and_predefined_macros_hide,
    pages_hide_as_comments_do,
    an_api_toml_hides_what_it_still_binds,
    an_open_cond_hides_the_rest_and_warns,
    ignored_settings_are_named,
    a_command_in_code_or_in_an_address_costs_no_comment,
}

impl Site {
    #[track_caller]
    fn lacks(&self, words: &[&str]) -> &Self {
        for (path, text) in self
            .files
            .iter()
            .filter(|(path, _)| !path.starts_with("static/"))
        {
            let (path, text) = (path.to_lowercase(), text.to_lowercase());
            for word in words {
                let line = text.lines().find(|line| line.contains(word));
                assert!(
                    line.is_none() && !path.contains(word),
                    "{path} has `{word}`: {line:.300?}"
                );
            }
        }
        self
    }

    /// It has nothing secret, and exactly these items.
    #[track_caller]
    fn shows(&self, names: &[&str]) -> &Self {
        assert_eq!(self.lacks(&["secret"]).names(), names);
        self
    }

    fn listing(&self) -> &str {
        let mut listings = self
            .files
            .iter()
            .filter(|(path, _)| path.contains("/source/"));
        listings.next().map_or("", |(_, html)| html)
    }
}

fn with_doxyfile(name: &str, header: &str, settings: &str) -> Site {
    let folder = Folder::new().with(name, header);
    let doxyfile = format!("PROJECT_NAME = p\nINPUT = {name}\n{settings}");
    folder.with("Doxyfile", doxyfile).doc("Doxyfile")
}

fn the_clock_keeps_its_works_to_itself() {
    let site = Folder::new().doc(&format!("{HERE}/tests/cases/hidden/Doxyfile"));
    let names = [
        "tower",
        "tower::Clock",
        "tower::wind",
        "tower::strike",
        "tower::tune",
    ];
    site.shows(&names);
    site.lacks(&[
        "wind_impl",
        "teeth",
        "tick(",
        "tooth",
        "cracked",
        "one bell",
        "@if",
    ]);
    assert!(site.page_of("tower::wind").contains("Once a week"));
    assert!(site.page_of("tower::strike").contains("plays a tune"));
    assert_eq!(site.item("tower::tune").brief, "Picks the tune.");
}

fn comments_hide_without_a_doxyfile() {
    let header = r"
/** Open. @noop secret
 * \latexonly secret \endlatexonly <!-- secret --> \internal secret */
void open_first(int a /**< Open. @if X secret @endif */);
// @cond
/** @page secret_page Secret */
/** @defgroup secret_group Secret */
namespace secret_space { void secret_conditional(); }
// @endcond
/// An open class.
class Open {
public:
  /// @private
  /// Secret.
  void secret_method();
  //! @private

  /** Secret, under a comment of its own. */
  int secret_field; // secret too
  /// @privatesection
  struct Secret { int secret_inner; };
public:
  int open_field;
  /** @privatesection */
  int secret_again;
  /** @publicsection */
  int open_again;
  int secret_last; ///< @private
};
inline void Open::secret_method() { int secret_local; }
void open_last();
";
    for header in [header, &header.replace('\n', "\r\n")] {
        let site = Folder::new().with("a.hpp", header).doc("a.hpp");
        site.shows(&[
            "open_first",
            "Open",
            "Open::open_field",
            "Open::open_again",
            "open_last",
        ]);
        let listing = site.listing();
        assert!(listing.contains("An open class.") && !listing.contains("id=\"L8\""));
        assert!(site.page_of("open_last").contains("#L31"));
    }
}

fn comments_hide_members_of_c_structs() {
    let header = r"/** Secret, and the first comment. @private */
int secret_first(void);
typedef struct open_tag {
    int open_a;
    /*! \private */
    int secret_b;
    /** \cond */ int secret_c; /** \endcond */
} open_name;
enum open_kind { OPEN_A, SECRET_B, /**< @private */ OPEN_C };
/** @struct secret_far
 *  @private */
int open_between(void);
typedef struct { int secret_member; } secret_far;
#ifdef ABSENT
#define SECRET_LIMIT 1
#else
/** @private */
#define SECRET_LIMIT 2
#endif
";
    for language in ["c", "c++"] {
        let site = Folder::new()
            .with("a.h", header)
            .doc(&format!("a.h -- -x {language}"));
        let names = [
            "open_tag",
            "open_tag::open_a",
            "open_name",
            "open_kind",
            "OPEN_A",
            "OPEN_C",
            "open_between",
        ];
        site.shows(&names);
    }
}

fn a_cond_hides_a_part_of_a_declaration() {
    let header = r"
/** Open. */
/** @cond */ __attribute__((cold)) /** @endcond */
int open_call(int a /** @cond */, int secret /** @endcond */);
#define OPEN_SUM 1 /** @cond */ + 48879 /** @endcond */
";
    for language in ["c", "c++"] {
        let site = Folder::new()
            .with("a.h", header)
            .doc(&format!("a.h -- -x {language}"));
        let item = site.lacks(&["secret", "4887", "48880"]).item("open_call");
        assert!(item.declaration.starts_with("int open_call(int a") && item.brief == "Open.");
    }
    let header = r"
/// @cond
namespace secret { struct Secret {}; }
inline namespace secret_version {
/// @endcond
struct Open
/// @cond
 : secret::Secret
/// @endcond
{};
/// Open.
/// @cond
template <class Secret = void>
/// @endcond
void open_call();
}
";
    let site = Folder::new().with("a.hpp", header).doc("a.hpp");
    assert_eq!(
        site.shows(&["Open", "open_call"]).item("open_call").brief,
        "Open."
    );
}

fn a_private_struct_may_have_a_public_handle() {
    let header = "/** Open. */\ntypedef struct open open;\n/** Secret. @private */\nstruct open { int secret; };";
    for language in ["c", "c++"] {
        let site = Folder::new()
            .with("a.h", header)
            .doc(&format!("a.h -- -x {language}"));
        assert_eq!(site.shows(&["open"]).item("open").brief, "Open.");
    }
}

fn a_comment_goes_to_the_declaration_that_doxygen_gives_it() {
    let header = r"
#define DECLARE(name) void name(int);
/** @private */
DECLARE(secret_made)
namespace open {
/** First. */
/** @cond */
void secret_helper();
/** @endcond */
void first();
/// @name Group
/// @{
/// Second.
void second();
/// @}
/// Third.
void third();
}
";
    let site = Folder::new().with("a.hpp", header).doc("a.hpp");
    site.shows(&[
        "DECLARE",
        "open",
        "open::first",
        "open::second",
        "open::third",
    ]);
    let briefs =
        ["first", "second", "third"].map(|name| &site.item(&format!("open::{name}")).brief);
    assert_eq!(briefs, ["First.", "Second.", "Third."]);
}

fn a_private_class_keeps_its_bases_to_itself() {
    let header = r"
/** Open. */ class Open;
/** @cond */ struct Secret {}; /** @endcond */
/** @private */ class Open : public Secret {};
/** \private\memberof Open */ void secret_call();
";
    let site = Folder::new().with("a.hpp", header).doc("a.hpp");
    assert_eq!(site.shows(&["Open"]).item("Open").declaration, "class Open");
}

fn a_branch_that_is_off_is_no_part_of_a_declaration() {
    let header = r"
/** Open. */ template <class T
#ifndef DOXYGEN
  , class Secret = void // Secret.
#endif
> struct Open
#if !defined(DOXYGEN)
  : secret_base
#endif
{};
/** Open. */ void open_call(
#ifndef DOXYGEN
  secret_type
#elif DOXYGEN > 0
  int
#else
  secret_other
#endif
  count);
";
    let site = with_doxyfile("a.hpp", header, "PREDEFINED = DOXYGEN");
    site.shows(&["Open", "open_call"]);
    let declarations = ["Open", "open_call"].map(|name| &site.item(name).declaration);
    assert_eq!(
        declarations,
        [
            "template <class T> struct Open",
            "void open_call(int count)"
        ]
    );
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
";
    for language in ["c", "c++"] {
        let site = Folder::new()
            .with("a.h", header)
            .doc(&format!("a.h -- -x {language}"));
        site.lacks(&["4887", "4888", "0xbee"]);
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

fn parameters_from_an_excluded_file_stay_out() {
    let folder = Folder::new()
        .with("a.h", "void open_call(int first\n#include \"more.inc\"\n);")
        .with("more.inc", ", int secret /**< Secret. */");
    for language in ["c", "c++"] {
        let site = folder.doc(&format!("a.h --exclude more.inc -- -x {language}"));
        let item = site.shows(&["open_call"]).item("open_call");
        assert_eq!(item.declaration, "void open_call(int first)");
    }
}

fn excluded_symbols_leave_no_trace() {
    let header = r"
#define API
namespace open { namespace secret { class Wheel; } }
namespace open::secret {
/// Secret.
class Wheel { void secret_private(); public: void spin(); };
}
namespace open {
// A secret remark.
/** Secret. */
API int make_secret(int);
inline void secret::Wheel::spin() {}
inline void secret::Wheel::secret_private() {}
struct Open { int _secret, open_; int open; int secret7; };
template <class T> struct SecretTraits {};
template <> struct SecretTraits<int> { int secret_value; };
}
#define OPEN_SECRET_A 1
#undef OPEN_SECRET_A
";
    let settings = "EXCLUDE_SYMBOLS = open::secret *_secret Secret* secret[0-9] \\\n*_SECRET_* API\n\
        STRIP_CODE_COMMENTS = NO";
    let site = with_doxyfile("a.hpp", header, settings);
    site.shows(&[
        "open",
        "open::Open",
        "open::Open::open_",
        "open::Open::open",
    ]);
    site.lacks(&["wheel", "spin"]);
}

fn undocumented_items_can_be_hidden() {
    let header = r"
/// Open.
struct Base { virtual void open_run(); ///< Open.
  int secret_field; };
/// Open.
struct Open : Base { void open_run() override; void secret_method(); };
struct Secret { int secret_member; ///< Secret.
};
enum OpenKind { open_value /**< Open. */, secret_value };
/* A plain comment is no documentation, and is secret. */
void secret_function();
/** @internal Secret. */
void secret_internal();
#define SECRET_MACRO 1
";
    let settings = "HIDE_UNDOC_MEMBERS = YES\nHIDE_UNDOC_CLASSES = YES\n";
    let names = [
        "Base",
        "Base::open_run",
        "Open",
        "Open::open_run",
        "OpenKind",
        "open_value",
    ];
    with_doxyfile("a.hpp", header, settings).shows(&names);
    let all = with_doxyfile("a.hpp", header, &format!("{settings}EXTRACT_ALL = YES"));
    assert!(all.names().contains(&"secret_function"));
}

fn no_listing_means_no_plain_comment() {
    let header = r"/* A secret preamble. */
/* Secret, though it is the only comment. */
int open_first(void);
/*
 * @brief Secret, for Doxygen sees no marker.
 */
typedef int open_type;
#if 0
int secret_inactive;
#endif
struct open_user { open_type open_field; };
";
    let site = with_doxyfile("a.h", header, "VERBATIM_HEADERS = NO");
    site.shows(&[
        "open_first",
        "open_type",
        "open_user",
        "open_user::open_field",
    ]);
    assert!(site.listing().is_empty() && !site.page_of("open_user").contains(">source<"));
    let browsed = with_doxyfile("a.h", header, "VERBATIM_HEADERS = NO\nSOURCE_BROWSER = YES");
    assert!(browsed.listing().contains("secret_inactive"));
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

fn doxygens_defaults_hide_what_they_hide_there() {
    let header = r"
/// Secret.
static inline void local_helper() {}
namespace { /** Secret. */ int unnamed_helper; }
class Open { /** Secret. */ int private_field; public: static void open_static(); };
";
    let site = with_doxyfile("a.hpp", header, "");
    site.shows(&["Open", "Open::open_static"]);
    assert!(site.listing().contains("local_helper"));
    let settings = "EXTRACT_STATIC = YES\nEXTRACT_ANON_NSPACES = YES";
    assert_eq!(with_doxyfile("a.hpp", header, settings).names().len(), 4);
}

fn settings_can_show_what_comments_hide() {
    let header = r"
/** First. @internal Inner. @endinternal @todo Secret.
 *
 * \~english Secret. \~german Deutsch. \~ @bug Known. */
void open(void);
";
    let settings = "INTERNAL_DOCS = YES\nGENERATE_TODOLIST = NO\nOUTPUT_LANGUAGE = German";
    let site = with_doxyfile("a.h", header, settings);
    let page = site.shows(&["open"]).page_of("open");
    assert!(
        ["Inner.", "Deutsch.", "Known."]
            .iter()
            .all(|word| page.contains(word))
    );
}

fn aliases_and_predefined_macros_hide() {
    let header = r"
/** Open. @staff{A secret, with a comma.} */
void open(void);
/** @unlisted */
void secret_aliased(void);
#ifndef DOXYGEN_SHOULD_SKIP_THIS
/** @page secret_page Secret */
void secret_skipped(void);
#endif
#if defined(DOXYGEN_SHOULD_SKIP_THIS)
#else
int secret_otherwise;
#endif
#ifdef STAFF_ONLY
/** @defgroup secret_group Secret */
#endif
";
    let settings = r#"PREDEFINED = DOXYGEN_SHOULD_SKIP_THIS
ALIASES = staff{1}="\if STAFF \1 \endif" "unlisted=@private""#;
    with_doxyfile("a.h", header, settings).shows(&["open"]);
}

fn pages_hide_as_comments_do() {
    let guide = "# Open <!-- secret -->\n\n<!--\nsecret\n\nsecret\n-->\n[//]: # (secret)\n\n\
        @cond\n## Secret\n@endcond\n\nOpen words. @if STAFF secret @endif\n\n    <!-- open code -->\n";
    let folder = Folder::new()
        .with("in/a.h", "int open;")
        .with("in/guide.md", guide);
    let site = folder
        .with("in/secret.md", "@internal\n# Secret\nSecret.")
        .doc("in");
    let (_, page) = site
        .files
        .iter()
        .find(|(path, _)| path.ends_with("page/guide.html"))
        .unwrap();
    site.shows(&["open"]);
    assert!(
        page.contains("Open words.") && page.contains("&lt;!-- "),
        "{page}"
    );
}

fn an_api_toml_hides_what_it_still_binds() {
    let header = "/** Open. @internal Secret words. */\nint open_call(void);\n\
        /** @cond */\n/** Secret words. */\nint secret_call(void);\n/** @endcond */\n\
        struct open_pair { int open_a; int secret_b; /**< Secret words. @private */ };\n\
        /** Secret words. @private */\n#define SECRET_SIZE 4\n\
        /** Secret words. @private */\nstruct secret_type { int a; };\n";
    let api = "format_version = 1\nname = 'p'\ntitle = 'P'\n\
        [headers]\nwrapper = 'wrapper.h'\ninclude = 'include'\nroots = ['a.h']\n[[library]]\nname = 'p'\nenv = 'P'\n";
    let folder = Folder::new()
        .with("include/a.h", header)
        .with("wrapper.h", "#include <a.h>");
    let folder = folder.with("api.toml", api);
    folder
        .doc("api.toml")
        .shows(&["open_call", "open_pair", "open_pair::open_a"]);

    folder
        .run("bind include/a.h --out crates --name p --library c")
        .exits(0);
    let files = folder.files("crates/p-sys/src");
    let source: String = files
        .values()
        .map(|bytes| String::from_utf8_lossy(bytes))
        .collect();
    assert!(!source.contains("Secret words"), "{source}");
    let lines: Vec<_> = source.lines().map(str::trim).collect();
    let is_hidden = |declaration: &str| {
        let at = lines.iter().position(|line| line.starts_with(declaration));
        let above = lines[..at.unwrap()].iter().rev();
        let mut attributes = above.take_while(|line| line.starts_with(['#', '/']));
        attributes.any(|line| *line == "#[doc(hidden)]")
    };
    for (declaration, expected) in [
        ("pub unsafe fn open_call", false),
        ("pub unsafe fn secret_call", true),
        ("pub struct open_pair", false),
        ("pub open_a", false),
        ("pub secret_b", true),
        ("pub const SECRET_SIZE", true),
        ("pub struct secret_type", true),
    ] {
        assert_eq!(is_hidden(declaration), expected, "{declaration}");
    }
}

fn an_open_cond_hides_the_rest_and_warns() {
    let folder = Folder::new().with("a.h", "int open;\n/** @cond */\nint secret;");
    folder
        .run("doc a.h --out site")
        .exits(0)
        .says(&["a.h:2:", "no `@endcond`"]);
    Site::read(&folder.path("site")).shows(&["open"]);
}

fn ignored_settings_are_named() {
    let folder = Folder::new().with("a.h", "int open;");
    let harmless = "INPUT = a.h\nGENERATE_LATEX = NO\nMARKDOWN_SUPPORT = YES\nINPUT_FILTER =\n";
    folder.write("Doxyfile", harmless);
    folder.doc("Doxyfile");
    for setting in [
        "INPUT_FILTER = ./redact",
        "EXCLUDE_SYMBOL = open",
        "MARKDOWN_SUPPORT = NO",
    ] {
        folder.write("Doxyfile", format!("{harmless}{setting}"));
        let name = setting.split(' ').next().unwrap();
        let warning = format!("Doxyfile:5: {name} is ignored");
        folder
            .run("doc Doxyfile --strict")
            .exits(1)
            .says(&[&warning]);
    }
}

fn a_command_in_code_or_in_an_address_costs_no_comment() {
    let header = r#"
/// Writes to me@name.org.
void mail();
/** Opens with:
 * @code
 * @file lamp.h
 * @endcode */
void sample();
const char *const raw = R"(say " /*)";
/// Follows a raw string.
void after();
"#;
    let site = Folder::new().with("a.hpp", header).doc("a.hpp");
    let briefs = ["mail", "sample", "after"].map(|name| &*site.item(name).brief);
    assert_eq!(
        briefs,
        [
            "Writes to me@name.org.",
            "Opens with:",
            "Follows a raw string."
        ]
    );
    assert!(site.item("raw").declaration.ends_with(r#"R"(say " /*)""#));
}
