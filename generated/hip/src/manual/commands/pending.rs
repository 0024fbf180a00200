//! Non-blocking transfers, and the host memory that they hold.
//!
//! The runtime's `Held` keeps the memory out of reach until the transfer's event has ended, and its
//! `pending_impls!` adds `wait` and `.await`.

use super::progress::outcome;
use super::{Command, EventFuture};
use crate::manual::prelude::*;
use crate::{Event, Scope};
use runtime::{Held, Progress};

/// A transfer in progress, which holds its host memory `H`: a `Vec`, a [`Pinned`], or a slice that
/// a [`scope`] lent. [`wait`](Self::wait) or `.await` gives the memory back.
///
/// ```no_run
/// # use bindery_hip::*;
/// # fn download(stream: &Stream, buffer: &Buffer<f32>) -> Result<()> {
/// let pending = stream.read_async(buffer, 0, vec![0.0; buffer.len()])?;
/// // The host is free for other work here.
/// let samples: Vec<f32> = pending.wait()?;
/// # Ok(()) }
/// ```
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

    fn end(&self) -> EventFuture {
        EventFuture::new(Ok(self.event().clone()))
    }
}

/// The future of a [`Pending`] transfer, which `.await` makes. It ends with the host memory.
/// Dropping it early blocks until the transfer has ended, as dropping the transfer would.
///
/// ```no_run
/// # use bindery_hip::*;
/// async fn download(stream: &Stream, buffer: &Buffer<f32>) -> Result<Vec<f32>> {
///     stream.read_async(buffer, 0, vec![0.0; buffer.len()])?.await
/// }
/// ```
#[must_use = "a future does nothing until it is awaited"]
pub struct PendingFuture<H> {
    end: EventFuture,
    pending: Pending<H>,
}

runtime::pending_impls!(Pending, PendingFuture, Error, outcome);

/// Lets non-blocking transfers use borrowed slices. All of them have ended when this returns or
/// panics.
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
///
/// # Errors
/// Returns the error of `body`, or else the status of the first transfer that failed.
#[doc(alias = "hipThreadExchangeStreamCaptureMode")]
pub fn scope<'env, R>(
    body: impl for<'scope> FnOnce(&'scope Scope<'scope, 'env>) -> Result<R>,
) -> Result<R> {
    let (status, result) = runtime::scope(body);
    let value = result?;
    outcome(Call::new("hipEventSynchronize"), Progress::Ended(status)).map(|()| value)
}
