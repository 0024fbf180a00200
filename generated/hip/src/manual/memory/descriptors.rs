//! The structs through which C is told, or tells, where memory is.
//!
//! The overlay's `built` and `by` expressions call these functions, one for each struct. Fields that
//! they do not name are zero.

use crate::manual::prelude::*;
use crate::sys::{
    hipMemAccessDesc, hipMemAllocNodeParams, hipMemAllocationHandleType, hipMemAllocationProp,
    hipMemAllocationTypePinned, hipMemHandleTypeNone, hipMemHandleTypePosixFileDescriptor,
    hipMemLocation, hipMemLocationTypeHostNuma, hipMemPoolProps, hipPointerAttribute_t,
};
use crate::{MemAccess, MemoryType};

/// What the runtime knows of an address: the kind of memory there, and its device.
///
/// ```no_run
/// use bindery_hip::{Buffer, Device, MemoryType, PointerInfo};
///
/// let device = Device::preferred()?;
/// let buffer = Buffer::<u32>::zeroed(&device, 100)?;
///
/// let info: PointerInfo = buffer.pointer_info()?;
/// assert_eq!(info.memory_type, MemoryType::DEVICE);
/// assert_eq!(info.device, Some(device));
/// # Ok::<(), bindery_hip::Error>(())
/// ```
#[doc(alias = "hipPointerAttribute_t")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PointerInfo {
    /// The kind of memory there.
    pub memory_type: MemoryType,
    /// The device that it was allocated for, unless it is plain host memory.
    pub device: Option<Device>,
}

impl PointerInfo {
    #[inline]
    pub(crate) fn new(raw: hipPointerAttribute_t) -> Self {
        let memory_type = raw.type_.into();
        let is_known = memory_type != MemoryType::UNREGISTERED && raw.device >= 0;
        Self {
            memory_type,
            device: is_known.then_some(Device(raw.device)),
        }
    }
}

#[inline]
fn handle_type(shareable: bool) -> hipMemAllocationHandleType {
    if shareable {
        hipMemHandleTypePosixFileDescriptor
    } else {
        hipMemHandleTypeNone
    }
}

/// The properties of a memory pool on a device.
#[inline]
pub(crate) fn pool(device: &Device, shareable: bool) -> hipMemPoolProps {
    hipMemPoolProps {
        allocType: hipMemAllocationTypePinned,
        handleTypes: handle_type(shareable),
        location: device.location(),
        ..Default::default()
    }
}

/// The properties of device memory that has no address.
#[inline]
pub(crate) fn physical(device: &Device, shareable: bool) -> hipMemAllocationProp {
    let mut properties = hipMemAllocationProp {
        type_: hipMemAllocationTypePinned,
        location: device.location(),
        ..Default::default()
    };
    properties.__bindgen_anon_1.requestedHandleType = handle_type(shareable);
    properties
}

/// What one device may do with memory.
#[inline]
pub(crate) fn access(device: &Device, access: MemAccess) -> hipMemAccessDesc {
    hipMemAccessDesc {
        location: device.location(),
        flags: access.into(),
    }
}

/// The answer of `hipMemGetAccess`, which alone gives these flags in 64 bits.
#[inline]
pub(crate) fn access_from_wide(flags: u64) -> MemAccess {
    MemAccess::from_raw(flags as u32)
}

/// The parameters of a graph's node that allocates device memory.
#[inline]
pub(crate) fn allocation(device: &Device, bytes: usize) -> hipMemAllocNodeParams {
    hipMemAllocNodeParams {
        poolProps: pool(device, false),
        bytesize: bytes,
        ..Default::default()
    }
}

/// One of the host's NUMA nodes, as a place for managed memory.
#[inline]
pub(crate) fn numa_node(node: u16) -> hipMemLocation {
    hipMemLocation {
        type_: hipMemLocationTypeHostNuma,
        id: node.into(),
    }
}
