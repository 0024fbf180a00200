//! Streams, events, and the commands that are queued on a stream.
//!
//! A wrapper describes its command to a [`Work`]. That claims the [`Usage`] of each resource, has the
//! stream wait for the earlier commands that conflict, and leaves an event for the later ones. A
//! program waits for the end by blocking, through a future, or with a callback.

pub(crate) mod callbacks;
mod event;
mod future;
mod on_complete;
mod pending;
pub(super) mod progress;
mod recorder;
mod stream;
mod usage;
mod work;

pub(crate) use callbacks::CallbackWait;
pub(crate) use event::{Command, Recorded, TIMING, duration_from_millis};
pub use future::EventFuture;
pub use pending::{Pending, PendingFuture, scope};
pub(crate) use recorder::{HOST_OPERANDS, Recorder, graph_lock};
pub(crate) use stream::StreamState;
pub(crate) use usage::{Kept, Resource, Tracked, Usage, Uses};
pub(crate) use work::{LinearCopy, Recordable, Work};
