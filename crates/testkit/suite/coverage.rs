//! Checks that the test driver has seen every function that `coverage.tsv` calls wrapped, and no
//! other.

use crate::driver::driver;
use crate::harness::Case;
use bindery_testkit::{Trial, wrapped_functions};

const TABLE: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/coverage.tsv"));

/// Tests call `sys` only to provoke faults, so whatever has succeeded came through a wrapper.
/// Exactly the functions in `refused` never do.
pub fn trial(cases: Vec<Case>, refused: &'static [&str]) -> Trial {
    Trial::test("coverage::every_wrapped_function_has_run", move || {
        // A filter may have left some out.
        for case in cases.into_iter().filter(|case| !case.has_run()) {
            case.run()?;
        }
        let (wrapped, succeeded) = (
            wrapped_functions(TABLE),
            driver(|driver| driver.succeeded.clone()),
        );
        let (idle, unlisted) = (&wrapped - &succeeded, &succeeded - &wrapped);
        assert_eq!(Vec::from_iter(idle), refused, "these never succeeded");
        assert!(unlisted.is_empty(), "these count as raw: {unlisted:?}");
        print!("{} functions ... ", succeeded.len());
        Ok(())
    })
}
