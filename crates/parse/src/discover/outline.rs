//! What a header's text shows before clang has read it: what it includes, its include guard, and
//! whether it has C++.
//!
//! All three come from one pass of the lexer. No macro is expanded and no `#if` is evaluated.

use bindery_ctext::lexer::{self, Kind};
use bindery_ctext::preprocessor::{self, Directive, Include};

pub(super) struct Outline<'a> {
    pub(super) includes: Vec<Include<'a>>,
    /// The macro of its include guard.
    pub(super) guard: Option<&'a [u8]>,
    /// Whether it has C++, be it only under `#ifdef __cplusplus`.
    pub(super) has_cpp: bool,
}

impl<'a> Outline<'a> {
    pub(super) fn of(code: &'a [u8]) -> Self {
        let mut search = CppSearch::default();
        let tokens =
            lexer::tokens(code).inspect(|(kind, range)| search.take(*kind, &code[range.clone()]));
        let directives: Vec<_> = preprocessor::directives_among(code, tokens).collect();
        Self {
            includes: directives.iter().filter_map(Directive::include).collect(),
            guard: guard(code, &directives),
            has_cpp: search.is_found,
        }
    }
}

/// The `X` of the `#ifndef X` and `#define X` that open a header. If `#endif` follows at once,
/// they only give a setting its default.
fn guard<'a>(code: &[u8], directives: &[Directive<'a>]) -> Option<&'a [u8]> {
    let [test, definition, rest @ ..] = directives else {
        return None;
    };
    let name = match (test.name, definition.name, &definition.arguments[..]) {
        (b"ifndef", b"define", [name] | [name, b"1"]) if test.arguments == [*name] => *name,
        _ => return None,
    };
    let are_adjacent = |first: &Directive, second: &Directive| {
        let mut between = lexer::code_tokens(&code[first.range.end..second.range.start]);
        between.next().is_none()
    };
    let mut before = lexer::code_tokens(&code[..test.range.start]);
    let follows_declaration = before.any(|(_, token)| code[token.start] == b';');
    let is_default =
        (rest.first()).is_some_and(|next| next.name == b"endif" && are_adjacent(definition, next));
    (are_adjacent(test, definition) && !follows_declaration && !is_default).then_some(name)
}

/// Looks for `namespace a {`, `template <`, `class A {`, `class A :`, `using A =` and `std::`. Each
/// of those words alone may be a name in C.
#[derive(Default)]
struct CppSearch<'a> {
    /// The last such word, if only names have followed it, and how many have.
    opening: Option<(&'a [u8], usize)>,
    is_found: bool,
}

impl<'a> CppSearch<'a> {
    fn take(&mut self, kind: Kind, token: &'a [u8]) {
        if kind.is_space() || kind == Kind::Comment {
            return;
        }
        let (word, names) = self.opening.unwrap_or_default();
        self.is_found |= matches!(
            (word, names, token),
            (b"namespace", 1.., b"{")
                | (b"template", 0, b"<")
                | (b"class", 1.., b"{" | b":" | b"::")
                | (b"using", 1, b"=")
                | (b"std", 0, b"::")
        );
        self.opening = match (token, kind) {
            (b"std", _) if matches!((word, names), (b"namespace", 0)) => Some((word, 1)),
            (b"namespace" | b"template" | b"class" | b"using" | b"std", _) => Some((token, 0)),
            (b"::", _) if word == b"namespace" => self.opening,
            (_, Kind::Name | Kind::Keyword) => self.opening.map(|_| (word, names + 1)),
            _ => None,
        };
    }
}

#[cfg(test)]
mod tests {
    use super::Outline;

    #[test]
    fn only_the_syntax_of_cpp_counts_as_cpp() {
        let has_cpp = |code: &str| Outline::of(code.as_bytes()).has_cpp;
        for code in [
            "namespace a::b\n{",
            "namespace std {",
            "template /* c */ <",
            "class API Lamp final : Base",
            "using Watts = int;",
            "std::size_t size;",
        ] {
            assert!(has_cpp(code), "{code}");
        }
        for code in [
            "int class : 3;",
            "void find(char *namespace, int template) {",
            "const char *name = \"std::vector\"; // class Lamp {",
        ] {
            assert!(!has_cpp(code), "{code}");
        }
    }

    #[test]
    fn a_guard_opens_its_header_and_encloses_something() {
        let guard = |code: &'static str| Outline::of(code.as_bytes()).guard;
        let expected = Some(&b"A"[..]);
        assert_eq!(
            guard("/* a; */\n#ifndef A\n#define A 1\nint a;\n#endif"),
            expected
        );
        assert_eq!(
            guard("#ifndef A\r\n#define A\r\n#include <b.h>\r\n#endif"),
            expected
        );
        assert_eq!(guard("#ifndef A\n#define A\n#endif\nint a;"), None);
        assert_eq!(guard("#ifndef A\n#define B\nint a;\n#endif"), None);
        assert_eq!(guard("int b;\n#ifndef A\n#define A\nint a;\n#endif"), None);
    }
}
