//! A closure that a stream calls once.

use super::callbacks::{Source, finish_at_exit, run};
use crate::manual::vocabulary::*;
use crate::sys::{hipError_t, hipStream_t};
use runtime::{CALLBACKS, Callback};

impl Stream {
    /// Has a function called when all that is now queued on a stream has ended.
    ///
    /// Callbacks run one after the other on a thread of this crate, so they may block and call HIP.
    /// Later commands and events do not wait for them. [`synchronize`](Self::synchronize) does,
    /// until one has run for two seconds, since that one may be waiting for the caller.
    #[doc(alias = "hipStreamAddCallback")]
    pub fn on_complete<F: FnOnce(Status) + Send + 'static>(&self, callback: F) -> Result<()> {
        const CALL: Call = Call::new("hipStreamAddCallback");
        unsafe extern "C" fn due<F: FnOnce(Status) + Send + 'static>(
            _: hipStream_t,
            status: hipError_t,
            data: *mut c_void,
        ) {
            // SAFETY: the runtime calls once, with the data that it took below.
            let (device, source, callback) = unsafe { Callback::<(Device, Source, F)>::take(data) };
            run(device, source, move || callback(status.into()));
        }
        let _entered = self.home().enter(CALL)?;
        let source = Source::Stream(self.as_raw().addr());
        let callback = CALL.ok(Callback::new(&CALLBACKS, (self.device(), source, callback)))?;
        finish_at_exit();
        // SAFETY: the stream is live, and the data is what `due` expects.
        unsafe {
            checked!(hipStreamAddCallback(
                self.as_raw(),
                Some(due::<F>),
                callback.data(),
                0
            ))
        }?;
        callback.taken();
        Ok(())
    }
}
