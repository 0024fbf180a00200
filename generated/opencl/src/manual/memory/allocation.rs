//! What shared virtual memory and unified shared memory have in common.
//!
//! Both are an address that the driver does not keep alive for its commands. So an [`Allocation`]
//! waits for its transfers before it frees the address, and leaks it if their end cannot be
//! confirmed.

use crate::manual::commands::{Command, Tracked};
use crate::manual::prelude::*;
use std::ptr::NonNull;

/// A driver's address as that of a `T`.
pub(super) fn aligned<T>(call: Call, address: *mut c_void) -> Result<NonNull<T>> {
    let start = NonNull::new(address.cast::<T>()).filter(|start| start.is_aligned());
    start.ok_or_else(|| {
        let message = format!(
            "the address {address:?} is null, or not aligned to {} bytes",
            align_of::<T>()
        );
        call.error(Fault::Answer(message))
    })
}

/// Frees an allocation that no command is using.
pub(super) type Free = unsafe fn(&Context, *mut c_void);

/// Bytes at an address that kernels know too.
pub(super) struct Allocation {
    pub(super) address: *mut c_void,
    pub(super) bytes: usize,
    pub(super) context: Context,
    pub(super) tracker: Tracker<Command>,
    /// Whether the host may use it without mapping.
    is_on_host: bool,
    /// `None` once something else will free it.
    pub(super) free: Option<Free>,
}

// SAFETY: it owns its bytes as a `Vec` does, and the driver takes the address from any thread.
unsafe impl Send for Allocation {}
// SAFETY: as above.
unsafe impl Sync for Allocation {}

impl Allocation {
    /// `allocate` gets the size in bytes. The driver aligns for its largest type.
    pub(super) fn new<T>(
        call: Call,
        context: Context,
        len: usize,
        (is_on_host, free): (bool, Free),
        allocate: impl FnOnce(&Context, usize) -> Result<*mut c_void>,
    ) -> Result<Self> {
        let bytes = call.ok(runtime::bytes_of::<T>("len", len))?;
        if bytes == 0 {
            return Err(call.error(Fault::argument("len", "makes the allocation empty")));
        }
        let address = call.ok(runtime::non_null(allocate(&context, bytes)?))?;
        Ok(Self {
            address,
            bytes,
            context,
            tracker: Tracker::default(),
            is_on_host,
            free: Some(free),
        })
    }

    /// # Safety
    /// The elements are initialised.
    pub(super) unsafe fn host_slice<T: Pod>(&mut self, call: Call) -> Result<&mut [T]> {
        if !self.is_on_host {
            return Err(call.error(Fault::Argument(
                "the host cannot use this memory in place".into(),
            )));
        }
        self.tracker.make_idle(call)?;
        let start = aligned(call, self.address)?;
        // SAFETY: no command is using the elements, and none can start while they are borrowed.
        Ok(unsafe { NonNull::slice_from_raw_parts(start, self.bytes / size_of::<T>()).as_mut() })
    }
}

impl Drop for Allocation {
    fn drop(&mut self) {
        // Unlike a memory object, it is not kept alive by its commands.
        if let Some(free) = self.free.filter(|_| self.tracker.wait_until_done()) {
            // SAFETY: the transfers have ended, and a launch's contract covers kernels.
            unsafe { free(&self.context, self.address) }
        }
    }
}

/// The methods and traits of an owner of an [`Allocation`].
macro_rules! allocation_owner {
    ($name:ident) => {
        #[allow(clippy::len_without_is_empty, reason = "an allocation is never empty")]
        impl<T: Pod> $name<T> {
            /// The number of elements.
            #[inline]
            pub fn len(&self) -> usize {
                self.0.bytes / size_of::<T>()
            }

            /// The address, which kernels know too. It stays this value's to free.
            #[inline]
            pub fn as_raw(&self) -> *mut c_void {
                self.0.address
            }

            #[inline]
            pub(crate) fn home(&self) -> Home {
                self.0.context.home()
            }
        }

        impl<T: Pod> Tracked for $name<T> {
            fn tracker(&self) -> &Tracker<Command> {
                &self.0.tracker
            }
        }

        impl<T: Pod> std::fmt::Debug for $name<T> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_tuple(stringify!($name))
                    .field(&self.as_raw())
                    .finish()
            }
        }
    };
}
pub(super) use allocation_owner;
