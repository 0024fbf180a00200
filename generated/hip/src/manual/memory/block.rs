//! One allocation, which a buffer shares with the graphs and textures that use it.
//!
//! The last of those to be dropped waits for the commands on the memory, and then frees it with the
//! function that its `Origin` calls for. If that wait fails, the memory is leaked.

use crate::manual::commands::{Kept, Resource, Usage};
use crate::manual::prelude::*;
use crate::sys::{hipFree, hipHostFree, hipIpcCloseMemHandle};

/// Where memory came from, which says who can reach it and how it is freed.
pub(crate) enum Origin {
    Device,
    Pool,
    Managed,
    Host,
    /// Another process allocated it, and this one opened it by an `IpcHandle`.
    Opened,
    /// It lies in an imported pool or in external memory, which must outlive the call to `hipFree`.
    Imported(#[allow(dead_code)] Kept),
    /// It belongs to a module or an address range, and is not freed by itself.
    Part(#[allow(dead_code)] Kept),
    /// It has been freed, or given to the caller of `into_raw`.
    Gone,
}

/// What `Buffer::assemble` must know about an address that C has returned.
pub(crate) struct Allocation {
    /// The function that errors name.
    pub(super) call: Call,
    /// The number of elements.
    pub(super) len: usize,
    pub(super) origin: Origin,
    pub(super) needs_zeroing: bool,
}

impl Allocation {
    /// Memory whose contents are left as they are.
    #[inline]
    pub(crate) fn uninit(call: Call, len: usize, origin: Origin) -> Self {
        Self {
            call,
            len,
            origin,
            needs_zeroing: false,
        }
    }

    /// Memory that is filled with zeros before the caller gets it.
    #[inline]
    pub(crate) fn zeroed(call: Call, len: usize, origin: Origin) -> Self {
        Self {
            needs_zeroing: true,
            ..Self::uninit(call, len, origin)
        }
    }

    /// Memory that lies in an imported pool or in external memory, and keeps that alive.
    #[inline]
    pub(crate) fn within(call: Call, len: usize, import: &Arc<impl Resource + 'static>) -> Self {
        Self::uninit(call, len, Origin::Imported(import.clone()))
    }

    /// The whole elements in `bytes` of a module's or an address range's memory. They keep their
    /// owner alive.
    pub(crate) fn part_of<T>(
        call: Call,
        bytes: usize,
        owner: &Arc<impl Resource + 'static>,
    ) -> Self {
        // `Buffer::assemble` refuses a type without a size.
        let len = bytes / size_of::<T>().max(1);
        Self::uninit(call, len, Origin::Part(owner.clone()))
    }
}

/// An allocation, with the record of the commands and the mappings that use it.
pub(super) struct Block {
    pub(super) address: *mut c_void,
    pub(super) home: Home,
    pub(super) origin: Origin,
    pub(super) usage: Usage,
}

// SAFETY: the runtime takes the address on any thread, and the host only follows it under `usage`.
unsafe impl Send for Block {}
// SAFETY: a shared block changes only through `usage`, which has a lock.
unsafe impl Sync for Block {}

impl Resource for Block {
    fn usage(&self) -> Option<&Usage> {
        Some(&self.usage)
    }
}

impl Drop for Block {
    fn drop(&mut self) {
        if matches!(self.origin, Origin::Gone) {
            return;
        }
        let Some(_entered) = self.home.wait_for_commands(&self.usage) else {
            return std::mem::forget(std::mem::replace(&mut self.origin, Origin::Gone));
        };
        // SAFETY: this is the allocation's start, and every command on it has ended.
        let _ = unsafe {
            match self.origin {
                Origin::Part(_) => return,
                Origin::Host => hipHostFree(self.address),
                Origin::Opened => hipIpcCloseMemHandle(self.address),
                _ => hipFree(self.address),
            }
        };
    }
}
