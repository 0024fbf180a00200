//! Reaches the test driver, lets it finish its work, and reads its log.

use crate::driver::{Call, Driver, SHARED, run_commands};
use bindery_runtime::{CALLBACKS, CallbackThread, WAKERS};
use std::sync::mpsc;

pub fn driver<R>(action: impl FnOnce(&mut Driver) -> R) -> R {
    SHARED.with(action)
}

fn drain(thread: &'static CallbackThread) {
    let (sender, drained) = mpsc::channel();
    thread.start().unwrap();
    thread.run(move || sender.send(()).unwrap());
    drained.recv().unwrap();
}

/// Runs every command that can run and every callback that is due, until nothing more follows.
pub fn run_until_idle() {
    let progress = || driver(|driver| (driver.log.len(), driver.api.unfinished()));
    loop {
        let before = progress();
        driver(run_commands);
        SHARED.await_callbacks();
        drain(&CALLBACKS);
        drain(&WAKERS);
        if progress() == before {
            return;
        }
    }
}

/// The calls of a function in this test, oldest first.
pub fn calls(function: &str) -> Vec<Call> {
    driver(|driver| {
        let calls = driver
            .log
            .iter()
            .filter(|call| call.function.name == function);
        calls.cloned().collect()
    })
}

#[track_caller]
pub fn last(function: &str) -> Call {
    let call = calls(function).pop();
    call.unwrap_or_else(|| panic!("{function} was not called"))
}

pub fn unfinished() -> usize {
    driver(|driver| driver.api.unfinished())
}
