//! The handle that names memory or an event to another process.
//!
//! C has three structs for this, each of 64 opaque bytes. One Rust type converts to all of them.

use crate::manual::prelude::*;
use crate::sys::{hipIpcEventHandle_t, hipIpcMemHandle_t, hipMemPoolPtrExportData};

/// Names a buffer or an event to another process on the same machine.
///
/// ```no_run
/// use bindery_hip::{Buffer, Device, IpcHandle, Result};
///
/// /// In the process that owns the buffer. It sends these bytes through a pipe or a socket.
/// fn offer(counts: &Buffer<u32>) -> Result<[u8; 64]> {
///     Ok(counts.export()?.to_bytes())
/// }
///
/// /// In the other process.
/// ///
/// /// # Safety
/// /// The bytes are from `offer`, for a buffer of `len` elements. Its owner keeps it, and does not
/// /// write it, until this returns.
/// unsafe fn read_offered(device: &Device, bytes: [u8; 64], len: usize) -> Result<Vec<u32>> {
///     // SAFETY: the caller promises what `import` asks for.
///     let counts = unsafe { Buffer::<u32>::import(device, IpcHandle::from_bytes(bytes), len) }?;
///     device.read_to_vec(&counts)
/// }
///
/// let counts = Buffer::from_slice(&Device::preferred()?, &[1, 2, 3])?;
/// let message = offer(&counts)?;
/// # Ok::<(), bindery_hip::Error>(())
/// ```
#[doc(alias = "hipIpcMemHandle_t", alias = "hipIpcEventHandle_t")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct IpcHandle([u8; 64]);

impl IpcHandle {
    /// Makes a handle from the bytes that [`to_bytes`](Self::to_bytes) gave in another process.
    #[inline]
    pub const fn from_bytes(bytes: [u8; 64]) -> Self {
        Self(bytes)
    }

    /// The bytes to send to the other process.
    #[inline]
    pub const fn to_bytes(self) -> [u8; 64] {
        self.0
    }

    /// The handle in one of C's structs, whose `char`s may be signed or not.
    #[inline]
    pub(crate) fn of<C: Pod>(chars: [C; 64]) -> Self {
        Self(bytemuck::cast(chars))
    }

    #[inline]
    pub(crate) fn for_buffer(self) -> hipIpcMemHandle_t {
        let reserved = bytemuck::cast(self.0);
        hipIpcMemHandle_t { reserved }
    }

    #[inline]
    pub(crate) fn for_event(self) -> hipIpcEventHandle_t {
        let reserved = bytemuck::cast(self.0);
        hipIpcEventHandle_t { reserved }
    }

    #[inline]
    pub(crate) fn for_pool_buffer(self) -> hipMemPoolPtrExportData {
        let reserved = bytemuck::cast(self.0);
        hipMemPoolPtrExportData { reserved }
    }
}
