//! Non-blocking transfers, and the host memory that they hold.

use super::progress::outcome;
use super::{Command, EventFuture};
use crate::manual::prelude::*;
use crate::{Event, Scope};
use runtime::{Held, Progress};
use std::fmt;
use std::pin::Pin;
use std::task::{self, Poll, ready};

/// A transfer in progress, which holds its host memory `H`: a `Vec`, a [`Pinned`], or a slice
/// that a [`scope`] lent. [`wait`](Self::wait) or `.await` gives the memory back.
///
/// Dropping it blocks until the transfer has ended, unless a scope will wait for that. Forgetting
/// it leaks the memory.
#[must_use = "dropping this waits for the transfer, and drops the host memory"]
pub struct Pending<H> {
    pub(super) held: Held<Command, H>,
    pub(super) call: Call,
}

impl<H> Pending<H> {
    /// The transfer's event, for [`Stream::wait_event`].
    pub fn event(&self) -> &Event {
        &self.held.command().0
    }

    /// Blocks until the transfer has ended, and returns the host memory. After a failure,
    /// [`Error::recover`] gives it back.
    pub fn wait(mut self) -> Result<H> {
        self.finish()
    }

    fn finish(&mut self) -> Result<H> {
        self.held.finish(|progress| outcome(self.call, progress))
    }
}

impl<H> fmt::Debug for Pending<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Pending").field(self.event()).finish()
    }
}

impl<H> IntoFuture for Pending<H> {
    type Output = Result<H>;
    type IntoFuture = PendingFuture<H>;

    fn into_future(self) -> PendingFuture<H> {
        PendingFuture {
            end: EventFuture::new(Ok(self.event().clone())),
            pending: self,
        }
    }
}

/// Ends with a [`Pending`] transfer's host memory. Dropping it early blocks as that would.
#[must_use = "a future does nothing until it is awaited"]
pub struct PendingFuture<H> {
    end: EventFuture,
    pending: Pending<H>,
}

// The elements stay where they are when `H` moves.
impl<H> Unpin for PendingFuture<H> {}

impl<H> Future for PendingFuture<H> {
    type Output = Result<H>;

    fn poll(mut self: Pin<&mut Self>, context: &mut task::Context<'_>) -> Poll<Result<H>> {
        // `finish` reports a failed transfer, and blocks if the runtime would not call back.
        let _ = ready!(Pin::new(&mut self.end).poll(context));
        Poll::Ready(self.pending.finish())
    }
}

impl<H> fmt::Debug for PendingFuture<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("PendingFuture").field(&self.pending).finish()
    }
}

/// Lets non-blocking transfers use borrowed slices. All of them have ended when this returns or
/// panics, and the first that failed is its error.
///
/// ```no_run
/// # use bindery_hip::*;
/// # fn halves(stream: &Stream, buffer: &Buffer<f32>) -> Result<()> {
/// let mut data = [0.0; 1024];
/// let (front, back) = data.split_at_mut(512);
/// scope(|scope| {
///     let _front = stream.read_async(buffer, 0, scope.lend_mut(front))?;
///     let _back = stream.read_async(buffer, 512, scope.lend_mut(back))?;
///     Ok(())
/// })?;
/// # Ok(()) }
/// ```
///
/// Borrowed memory cannot be leaked, so the process aborts if the runtime keeps refusing to wait
/// for a transfer.
#[doc(alias = "hipThreadExchangeStreamCaptureMode")]
pub fn scope<'env, R>(
    body: impl for<'scope> FnOnce(&'scope Scope<'scope, 'env>) -> Result<R>,
) -> Result<R> {
    let (status, result) = runtime::scope(body);
    let value = result?;
    outcome(Call::new("hipEventSynchronize"), Progress::Ended(status)).map(|()| value)
}
