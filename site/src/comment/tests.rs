use super::*;
use crate::links::Names;
use bindery_model::Kind;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn read(doc: &str) -> Comment {
    let item = |kind, name: &str| Item {
        kind,
        name: name.to_owned(),
        qualified_name: name.to_owned(),
        url: format!("api/{}.html", name.replace("::", ".")),
        ..Item::default()
    };
    let items = [
        item(Kind::Function, "bed_water"),
        item(Kind::Function, "rake"),
        item(Kind::Struct, "bed"),
        Item {
            name: "depth".into(),
            parent: Some(2),
            ..item(Kind::Field, "bed::depth")
        },
    ];
    let linker = Linker {
        names: &Names::of(&items),
        page: "api/here.html",
        subject: None,
    };
    Comment::new(&[doc], linker)
}

/// All of a comment's markup, on one line.
fn html(doc: &str) -> String {
    let comment = read(doc);
    let rows = comment.lists.iter().flat_map(|list| &list.rows);
    let body = comment.body.iter().map(|passage| passage.html.as_str());
    let html: String = body.chain(rows.map(|row| row.html.as_str())).collect();
    html.replace(">\n", ">").replace('\n', " ")
}

#[track_caller]
fn assert_paragraph(doc: &str, expected: &str) {
    assert_eq!(html(doc), format!("<p>{expected}</p>"));
}

#[test]
fn block_commands_end_at_a_blank_line_or_the_next_one() {
    let comment = read(
        "@see rake\n@param[in, out] bed - Which\n   bed.\n@param [in] litres How much. \
         @returns Zero.\n\nSlowly.\n@note One.\n@note Two.\n\\warning Wet.\n@brief Waters.",
    );
    let body = comment.body.iter();
    let body: Vec<_> = body
        .map(|passage| (&*passage.title, &*passage.html))
        .collect();
    let expected = [
        ("", "<p>Waters.</p>\n<p>Slowly.</p>\n"),
        ("Note", "<p>One.</p>\n<p>Two.</p>\n"),
        ("Warning", "<p>Wet.</p>\n"),
    ];
    assert_eq!(body, expected);
    let titles: Vec<_> = comment.lists.iter().map(|list| list.title).collect();
    assert_eq!(titles, ["Parameters", "Returns", "See also"]);
    let rows = comment.lists[0].rows.iter();
    let rows: Vec<_> = rows
        .map(|row| (&*row.name, &*row.direction, &*row.html))
        .collect();
    let expected = [
        ("bed", "in, out", "<p>Which\nbed.</p>\n"),
        ("litres", "in", "<p>How much.</p>\n"),
    ];
    assert_eq!(rows, expected);
}

#[test]
fn inline_commands_take_one_word() {
    assert_paragraph(
        "Sets @p *depth, (\\c x[0]) and @a wet; @b now.",
        "Sets <code>*depth</code>, (<code>x[0]</code>) and <em>wet</em>; <b>now</b>.",
    );
    assert_paragraph(r"`@note` \@note", "<code>@note</code> @note");
}

#[test]
fn a_formula_becomes_mathml_or_else_stays_tex() {
    let squared = "<msup><mi>a</mi><mn>2</mn></msup></math>";
    assert_paragraph(
        r"\f$ a^2 \f$",
        &format!("<math display=\"inline\">{squared}"),
    );
    assert_paragraph(
        r"\f[ a^2 \f]",
        &format!("<math display=\"block\">{squared}"),
    );
    assert_paragraph(r"\f$ \unknown < \f$", r"<code>\unknown &lt;</code>");
    assert_eq!(brief(r"Gives \f$ a^2 \f$."), "Gives a^2.");
}

#[test]
fn a_section_is_a_heading_and_group_marks_vanish() {
    assert_eq!(
        html("@{ \\section care Daily care\nFeed. @}"),
        "<h3>Daily care</h3><p>Feed.</p>"
    );
}

#[test]
fn names_link_when_marked_or_unlike_prose() {
    let link = |name: &str| {
        let page = name.replace("::", ".");
        format!("<a href=\"{page}.html\"><code>{name}</code></a>")
    };
    assert_paragraph("bed_water.", &(link("bed_water") + "."));
    assert_paragraph("@p bed_water", &link("bed_water"));
    assert_paragraph("#bed", &link("bed"));
    assert_paragraph("::rake", &link("rake"));
    assert_paragraph("rake()", &(link("rake") + "()"));
    assert_paragraph("bed::depth", &link("bed::depth"));
    assert_paragraph("@ref bed \"a plot\"", "<a href=\"bed.html\">a plot</a>");
    assert_paragraph("rake the bed, %bed_water", "rake the bed, bed_water");
}

#[test]
fn what_is_not_understood_stays_visible() {
    for text in [
        "@breif Misspelt, \\unknown who@note.org",
        "#include it, 5 %d",
        "a*b and c*d, __shared__",
        "table[i](x)",
        "[0]: width",
    ] {
        assert_paragraph(text, text);
    }
    assert_paragraph(
        "Under <folder> as a Box<i>, <b>once</b>.",
        "Under &lt;folder&gt; as a Box&lt;i&gt;, <b>once</b>.",
    );
}

#[test]
fn indented_paragraphs_are_prose_and_fences_are_code() {
    let doc = "\\par Care\n        Early.\n\n        Not after rain.\n\n```\nrake(a < 2);\n```";
    assert_eq!(read(doc).body[0].title, "Care");
    assert_eq!(
        html(doc),
        "<p>Early.</p><p>Not after rain.</p>\
         <pre><code><a href=\"rake.html\">rake</a>(a &lt; 2);</code></pre>"
    );
    let code = read("@code{.c}\n  a();\n\n    @note\n@endcode");
    assert_eq!(
        code.body[0].html,
        "<pre><code>a();\n\n  @note</code></pre>\n"
    );
}

#[test]
fn lists_nest_by_their_indentation() {
    assert_eq!(
        html("Kinds:\n      - a\n          more\n        -# b\n      - c\n-----\nEnd."),
        "<p>Kinds:</p><ul><li>a more <ol><li>b</li></ol></li><li>c</li></ul><p>End.</p>"
    );
    assert_eq!(html("<ul><li>a</li></ul>"), "<ul><li>a</li></ul>");
}

#[test]
fn only_web_addresses_become_links() {
    let linked = "<a href=\"https://example.org/a#b\">it</a>";
    assert_paragraph(
        "<a\nhref= \"https://example.org/a#b\" onclick=x>it</a>",
        linked,
    );
    assert_paragraph("[it](https://example.org/a#b)", linked);
    assert_paragraph("![it](https://example.org/a#b)", linked);
    assert_paragraph("[it](javascript:run)", "[it](javascript:run)");
    assert!(html("See https://example.org.").ends_with("org</a>.</p>"));
}

#[test]
fn the_brief_is_one_plain_sentence() {
    let doc = "Later.\n@brief Fills @p bed, e.g. with\n <b>#BED_SOIL</b>. Then rests.";
    assert_eq!(brief(doc), "Fills bed, e.g. with BED_SOIL.");
    assert_eq!(brief("@ingroup beds\nDigs\n\nDeep."), "Digs");
    assert_eq!(brief("@param bed Which."), "");
}

/// Pieces that start, end or escape something, apart by `¦`.
const PIECES: &str = "<script>¦</script>¦<img src=x onerror=run()>¦<a href=\"¦<a href='¦</a>¦\
    <a href=\"https://example.org\" onclick=run()>¦javascript:run()¦JaVaScRiPt:¦data:text/html,¦\
    https://example.org/¦<b>¦</b>¦<b onclick=run()>¦<!--¦<li>¦<br>¦&lt;¦&#60;¦&quot;¦\"¦'¦<¦>¦\
    [¦](¦![¦)¦]¦]: ¦ref:¦`¦```¦~~~¦*¦**¦_¦\\¦@¦#¦::¦%¦|¦|-|-|\n¦- ¦1. ¦# ¦ ¦    ¦\t¦\n¦\n\n¦\r¦\
    @code¦@endcode¦@param[¦@par ¦@p ¦@b ¦@ref ¦@link ¦@endlink¦\\f$¦\\f[¦\\f]¦@section ¦\\n¦@note ¦/*¦//¦bed_water¦é¦\u{a0}";

fn hostile_comment() -> impl Strategy<Value = String> {
    let piece = prop_oneof![
        12 => proptest::sample::select(PIECES.split('¦').collect::<Vec<_>>()).prop_map(String::from),
        1 => any::<char>().prop_map(String::from),
    ];
    proptest::collection::vec(piece, 0..30).prop_map(|pieces| pieces.concat())
}

fn hostile_formula() -> impl Strategy<Value = String> {
    const TEX: &str = r#"\text{¦\frac¦\sqrt[¦\left(¦\right)¦\begin{matrix}¦\end{matrix}¦\\¦&¦{¦}¦]¦^¦_¦x¦1¦<¦>¦"¦<script>¦<img onerror=run()>¦\color{¦\href{¦\operatorname{¦\mathbf¦\def\a{\a}\a¦'¦é¦ "#;
    let pieces = proptest::sample::select(TEX.split('¦').collect::<Vec<_>>());
    proptest::collection::vec(pieces, 0..8).prop_map(|pieces| format!(r"\f${}\f$", pieces.concat()))
}

/// Whether `tag`, the text between `<` and `>`, is one that can neither run nor load anything.
fn is_inert(tag: &str) -> bool {
    const ELEMENTS: &str = "a b blockquote br code em h3 hr i li ol p pre span strong sub sup \
        table tbody td th thead tr ul";
    // `formula` has its own list, of elements that all start so.
    if tag.trim_start_matches('/').starts_with('m') {
        return !["href", " on", "style=", "meta", "src"]
            .iter()
            .any(|danger| tag.contains(danger));
    }
    let tag = tag.strip_prefix('/').unwrap_or(tag).trim_end_matches(" /");
    let Some((opening, value)) = tag.split_once("=\"") else {
        return ELEMENTS.split(' ').any(|element| element == tag);
    };
    let Some(value) = value.strip_suffix('"').filter(|value| !value.contains('"')) else {
        return false;
    };
    match opening {
        "a href" => {
            let is_web = ["https://", "http://", "mailto:"].map(|scheme| value.starts_with(scheme));
            is_web.contains(&true) || (value.ends_with(".html") && !value.contains(':'))
        }
        "span class" | "ol start" | "th style" | "td style" => !value.contains('('),
        _ => false,
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 6000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn no_comment_panics_or_emits_script(doc in prop_oneof![hostile_comment(), hostile_formula()]) {
        prop_assert!(!brief(&doc).contains('\n'));
        let html = html(&doc);
        let mut open = Vec::new();
        for markup in html.split('<').skip(1) {
            let tag = markup.split('>').next().unwrap_or(markup);
            prop_assert!(is_inert(tag), "<{tag}> in {html}");
            match tag.strip_prefix('/') {
                Some(closed) => prop_assert_eq!(open.pop(), Some(closed), "in {}", html),
                None if tag.ends_with('/') => {}
                None => open.extend(tag.split(' ').next()),
            }
        }
        prop_assert!(open.is_empty(), "{open:?} left open in {html}");
    }

    #[test]
    fn no_comment_becomes_a_doctest_or_markup_in_rustdoc(doc in hostile_comment()) {
        use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};
        let markdown = description::rustdoc(&description::sections(&doc)).parts().join("\n\n");
        prop_assert!(!markdown.contains('\r'));
        for event in Parser::new(&markdown) {
            match event {
                Event::Start(Tag::CodeBlock(kind)) => prop_assert_eq!(kind, CodeBlockKind::Fenced("c".into()), "in {:?}", markdown),
                Event::Start(Tag::Link { dest_url, .. }) => prop_assert!(description::is_web_url(&dest_url), "in {markdown:?}"),
                Event::Html(html) | Event::InlineHtml(html) => {
                    let mut tags = html.split('<').skip(1).filter_map(|markup| markup.split('>').next());
                    prop_assert!(tags.all(is_inert), "in {markdown:?}");
                }
                _ => {}
            }
        }
    }
}
