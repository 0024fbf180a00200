//! `cargo xtask gpu`: the HIP tests and examples on a real GPU, here or on a machine without cargo.

use crate::exec::{cargo, succeed};
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const SCRIPT: &str = r#"#!/bin/sh
# Runs the HIP tests and examples, and fails if there is no GPU. Arguments choose tests by name.
BINDERY_TEST_NEEDS_GPU=1 exec "$(dirname "$0")/tests/gpu" "$@"
"#;

#[derive(clap::Args)]
pub struct Options {
    /// Only put the programs into this folder. `sh FOLDER/run.sh` runs them on another machine
    #[arg(long, value_name = "FOLDER")]
    pack: Option<PathBuf>,
}

pub fn run(options: &Options) -> Result<()> {
    let own = crate::root().join("target/gpu");
    let folder = options.pack.as_ref().unwrap_or(&own);
    pack(folder).with_context(|| format!("cannot fill {}", folder.display()))?;
    let script = folder.join("run.sh");
    if options.pack.is_some() {
        println!(
            "Copy the folder to the GPU, and run `sh {}`.",
            script.display()
        );
        return Ok(());
    }
    succeed(Command::new("sh").arg(script))
}

fn pack(folder: &Path) -> Result<()> {
    let mut build = cargo("build --locked --release -p bindery-hip --test gpu --examples");
    let built = build
        .arg("--message-format=json-render-diagnostics")
        .env("CARGO_PROFILE_RELEASE_STRIP", "true")
        .stderr(Stdio::inherit())
        .output()?;
    ensure!(built.status.success(), "the build failed");
    for message in serde_json::Deserializer::from_slice(&built.stdout).into_iter() {
        let message: serde_json::Value = message?;
        let target = &message["target"];
        let (Some(program), Some(name), Some(kind)) = (
            message["executable"].as_str(),
            target["name"].as_str(),
            target["kind"][0].as_str(),
        ) else {
            continue;
        };
        let place = folder.join(format!("{kind}s"));
        fs::create_dir_all(&place)?;
        fs::copy(program, place.join(name))?;
    }
    Ok(fs::write(folder.join("run.sh"), SCRIPT)?)
}
