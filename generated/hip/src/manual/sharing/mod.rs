//! What passes between processes, and between HIP and other APIs.
//!
//! Buffers and events travel as an `IpcHandle`, which is 64 bytes. Pools, physical memory and the
//! objects of other APIs travel as file descriptors, so those exist on Unix alone. The wrappers are
//! generated, and call the functions here to convert C's structs and to settle who closes a
//! descriptor.

mod external;
#[cfg(unix)]
mod files;
mod ipc;

pub(crate) use external::{buffer, image, signal, wait};
#[cfg(unix)]
pub(crate) use files::*;
pub use ipc::IpcHandle;
