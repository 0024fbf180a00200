//! Queued commands: what they wait for, and how their end is awaited.
//!
//! A generated wrapper drives a [`Work`] for each command. That asks the [`Tracked`] memory for the
//! earlier commands that conflict with this one, passes their events to the driver as the wait
//! list, and records the new event in turn. A command buffer takes a [`Recording`] in its place.

mod event;
mod future;
mod pending;
mod queue;
mod recording;
mod tracked;
mod work;

pub(crate) use event::Command;
pub use future::EventFuture;
pub use pending::{Pending, PendingFuture, scope};
pub use queue::After;
pub(crate) use queue::{
    DEFAULT_DEVICE_QUEUE_PROPERTIES, DEVICE_QUEUE_PROPERTIES, HOST_QUEUE_PROPERTIES, WaitList,
};
pub use recording::SyncPoint;
pub(crate) use recording::{Recorded, Recording};
pub(crate) use tracked::Tracked;
pub(crate) use work::Work;
