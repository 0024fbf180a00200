//! Runs wrappers over C functions that these tests define.

mod addresses;
mod commands;
mod contradictions;
mod edges;
mod errors_section;
mod extents;
mod handles;
mod inputs;
mod outputs;
mod owned;
mod reference;
mod state;
mod syntax;
mod zlib;

#[test]
fn mistakes_do_not_compile() {
    trybuild::TestCases::new().compile_fail("tests/refused/*.rs");
}
