//! Waiting for events.
//!
//! A query alone is never taken as proof that a command has succeeded. A wait follows it, since
//! only that makes the command's writes visible, and since some drivers call a failed command
//! complete.

use crate::manual::prelude::*;
use crate::sys::{CL_COMPLETE, cl_int, clRetainEvent};
use runtime::{Completion, Progress};
use std::sync::Arc;
use std::time::Duration;

/// The call that an error names when a command was queued and failed later.
pub(super) const WAIT: Call = Call::new("clWaitForEvents");

/// What a wait returns for a command that has ended with a failure.
const FAILED: Status = Status::EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;

impl Event {
    /// Blocks until the command has ended.
    ///
    /// # Errors
    /// Fails with the command's status if it failed, and with the driver's if that cannot wait.
    #[doc(alias = "clWaitForEvents")]
    #[inline]
    pub fn wait(&self) -> Result<()> {
        let waited = self.wait_until_ended();
        if waited.is_err() {
            WAIT.check(self.status()?.min(CL_COMPLETE))?;
        }
        waited
    }

    /// Blocks until all the commands have ended. They may be of different contexts.
    ///
    /// # Errors
    /// Returns the first error of [`Self::wait`], after it has waited for the other events too.
    pub fn wait_all<'a>(events: impl IntoIterator<Item = &'a Self>) -> Result<()> {
        events.into_iter().map(Self::wait).fold(Ok(()), Result::and)
    }

    /// Whether the command has ended, without blocking. `true` orders what follows after the
    /// command, as [`Self::wait`] does.
    ///
    /// # Errors
    /// Fails with the command's status if it failed, and with the driver's if that cannot tell.
    #[inline]
    pub fn is_complete(&self) -> Result<bool> {
        match self.progress()? {
            Progress::Running => Ok(false),
            Progress::Ended(status) => WAIT.check(status).map(|()| true),
        }
    }

    /// A query is no synchronisation point: even if it says that a command is complete, what that
    /// wrote need not be visible. The wait makes it so, and returns at once.
    #[inline]
    fn progress(&self) -> Result<Progress> {
        Ok(match self.status()? {
            CL_COMPLETE => Progress::Ended(match self.wait_until_ended() {
                Ok(()) => CL_COMPLETE,
                // Intel's runtime calls a failed command complete, and only the wait tells.
                Err(error) if error.status() == Some(FAILED) => FAILED.as_raw(),
                Err(error) => return Err(error),
            }),
            failure if failure < CL_COMPLETE => Progress::Ended(failure),
            _ => Progress::Running,
        })
    }

    /// How long the command ran on the device.
    ///
    /// # Errors
    /// Fails with [`Status::PROFILING_INFO_NOT_AVAILABLE`] unless the command has ended, on a queue
    /// with [`QueueProperties::PROFILING_ENABLE`].
    #[inline]
    pub fn duration(&self) -> Result<Duration> {
        let start = self.profiling_info(ProfilingInfo::START)?;
        let end = self.profiling_info(ProfilingInfo::END)?;
        Ok(Duration::from_nanos(end.saturating_sub(start)))
    }

    #[inline]
    fn status(&self) -> Result<cl_int> {
        self.info(EventInfo::COMMAND_EXECUTION_STATUS)
            .map(cl_int::from)
    }

    /// Takes another reference. Unlike `clone`, it returns an error if the driver refuses.
    #[inline]
    pub(super) fn retained(&self) -> Result<Self> {
        const CALL: Call = Call::new("clRetainEvent");
        // SAFETY: the event is live.
        CALL.check(CALL.ok(unsafe { clRetainEvent(self.raw) })?)?;
        let (raw, home, kept) = (self.raw, self.home, self.kept.clone());
        Ok(Self { raw, home, kept })
    }
}

/// A command's event, which can be shared without a call that could fail.
#[derive(Clone)]
pub(crate) struct Command(pub(super) Arc<Event>);

// SAFETY: `Ended` comes only from a wait that succeeded, or from the driver's word that the command
// has failed.
unsafe impl Completion for Command {
    #[inline]
    fn progress(&self) -> Progress {
        self.0.progress().unwrap_or(Progress::Running)
    }

    #[inline]
    fn wait_until_done(&self) -> Progress {
        // The wait itself may fail, say for want of memory, while the command goes on.
        while self.0.wait_until_ended().is_err() {
            match self.0.progress() {
                Ok(Progress::Running) => std::thread::sleep(Duration::from_millis(1)),
                Ok(ended) => return ended,
                Err(_) => return Progress::Running,
            }
        }
        Progress::Ended(CL_COMPLETE)
    }
}

/// The result of a command of `call` that was waited for.
#[inline]
pub(crate) fn outcome(call: Call, progress: Progress) -> Result<()> {
    match progress {
        Progress::Ended(status) => call.check(status),
        Progress::Running => Err(call.error(Fault::Answer(
            "the driver cannot confirm that the command has ended".into(),
        ))),
    }
}
