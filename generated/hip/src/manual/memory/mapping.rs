//! The host's view of a buffer that it can reach.

use crate::manual::vocabulary::*;
use std::fmt;
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;

const CALL: Call = Call::new("Buffer::map");

/// A buffer's elements, for the host to read. While it lives, a graph that writes them cannot be
/// launched. Forgetting it bars all writes for good.
pub struct Mapped<'a, T: Pod>(&'a Buffer<T>);

/// A buffer's elements, for the host to change. While it lives, a graph that uses them cannot be
/// launched. Forgetting it bars all use for good.
pub struct MappedMut<'a, T: Pod>(&'a mut Buffer<T>);

/// Without this on every device, NVIDIA unmaps all managed memory while any kernel runs.
#[inline]
fn shares_managed_memory() -> Result<bool> {
    if on_amd() {
        return Ok(true);
    }
    for device in Device::all()? {
        if device.attribute(DeviceAttribute::CONCURRENT_MANAGED_ACCESS)? == 0 {
            return Ok(false);
        }
    }
    Ok(true)
}

impl<T: Pod> Buffer<T> {
    /// Waits for the commands that write the buffer, and lends its elements. It is
    /// [on the host](Self::zeroed_on_host) or [`Managed`].
    pub fn map(&self) -> Result<Mapped<'_, T>> {
        self.open(Access::Read).map(|()| Mapped(self))
    }

    /// Waits for every command on the buffer, and lends its elements. It is
    /// [on the host](Self::zeroed_on_host) or [`Managed`].
    pub fn map_mut(&mut self) -> Result<MappedMut<'_, T>> {
        self.open(Access::Write).map(|()| MappedMut(self))
    }

    fn open(&self, access: Access) -> Result<()> {
        match self.block.origin {
            Origin::Host => {}
            Origin::Managed if shares_managed_memory()? => {}
            Origin::Managed => {
                return Err(CALL.error(Fault::Unsupported("concurrent access to managed memory")));
            }
            _ => {
                return Err(refusal(
                    CALL,
                    "self",
                    "is in memory that the host cannot reach",
                ));
            }
        }
        self.block.usage.map(CALL, access)
    }

    fn elements(&self) -> NonNull<[T]> {
        let start = NonNull::new(self.as_raw().cast()).unwrap_or(NonNull::dangling());
        NonNull::slice_from_raw_parts(start, self.len())
    }
}

impl<T: Pod> Deref for Mapped<'_, T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        // SAFETY: the host can reach the elements, which are aligned and initialised, and no
        // command can write them until this value is dropped.
        unsafe { self.0.elements().as_ref() }
    }
}

impl<T: Pod> Deref for MappedMut<'_, T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        // SAFETY: as for `Mapped`.
        unsafe { self.0.elements().as_ref() }
    }
}

impl<T: Pod> DerefMut for MappedMut<'_, T> {
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as for `Mapped`, and nothing else can read them either.
        unsafe { self.0.elements().as_mut() }
    }
}

impl<T: Pod> Drop for Mapped<'_, T> {
    fn drop(&mut self) {
        self.0.block.usage.unmap(Access::Read);
    }
}

impl<T: Pod> Drop for MappedMut<'_, T> {
    fn drop(&mut self) {
        self.0.block.usage.unmap(Access::Write);
    }
}

impl<T: Pod + fmt::Debug> fmt::Debug for Mapped<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

impl<T: Pod + fmt::Debug> fmt::Debug for MappedMut<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}
