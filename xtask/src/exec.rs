//! `cargo xtask exec`: runs a program with the pinned drivers, headers and libclang at hand.

use crate::drivers::{self, Environment};
use crate::packages::Store;
use crate::regen;
use crate::toolchain::Toolchain;
use anyhow::{Context, Result, ensure};
use bindery_parse::CounterpartConfig;
use std::ffi::{OsStr, OsString};
use std::process::Command;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  cargo xtask exec cargo run -p bindery-opencl --example saxpy")]
pub struct Options {
    /// The program, and its arguments
    #[arg(required = true, trailing_var_arg = true, allow_hyphen_values = true)]
    command: Vec<OsString>,
}

pub fn run(options: &Options, store: &Store, toolchain: &Toolchain) -> Result<()> {
    succeed(
        command(&options.command[0])
            .args(&options.command[1..])
            .envs(environment(store, toolchain)?),
    )
}

/// The variables that the tests look for. A list of arguments has one on each line.
pub fn environment(store: &Store, toolchain: &Toolchain) -> Result<Environment> {
    let mut variables = drivers::provide(store)?;
    let host_args = toolchain.provide(store)?.join("\n");
    variables.push(("BINDERY_TEST_CLANG_ARGS".into(), host_args.into()));
    let hostile = crate::root().join("target/hostile-site");
    variables.push(("BINDERY_TEST_HOSTILE_SITE".into(), hostile.into()));
    let project = crate::root().join("target/project-site");
    variables.push(("BINDERY_TEST_PROJECT_SITE".into(), project.into()));
    for config in regen::configs()? {
        let Some(wrapper) = config.wrapper() else {
            continue;
        };
        let mut args = config.compiler_args(&regen::pinned_headers(&config, store)?);
        args.extend(["-include".into(), wrapper.display().to_string()]);
        let name = format!("BINDERY_TEST_CFLAGS_{}", config.api().name.to_uppercase());
        variables.push((name, args.join("\n").into()));
        if let Some(counterpart) = CounterpartConfig::read(&config)? {
            let title = counterpart.title().to_uppercase();
            let folders = regen::counterpart_headers(&counterpart, store)?;
            for (release, folder) in counterpart.releases().iter().zip(folders) {
                let name = format!("BINDERY_TEST_INCLUDE_{title}_{}", release.major);
                variables.push((name, folder.into()));
            }
        }
    }
    Ok(variables)
}

/// A program without the variables that describe xtask's own package. Build scripts watch those,
/// so a nested cargo would rebuild what the outer one has just built.
pub fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    for (name, _) in std::env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(&name);
        }
    }
    command
}

/// Cargo, in the repository's top folder.
pub fn cargo(args: &str) -> Command {
    let mut cargo = command(env!("CARGO"));
    cargo.args(args.split(' ')).current_dir(crate::root());
    cargo
}

/// Runs a program, and fails if it does.
pub fn succeed(command: &mut Command) -> Result<()> {
    let words = [command.get_program()]
        .into_iter()
        .chain(command.get_args());
    let line = words
        .collect::<Vec<_>>()
        .join(" ".as_ref())
        .display()
        .to_string();
    let status = command
        .status()
        .with_context(|| format!("cannot run `{line}`"))?;
    ensure!(status.success(), "`{line}` failed ({status})");
    Ok(())
}
