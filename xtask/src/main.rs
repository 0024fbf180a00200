//! The maintainer's commands. They fetch pinned packages and call the libraries.

mod bench;
mod browser;
mod drivers;
mod exec;
mod gpu;
mod install;
mod manual;
mod packages;
mod regen;
mod serve;
mod test;
mod toolchain;

use anyhow::Result;
use clap::Parser;
use std::path::Path;
use std::process::ExitCode;

#[derive(Parser)]
#[command(
    bin_name = "cargo xtask",
    about = "Bindery's maintainer commands",
    after_help = "\
Environment:
  BINDERY_CACHE   where downloads are kept [default: bindery in the user's cache folder]
  BINDERY_MIRROR  the address or folder of a conda-forge mirror
  LIBCLANG_PATH   a libclang to use in place of the pinned one"
)]
enum Command {
    /// Read the headers, and write the crates and the site
    Regen(regen::Options),
    /// Serve the site on this machine only
    Serve(serve::Options),
    /// Fetch the drivers and run every test
    Test,
    /// Package the crates, and use them and the command from outside the checkout
    TestInstall,
    /// Run the HIP tests and examples on this machine's GPU
    Gpu(gpu::Options),
    /// Measure Bindery beside its peers
    Bench(bench::Options),
    /// Run a program with the drivers and settings that the tests get
    Exec(exec::Options),
}

/// The repository's top folder.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .parent()
        .expect("xtask is inside the repository")
}

fn run() -> Result<()> {
    let command = Command::parse();
    let store = packages::Store::from_environment()?;
    // SAFETY: no other thread has started.
    let toolchain = unsafe { toolchain::Toolchain::select(&store) };
    match command {
        Command::Regen(options) => regen::run(&options, &store, &toolchain),
        Command::Serve(options) => serve::run(&options),
        Command::Test => test::run(&store, &toolchain),
        Command::TestInstall => install::run(&store, &toolchain),
        Command::Gpu(options) => gpu::run(&options),
        Command::Bench(options) => bench::run(&options, &store, &toolchain),
        Command::Exec(options) => exec::run(&options, &store, &toolchain),
    }
}

fn main() -> ExitCode {
    run().map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
