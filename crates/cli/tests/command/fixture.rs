//! A user's folder, and the command at work in it.

use crate::site::Site;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;
use walkdir::WalkDir;

pub const HERE: &str = env!("CARGO_MANIFEST_DIR");

pub struct Folder(TempDir);

pub struct Run {
    pub code: Option<i32>,
    /// Both streams.
    pub said: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            code: output.status.code(),
            said: String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into(),
        }
    }

    #[track_caller]
    pub fn says(self, parts: &[&str]) -> Self {
        for part in parts {
            assert!(self.said.contains(part), "no `{part}` in:\n{}", self.said);
        }
        self
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}", self.said);
        self
    }
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        self.write(name, content);
        self
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Every file under `name`, by its path from there.
    pub fn files(&self, name: &str) -> BTreeMap<String, Vec<u8>> {
        files_in(&self.path(name))
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_bindery"));
        command
            .args(shlex::split(line).unwrap())
            .current_dir(self.0.path());
        command
    }

    pub fn run(&self, line: &str) -> Run {
        Run::of(&mut self.command(line))
    }

    /// Documents `what` with no warning.
    #[track_caller]
    pub fn doc(&self, what: &str) -> Site {
        self.run(&format!("doc --strict --out site {what}"))
            .exits(0);
        Site::read(&self.path("site"))
    }

    /// Runs cargo on a workspace of the crates in `crates/` and of `user`, a program that has
    /// them as its dependencies. Any warning is an error.
    #[track_caller]
    pub fn cargo(&self, crates: &[&str], user: &str, lines: &[&str]) -> Run {
        let uses: String = crates
            .iter()
            .map(|package| format!("{package}.path = '../crates/{package}'\n"))
            .collect();
        self.write(
            "Cargo.toml",
            "[workspace]\nresolver = '3'\nmembers = ['user', 'crates/*']",
        );
        self.write(
            "user/Cargo.toml",
            format!("package = {{ name = 'user', edition = '2024' }}\n[dependencies]\n{uses}"),
        );
        self.write("user/src/main.rs", user);
        // These versions are on this machine already.
        fs::copy(format!("{HERE}/../../Cargo.lock"), self.path("Cargo.lock")).unwrap();
        let runs = lines.iter().map(|line| {
            let mut cargo = Command::new(env!("CARGO"));
            cargo
                .args(line.split(' '))
                .arg("--offline")
                .current_dir(self.0.path());
            cargo.env(
                "CARGO_TARGET_DIR",
                Path::new(env!("CARGO_TARGET_TMPDIR")).join("bound"),
            );
            Run::of(cargo.envs([("RUSTFLAGS", "-Dwarnings"), ("RUSTDOCFLAGS", "-Dwarnings")]))
                .exits(0)
        });
        runs.reduce(|_, later| later).unwrap()
    }

    /// Binds with `overlay/wrappers.toml`, once to learn the fingerprints and once with them.
    #[track_caller]
    pub fn bind_reviewed(&self, what: &str, overlay: &str) -> Run {
        let line = format!("bind {what} --out crates --overlay overlay");
        self.write("overlay/wrappers.toml", overlay);
        let (first, mut overlay) = (self.run(&line).exits(0), overlay.to_owned());
        let advice = regex::Regex::new(r#"`(\w+)` stays raw.*(reviewed = "\w+")"#).unwrap();
        for (_, [name, key]) in advice
            .captures_iter(&first.said)
            .map(|found| found.extract())
        {
            overlay = overlay.replace(&format!("[fn.{name}]"), &format!("[fn.{name}]\n{key}"));
        }
        self.write("overlay/wrappers.toml", overlay);
        self.run(&line).exits(0)
    }
}

pub fn files_in(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let entries = WalkDir::new(folder).into_iter().map(Result::unwrap);
    let files = entries
        .filter(|entry| entry.file_type().is_file())
        .map(|entry| {
            let name = entry.path().strip_prefix(folder).unwrap().to_str().unwrap();
            (name.to_owned(), fs::read(entry.path()).unwrap())
        });
    files.collect()
}
