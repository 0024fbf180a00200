//! Runs that overlap, are stopped or run out of space. The runs that are stopped are this program
//! again, in the role of [`writer`].

use crate::fixture::*;
use bindery_output::Output;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};
use tempfile::tempdir;

const ROOT: &str = "BINDERY_TEST_OUTPUT_ROOT";

/// Any two versions share some names, and no content.
fn version(root: &Path, number: usize) -> Output {
    let mut output = Output::new(root);
    for page in 0..40 {
        let path = format!("lamp/{}/{}", page % 3 + number % 2, page + number % 5);
        output.file(path.into(), format!("{number:2000}"));
    }
    output
}

/// Checks that the folder holds all of one version and the user's file, and returns that version.
#[track_caller]
fn whole_version(root: &Path) -> usize {
    let found = listing(&root.join("lamp"));
    let number = found[0].split('=').nth(1).unwrap().parse().unwrap();
    let reference = tempdir().unwrap();
    write(&version(reference.path(), number));
    save(reference.path(), "lamp/2/notes", "mine");
    assert_eq!(found, listing(&reference.path().join("lamp")));
    number
}

fn assert_tidy(root: &Path) {
    let names = root
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().file_name());
    let mut names: Vec<_> = names.collect();
    names.sort();
    assert_eq!(names, [LIST, "lamp"]);
}

#[test]
#[ignore = "the other tests start it"]
fn writer() {
    let Some(root) = env::var_os(ROOT) else {
        return;
    };
    for number in 1..10_000 {
        write(&version(root.as_ref(), number));
    }
}

/// Starts [`writer`] on a folder that has version 0, after a line for the shell.
fn start(root: &Path, setup: &str) -> Child {
    write(&version(root, 0));
    save(root, "lamp/2/notes", "mine");
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{setup}\nexec \"$0\" --ignored ::writer")]);
    shell.arg(env::current_exe().unwrap()).env(ROOT, root);
    // The tests themselves may run under `nohup`.
    let heed_hangups = || {
        // SAFETY: the call takes only numbers.
        unsafe { libc::signal(libc::SIGHUP, libc::SIG_DFL) };
        Ok(())
    };
    // SAFETY: `signal` may be called between `fork` and `exec`.
    unsafe { shell.pre_exec(heed_hangups) };
    shell.stdout(Stdio::piped()).spawn().unwrap()
}

/// Waits until the list has changed `count` times, which it does twice in a run.
fn await_progress(root: &Path, child: &mut Child, count: usize) {
    for _ in 0..count {
        let before = fs::read(root.join(LIST)).unwrap();
        while fs::read(root.join(LIST)).unwrap() == before {
            assert_eq!(child.try_wait().unwrap(), None);
            thread::sleep(Duration::from_micros(100));
        }
    }
}

fn send(signal: libc::c_int, child: &Child) {
    // SAFETY: the call takes only numbers.
    let status = unsafe { libc::kill(child.id().try_into().unwrap(), signal) };
    assert_eq!(status, 0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_killed_run_leaves_a_whole_folder_and_the_next_run_tidies_up() {
    let root = tempdir().unwrap();
    for round in 0..24 {
        let mut child = start(root.path(), "");
        await_progress(root.path(), &mut child, 1);
        thread::sleep(Duration::from_micros(round * round * 10));
        child.kill().unwrap();
        child.wait().unwrap();
        whole_version(root.path());
        write(&version(root.path(), 100_003));
        assert_eq!(whole_version(root.path()), 100_003);
        assert_tidy(root.path());
    }
}

#[test]
fn a_request_to_stop_waits_for_a_whole_output() {
    for signal in [libc::SIGHUP, libc::SIGTERM].repeat(4) {
        let root = tempdir().unwrap();
        let mut child = start(root.path(), "");
        await_progress(root.path(), &mut child, 1);
        send(signal, &child);
        child.wait().unwrap();
        let number = whole_version(root.path());
        assert_tidy(root.path());
        assert_eq!(write(&version(root.path(), number)), (0, 0));
    }
}

#[test]
fn a_run_under_nohup_goes_on() {
    let root = tempdir().unwrap();
    let mut child = start(root.path(), "trap '' HUP");
    await_progress(root.path(), &mut child, 1);
    send(libc::SIGHUP, &child);
    await_progress(root.path(), &mut child, 4);
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn a_run_without_space_changes_nothing() {
    let root = tempdir().unwrap();
    let said = start(root.path(), "ulimit -f 1")
        .wait_with_output()
        .unwrap();
    let said = String::from_utf8_lossy(&said.stdout);
    assert!(said.contains("File too large"), "{said}");
    assert_eq!(whole_version(root.path()), 0);
    assert_tidy(root.path());
}

#[test]
fn runs_that_overlap_leave_the_output_of_one() {
    for _ in 0..5 {
        let parent = tempdir().unwrap();
        let root = &parent.path().join("new");
        thread::scope(|scope| {
            for number in 0..4 {
                scope.spawn(move || write(&version(root, number)));
            }
        });
        save(root, "lamp/2/notes", "mine");
        whole_version(root);
        assert_tidy(root);
    }
}

#[test]
fn files_that_are_saved_during_runs_are_kept() {
    let root = tempdir().unwrap();
    let root = root.path();
    write(&version(root, 0));
    let mut saved = 0;
    thread::scope(|scope| {
        let runs = scope.spawn(|| (1..12).for_each(|number| _ = write(&version(root, number))));
        while !runs.is_finished() {
            fs::write(root.join(format!("lamp/saved {saved}")), "mine").unwrap();
            saved += 1;
            thread::sleep(Duration::from_millis(1));
        }
    });
    let found = listing(root)
        .into_iter()
        .filter(|line| line.ends_with("=mine"));
    assert_eq!(found.count(), saved);
}
