//! What passes between processes and APIs.

use super::vocabulary::*;
use crate::sys::{self, hipExternalSemaphoreSignalParams, hipExternalSemaphoreWaitParams};

/// Names memory or an event to another process. Send it the bytes.
#[doc(alias = "hipIpcMemHandle_t", alias = "hipIpcEventHandle_t")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct IpcHandle([u8; 64]);

impl IpcHandle {
    /// The handle whose [`to_bytes`](Self::to_bytes) gave these.
    #[inline]
    pub const fn from_bytes(bytes: [u8; 64]) -> Self {
        Self(bytes)
    }

    /// Its bytes.
    #[inline]
    pub const fn to_bytes(self) -> [u8; 64] {
        self.0
    }

    /// From C's array of any kind of `char`.
    #[inline]
    pub(crate) fn of<C: Pod>(chars: [C; 64]) -> Self {
        Self(bytemuck::cast(chars))
    }

    #[inline]
    pub(crate) fn chars<C: Pod>(self) -> [C; 64] {
        bytemuck::cast(self.0)
    }
}

#[inline]
pub(crate) fn signal(value: u64) -> hipExternalSemaphoreSignalParams {
    let mut params = hipExternalSemaphoreSignalParams::default();
    params.params.fence.value = value;
    params
}

#[inline]
pub(crate) fn wait(value: u64) -> hipExternalSemaphoreWaitParams {
    let mut params = hipExternalSemaphoreWaitParams::default();
    params.params.fence.value = value;
    params
}

#[inline]
pub(crate) fn buffer(offset: usize, bytes: usize) -> sys::hipExternalMemoryBufferDesc {
    sys::hipExternalMemoryBufferDesc {
        offset: offset as u64,
        size: bytes as u64,
        ..Default::default()
    }
}

pub(crate) fn image<T: Texel>(
    call: Call,
    offset: usize,
    shape: ArrayShape,
    levels: u32,
    flags: ArrayFlags,
) -> Result<sys::hipExternalMemoryMipmappedArrayDesc> {
    require(
        call,
        (1..=shape.most_levels()).contains(&levels),
        "levels",
        "does not fit the shape",
    )?;
    Ok(sys::hipExternalMemoryMipmappedArrayDesc {
        offset: offset as u64,
        formatDesc: arrays::format::<T>(),
        extent: shape.extent(call)?,
        flags: shape.flags(call, flags)?,
        numLevels: levels,
    })
}

impl Tracked for ExternalSemaphore {
    #[inline]
    fn add_to(&self, uses: &mut Uses, access: Access) {
        uses.add(self.shared.clone(), access);
    }
}

#[cfg(unix)]
pub(crate) use descriptors::*;

#[cfg(unix)]
mod descriptors {
    use super::*;
    use std::os::fd::{AsFd, AsRawFd, FromRawFd, OwnedFd};

    /// # Safety
    /// The runtime has just opened `raw`, if it is not negative.
    #[inline]
    pub(crate) unsafe fn descriptor(call: Call, raw: c_int) -> Result<OwnedFd> {
        if raw < 0 {
            return Err(call.error(Fault::Answer("the descriptor is negative".into())));
        }
        // SAFETY: by the contract.
        Ok(unsafe { OwnedFd::from_raw_fd(raw) })
    }

    /// # Safety
    /// The runtime has just given `raw` for a pool.
    #[inline]
    pub(crate) unsafe fn of_pool(call: Call, raw: c_int) -> Result<OwnedFd> {
        // SAFETY: by the contract. AMD gives the same one each time, so that one is never closed.
        let file = unsafe { descriptor(call, raw) }?;
        if on_amd() {
            return duplicate(call, std::mem::ManuallyDrop::new(file).as_fd());
        }
        Ok(file)
    }

    /// A copy that is not descriptor 0, which C would take for a null pointer.
    #[inline]
    pub(crate) fn duplicate(call: Call, file: BorrowedFd<'_>) -> Result<OwnedFd> {
        let copy = file.try_clone_to_owned();
        call.ok(copy.map_err(|error| {
            Fault::argument("file", format_args!("cannot be duplicated: {error}"))
        }))
    }

    /// The pointer whose address is the descriptor's number.
    #[inline]
    pub(crate) fn as_address(file: &impl AsRawFd) -> *mut c_void {
        std::ptr::without_provenance_mut(file.as_raw_fd() as usize)
    }

    /// After an import, which takes the descriptor over on NVIDIA and leaves it open on AMD.
    #[inline]
    pub(crate) fn imported(file: OwnedFd) {
        if !on_amd() {
            std::mem::forget(file);
        }
    }

    #[inline]
    pub(crate) fn memory(
        file: &OwnedFd,
        bytes: usize,
        dedicated: bool,
    ) -> sys::hipExternalMemoryHandleDesc {
        let mut description = sys::hipExternalMemoryHandleDesc {
            type_: sys::hipExternalMemoryHandleTypeOpaqueFd,
            size: bytes as u64,
            flags: if dedicated {
                sys::hipExternalMemoryDedicated
            } else {
                0
            },
            ..Default::default()
        };
        description.handle.fd = file.as_raw_fd();
        description
    }

    #[inline]
    pub(crate) fn semaphore(
        call: Call,
        file: &OwnedFd,
        timeline: bool,
    ) -> Result<sys::hipExternalSemaphoreHandleDesc> {
        // AMD's import is a failed assertion here.
        not_on_amd(call, true, "external semaphores on this system")?;
        let mut description = sys::hipExternalSemaphoreHandleDesc {
            type_: match timeline {
                true => sys::hipExternalSemaphoreHandleTypeTimelineSemaphoreFd,
                false => sys::hipExternalSemaphoreHandleTypeOpaqueFd,
            },
            ..Default::default()
        };
        description.handle.fd = file.as_raw_fd();
        Ok(description)
    }
}
