use bindery_ctext::doxygen::{Filter, Rules};

fn rules() -> Rules {
    let mut rules = Rules {
        enabled_sections: vec!["ON".into(), "v1.2".into()],
        hidden_blocks: vec!["todo"],
        ..Rules::default()
    };
    for alias in [
        "secret=@internal",
        r"only{2}=@if \1 \2 @endif",
        r"range{2}=from \1 to \2",
        r"unit{1}=(in \1)",
        "note=@note Mind:",
    ] {
        rules.aliases.define(alias).unwrap();
    }
    rules
}

#[track_caller]
fn assert_shows(cases: &[(&str, &str)]) {
    for (text, shown) in cases {
        let filtered = Filter::new(&rules()).apply(text).unwrap();
        let words: Vec<_> = filtered.text.split_whitespace().collect();
        assert_eq!(words.join(" "), *shown, "of {text}");
    }
}

#[test]
fn conditions_choose_a_branch() {
    assert_shows(&[
        ("a @if ON b @else X @endif c", "a b c"),
        ("@if OFF X @elseif v1.2 a @elseif ON X @else X @endif", "a"),
        ("@ifnot ON X @endif @ifnot OFF a @endif", "a"),
        ("@if (ON && !(OFF || NO)) a @endif", "a"),
        ("@if OFF @if ON X @else X @endif X @endif a", "a"),
        ("a @if OFF X", "a"),
        ("a @if (ON X", "a"),
        (r"a \if OFF X\endif b", "a b"),
        ("a @cond X @endcond b @cond ON c @endcond", "a b c"),
    ]);
}

#[test]
fn internal_text_ends_with_its_comment_or_its_section() {
    assert_shows(&[
        ("a @internal X @endinternal b", "a b"),
        ("a @internal X\n\n@param x X", "a"),
        ("@internal X\n@section s X", ""),
        (
            "@section s A\n@internal X\n@subsection t X\nX\n@section u B",
            "@section s A @section u B",
        ),
        ("@internal X @private X", "@private"),
        ("A `quote'\n@internal X `quote'", "A `quote'"),
        ("{@code a} @internal X", "{@code a}"),
        ("Sets @p @internal X", "Sets @p"),
        ("@page p Title @internal X", "@page p Title"),
    ]);
}

#[test]
fn what_is_for_no_reader_goes() {
    assert_shows(&[
        ("a @noop X\nb", "a b"),
        ("a <!-- X\n\nX --> b <!-- X", "a b"),
        (r"a \latexonly X \endlatexonly b @manonly X", "a b"),
        ("a\n[//]: # (X)\n[comment]: <> (X)\nb", "a b"),
        (r"\~german X \~english a \~ b", "a b"),
        ("a @todo X\nX\n\nb @todo X @bug c", "a b @bug c"),
    ]);
}

#[test]
fn a_command_that_hides_may_touch_a_word() {
    assert_shows(&[
        (r"a\n\internal X", r"a\n"),
        (r"a\latexonly X\endlatexonly b@internal X", "a b"),
        (r"\if OFF X\else a\endif", "a"),
        (r"a \internal\unknown X", "a"),
        (r"\unknown\internal X", r"\unknown"),
        (r"a \internal\copydoc X", "a"),
        (r"https://a.org/\internal X", "https://a.org/"),
        (r"a \pure\internal X", r"a \pure"),
        (r#"a "@if OFF X @endif" b@secret X"#, r#"a "" b"#),
    ]);
}

#[test]
fn a_hidden_paragraph_may_be_several() {
    assert_shows(&[
        ("@todo @parblock X\n\nX @endparblock\na", "a"),
        ("a \\xrefitem todo \"Fix\" \"Fixes\" X\n\nb", "a b"),
    ]);
}

#[test]
fn paths_and_quotes_hide_nothing() {
    for text in [
        r"In C:\internal\x, D:\private or .\cond, a.",
        r"In src\lamp\internal or \private\keys\a.pem, a.",
        r#"Write "@internal", a."#,
        "See https://example.org/@internal/b and https://example.org/@private for a.",
    ] {
        assert_shows(&[(text, text)]);
    }
}

#[test]
fn code_hides_nothing() {
    for text in [
        "`@internal` a",
        "@code <!-- a --> @if A @endcode",
        "me@internal.org a",
    ] {
        assert_shows(&[(text, text)]);
    }
}

#[test]
fn a_removed_line_ends_no_paragraph() {
    let text = "@param a One\n@if ON\ntwo\n@else\nX\n@endif\nthree.\n\nFour.";
    let filtered = Filter::new(&rules()).apply(text).unwrap();
    assert_eq!(filtered.text, "@param a One\ntwo\nthree.\n\nFour.");
}

#[test]
fn a_cond_reaches_later_comments() {
    let rules = rules();
    let mut filter = Filter::new(&rules);
    let steps = ["a @cond OFF X", "X @cond ON", "@endcond X", "@endcond b"].map(|text| {
        let shown = filter.apply(text).unwrap().text;
        (shown.trim().to_owned(), filter.hides_code())
    });
    let expected = [("a", true), ("", true), ("", true), ("b", false)];
    assert_eq!(
        steps,
        expected.map(|(text, hides)| (text.to_owned(), hides))
    );
}

#[test]
fn aliases_are_expanded_first() {
    assert_shows(&[
        ("a @secret X", "a"),
        ("@only{OFF,X} @only{ON,a}", "a"),
        ("@range{1,@range{2,3}}", "from 1 to from 2 to 3"),
        (r"@range{a\, b,c} @unit{d, e}", "from a, b to c (in d, e)"),
        ("@note a", "@note Mind: a"),
        ("`@secret` me@secret.org", "`@secret` me@secret.org"),
    ]);
}

#[test]
fn aliases_that_keep_doubling_are_refused() {
    let mut rules = Rules::default();
    for level in 1..=30 {
        let alias = format!("a{level}=@a{0} @a{0}", level - 1);
        rules.aliases.define(&alias).unwrap();
    }
    let cause = Filter::new(&rules).apply("@a30").unwrap_err();
    assert!(cause.contains("limit"), "{cause}");
}
