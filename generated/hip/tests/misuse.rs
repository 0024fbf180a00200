//! Misuse that the compiler must refuse. `TRYBUILD=overwrite` writes the messages anew.

#[test]
#[cfg_attr(
    feature = "__via-macro",
    ignore = "the messages quote the expanded source"
)]
fn misuse_does_not_compile() {
    let (temporary, package) = (env!("CARGO_TARGET_TMPDIR"), env!("CARGO_PKG_NAME"));
    bindery_testkit::show_to_trybuild("tests/kernels/refused", temporary, package).unwrap();
    let cases = trybuild::TestCases::new();
    cases.compile_fail("tests/misuse/*.rs");
    cases.compile_fail("tests/kernels/refused/*.rs");
}
