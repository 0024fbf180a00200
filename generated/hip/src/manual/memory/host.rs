//! What pinned memory and buffers that the host can reach have in common: the flags that they are
//! allocated with, and the way from C's address to a Rust slice.

use crate::HostFlags;
use crate::manual::prelude::*;
use std::ptr::NonNull;

/// The flags for host memory that the kernels of every device can reach.
pub(crate) const PORTABLE_AND_MAPPED: u32 =
    HostFlags::PORTABLE.as_raw() | HostFlags::MAPPED.as_raw();

/// The flags that callers may choose. With any of them, threads see each other's writes as they do
/// in ordinary memory, which a Rust slice needs.
pub(crate) const PLAIN_HOST_FLAGS: u32 =
    PORTABLE_AND_MAPPED | HostFlags::NUMA_USER.as_raw() | HostFlags::COHERENT.as_raw();

/// Refuses an allocation that is not aligned for `T`.
pub(super) fn check_alignment<T>(call: Call, address: *mut c_void) -> Result<()> {
    let reason = "needs more alignment than the runtime gives";
    require(call, address.cast::<T>().is_aligned(), "T", reason)
}

/// The `len` elements at `address`. An empty allocation has a null address, which no slice may have.
pub(super) fn slice_at<T>(address: *mut c_void, len: usize) -> NonNull<[T]> {
    let start = NonNull::new(address.cast()).unwrap_or(NonNull::dangling());
    NonNull::slice_from_raw_parts(start, len)
}
