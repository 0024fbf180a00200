//! `.await` for events and streams, on any executor.

use crate::manual::vocabulary::*;
use crate::sys::{hipError_t, hipStream_t};
use runtime::{Callback, WAKERS};
use std::pin::Pin;
use std::task::{self, Poll, Waker};

const CALL: Call = Call::new("hipStreamAddCallback");

/// Ends when an [`Event`] has happened. Dropping it leaves the work running.
#[must_use = "a future does nothing until it is awaited"]
#[derive(Debug)]
pub struct EventFuture {
    event: Result<Event>,
    /// `None` until the runtime was asked to call back.
    signal: Option<Arc<Mutex<Signal>>>,
}

#[derive(Debug)]
enum Signal {
    Waiting(Waker),
    Ended(hipError_t),
}

impl EventFuture {
    #[inline]
    pub(super) fn new(event: Result<Event>) -> Self {
        Self {
            event,
            signal: None,
        }
    }
}

#[inline]
fn end(signal: &Mutex<Signal>, status: hipError_t) {
    let earlier = std::mem::replace(&mut *lock(signal), Signal::Ended(status));
    if let Signal::Waiting(waker) = earlier {
        waker.wake();
    }
}

/// Each such wait has its own thread, since a graph's callback may be waiting for another future.
#[inline]
fn end_after_callbacks(event: Event, signal: &Arc<Mutex<Signal>>, status: hipError_t) {
    let thread = std::thread::Builder::new().name("bindery future after callbacks".into());
    let shared = signal.clone();
    let started = thread.spawn(move || {
        drop(Awaited::Event(&event).callbacks_on_drop());
        drop(event);
        end(&shared, status);
    });
    if started.is_err() {
        end(signal, crate::sys::hipErrorOutOfMemory);
    }
}

/// Only a stream can call back, and the event's own may have later work that never ends. Nor can
/// this be [`Stream::on_complete`], whose thread a user's callback may be blocking on this future.
#[inline]
fn subscribe(event: &Event, waker: Waker) -> Result<Arc<Mutex<Signal>>> {
    /// It has the event if the future also waits for the callbacks of the graphs before that.
    type Watch = (Arc<Mutex<Signal>>, Stream, Option<Event>);
    unsafe extern "C" fn ended(_: hipStream_t, status: hipError_t, data: *mut c_void) {
        let wake = move |(signal, stream, event): Watch| {
            // Once the future ends, `main` may return and the runtime take itself apart.
            drop(stream);
            match event.filter(|event| Awaited::Event(event).has_callbacks_due()) {
                Some(event) => end_after_callbacks(event, &signal, status),
                None => end(&signal, status),
            }
        };
        // SAFETY: the runtime calls once, with the data that it took below.
        unsafe { Callback::<Watch>::fire(data, wake) }
    }
    let stream = Stream::with_flags(&event.device(), StreamFlags::NON_BLOCKING)?;
    stream.wait_event(event)?;
    let signal = Arc::new(Mutex::new(Signal::Waiting(waker)));
    let follows_callbacks = !callbacks::is_inside() && !event.callbacks().is_empty();
    let callback = CALL.ok(Callback::<Watch>::new(
        &WAKERS,
        (
            signal.clone(),
            stream.clone(),
            follows_callbacks.then(|| event.clone()),
        ),
    ))?;
    callbacks::finish_at_exit();
    let _entered = stream.home().make_current()?;
    // SAFETY: the stream is live, and the data is what `ended` expects.
    unsafe {
        checked!(hipStreamAddCallback(
            stream.as_raw(),
            Some(ended),
            callback.data(),
            0
        ))
    }?;
    callback.taken();
    Ok(signal)
}

impl Future for EventFuture {
    type Output = Result<()>;

    #[inline]
    fn poll(mut self: Pin<&mut Self>, context: &mut task::Context<'_>) -> Poll<Result<()>> {
        let Some(signal) = &self.signal else {
            let event = self.event.clone()?;
            if event.is_complete()? {
                return Poll::Ready(Ok(()));
            }
            self.signal = Some(subscribe(&event, context.waker().clone())?);
            return Poll::Pending;
        };
        match &mut *lock(signal) {
            Signal::Ended(status) => Poll::Ready(CALL.check(*status)),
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
        EventFuture::new(Ok(self))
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

/// Ends when all that is now queued has ended.
impl IntoFuture for &Stream {
    type Output = Result<()>;
    type IntoFuture = EventFuture;

    #[inline]
    fn into_future(self) -> EventFuture {
        EventFuture::new(self.marker())
    }
}
