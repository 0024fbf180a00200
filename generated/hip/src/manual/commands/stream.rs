//! The methods of a stream that need more than one call, and the streams that the crate makes or
//! borrows for its own transfers.

use super::{Recorder, callbacks};
use crate::manual::prelude::*;
use crate::sys::hipStreamPerThread;
use crate::{Event, Stream, StreamFlags};
use runtime::Shared;

/// The state of a [`Stream`].
#[derive(Default)]
pub(crate) struct StreamState {
    /// Only the stream of a capture has one.
    pub(crate) recorder: Option<Recorder>,
    /// The callbacks of the graphs that were launched on it, or that it waits for.
    pub(crate) callbacks: callbacks::GraphCallbacks,
}

impl Stream {
    /// A stream for initialising memory. It may be the thread's own, which ends with the thread, so
    /// no event may be recorded on it: use only the commands that block.
    pub(crate) fn for_one_call(home: Home) -> Result<Self> {
        // AMD frees its list of a thread's streams before other thread-local destructors run.
        if on_amd() {
            return Self::with_flags(&home.device(), StreamFlags::NON_BLOCKING);
        }
        // SAFETY: this constant is a stream wherever it is used, and is never released.
        Ok(Self::from_shared(unsafe {
            Shared::new(hipStreamPerThread, home, StreamState::default(), None)
        }))
    }

    /// A stream [for one call](Self::for_one_call) that takes the default stream's place during a
    /// capture. All that the default stream would wait for has ended.
    pub(crate) fn after_default(home: Home) -> Result<Self> {
        let _entered = home.make_current()?;
        // SAFETY: null is the default stream. It waits only for the streams that block, and that
        // of a capture does not, so this wait spoils none.
        unsafe { checked!(hipStreamSynchronize(null_mut())) }?;
        Self::for_one_call(home)
    }

    /// Makes the stream's device current, for a call that is allowed during a capture.
    #[inline]
    pub(crate) fn make_device_current(&self) -> Result<Entered> {
        self.home().make_current()
    }

    /// Asks, without blocking, whether all that is queued on a stream has ended. That includes the
    /// callbacks that [`synchronize`](Self::synchronize) would wait for.
    ///
    /// # Errors
    /// Fails with [`ErrorKind::InvalidArgument`] on the stream of a capture, and with the runtime's
    /// status if queued work has failed.
    #[doc(alias = "hipStreamQuery")]
    #[inline]
    pub fn is_idle(&self) -> Result<bool> {
        Ok(self.query()? && !callbacks::are_due(self))
    }

    /// Has later commands on a stream wait for an event, which may be of another device.
    ///
    /// # Errors
    /// Fails with [`ErrorKind::InvalidArgument`] if the stream or the event belongs to a capture,
    /// and with the runtime's status if it cannot queue the wait.
    #[doc(alias = "hipStreamWaitEvent")]
    #[inline]
    pub fn wait_event(&self, event: &Event) -> Result<()> {
        const CALL: Call = Call::new("hipStreamWaitEvent");
        let _entered = self.home().enter(CALL)?;
        let _claim = event.claim_shared(CALL)?;
        // Such an event has nothing to wait for, and AMD would follow its null pointer to the
        // memory that processes share.
        if event.is_unused_interprocess() && on_amd() {
            return Ok(());
        }
        // SAFETY: the device is current, the event is claimed, and AMD's faulty case is left out.
        unsafe { self.queue_wait(event) }?;
        self.state().callbacks.add_all(event.callbacks());
        Ok(())
    }

    /// The device that the stream's commands run on.
    #[inline]
    pub fn device(&self) -> Device {
        self.home().device()
    }

    /// Makes an event that happens when all that is now queued has ended.
    ///
    /// # Errors
    /// Fails with [`ErrorKind::InvalidArgument`] on the stream of a capture, and with the runtime's
    /// status if it cannot make or record the event.
    #[inline]
    pub fn marker(&self) -> Result<Event> {
        let _entered = self.home().enter(Call::new("hipEventRecord"))?;
        Event::following(self, None)
    }

    /// Makes an event that happens when all that is now queued has ended, and that notes the time
    /// for [`Event::elapsed_since`].
    ///
    /// # Errors
    /// Fails with [`ErrorKind::InvalidArgument`] on the stream of a capture, and with the runtime's
    /// status if it cannot make or record the event.
    #[inline]
    pub fn timestamp(&self) -> Result<Event> {
        let event = Event::new(&self.device())?;
        self.record(&event)?;
        Ok(event)
    }
}
