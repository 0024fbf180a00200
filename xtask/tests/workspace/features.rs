//! The tests reuse what `cargo xtask` has compiled.
//!
//! Cargo compiles a crate again, and all that depends on it, when another package asks for one
//! more of its features. So xtask has to ask for each feature that the workspace does.

use std::collections::BTreeSet;

/// Each crate in the chosen part of the build, with its features.
fn crates(selection: &str) -> BTreeSet<String> {
    let mut tree = xtask::exec::cargo(&format!("tree --locked --prefix none {selection}"));
    let output = tree.args(["--format", "{p} [{f}]"]).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let lines = String::from_utf8(output.stdout).unwrap();
    lines.lines().map(|line| line.replace(" (*)", "")).collect()
}

#[test]
fn xtask_builds_its_dependencies_with_the_features_that_the_tests_need() {
    let own = crates("--package xtask --edges no-dev");
    assert!(own.iter().any(|line| line.starts_with("bindery-parse ")));
    let whole = crates("--workspace");
    let built_twice: Vec<_> = own.difference(&whole).collect();
    assert!(
        built_twice.is_empty(),
        "the workspace has more features of these, so add them in xtask/Cargo.toml: {built_twice:#?}"
    );
}
