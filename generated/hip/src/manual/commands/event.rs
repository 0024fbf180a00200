//! Events, which a program records or a command leaves behind.
//!
//! AMD's runtime reads and changes an event without a lock, and keeps the address of the stream that
//! it was last recorded on. So each call first claims the event, as a command claims memory, and the
//! event keeps that stream alive.

use super::callbacks::{self, Cutoff};
use super::progress::{progress, wait_until_done};
use super::usage::{Claim, Resource, Tracked, Usage, Uses};
use crate::manual::prelude::*;
use crate::sys::{
    hipEvent_t, hipEventDisableTiming, hipEventQuery, hipEventSynchronize, hipStream_t,
};
use crate::{Event, EventFlags, Stream};
use runtime::{Completion, Progress};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Lets one measurement of elapsed time run at once. AMD locks both events in the order given, so two
/// measurements in opposite directions could deadlock.
pub(crate) static TIMING: Mutex<()> = Mutex::new(());

/// Converts the runtime's measure of elapsed time. A negative one gives zero.
#[inline]
pub(crate) fn duration_from_millis(milliseconds: f32) -> Duration {
    Duration::try_from_secs_f64(f64::from(milliseconds) / 1e3).unwrap_or_default()
}

/// The state of an [`Event`].
#[derive(Default)]
pub(crate) struct Recorded {
    /// AMD changes an event without a lock, so calls claim it as commands claim memory.
    usage: Usage,
    /// AMD reads the last stream whenever it is asked about the event. After a failure to
    /// record, that could be any of several.
    streams: Mutex<Vec<Stream>>,
    /// It marks the end of a command, which later commands wait for, so it must not be recorded again.
    follows_command: bool,
    interprocess: bool,
    /// It is an interprocess event that was neither recorded nor exported.
    is_unused_interprocess: AtomicBool,
    callbacks: callbacks::GraphCallbacks,
    /// Only the event of a launch with callbacks has one.
    cutoff: Option<Cutoff>,
}

impl Recorded {
    #[inline]
    pub(crate) fn new(flags: EventFlags) -> Self {
        let interprocess = flags.contains(EventFlags::INTERPROCESS);
        Self {
            interprocess,
            is_unused_interprocess: interprocess.into(),
            ..Self::default()
        }
    }

    #[inline]
    pub(crate) fn imported() -> Self {
        Self {
            interprocess: true,
            ..Self::default()
        }
    }
}

impl Resource for Recorded {
    #[inline]
    fn usage(&self) -> Option<&Usage> {
        Some(&self.usage)
    }
}

impl Tracked for Event {
    #[inline]
    fn add_to(&self, uses: &mut Uses, access: Access) {
        uses.add(self.shared.clone(), access);
    }
}

impl Event {
    /// Makes an event that follows all that is queued. In a capture it is never recorded, and refuses calls.
    #[inline]
    pub(super) fn following(stream: &Stream, cutoff: Option<Cutoff>) -> Result<Self> {
        let mut raw = null_mut();
        let is_live = stream.state().recorder.is_none();
        let state = Recorded {
            streams: Mutex::new(if is_live {
                vec![stream.clone()]
            } else {
                Vec::new()
            }),
            follows_command: true,
            cutoff,
            ..Recorded::default()
        };
        state.callbacks.add_all(&stream.state().callbacks);
        // SAFETY: the stream is live and its device is current. The event is new, and keeps it.
        unsafe {
            checked!(hipEventCreateWithFlags(&mut raw, hipEventDisableTiming))?;
            let event = Self::assemble(raw, stream.home(), state)?;
            if is_live {
                checked!(hipEventRecord(raw, stream.as_raw()))?;
            }
            Ok(event)
        }
    }

    /// Whether the event was last recorded on this stream.
    pub(super) fn is_on(&self, stream: hipStream_t) -> bool {
        let streams = lock(&self.state().streams);
        streams.last().is_some_and(|last| last.as_raw() == stream)
    }

    fn claim_all(call: Call, events: &[&Self], access: Access) -> Result<Claim> {
        let mut uses = Uses::default();
        for event in events {
            event.add_to(&mut uses, access);
        }
        call.ok(uses.claim())
    }

    /// Keeps the event from being recorded until the result is dropped.
    #[inline]
    pub(crate) fn claim_shared(&self, call: Call) -> Result<Claim> {
        self.home().outside_capture(call)?;
        Self::claim_all(call, &[self], Access::Read)
    }

    /// Keeps two events from being recorded until the result is dropped.
    #[inline]
    pub(crate) fn claim_shared_with(&self, call: Call, other: &Self) -> Result<Claim> {
        self.home().outside_capture(call)?;
        other.home().outside_capture(call)?;
        Self::claim_all(call, &[self, other], Access::Read)
    }

    /// Keeps all other calls on the event out until the result is dropped.
    #[inline]
    pub(crate) fn claim_exclusively(&self, call: Call) -> Result<Claim> {
        Self::claim_all(call, &[self], Access::Write)
    }

    /// Whether it is an interprocess event that has been neither recorded nor exported. Ask under
    /// a claim.
    #[inline]
    pub(super) fn is_unused_interprocess(&self) -> bool {
        self.state().is_unused_interprocess.load(Relaxed)
    }

    /// Notes that the event was exported. Call it under the exclusive claim.
    #[inline]
    pub(crate) fn exported(&self) {
        self.state().is_unused_interprocess.store(false, Relaxed);
    }

    /// Whether the runtime's answer `raw` is this event.
    #[inline]
    pub(crate) fn has_handle(&self, raw: hipEvent_t) -> bool {
        self.as_raw() == raw
    }

    /// Refuses an event that a node cannot use. AMD crashes on a node with an interprocess event.
    #[inline]
    pub(crate) fn require_usable_in_graph(&self, call: Call) -> Result<()> {
        self.home().outside_capture(call)?;
        not_on_amd(
            call,
            self.state().interprocess,
            "interprocess events in a graph",
        )
    }

    #[inline]
    pub(crate) fn require_recordable(&self, call: Call) -> Result<()> {
        let reason = "follows a command, and cannot be recorded again";
        require(call, !self.state().follows_command, "event", reason)
    }

    /// Prepares a record on `stream`: claims the event, and has it keep the stream alive.
    #[inline]
    pub(crate) fn record_on(&self, call: Call, stream: &Stream) -> Result<Claim> {
        self.require_recordable(call)?;
        let claim = self.claim_exclusively(call)?;
        lock(&self.state().streams).push(stream.clone());
        Ok(claim)
    }

    /// Notes that the record succeeded, and lets go of the streams of earlier records.
    #[inline]
    pub(crate) fn recorded(&self) {
        self.state().is_unused_interprocess.store(false, Relaxed);
        let mut streams = lock(&self.state().streams);
        let earlier = streams.len() - 1;
        streams.drain(..earlier);
        self.callbacks().add_all(&streams[0].state().callbacks);
    }

    /// The callbacks of the graphs that were launched before the event.
    #[inline]
    pub(crate) fn callbacks(&self) -> &callbacks::GraphCallbacks {
        &self.state().callbacks
    }

    #[inline]
    pub(super) fn cutoff(&self) -> Option<&Cutoff> {
        self.state().cutoff.as_ref()
    }

    /// Asks, without blocking, whether an event has happened, and the callbacks of the graphs
    /// before it have ended.
    ///
    /// # Errors
    /// Fails with [`ErrorKind::InvalidArgument`] for an event that a capture returned, and with the
    /// runtime's status if the work before the event has failed.
    #[doc(alias = "hipEventQuery")]
    #[inline]
    pub fn is_complete(&self) -> Result<bool> {
        Ok(self.query()? && !callbacks::are_due(self))
    }

    /// Blocks until all the events have happened. They may be of different devices.
    ///
    /// # Errors
    /// Waits for every event whatever happens, and returns the first error that
    /// [`wait`](Self::wait) gave.
    pub fn wait_all<'a>(events: impl IntoIterator<Item = &'a Self>) -> Result<()> {
        let mut result = Ok(());
        for event in events {
            result = result.and(event.wait());
        }
        result
    }

    /// The device that the event belongs to.
    #[inline]
    pub fn device(&self) -> Device {
        self.home().device()
    }
}

/// The event that marks the end of a command. It is never recorded again.
#[derive(Clone)]
pub(crate) struct Command(pub(crate) Event);

// SAFETY: `Ended` comes only from a success, or from a fault that stops all of the device's work.
unsafe impl Completion for Command {
    fn progress(&self) -> Progress {
        let _entered = self.0.home().make_current_on_nvidia();
        // SAFETY: the event and its stream are live, and nothing records it again.
        progress(unsafe { hipEventQuery(self.0.as_raw()) })
    }

    fn wait_until_done(&self) -> Progress {
        let _entered = self.0.home().make_current_on_nvidia();
        // SAFETY: as above.
        wait_until_done(&|| unsafe { hipEventSynchronize(self.0.as_raw()) })
    }
}
