//! Crates emitted from small headers.

use anyhow::Result;
use bindery_analyse::{Crates, Owner, TypeRecord, analyse};
use bindery_model::Model;
use bindery_output::Output;
use bindery_parse::ApiConfig;
use bindery_testkit::{Failed, needing};
use std::fs;
use std::path::Path;
use std::process::{Command, ExitCode};

const CLANG_ARGS: &str = "BINDERY_TEST_CLANG_ARGS";
const HERE: &str = env!("CARGO_MANIFEST_DIR");
const API_TOML: &str = r#"
format_version = 1
name = "lamp"
title = "Lamp"
headers = { wrapper = "wrapper.h", roots = ["lamp.h"] }

[[library]]
name = "lamp"
env = "BINDERY_TEST_LAMP_LIBRARY"
linux = ["libc.so.6", "libc.so"]
windows = ["ucrtbase.dll"]
macos = ["libSystem.dylib"]
"#;

fn main() -> ExitCode {
    bindery_testkit::run(vec![
        needing(
            CLANG_ARGS,
            "a_sys_crate_compiles_and_runs",
            a_sys_crate_compiles_and_runs,
        ),
        needing(
            CLANG_ARGS,
            "a_second_run_changes_nothing",
            a_second_run_changes_nothing,
        ),
        needing(
            CLANG_ARGS,
            "a_bad_role_points_at_its_line",
            a_bad_role_points_at_its_line,
        ),
    ])
}

/// The overlay's entries start on its line 2.
fn model(header: &[u8], overlay: &str) -> Result<Model> {
    let temporary = tempfile::tempdir()?;
    let folder = temporary.path();
    fs::create_dir(folder.join("overlay"))?;
    fs::write(
        folder.join("overlay/lamps.toml"),
        format!("format_version = 1\n{overlay}"),
    )?;
    fs::write(folder.join("api.toml"), API_TOML)?;
    fs::write(folder.join("wrapper.h"), "#include <lamp.h>")?;
    fs::write(folder.join("lamp.h"), header)?;
    let args: Vec<_> = std::env::var(CLANG_ARGS)?
        .lines()
        .map(str::to_owned)
        .collect();
    Ok(bindery_parse::read(&ApiConfig::read(folder)?, folder, &args)?.model)
}

fn emit(model: Model, root: &Path) -> Result<Output> {
    let crates = Crates {
        owner: Owner::Bindery,
        folder: None,
        are_printed: true,
        record: &mut TypeRecord::default(),
    };
    let analysis = analyse(model, Some(crates))?;
    let mut output = Output::new(root);
    bindery_emit::crates(&analysis, Path::new(""), &mut output)?;
    Ok(output)
}

fn all_cases() -> Result<Model> {
    let mut header = include_bytes!("awkward.h").to_vec();
    for case in [
        "rust-keywords",
        "macro-cast",
        "doctest",
        "anon-typedef",
        "case-collision",
        "latin1",
    ] {
        header.extend(fs::read(format!("{HERE}/../parse/tests/cases/{case}.h"))?);
    }
    model(&header, "")
}

fn a_sys_crate_compiles_and_runs() -> Result<(), Failed> {
    let root = tempfile::tempdir()?;
    emit(all_cases()?, root.path())?.write()?;
    let folder = root.path().join("lamp-sys");
    let manifest = format!(
        "package = {{ name = 'bindery-lamp-sys', edition = '2024', autotests = false }}
         dependencies.bindery-runtime.path = {:?}
         lints.rust.warnings = 'deny'
         [workspace]",
        format!("{HERE}/../runtime"),
    );
    fs::write(folder.join("Cargo.toml"), manifest)?;
    fs::write(folder.join("src/lib.rs"), include_str!("user.rs"))?;
    // These versions are on this machine already, since the runtime is a dev-dependency.
    fs::copy(
        format!("{HERE}/../../Cargo.lock"),
        folder.join("Cargo.lock"),
    )?;
    let run = Command::new(env!("CARGO"))
        .args(["test", "--offline", "--target-dir"])
        .arg(Path::new(env!("CARGO_TARGET_TMPDIR")).join("emitted"))
        .current_dir(&folder)
        .output()?;
    let report = String::from_utf8_lossy(&[run.stderr, run.stdout].concat()).into_owned();
    assert!(run.status.success(), "{report}");
    assert!(
        report.contains(" 3 passed") && report.contains("Doc-tests"),
        "{report}"
    );
    Ok(())
}

fn a_second_run_changes_nothing() -> Result<(), Failed> {
    let root = tempfile::tempdir()?;
    emit(all_cases()?, root.path())?.write()?;
    assert!(root.path().join("lamp-sys/src/auto/mod.rs").exists());
    assert_eq!(emit(all_cases()?, root.path())?.diff()?, "");
    Ok(())
}

fn a_bad_role_points_at_its_line() -> Result<(), Failed> {
    let header = b"int lamp_dim(const int *levels, int count);";
    let plain = model(header, "")?;
    let (_, function) = plain.bound_functions().next().ok_or("no function")?;
    let entry = format!(
        "wrap.options = 'sys = sys'\n[fn.lamp_dim]\nreviewed = '{}'\nrust = 'dim'\n",
        function.fingerprint
    );
    let root = tempfile::tempdir()?;
    for (role, line, cause) in [
        (
            "roles.levels = 'slise(len = count)'",
            6,
            "`slise` is not a role",
        ),
        (
            "roles.levels = 'slice(len = cuont)'",
            6,
            "no parameter `cuont`",
        ),
        (
            "roles.levels = 'slice(len = count), str'",
            6,
            "`str` contradicts `slice`",
        ),
        (
            "roles.levels = 'slice(len = count, wide = 1)'",
            6,
            "does not take `wide`",
        ),
        (
            "roles.levels = 'slice(len = count'",
            6,
            "unbalanced brackets",
        ),
        ("roles.levels = 'slice(len = )'", 6, "`len =` needs a value"),
        ("roles.levels = 'out'", 6, "a `*mut` parameter"),
        ("roles.levels = '12'", 6, "expected identifier"),
        (
            "roles.levels = 'str'\nreturns = 'out'",
            7,
            "a result's role is",
        ),
        ("", 5, "the pointer `levels` needs a role"),
    ] {
        let emitted = emit(model(header, &format!("{entry}{role}"))?, root.path());
        let message = format!("{:#}", emitted.err().ok_or(role)?);
        let place = format!("overlay/lamps.toml:{line}: ");
        assert!(
            message.contains(&place) && message.contains(cause),
            "{role}: {message}"
        );
    }
    Ok(())
}
