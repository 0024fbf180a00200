//! All that the command says. It goes to standard error.
//!
//! Warnings are counted for `--strict`, and `--quiet` keeps only them and errors. Paths are shown
//! from the current folder.

use std::io::Write;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

/// Work that ends sooner shows no progress.
const FIRST_SIGN: Duration = Duration::from_secs(2);
const LATER_SIGNS: Duration = Duration::from_secs(10);

pub struct Report {
    is_quiet: bool,
    /// The current folder, with a final separator. Paths are shown from there.
    here: Option<String>,
    warnings: AtomicUsize,
}

/// Text from a header must not drive the terminal, and a closed pipe is no reason to stop.
pub fn line(text: &str) {
    let text = text.replace(
        |letter: char| letter.is_control() && !"\n\t".contains(letter),
        "\u{fffd}",
    );
    let _ = writeln!(std::io::stderr(), "{text}");
}

/// The count and its noun, as in `1 header` or `2 headers`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl Report {
    pub fn new(is_quiet: bool) -> Self {
        let here = std::env::current_dir()
            .ok()
            .filter(|folder| folder.parent().is_some());
        Self {
            is_quiet,
            here: here.map(|folder| folder.join("").display().to_string()),
            warnings: AtomicUsize::new(0),
        }
    }

    fn say(&self, text: &str) {
        match &self.here {
            Some(here) => line(&text.replace(&format!(" {here}"), " ")),
            None => line(text),
        }
    }

    pub fn error(&self, error: &anyhow::Error) {
        self.say(&format!("error: {error:#}"));
    }

    pub fn warning(&self, text: &str) {
        self.warnings.fetch_add(1, Ordering::Relaxed);
        self.say(&format!("warning: {text}"));
    }

    pub fn warning_count(&self) -> usize {
        self.warnings.load(Ordering::Relaxed)
    }

    pub fn note(&self, text: &str) {
        self.tell(&format!("note: {text}"));
    }

    pub fn tell(&self, text: &str) {
        if !self.is_quiet {
            self.say(text);
        }
    }

    /// Does `work`, and names it from time to time if it takes long.
    pub fn during<T>(&self, what: &str, work: impl FnOnce() -> T) -> T {
        let (running, ended) = channel::<()>();
        std::thread::scope(|scope| {
            scope.spawn(move || {
                let (mut wait, mut spent) = (FIRST_SIGN, Duration::ZERO);
                while ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                    (spent, wait) = (spent + wait, LATER_SIGNS);
                    self.tell(&format!("{what}… ({} s)", spent.as_secs()));
                }
            });
            let _running = running;
            work()
        })
    }
}
