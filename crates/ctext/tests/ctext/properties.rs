use bindery_ctext::doxygen::{Comment, Filter, Rules};
use bindery_ctext::lexer::text_tokens;
use bindery_ctext::markers;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn made_of(pieces: &'static str, most: usize) -> impl Strategy<Value = String> {
    let piece = proptest::sample::select(pieces.split('¦').collect::<Vec<_>>());
    proptest::collection::vec(piece, 0..most).prop_map(|pieces| pieces.concat())
}

const CODE: &str = "/*¦*/¦//¦\"¦'¦\\¦\n¦\r¦R\"¦(¦)¦#¦include¦<¦>¦1¦a¦é¦\u{a0}¦\u{feff}¦ ¦::¦!";

const COMMANDS: &str = "@¦\\¦{¦}¦(¦)¦[¦]¦\"¦`¦```¦~¦~~~¦<!--¦-->¦ ¦\n¦\n\n¦é¦a¦,¦!¦&&¦*¦:¦@if ¦\
    @else¦@endif¦@cond¦@endcond¦@internal¦@code¦@endcode¦@param¦@ref ¦@link ¦@endlink¦@p ¦@fn ¦\
    @class ¦@file¦@page ¦@section ¦\\f$¦\\f[¦@twice¦[//]:";

/// Whole constructs, none of which leaves anything open.
const PROSE: &str = "word ¦\n¦\n\n¦@param a b ¦@ref a ¦@p a ¦`code` ¦@code a @endcode ¦@note ¦\
    \n@section s Title ¦\n@page p Title ¦\n@par Title ¦@ingroup g ¦\n@fn void f() ¦\n@file ¦<b> ¦\
    a < b ¦it's ¦\"quoted\" ¦@param ¦@a ¦@anchor ¦\n@class ¦@link a b @endlink ¦\\f$ a \\f$ ";

proptest! {
    #![proptest_config(Config {
        cases: 4000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn tokens_tile_any_text(code in made_of(CODE, 20)) {
        let texts: Vec<_> = text_tokens(&code).map(|(_, text)| text).collect();
        prop_assert!(texts.iter().all(|text| !text.is_empty()));
        prop_assert_eq!(texts.concat(), code.clone());
        prop_assert!(markers::unwrap(&code).1.len() <= code.len());
    }

    #[test]
    fn directives_lie_in_order_within_any_text(text in made_of(COMMANDS, 20)) {
        let mut rules = Rules::default();
        rules.aliases.define(r"twice{1}=\1\1");
        let shown = Filter::new(&rules).apply(&text).unwrap().text;
        let mut done = 0;
        for (_, range) in Comment::parse(&shown).directives {
            prop_assert!(done <= range.start && shown.get(range.clone()).is_some());
            done = range.end;
        }
    }

    #[test]
    fn hidden_words_never_show_wherever_they_stand(
        before in made_of(PROSE, 6),
        after in made_of(PROSE, 6),
        hidden in proptest::sample::select(vec![
            "@internal SECRET @endinternal", r"\if OFF SECRET \endif", "@cond SECRET @endcond",
            "<!-- SECRET -->", "<!--SECRET-->", "@noop SECRET\n", "@xmlonly SECRET @endxmlonly",
        ]),
    ) {
        let text = format!("{before}{hidden} {after}");
        let shown = Filter::new(&Rules::default()).apply(&text).unwrap().text;
        prop_assert!(!shown.contains("SECRET"), "{shown:?}");
    }
}
