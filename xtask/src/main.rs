//! The command line of `cargo xtask`.

use anyhow::Result;
use clap::Parser;
use std::ffi::OsString;
use std::process::ExitCode;
use xtask::packages::Store;
use xtask::toolchain::Toolchain;
use xtask::{exec, gpu, install, regen, serve, test};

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
    #[command(disable_help_flag = true)]
    Bench {
        #[arg(allow_hyphen_values = true)]
        args: Vec<OsString>,
    },
    /// Run a program with the drivers and settings that the tests get
    Exec(exec::Options),
}

fn run(command: Command) -> Result<()> {
    if let Command::Bench { args } = command {
        // This comes before `select`, since the benchmarks choose their libclang in the same way.
        return exec::succeed(exec::cargo("run --locked --package xtask-bench --").args(args));
    }
    let store = Store::from_environment()?;
    // SAFETY: no other thread has started.
    let toolchain = unsafe { Toolchain::select(&store) };
    match command {
        Command::Regen(options) => regen::run(&options, &store, &toolchain),
        Command::Serve(options) => serve::run(&options),
        Command::Test => test::run(&store, &toolchain),
        Command::TestInstall => install::run(&store, &toolchain),
        Command::Gpu(options) => gpu::run(&options),
        Command::Exec(options) => exec::run(&options, &store, &toolchain),
        Command::Bench { .. } => unreachable!("the benchmarks have run above"),
    }
}

fn main() -> ExitCode {
    xtask::report(run(Command::parse()))
}
