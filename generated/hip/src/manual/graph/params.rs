//! Reads the answers that the runtime gives about a node or a capture.

use crate::manual::prelude::*;
use crate::sys::{
    hipMemAllocNodeParams, hipMemcpy3DParms, hipMemsetParams, hipStreamCaptureStatus,
    hipStreamCaptureStatusActive,
};

/// The size of the box that a copy between two buffers moves. Its width counts bytes.
#[inline]
pub(crate) fn copied_bytes(copy: hipMemcpy3DParms) -> usize {
    copy.extent.width * copy.extent.height * copy.extent.depth
}

/// The size of a fill of one row.
#[inline]
pub(crate) fn filled_bytes(fill: hipMemsetParams) -> usize {
    fill.width * fill.elementSize as usize
}

#[inline]
pub(crate) fn address_and_bytes(allocation: hipMemAllocNodeParams) -> (*mut c_void, usize) {
    (allocation.dptr, allocation.bytesize)
}

/// The runtime's number only has a meaning while the stream is capturing.
#[inline]
pub(crate) fn capture_id(status: hipStreamCaptureStatus, id: u64) -> Option<u64> {
    (status == hipStreamCaptureStatusActive).then_some(id)
}
