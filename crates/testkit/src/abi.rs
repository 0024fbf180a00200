//! Compares sizes, alignments, offsets and constants with what a C compiler makes of the headers.

use crate::{Failed, Trial, needing};
use std::ffi::{CStr, c_void};
use std::process::Command;

/// The value that the bindings have for a C expression.
#[derive(Clone, Copy, Debug)]
pub enum Fact {
    /// A size, an alignment or an offset.
    Bytes(usize),
    /// An integer constant.
    Integer(i128),
    /// A floating-point constant.
    Float(f64),
    /// A string constant.
    Text(&'static CStr),
    /// A pointer constant.
    Address(*const c_void),
}

impl Fact {
    /// The C statement that prints `expression`, and the line that it must print.
    fn check(self, expression: &str) -> (String, String) {
        let (printer, expected) = match self {
            Self::Bytes(bytes) => ("INTEGER", bytes.to_string()),
            Self::Integer(value) => ("INTEGER", value.to_string()),
            Self::Address(address) => ("ADDRESS", address.addr().to_string()),
            Self::Float(value) if value.is_nan() => ("real", "NaN".into()),
            Self::Float(value) => ("real", value.to_bits().to_string()),
            Self::Text(text) => ("puts", text.to_string_lossy().into_owned()),
        };
        (format!("{printer}({expression});\n"), expected)
    }
}

const PRINTERS: &str = r#"
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
static void integer(int negative, unsigned long long bits) {
    if (negative) printf("%lld\n", (long long)bits); else printf("%llu\n", bits);
}
#define INTEGER(value) integer((value) < 0, (unsigned long long)(value))
#define ADDRESS(value) integer(0, (uintptr_t)(value))
static void real(double value) {
    unsigned long long bits;
    memcpy(&bits, &value, sizeof bits);
    if (value != value) puts("NaN"); else integer(0, bits);
}
"#;

/// The test of one API. `variable` holds the compiler's arguments for its headers, one per line.
/// `at_least` guards against a table that has lost its rows.
pub fn trial(variable: &'static str, at_least: usize, topics: &[&[(&'static str, Fact)]]) -> Trial {
    let checks = checks(&topics.concat());
    let name = format!("{}_facts_match_the_c_compiler", checks.len());
    needing(variable, &name, move || {
        assert!(checks.len() >= at_least);
        run_checks(variable, &checks)
    })
}

/// What [`trial`] does, for facts that are known only once a test runs.
pub fn compare(variable: &str, facts: &[(&str, Fact)]) -> Result<(), Failed> {
    run_checks(variable, &checks(facts))
}

/// An expression, the statement that prints it, and the line that it must print.
type Check<'a> = (&'a str, (String, String));

fn checks<'a>(facts: &[(&'a str, Fact)]) -> Vec<Check<'a>> {
    let rows = facts.iter();
    rows.map(|(expression, fact)| (*expression, fact.check(expression)))
        .collect()
}

fn run_checks(variable: &str, checks: &[Check]) -> Result<(), Failed> {
    let statements: String = checks
        .iter()
        .map(|(_, (statement, _))| statement.as_str())
        .collect();
    let printed = compile_and_run(
        &std::env::var(variable)?,
        &format!("{PRINTERS}int main(void) {{\n{statements}}}\n"),
    )?;
    assert_eq!(printed.lines().count(), checks.len());
    let wrong = checks
        .iter()
        .zip(printed.lines())
        .filter(|((_, (_, ours)), c)| ours != c);
    let wrong: String = wrong
        .map(|((expression, (_, ours)), c)| format!("{expression}: C has {c}, we have {ours}\n"))
        .collect();
    if wrong.is_empty() {
        Ok(())
    } else {
        Err(wrong.into())
    }
}

fn compile_and_run(arguments: &str, source: &str) -> Result<String, Failed> {
    let folder = tempfile::tempdir()?;
    let (source_file, program) = (folder.path().join("abi.c"), folder.path().join("abi"));
    std::fs::write(&source_file, source)?;
    let mut compiler = Command::new(std::env::var_os("CC").unwrap_or("cc".into()));
    compiler
        .args(["-w", "-DBINDERY_ABI_TEST"])
        .args(arguments.lines())
        .arg(source_file)
        .arg("-o")
        .arg(&program);
    let compiled = compiler.output()?;
    if !compiled.status.success() {
        return Err(String::from_utf8_lossy(&compiled.stderr).into());
    }
    Ok(String::from_utf8(Command::new(program).output()?.stdout)?)
}
