//! The core that roles cannot express. A public function names the C functions that it calls in
//! `#[doc(alias)]`, which is also how `coverage.tsv` learns of it.
//!
//! Two habits keep a user's build short. What many programs never call is `#[inline]`, so it is only
//! compiled where it is used. And no file imports all the thousands of names in `sys`.

pub(crate) mod arrays;
mod capture_guard;
mod commands;
pub(crate) mod compiler;
mod device;
mod error;
mod graph;
mod home;
mod kernel;
mod memory;
pub(crate) mod sharing;

#[doc(inline)]
pub use crate::sys::{Backend, Vendor};
pub use arrays::{ArrayShape, Sampling, Texel};
pub use commands::{EventFuture, Pending, PendingFuture, scope};
pub use device::{Device, DeviceProperties, backend};
pub use error::{Error, ErrorKind, Result};
pub use graph::{Capture, Node};
#[cfg(feature = "macros")]
#[doc(hidden)]
pub use kernel::typed as __kernels;
pub use kernel::vectors::*;
pub use kernel::{Extent, Grid, arg};
pub use memory::{Buffer, Managed, Mapped, MappedMut, Pinned, Pitched, PointerInfo};
pub use sharing::IpcHandle;

/// The names that the overlay's roles use, and with them the core itself.
pub(crate) mod vocabulary {
    pub(crate) use super::arrays::{self, Texels, View};
    pub(crate) use super::commands::{
        Awaited, Command, Kept, LinearCopy, Recordable, Recorded, Resource, StreamState, TIMING,
        Tracked, Usage, Uses, Work, callbacks,
    };
    pub(crate) use super::compiler::{self, Compilation};
    pub(crate) use super::graph::{
        Edit, HOST_OPERANDS, Instance, Kind, Nodes, PLAIN_INSTANCE_FLAGS, Recorder, graph_lock,
    };
    pub(crate) use super::home::{Entered, Home};
    pub(crate) use super::kernel::{Image, arg::Args};
    pub(crate) use super::memory::{
        Origin, PLAIN_HOST_FLAGS, Reserved, Side, descriptors, fill, rect,
    };
    pub(crate) use super::{
        capture_guard::{CaptureGuard, Compiling},
        sharing,
    };
    pub(crate) use crate::*;
    pub(crate) use bindery_runtime::{self as runtime, Access, Fault, lock};
    pub(crate) use std::ffi::{c_int, c_void};
    #[cfg(unix)]
    pub(crate) use std::os::fd::{BorrowedFd, OwnedFd};
    pub(crate) use std::ptr::null_mut;
    pub(crate) use std::sync::{Arc, Mutex};
    pub(crate) use std::time::Duration;

    pub(crate) type Call = runtime::Call<Error>;

    /// Calls a function of `sys` that returns a status, and blames it for a failure.
    macro_rules! checked {
        ($function:ident($($argument:expr),* $(,)?)) => {{
            const CALL: Call = Call::new(stringify!($function));
            match $crate::sys::$function($($argument),*) {
                Ok(status) => CALL.check(status),
                Err(error) => Err(CALL.error(error)),
            }
        }};
    }
    pub(crate) use checked;

    /// Keeps captures away while a device's transfer uses the default stream. If one is under way,
    /// this returns from the caller with the result of a stream's method of the same name.
    macro_rules! default_stream_or {
        ($call:expr, $device:tt.$method:ident($($argument:expr),*)) => {
            match CaptureGuard::unless_capturing($call)? {
                Some(pass) => pass,
                None => return Stream::after_default($device.home())?.$method($($argument),*),
            }
        };
    }
    pub(crate) use default_stream_or;

    /// A `hipLaunchAttributeValue` with one member set, and the rest of its bytes zero.
    macro_rules! attribute {
        ($member:ident = $value:expr) => {{
            let mut attribute = $crate::sys::hipLaunchAttributeValue::default();
            attribute.$member = $value;
            attribute
        }};
    }
    pub(crate) use attribute;

    /// For the guards that only AMD's runtime needs.
    #[inline]
    pub(crate) fn on_amd() -> bool {
        backend().is_ok_and(|it| it.vendor == Vendor::Amd)
    }

    /// For the guards against a fault that AMD mended in this version of HIP.
    #[inline]
    pub(crate) fn on_amd_before(major: u32, minor: u32) -> bool {
        let is_older = |loaded: Backend| (loaded.major, loaded.minor) < (major, minor);
        on_amd() && backend().is_ok_and(is_older)
    }

    /// Refuses what AMD's runtime would get wrong.
    #[inline]
    pub(crate) fn not_on_amd(call: Call, applies: bool, what: &'static str) -> Result<()> {
        if applies && on_amd() {
            return Err(call.error(Fault::Unsupported(what)));
        }
        Ok(())
    }

    /// The error for an argument that is refused. The reason continues a sentence that starts
    /// with its name.
    pub(crate) fn refusal(call: Call, name: &str, reason: &str) -> Error {
        call.error(Fault::argument(name, reason))
    }

    /// Refuses an argument unless `holds`.
    #[inline]
    pub(crate) fn require(call: Call, holds: bool, name: &str, otherwise: &str) -> Result<()> {
        if holds {
            Ok(())
        } else {
            Err(refusal(call, name, otherwise))
        }
    }
}
