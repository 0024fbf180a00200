//! The hand-written part of the crate: what the overlay's roles cannot express.
//!
//! The folders depend on each other in one direction: `kernel` uses `program` and `memory`, and
//! `memory` uses `commands`. The files in `docs` continue the documentation of the generated
//! handles. A public function names the C functions that it calls in `#[doc(alias)]`, which is also
//! how `coverage.tsv` learns of it.
//!
//! Two habits keep a user's build short. What many programs never call is `#[inline]`, so it is
//! only compiled where it is used. And no file imports all the thousands of names in `sys`.

pub(crate) mod checks;
mod commands;
mod context;
mod device;
mod error;
mod features;
mod home;
mod info;
mod kernel;
mod memory;
mod parents;
pub(crate) mod pocl;
mod prelude;
mod program;
mod records;
mod registry;

pub use commands::{After, EventFuture, Pending, PendingFuture, SyncPoint, scope};
pub use context::GlContext;
pub use error::{Error, ErrorKind, Result};
pub use features::Feature;
pub use info::InfoValue;
#[cfg(feature = "macros")]
#[doc(hidden)]
pub use kernel::typed as __kernels;
pub use kernel::vectors::*;
pub use kernel::{NdRange, arg};
pub use memory::{
    Color, ImageFormat, ImageShape, Mapped, MappedImage, MappedImageMut, MappedMut, Pinned, Svm,
    Usm,
};
pub use records::{DotProductAcceleration, NameVersion, PciBusInfo, QueueFamily, Version};

/// The names that the overlay's roles use. Only the generated code imports this.
pub(crate) mod vocabulary {
    pub(crate) use super::commands::{
        Command, DEFAULT_DEVICE_QUEUE_PROPERTIES, DEVICE_QUEUE_PROPERTIES, HOST_QUEUE_PROPERTIES,
        Recorded, Recording, WaitList, Work,
    };
    pub(crate) use super::kernel::{Checked, arg::Signature};
    pub(crate) use super::memory::{Elements, Geometry, PLAIN_MEM_FLAGS, Packets};
    pub(crate) use super::parents::{ContextParents, KeptContext, ProgramParents, QueueParents};
    pub(crate) use super::prelude::{Home, Tracker, c_void, runtime};
    pub(crate) use super::{checks, pocl, program::IsBinary};
    pub(crate) use crate::*;
    pub(crate) use std::num::NonZeroU32;
}
