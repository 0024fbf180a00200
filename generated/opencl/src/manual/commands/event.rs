//! Waiting for events.

use crate::manual::vocabulary::*;
use crate::sys::{CL_COMPLETE, cl_int, clRetainEvent};
use runtime::{Completion, Progress};
use std::sync::Arc;
use std::time::Duration;

/// Blamed for a command that was queued and failed later.
pub(super) const WAIT: Call = Call::new("clWaitForEvents");

/// What a wait returns for a command that has ended with a failure.
const FAILED: Status = Status::EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;

impl Event {
    /// Blocks until the command has ended. If it failed, the error has its status.
    #[doc(alias = "clWaitForEvents")]
    #[inline]
    pub fn wait(&self) -> Result<()> {
        let waited = self.wait_until_ended();
        if waited.is_err() {
            WAIT.check(self.status()?.min(CL_COMPLETE))?;
        }
        waited
    }

    /// Blocks until all the commands have ended, and reports the first that failed. They may be
    /// of different contexts.
    pub fn wait_all<'a>(events: impl IntoIterator<Item = &'a Self>) -> Result<()> {
        let mut result = Ok(());
        for event in events {
            result = result.and(event.wait());
        }
        result
    }

    /// Whether the command has ended, without blocking. If it failed, the error has its status.
    /// `true` orders what follows after the command, as [`Self::wait`] does.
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

    /// How long the command ran. It has ended, on a queue with
    /// [`QueueProperties::PROFILING_ENABLE`].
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

    /// Like `clone`, without the panic.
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
