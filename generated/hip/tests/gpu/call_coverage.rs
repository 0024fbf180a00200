//! Counts the C functions that the tests have called, by what `coverage.tsv` says of them.

use bindery_testkit::Failed;

const AT_LEAST: usize = 200;

pub fn enough_was_called() -> Result<(), Failed> {
    let called = bindery_runtime::called_functions();
    let was_called = |name: &&str| called.iter().any(|it| it.to_bytes() == name.as_bytes());
    let rows = include_str!("../../coverage.tsv").lines().skip(1);
    let wrapped = rows.filter_map(|row| row.split_once('\t').filter(|it| !it.1.starts_with("raw")));
    let (run, left): (Vec<_>, Vec<_>) = wrapped.map(|it| it.0).partition(was_called);
    println!(
        "{} wrapped functions were called, and these were not: {left:?}",
        run.len()
    );
    assert!(run.len() >= AT_LEAST);
    Ok(())
}
