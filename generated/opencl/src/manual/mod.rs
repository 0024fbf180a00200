//! The core that roles cannot express. A public function names the C functions that it calls in
//! `#[doc(alias)]`, which is also how `coverage.tsv` learns of it.
//!
//! Two habits keep a user's build short. What many programs never call is `#[inline]`, so it is only
//! compiled where it is used. And no file imports all the thousands of names in `sys`.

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

/// The names that the overlay's roles use, and with them the core itself.
pub(crate) mod vocabulary {
    pub(crate) use super::commands::{Command, Recorded, Recording, WaitList, Work};
    pub(crate) use super::kernel::{Checked, arg::Signature};
    pub(crate) use super::memory::{Elements, Geometry, PLAIN_MEM_FLAGS, Packets, Tracked};
    pub(crate) use super::parents::{ContextParents, KeptContext, ProgramParents, QueueParents};
    pub(crate) use super::{checks, home::Home, pocl, program::IsBinary};
    pub(crate) use crate::*;
    pub(crate) use bindery_runtime::{self as runtime, Fault, Tracker};
    pub(crate) use std::ffi::c_void;
    pub(crate) use std::num::NonZeroU32;
    pub(crate) use std::ptr::{null, null_mut};

    pub(crate) type Call = runtime::Call<Error>;
}
