//! Follows the tutorials in `docs/` as a reader does, in an empty folder.
//!
//! The words after a code block's fence say what to do with it:
//!
//! - `console`: run each line that starts with `$ `. If text follows it, that is all that it prints,
//!   where `…` stands for any text. It must fail if that text has an error, and else succeed.
//! - `LANGUAGE file=PATH`: write the file.
//! - `diff file=PATH`: change the file. With `try=PATH`, undo that after the next `console` block.
//!
//! Other blocks are only for reading, such as those that install packages or need a GPU.

use crate::fixture::{Folder, HERE, Run};
use bindery_testkit::{Trial, lacking, needing};
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};
use regex::Regex;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const ZLIB: &str = "/usr/include/zlib.h";
const DRIVERS: &str = "OCL_ICD_VENDORS";

pub fn trials() -> Vec<Trial> {
    let trial = |variable, name, test: fn()| {
        needing(variable, name, move || {
            test();
            Ok(())
        })
    };
    let zlib = "tutorials::wrapping_zlib";
    vec![
        trial(DRIVERS, "tutorials::first_opencl", || {
            Reader::follow("first-opencl.md");
        }),
        Trial::test("tutorials::first_hip_is_an_example", || {
            first_hip();
            Ok(())
        }),
        match Path::new(ZLIB).exists() {
            true => trial("BINDERY_TEST_CLANG_ARGS", zlib, || {
                Reader::follow("wrapping-zlib.md");
            }),
            false => lacking(zlib, format!("{ZLIB} is not installed")),
        },
    ]
}

/// A machine with a GPU may have no cargo. So the program is also an example of `bindery-hip`, which
/// every run of the tests compiles, and which `cargo xtask gpu` runs.
fn first_hip() {
    let reader = Reader::follow("first-hip.md");
    for (file, example) in [("main.rs", "first_hip.rs"), ("scale.hip", "scale.hip")] {
        let written = reader.folder.read(&format!("first-hip/src/{file}"));
        let example = checkout().join("generated/hip/examples").join(example);
        assert_eq!(
            written.replace("src/", "examples/"),
            fs::read_to_string(example).unwrap()
        );
    }
}

fn checkout() -> PathBuf {
    Path::new(HERE).join("../..").canonicalize().unwrap()
}

/// The words after each code block's fence, and its text.
fn code_blocks(markdown: &str) -> Vec<(String, String)> {
    let (mut blocks, mut open) = (Vec::new(), None);
    for event in Parser::new(markdown) {
        match (event, &mut open) {
            (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))), _) => {
                open = Some((info.into_string(), String::new()));
            }
            (Event::Text(text), Some((_, code))) => code.push_str(&text),
            (Event::End(TagEnd::CodeBlock), _) => blocks.extend(open.take()),
            _ => {}
        }
    }
    blocks
}

struct Reader {
    folder: Folder,
    /// Where `cd` has led, as a prefix for paths in the folder.
    current: String,
    /// The path and the earlier text of a file that has a change on trial.
    to_restore: Option<(String, String)>,
    commands_run: usize,
}

impl Reader {
    fn follow(tutorial: &str) -> Self {
        let mut reader = Self {
            folder: Folder::new(),
            current: String::new(),
            to_restore: None,
            commands_run: 0,
        };
        let markdown = fs::read_to_string(checkout().join("docs").join(tutorial)).unwrap();
        for (info, code) in code_blocks(&markdown) {
            match info.split_once('=') {
                Some((action, file)) => reader.edit(action, file, &code),
                None if info == "console" => reader.type_commands(&code),
                None => {}
            }
        }
        let shown = markdown.matches("\n$ ").count();
        let for_gpu = markdown.matches("```console gpu").count();
        assert_eq!(reader.commands_run, shown - for_gpu, "a command was missed");
        reader
    }

    fn edit(&mut self, action: &str, file: &str, code: &str) {
        let path = format!("{}{file}", self.current);
        if !action.starts_with("diff ") {
            return self.folder.write(&path, code);
        }
        let side = |without| -> String {
            let lines = code.split_inclusive('\n');
            let kept = lines.filter(|line| !line.starts_with(without));
            kept.map(|line| &line[1..]).collect()
        };
        let (text, old, new) = (self.folder.read(&path), side('+'), side('-'));
        assert_eq!(text.matches(&old).count(), 1, "{path} must have:\n{old}");
        self.folder.write(&path, text.replace(&old, &new));
        if action == "diff try" {
            self.to_restore = Some((path, text));
        }
    }

    fn type_commands(&mut self, block: &str) {
        for step in format!("\n{}", block.trim_end()).split("\n$ ").skip(1) {
            let (line, expected) = step.split_once('\n').unwrap_or((step, ""));
            match line.strip_prefix("cd ") {
                Some(project) => self.enter(project),
                None => compare(line, &self.run(line), expected),
            }
            self.commands_run += 1;
        }
        if let Some((path, text)) = self.to_restore.take() {
            self.folder.write(&path, text);
        }
    }

    fn enter(&mut self, project: &str) {
        self.current = format!("{project}/");
        // These versions are on this machine already.
        let lock = self.folder.path(project).join("Cargo.lock");
        fs::copy(checkout().join("Cargo.lock"), lock).unwrap();
    }

    fn run(&self, line: &str) -> Run {
        // The crates keep their real paths, so that later runs need not compile them again.
        let line = line.replace("../bindery/", "\"$CHECKOUT\"/");
        let programs = [env!("CARGO_BIN_EXE_bindery"), env!("CARGO")];
        let folders = programs.map(|program| Path::new(program).with_file_name(""));
        let inherited = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths(folders.into_iter().chain(env::split_paths(&inherited)));
        let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("tutorials");
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &format!("{line} 2>&1")])
            .current_dir(self.folder.path(&self.current))
            .env("PATH", path.unwrap())
            .env("CHECKOUT", checkout())
            .env("CARGO_TARGET_DIR", target)
            .env("CARGO_NET_OFFLINE", "true")
            .env("CARGO_TERM_COLOR", "never")
            .env("CARGO_PROFILE_DEV_DEBUG", "false");
        if let Some(drivers) = env::var_os(DRIVERS) {
            shell.env(DRIVERS, Path::new(&drivers).join("pocl.icd"));
        }
        Run::of(&mut shell)
    }
}

fn compare(line: &str, run: &Run, expected: &str) {
    // A line that has only `…` may also stand for no line at all.
    let lines = expected.split_inclusive('\n');
    let joined: String = lines
        .map(|line| if line == "…\n" { "…" } else { line })
        .collect();
    let pieces: Vec<_> = joined.split('…').map(regex::escape).collect();
    let pattern = Regex::new(&format!("(?s)^{}$", pieces.join(".*"))).unwrap();
    let must_fail = expected.to_lowercase().contains("error: ");
    assert!(
        (run.code != Some(0)) == must_fail
            && (expected.is_empty() || pattern.is_match(run.said.trim_end())),
        "`{line}` exited with {:?} and printed:\n{}\nThe tutorial shows:\n{expected}",
        run.code,
        run.said
    );
}
