//! `.await` for events, on any executor.

use super::event::WAIT;
use crate::manual::vocabulary::*;
use crate::sys::{CL_COMPLETE, cl_event, cl_int, clSetEventCallback};
use runtime::Callback;
use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::task::{self, Poll, Waker};

/// Ends when an [`Event`]'s command does. Dropping it leaves the command running.
#[must_use = "a future does nothing until it is awaited"]
#[derive(Debug)]
pub struct EventFuture {
    event: Arc<Event>,
    /// `None` until the driver was asked to call back.
    signal: Option<Arc<Mutex<Signal>>>,
}

#[derive(Debug)]
enum Signal {
    Waiting(Waker),
    Ended(cl_int),
}

impl EventFuture {
    #[inline]
    pub(super) fn new(event: Arc<Event>) -> Self {
        Self {
            event,
            signal: None,
        }
    }

    /// Not [`Event::on_status`], whose thread a user's callback may be blocking on this future.
    #[inline]
    fn subscribe(&mut self, waker: Waker) -> Result<()> {
        const CALL: Call = Call::new("clSetEventCallback");
        type Shared = Arc<Mutex<Signal>>;
        unsafe extern "system" fn ended(_: cl_event, status: cl_int, data: *mut c_void) {
            let wake = move |signal: Shared| {
                let earlier =
                    std::mem::replace(&mut *runtime::lock(&signal), Signal::Ended(status));
                if let Signal::Waiting(waker) = earlier {
                    waker.wake();
                }
            };
            // SAFETY: the driver calls once, with the data that it took below.
            unsafe { Callback::<Shared>::fire(data, wake) }
        }
        let signal = Arc::new(Mutex::new(Signal::Waiting(waker)));
        let callback = CALL.ok(Callback::<Shared>::new(&runtime::WAKERS, signal.clone()))?;
        // SAFETY: the event is live, and the data is what `ended` expects.
        CALL.check(CALL.ok(unsafe {
            clSetEventCallback(
                self.event.as_raw(),
                CL_COMPLETE,
                Some(ended),
                callback.data(),
            )
        })?)?;
        callback.taken();
        self.signal = Some(signal);
        Ok(())
    }
}

impl Future for EventFuture {
    type Output = Result<()>;

    #[inline]
    fn poll(mut self: Pin<&mut Self>, context: &mut task::Context<'_>) -> Poll<Result<()>> {
        let Some(signal) = &self.signal else {
            if self.event.is_complete()? {
                return Poll::Ready(Ok(()));
            }
            self.subscribe(context.waker().clone())?;
            return Poll::Pending;
        };
        match &mut *runtime::lock(signal) {
            // PoCL reports this for a failed command too. The wait tells, and returns at once.
            Signal::Ended(CL_COMPLETE) => Poll::Ready(self.event.wait()),
            Signal::Ended(status) => Poll::Ready(WAIT.check(*status)),
            Signal::Waiting(waker) => {
                waker.clone_from(context.waker());
                Poll::Pending
            }
        }
    }
}

impl IntoFuture for Event {
    type Output = Result<()>;
    type IntoFuture = EventFuture;

    #[inline]
    fn into_future(self) -> EventFuture {
        EventFuture::new(Arc::new(self))
    }
}

impl IntoFuture for &Event {
    type Output = Result<()>;
    type IntoFuture = EventFuture;

    #[inline]
    fn into_future(self) -> EventFuture {
        self.clone().into_future()
    }
}
