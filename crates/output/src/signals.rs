//! Makes a request to stop wait until the output is whole and the staging folder is gone.
//!
//! The handlers are installed once and stay. Outside [`deferred`] they take the signal's default
//! action. Within it they only set a flag, which the work reads where it is safe to stop.

use anyhow::{Result, anyhow};
use signal_hook::consts::TERM_SIGNALS;
use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

/// Runs `work` to its end although Ctrl-C is pressed or the terminal is closed. Its argument tells
/// it whether that has happened.
pub(crate) fn deferred<T>(work: impl FnOnce(&dyn Fn() -> bool) -> Result<T>) -> Result<T> {
    static FLAGS: OnceLock<std::io::Result<[Arc<AtomicBool>; 2]>> = OnceLock::new();
    let flags = FLAGS.get_or_init(|| {
        let [may_stop, asked] = [true, false].map(|value| Arc::new(AtomicBool::new(value)));
        for signal in fatal_signals() {
            signal_hook::flag::register_conditional_default(signal, may_stop.clone())?;
            signal_hook::flag::register(signal, asked.clone())?;
        }
        Ok([may_stop, asked])
    });
    let [may_stop, asked] = flags
        .as_ref()
        .map_err(|error| anyhow!("cannot handle signals: {error}"))?;
    may_stop.store(false, Ordering::SeqCst);
    let result = work(&|| asked.load(Ordering::SeqCst));
    may_stop.store(true, Ordering::SeqCst);
    asked.store(false, Ordering::SeqCst);
    result
}

/// A signal that the process ignores stays ignored, as SIGHUP is under `nohup`. With SIGXFSZ
/// handled, a file that exceeds `ulimit -f` is an error like a full disk.
#[cfg(unix)]
fn fatal_signals() -> impl Iterator<Item = c_int> {
    let signals = TERM_SIGNALS.iter().copied();
    let signals = signals.chain([libc::SIGHUP, libc::SIGXFSZ]);
    signals.filter(|signal| {
        // SAFETY: the struct holds only numbers and an optional function, for which zero is valid.
        let mut action: libc::sigaction = unsafe { std::mem::zeroed() };
        // SAFETY: with no new action, the call only writes the present one to `action`.
        unsafe { libc::sigaction(*signal, std::ptr::null(), &mut action) };
        action.sa_sigaction != libc::SIG_IGN
    })
}

#[cfg(not(unix))]
fn fatal_signals() -> impl Iterator<Item = c_int> {
    TERM_SIGNALS.iter().copied()
}
