//! Random C types and signatures are bound, and compared with what the C compiler makes of them.
//!
//! Each seed gives a header, a library that `cc` builds from it, and a Rust program that asks the
//! library for each size and offset, and passes random values through each function and callback.
//! What `unbound.tsv` lists is left out, and counted. `BINDERY_TEST_SEEDS=100..200` runs other seeds.

mod calls;
mod choices;
mod types;

use crate::fixture::{Folder, Run};
use choices::Random;
use std::collections::HashSet;
use std::process::Command;

crate::trials! {
    every_type_and_call_is_the_c_compilers_or_listed,
}

const TYPES: usize = 70;
const FUNCTIONS: usize = 70;

/// The three files of one seed.
#[derive(Default)]
struct Program {
    header: String,
    library: String,
    /// The C expressions whose values the Rust program can ask for.
    facts: Vec<String>,
    checks: Vec<Check>,
}

/// Rust statements about one declaration, which hold unless it is listed.
struct Check {
    name: String,
    is_call: bool,
    code: String,
}

impl Program {
    /// A Rust statement that compares `rust` with the C expression `c`.
    fn same(&mut self, c: String, rust: &str) -> String {
        let statement = format!("same({c:?}, {}, {rust});\n", self.facts.len());
        self.facts.push(c);
        statement
    }
}

/// How many types and calls were checked, and how many there were.
type Score = [[usize; 2]; 2];

fn every_type_and_call_is_the_c_compilers_or_listed() {
    let seeds = std::env::var("BINDERY_TEST_SEEDS").unwrap_or("0..2".into());
    let (first, end) = seeds.split_once("..").expect("the seeds are a range");
    let (mut score, mut faults) = (Score::default(), String::new());
    for seed in first.parse().unwrap()..end.parse().unwrap() {
        let said = run(seed, &mut score);
        let wrong = said.lines().filter(|line| line.starts_with("wrong"));
        faults.extend(wrong.map(|line| format!("seed {seed}: {line}\n")));
    }
    let [types, calls] = score;
    println!(
        "bound {} of {} types and {} of {} calls",
        types[0], types[1], calls[0], calls[1]
    );
    assert!(faults.is_empty(), "{faults}");
    assert!(types[0] * 100 >= types[1] * 80 && calls[0] * 100 >= calls[1] * 50);
}

fn run(seed: u64, score: &mut Score) -> String {
    let (mut random, mut program) = (Random::new(seed), Program::default());
    let pool = types::declare(&mut random, &mut program, TYPES);
    calls::declare(&mut random, &mut program, &pool, FUNCTIONS);
    let Program {
        header,
        library,
        facts,
        checks,
    } = program;
    let facts = facts.join(",\n");
    let folder = Folder::new()
        .with("random.h", format!("{}{header}", include_str!("prelude.h")))
        .with(
            "random.c",
            format!(
                "{}{library}const size_t facts[] = {{{facts}}};\n",
                include_str!("prelude.c")
            ),
        );
    let mut cc = Command::new("cc");
    Run::of(
        cc.args(["-w", "-shared", "-fPIC", "random.c", "-o", "random.so"])
            .current_dir(folder.path("")),
    )
    .exits(0);
    folder
        .run("bind random.h --out crates --name random --library ./random.so")
        .exits(0);

    let table = folder.read("crates/random-sys/unbound.tsv");
    let listed: HashSet<_> = table
        .lines()
        .filter_map(|row| row.split(['\t', ':']).next())
        .collect();
    let (mut functions, mut main) = (String::new(), String::new());
    for (
        index,
        Check {
            name,
            is_call,
            code,
        },
    ) in checks.iter().enumerate()
    {
        let [bound, all] = &mut score[usize::from(*is_call)];
        *all += 1;
        if !listed.contains(&**name) {
            *bound += 1;
            functions += &format!("fn check_{index}() {{ unsafe {{\n{code}}} }}\n");
            main += &format!("check_{index}();\n");
        }
    }
    let user = format!(
        "{}{functions}fn main() {{\n{main}println!(\"done\");\n}}",
        include_str!("prelude.rs.in")
    );
    // A fault is found by its name in this header, which outlives the test.
    let kept = format!("{}/random-{seed}.h", env!("CARGO_TARGET_TMPDIR"));
    std::fs::copy(folder.path("random.h"), kept).unwrap();
    folder
        .cargo(&["random-sys"], &user, &["run -q -p user"])
        .says(&["done"])
        .said
}
