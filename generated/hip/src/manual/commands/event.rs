//! Events, which a program records or a command leaves behind.

use super::callbacks::Cutoff;
use super::progress::{progress, wait_until_done};
use super::usage::Claim;
use crate::manual::vocabulary::*;
use crate::sys::{hipEventDisableTiming, hipEventQuery, hipEventSynchronize, hipStream_t};
use runtime::{Completion, Progress};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// AMD locks both events of a measurement, in the order given.
pub(crate) static TIMING: Mutex<()> = Mutex::new(());

/// Where an event was recorded.
#[derive(Default)]
pub(crate) struct Recorded {
    /// AMD changes an event without a lock, so calls claim it as commands claim memory.
    usage: Usage,
    /// AMD reads the last stream whenever it is asked about the event. After a failure to
    /// record, that could be any of several.
    streams: Mutex<Vec<Stream>>,
    /// It guards a command's memory, so it must not move on.
    sealed: bool,
    interprocess: bool,
    /// It is an interprocess event that was neither recorded nor exported.
    blank: AtomicBool,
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
            blank: interprocess.into(),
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
    /// An event after all that is queued. In a capture it is never recorded, and refuses calls.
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
            sealed: true,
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

    pub(super) fn is_on(&self, stream: hipStream_t) -> bool {
        let streams = lock(&self.state().streams);
        streams.last().is_some_and(|it| it.as_raw() == stream)
    }

    /// Keeps the events from being recorded meanwhile.
    #[inline]
    pub(crate) fn watch(call: Call, events: &[&Self]) -> Result<Claim> {
        let mut uses = Uses::default();
        for event in events {
            event.home().outside_capture(call)?;
            event.add_to(&mut uses, Access::Read);
        }
        call.ok(uses.claim())
    }

    /// The same for a stream's wait, or `None` if there is nothing to wait for. AMD would follow
    /// a blank event's null pointer to the memory that processes share.
    #[inline]
    pub(crate) fn watch_for_stream(&self, call: Call) -> Result<Option<Claim>> {
        let claim = Self::watch(call, &[self])?;
        let is_skipped = self.state().blank.load(Relaxed) && on_amd();
        Ok((!is_skipped).then_some(claim))
    }

    /// Call it under the claim.
    #[inline]
    pub(crate) fn exported(&self) {
        self.state().blank.store(false, Relaxed);
    }

    /// Keeps all other calls on it out.
    #[inline]
    pub(crate) fn alone(&self, call: Call) -> Result<Claim> {
        let mut uses = Uses::default();
        self.add_to(&mut uses, Access::Write);
        call.ok(uses.claim())
    }

    /// AMD crashes on a node with an interprocess event.
    #[inline]
    pub(crate) fn fits_a_graph(&self, call: Call) -> Result<()> {
        self.home().outside_capture(call)?;
        not_on_amd(
            call,
            self.state().interprocess,
            "interprocess events in a graph",
        )
    }

    #[inline]
    pub(crate) fn can_record(&self, call: Call) -> Result<()> {
        let reason = "follows a command, and cannot be recorded again";
        require(call, !self.state().sealed, "event", reason)
    }

    #[inline]
    pub(crate) fn record_on(&self, call: Call, stream: &Stream) -> Result<Claim> {
        self.can_record(call)?;
        let claim = self.alone(call)?;
        lock(&self.state().streams).push(stream.clone());
        Ok(claim)
    }

    /// Lets go of the earlier streams.
    #[inline]
    pub(crate) fn recorded(&self) {
        self.state().blank.store(false, Relaxed);
        let mut streams = lock(&self.state().streams);
        let earlier = streams.len() - 1;
        streams.drain(..earlier);
        self.callbacks().add_all(&streams[0].state().callbacks);
    }

    /// Those of the graphs before it.
    #[inline]
    pub(crate) fn callbacks(&self) -> &callbacks::GraphCallbacks {
        &self.state().callbacks
    }

    #[inline]
    pub(super) fn cutoff(&self) -> Option<&Cutoff> {
        self.state().cutoff.as_ref()
    }

    /// Blocks until all the events have happened, and reports the first failure. They may be of
    /// different devices.
    pub fn wait_all<'a>(events: impl IntoIterator<Item = &'a Self>) -> Result<()> {
        let mut result = Ok(());
        for event in events {
            result = result.and(event.wait());
        }
        result
    }

    /// Its device.
    #[inline]
    pub fn device(&self) -> Device {
        self.home().device()
    }
}

/// A sealed event.
#[derive(Clone)]
pub(crate) struct Command(pub(crate) Event);

// SAFETY: `Ended` comes only from a success, or from a fault that stops all of the device's work.
unsafe impl Completion for Command {
    fn progress(&self) -> Progress {
        let _entered = self.0.home().visit_on_nvidia();
        // SAFETY: the event and its stream are live, and nothing records it again.
        progress(unsafe { hipEventQuery(self.0.as_raw()) })
    }

    fn wait_until_done(&self) -> Progress {
        let _entered = self.0.home().visit_on_nvidia();
        // SAFETY: as above.
        wait_until_done(&|| unsafe { hipEventSynchronize(self.0.as_raw()) })
    }
}
