//! Queued commands: what they wait for, and how their end is awaited.

pub(crate) mod callbacks;
mod event;
mod future;
mod on_complete;
mod pending;
pub(super) mod progress;
mod stream;
mod usage;
mod work;

pub(crate) use callbacks::Awaited;
pub(crate) use event::{Command, Recorded, TIMING};
pub use future::EventFuture;
pub use pending::{Pending, PendingFuture, scope};
pub(crate) use progress::is_fatal;
pub(crate) use stream::StreamState;
pub(crate) use usage::{Kept, Resource, Tracked, Usage, Uses};
pub(crate) use work::{LinearCopy, Recordable, Work};
