//! What comments hide by themselves.

use crate::fixture::Folder;
use crate::site::Site;

crate::trials! {
    comments_hide_without_a_doxyfile,
    comments_hide_members_of_c_structs,
    a_cond_hides_a_part_of_a_declaration,
    a_private_struct_may_have_a_public_handle,
    a_comment_goes_to_the_declaration_that_doxygen_gives_it,
    a_private_class_keeps_its_bases_to_itself,
    pages_hide_as_comments_do,
    an_api_toml_hides_what_it_still_binds,
    an_open_cond_hides_the_rest_and_warns,
    a_command_in_code_or_in_an_address_costs_no_comment,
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
        assert!(
            listing.contains("An open class.") && listing.contains("<span hidden><a id=\"L8\"")
        );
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
