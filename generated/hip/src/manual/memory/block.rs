//! One allocation, which a buffer shares with the graphs and textures that use it.

use crate::manual::vocabulary::*;
use crate::sys::{hipFree, hipHostFree, hipIpcCloseMemHandle};

/// Where memory came from, which says who can reach it and how it is freed.
pub(crate) enum Origin {
    Device,
    Pool,
    Managed,
    Host,
    /// Another process has it too.
    Opened,
    /// It is freed like device memory, before the import that it lies in.
    Imported(#[allow(dead_code)] Kept),
    /// It goes with something else, such as a module.
    Part(#[allow(dead_code)] Kept),
    /// It has been freed.
    Gone,
}

pub(super) struct Block {
    pub(super) address: *mut c_void,
    pub(super) home: Home,
    pub(super) origin: Origin,
    pub(super) usage: Usage,
}

// SAFETY: the runtime takes the address on any thread, and the host only follows it under `usage`.
unsafe impl Send for Block {}
// SAFETY: as above.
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
