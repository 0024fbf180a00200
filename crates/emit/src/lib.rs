//! Writes Rust crates from a [`Model`]. Everything is made in memory, as an [`Output`], before
//! any of it reaches the disk.
//!
//! This crate is internal to Bindery.

mod coverage;
mod csharp;
mod examples;
mod review;
mod role;
mod rust_names;
mod signatures;
mod source;
mod standalone;
mod sys;
mod test_driver;
mod wrappers;

pub use bindery_output::Output;
pub use review::{TypeRecord, review};
pub use standalone::{assess_standalone, standalone_crates};

use anyhow::{Context, Result};
use bindery_model::Model;
use signatures::Signatures;
use std::path::Path;

/// Adds the generated parts of the crates `<folder>/<api>-sys` and `<folder>/<api>` to `output`,
/// with the C# project if the API has one, and to the model each item's coverage, other
/// names and examples.
pub fn crates(model: &mut Model, folder: &Path, output: &mut Output) -> Result<()> {
    let name = model.api.name.clone();
    let sys = folder.join(format!("{name}-sys"));
    output.folder(sys.join("src/auto"), sys::library(model)?);
    output.folder(sys.join("tests/auto"), sys::abi_facts(model)?);

    let wrapper = folder.join(&name);
    let mut signatures = Signatures::default();
    if let Some(wrapped) = wrappers::generate(model, &mut signatures, wrappers::Forms::Both)
        .with_context(|| format!("in the overlay of {name}"))?
    {
        output.folder(wrapper.join("src/auto"), wrapped);
    }
    let driver = wrapper.join("test-driver/src");
    let behaviours = output.root().join(&driver).join("manual");
    if behaviours.is_dir() {
        let generated = test_driver::generate(model, &behaviours)?;
        output.folder(driver.join("auto"), generated);
    }
    describe(model, &output.root().join(&wrapper), signatures)?;
    output.file(wrapper.join("coverage.tsv"), coverage::table(model));
    csharp::project(model, folder, output)
}

/// Adds to the model as [`crates`] does, and makes no file. `folder`
/// holds the crates.
pub fn assess(model: &mut Model, folder: &Path) -> Result<()> {
    let signatures = wrappers::signatures(model)?;
    describe(model, &folder.join(&model.api.name), signatures)?;
    csharp::project(model, Path::new(""), &mut Output::new(folder))
}

/// Tells the model what the wrapper crate in `folder` makes of each item.
fn describe(model: &mut Model, folder: &Path, mut signatures: Signatures) -> Result<()> {
    coverage::assess(model, &folder.join("src/manual"), &mut signatures)?;
    rust_names::add(model, &signatures);
    examples::add(model, &folder.join("examples"), &signatures)
}
