//! `cargo xtask gpu`: the HIP tests and examples on a real GPU, here or on a machine without cargo.

use crate::exec::{cargo, succeed};
use anyhow::{Context, Result, ensure};
use bindery_output::Output;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const LIST: &str = ".bindery-gpu";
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
    let mut programs = Vec::new();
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
        programs.push((format!("{kind}s/{name}"), fs::read(program)?));
    }
    write(folder, programs)
}

fn write(folder: &Path, programs: Vec<(String, Vec<u8>)>) -> Result<()> {
    let mut output = Output::new(folder);
    output.list_in(LIST);
    let script = folder.join("run.sh");
    let has_script = script.is_file() && fs::read(script)? == SCRIPT.as_bytes();
    if has_script && !folder.join(LIST).exists() {
        // A pack that was copied without hidden files is known by its script and its programs.
        output.adopt(|content| {
            let mark = b"BINDERY_HIP_LIBRARY";
            content.starts_with(b"\x7fELF") && content.windows(mark.len()).any(|part| part == mark)
        });
    }
    output.file("run.sh".into(), SCRIPT);
    for (path, content) in programs {
        output.program(path.into(), content);
    }
    output.write().map(drop)
}

#[cfg(test)]
mod tests {
    use super::{SCRIPT, write};
    use std::fs;

    #[test]
    fn a_pack_replaces_only_what_it_packed() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        let pack = |name: &str| write(folder.path(), vec![(name.into(), b"new".to_vec())]);
        fs::write(path("run.sh"), "mine").unwrap();
        let error = pack("tests/gpu").unwrap_err().to_string();
        assert!(error.contains("run.sh is in the way"), "{error}");
        assert_eq!(fs::read(path("run.sh")).unwrap(), b"mine");
        assert!(!path("tests").exists());

        fs::write(path("run.sh"), SCRIPT).unwrap();
        fs::create_dir(path("tests")).unwrap();
        fs::write(path("tests/gpu"), b"\x7fELF BINDERY_HIP_LIBRARY").unwrap();
        fs::write(path("tests/results"), "mine").unwrap();
        pack("tests/gpu").unwrap();
        assert_eq!(fs::read(path("tests/gpu")).unwrap(), b"new");
        pack("examples/saxpy").unwrap();
        assert!(!path("tests/gpu").exists() && path("tests/results").exists());
    }
}
