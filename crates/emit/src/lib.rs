//! Prints Rust crates and a C# project from an [`Analysis`], which it can only read. Everything is
//! made in memory, as an [`Output`], before any of it reaches the disk.
//!
//! This crate is internal to Bindery.

mod coverage;
mod csharp;
mod source;
mod standalone;
mod sys;
mod test_driver;
mod wrappers;

pub use bindery_output::Output;
pub use standalone::standalone_crates;

use anyhow::{Context, Result};
use bindery_analyse::Analysis;
use std::path::Path;

/// Adds the generated parts of the crates `<folder>/<api>-sys` and `<folder>/<api>` to `output`,
/// with the C# project if the API has one.
pub fn crates(analysis: &Analysis, folder: &Path, output: &mut Output) -> Result<()> {
    let model = analysis.model();
    let name = &model.api.name;
    let sys = folder.join(format!("{name}-sys"));
    output.folder(sys.join("src/auto"), sys::library(model)?);
    output.folder(sys.join("tests/auto"), sys::abi_facts(model)?);

    let wrapper = folder.join(name);
    if let Some(code) = analysis.wrappers() {
        let files = wrappers::files(model, code, wrappers::Forms::Both)
            .with_context(|| format!("in the overlay of {name}"))?;
        output.folder(wrapper.join("src/auto"), files);
    }
    let driver = wrapper.join("test-driver/src");
    let behaviours = output.root().join(&driver).join("manual");
    if behaviours.is_dir() {
        let generated = test_driver::generate(model, &behaviours)?;
        output.folder(driver.join("auto"), generated);
    }
    output.file(wrapper.join("coverage.tsv"), coverage::table(model));
    if let Some(project) = analysis.csharp() {
        csharp::project(model, project, folder, output);
    }
    Ok(())
}
