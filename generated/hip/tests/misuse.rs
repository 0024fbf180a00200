//! Misuse that the compiler must refuse. `TRYBUILD=overwrite` writes the messages anew.

#[test]
#[cfg_attr(
    feature = "__via-macro",
    ignore = "the messages quote the expanded source"
)]
fn misuse_does_not_compile() {
    trybuild::TestCases::new().compile_fail("tests/misuse/*.rs");
}
