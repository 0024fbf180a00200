//! What a wait's status says about the work. Most failures only mean that it did not wait.

use crate::manual::vocabulary::*;
use crate::sys::{
    LoadError, hipError_t, hipStreamCaptureModeRelaxed, hipThreadExchangeStreamCaptureMode,
};
use runtime::Progress;
use std::time::Duration;

/// How often a wait that fails is tried again, a millisecond apart.
const RETRIES: usize = 100;

/// Whether the device has stopped all of the process's work for good.
#[inline]
pub(crate) fn is_fatal(status: Status) -> bool {
    // These are the errors that CUDA documents as final, and that HIP has no names for. The last
    // is CUDA's 911, whose number HIP uses for something else.
    matches!(status.as_raw(), 226 | 714..=718 | 721 | 810 | 10_911)
        || matches!(
            status,
            Status::DEINITIALIZED
                | Status::ECC_NOT_CORRECTABLE
                | Status::ILLEGAL_ADDRESS
                | Status::LAUNCH_TIME_OUT
                | Status::ASSERT
                | Status::LAUNCH_FAILURE
        )
}

pub(super) fn progress(status: Result<hipError_t, LoadError>) -> Progress {
    match status {
        Ok(status) if status.0 == 0 || is_fatal(status.into()) => Progress::Ended(status.0 as i32),
        _ => Progress::Running,
    }
}

/// Waits until the end is certain, or gives up.
pub(super) fn wait_until_done(wait: &dyn Fn() -> Result<hipError_t, LoadError>) -> Progress {
    let mut ended = progress(wait());
    if ended != Progress::Running {
        return ended;
    }
    // Another library's capture forbids waiting, except to a thread in this mode.
    let mut mode = hipStreamCaptureModeRelaxed;
    // SAFETY: the pointer is to one mode.
    let mut exchange = || unsafe { hipThreadExchangeStreamCaptureMode(&mut mode) };
    let exchanged = exchange().is_ok_and(|status| status.0 == 0);
    for _ in 0..RETRIES {
        ended = progress(wait());
        if ended != Progress::Running {
            break;
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    if exchanged {
        let _ = exchange();
    }
    ended
}

/// The result of a command of `call` that was waited for.
pub(crate) fn outcome(call: Call, progress: Progress) -> Result<()> {
    match progress {
        Progress::Ended(status) => call.check(hipError_t(status as u32)),
        Progress::Running => Err(call.error(Fault::Answer(
            "the runtime cannot confirm that the command has ended".into(),
        ))),
    }
}
