use crate::launchers;
use bindery_kernels::Language::{Hip, OpenCl};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

const GAPS: &[&str] = &[
    " ",
    "\t",
    "\n",
    "\r\n",
    " \\\n",
    "/* , ) kernel */",
    " // ( \" \n",
    " __attribute__((unused)) ",
];
const PIECES: &[&str] = &[
    "kernel",
    "__global__",
    "void",
    "k",
    "(",
    "(",
    ")",
    ")",
    "{",
    "}",
    "[",
    "]",
    "<",
    ">",
    ",",
    ";",
    "*",
    "&",
    "=",
    "::",
    "const",
    "global",
    "int",
    "unsigned",
    "long",
    "float4",
    "x",
    "template",
    "namespace",
    "struct",
    "pipe",
    "\n#if 0\n",
    "\n#else\n",
    "\n#endif\n",
    "\n#define x kernel\n",
    "#",
    "\"",
    "'",
    "R\"(",
    "/*",
    "//",
    "\\\n",
    "\\",
    "__attribute__",
    "0",
    "é",
    "²",
    "$",
    "_",
];

/// One of OpenCL's pointers with its words in some order, and what the launcher takes for it.
fn pointer() -> impl Strategy<Value = (Vec<String>, String)> {
    let element = select(
        &[
            ("unsigned int", "u32"),
            ("short", "i16"),
            ("float3", "[f32;4]"),
            ("long unsigned", "u64"),
        ][..],
    );
    let choices = (
        element,
        select(&["global", "constant", "local"][..]),
        any::<[bool; 4]>(),
    );
    choices.prop_flat_map(
        |((c, rust), space, [is_const, is_volatile, underscores, restrict])| {
            let mut words: Vec<_> = c.split(' ').map(String::from).collect();
            words.push(format!("{}{space}", if underscores { "__" } else { "" }));
            words.extend(
                is_const
                    .then(|| "const".into())
                    .into_iter()
                    .chain(is_volatile.then(|| "volatile".into())),
            );
            let expected = match space {
                "local" => format!("Local<{rust}>"),
                "global" if !is_const => format!("&mut Buffer<{rust}>"),
                _ => format!("&Buffer<{rust}>"),
            };
            Just(words).prop_shuffle().prop_map(move |mut words| {
                words.push("*".into());
                words.extend(restrict.then(|| "restrict".into()));
                (words, expected.clone())
            })
        },
    )
}

fn text(most: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(select(PIECES), 0..most).prop_map(|pieces| pieces.join(" "))
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, cases: 1000, ..Config::default() })]

    #[test]
    fn order_and_spacing_change_nothing(
        parameters in prop::collection::vec(pointer(), 0..5),
        gaps in prop::collection::vec(select(GAPS), 1..20),
    ) {
        let (mut words, mut expected) = (Vec::new(), Vec::new());
        for (index, (own, rust)) in parameters.into_iter().enumerate() {
            words.extend((index > 0).then(|| ",".to_owned()).into_iter().chain(own).chain([format!("p{index}")]));
            expected.push(format!("p{index}:{rust}"));
        }
        let list: String = words.iter().zip(gaps.iter().cycle()).map(|(word, gap)| format!("{word}{gap}")).collect();
        let found = launchers(OpenCl, format!("kernel void k({list}) {{}}"), "");
        prop_assert_eq!(found, Ok(vec![format!("k({})", expected.join(", "))]));
    }

    #[test]
    fn any_text_gives_rust_or_an_error_that_names_the_file(
        before in text(12),
        head in text(3),
        list in text(8),
        bytes in prop::collection::vec(1_u8.., 0..40),
    ) {
        for (language, keyword) in [(OpenCl, "kernel"), (Hip, "__global__")] {
            let shaped = format!("{before} {keyword} {head} k({list}) {{}}");
            for source in [shaped.as_bytes(), &shaped.as_bytes()[..shaped.len() * 3 / 4], &[keyword.as_bytes(), &bytes].concat()] {
                if let Err(message) = launchers(language, source, "") {
                    prop_assert!(message.starts_with("k.file"), "{}", message);
                }
            }
        }
    }
}
