//! Non-blocking transfers, and the host memory that they hold.
//!
//! The runtime's `Held` keeps the memory out of reach until the transfer's event has ended, and its
//! `pending_impls!` adds `wait` and `.await`.

use super::event::{WAIT, outcome};
use super::{Command, EventFuture};
use crate::manual::prelude::*;
use runtime::Held;

/// A transfer in progress, which holds its host memory `H`: a `Vec`, a [`Pinned`], or a slice that
/// a [`scope`] lent. [`wait`](Self::wait) or `.await` gives the memory back.
///
/// ```
/// # bindery_testkit::opencl_example!(device, context, queue);
/// use bindery_opencl::{Buffer, MemFlags};
///
/// let buffer = Buffer::from_slice(&context, MemFlags::READ_WRITE, &[1, 2, 3])?;
/// let pending = queue.read_async(&buffer, 0, vec![0; 3])?;
/// // The host is free for other work here.
/// assert_eq!(pending.wait()?, [1, 2, 3]);
/// # Ok::<(), bindery_opencl::Error>(())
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
    /// The transfer's event, for [`Queue::after`] or for its timing.
    pub fn event(&self) -> &Event {
        &self.held.command().0
    }

    fn end(&self) -> EventFuture {
        EventFuture::new(self.held.command().0.clone())
    }
}

/// The future of a [`Pending`] transfer, which `.await` makes. It ends with the host memory.
/// Dropping it early blocks until the transfer has ended, as dropping the transfer would.
///
/// ```
/// # bindery_testkit::opencl_example!(device, context, queue);
/// use bindery_opencl::{Buffer, MemFlags, Queue, Result};
///
/// async fn download(queue: &Queue, buffer: &Buffer<i32>) -> Result<Vec<i32>> {
///     queue.read_async(buffer, 0, vec![0; buffer.len()])?.await
/// }
///
/// let buffer = Buffer::from_slice(&context, MemFlags::READ_WRITE, &[1, 2, 3])?;
/// assert_eq!(pollster::block_on(download(&queue, &buffer))?, [1, 2, 3]);
/// # Ok::<(), bindery_opencl::Error>(())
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
/// ```
/// # bindery_testkit::opencl_example!(device, context, queue);
/// use bindery_opencl::{Buffer, MemFlags, scope};
///
/// let mut buffer = Buffer::<f32>::zeroed(&queue, MemFlags::READ_WRITE, 2)?;
/// let (input, mut output) = ([0.5, 1.5], [0.0; 2]);
/// scope(|scope| {
///     let _upload = queue.write_async(&mut buffer, 0, scope.lend(&input))?;
///     let _download = queue.read_async(&buffer, 0, scope.lend_mut(&mut output))?;
///     Ok(())
/// })?;
/// assert_eq!(output, input);
/// # Ok::<(), bindery_opencl::Error>(())
/// ```
///
/// Borrowed memory cannot be leaked, so the process aborts if the driver can neither wait for a
/// transfer nor say how far it has come.
///
/// # Errors
/// Returns the error of `body`, or else the status of the first transfer that failed.
pub fn scope<'env, R>(
    body: impl for<'scope> FnOnce(&'scope Scope<'scope, 'env>) -> Result<R>,
) -> Result<R> {
    let (status, result) = runtime::scope(body);
    let value = result?;
    WAIT.check(status).map(|()| value)
}
