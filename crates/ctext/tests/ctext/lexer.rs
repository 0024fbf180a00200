use bindery_ctext::lexer::{Kind, text_tokens};

fn of_kind(code: &str, wanted: Kind) -> Vec<&str> {
    let tokens = text_tokens(code).filter(|(kind, _)| *kind == wanted);
    tokens.map(|(_, text)| text).collect()
}

#[test]
fn no_literal_opens_a_comment() {
    for code in [
        r#"a = R"(say " /*)"; /** b */"#,
        r#"a = u8R"x(/* )" )x"; /** b */"#,
        r#"a = "\" /*"; /** b */"#,
        "a = '\"'; /** b */",
        "a = 1'000; /** b */",
        "#include <a//*.h>\n/** b */",
        "#error don't /* stop\n/** b */",
    ] {
        assert_eq!(of_kind(code, Kind::Comment), ["/** b */"], "in {code}");
    }
}

#[test]
fn a_line_comment_ends_where_the_compiler_ends_it() {
    let code = "// a \\\r\nb\r\nc // d\re";
    assert_eq!(of_kind(code, Kind::Comment), ["// a \\\r\nb", "// d"]);
    assert_eq!(of_kind(code, Kind::Name), ["c", "e"]);
}

#[test]
fn a_directive_starts_its_line() {
    let code = "\u{feff}#define A(x) \\\n #x\n /* b */ #  if 1";
    assert_eq!(of_kind(code, Kind::Directive), ["#define", "#  if"]);
}
