//! What the crate knows of a stream, and the streams that it makes or borrows for itself.

use crate::manual::vocabulary::*;
use crate::sys::hipStreamPerThread;
use runtime::Shared;

#[derive(Default)]
pub(crate) struct StreamState {
    /// Only the stream of a capture has one.
    pub(crate) recorder: Option<Recorder>,
    pub(crate) callbacks: callbacks::GraphCallbacks,
}

impl Stream {
    /// A stream for initialising memory. It may go with the thread, so no event may be recorded
    /// on it: use only the commands that block.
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

    /// Its device.
    #[inline]
    pub fn device(&self) -> Device {
        self.home().device()
    }

    /// An event that happens when all that is now queued has ended.
    #[inline]
    pub fn marker(&self) -> Result<Event> {
        let _entered = self.home().enter(Call::new("hipEventRecord"))?;
        Event::following(self, None)
    }

    /// Like [`marker`](Self::marker), and the event also notes the time, for
    /// [`Event::elapsed_since`].
    #[inline]
    pub fn timestamp(&self) -> Result<Event> {
        let event = Event::new(&self.device())?;
        self.record(&event)?;
        Ok(event)
    }
}
