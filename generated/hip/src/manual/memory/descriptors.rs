//! The structs through which C is told, or tells, where memory is.

use crate::manual::vocabulary::*;
use crate::sys::{
    hipMemAccessDesc, hipMemAllocNodeParams, hipMemAllocationHandleType, hipMemAllocationProp,
    hipMemAllocationTypePinned, hipMemHandleTypeNone, hipMemHandleTypePosixFileDescriptor,
    hipMemLocation, hipMemLocationTypeHostNuma, hipMemPoolProps, hipPointerAttribute_t,
};

/// What the runtime knows of an address.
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

#[inline]
pub(crate) fn pool(device: &Device, shareable: bool) -> hipMemPoolProps {
    hipMemPoolProps {
        allocType: hipMemAllocationTypePinned,
        handleTypes: handle_type(shareable),
        location: device.location(),
        ..Default::default()
    }
}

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

#[inline]
pub(crate) fn access(device: &Device, access: MemAccess) -> hipMemAccessDesc {
    hipMemAccessDesc {
        location: device.location(),
        flags: access.into(),
    }
}

#[inline]
pub(crate) fn allocation(device: &Device, bytes: usize) -> hipMemAllocNodeParams {
    hipMemAllocNodeParams {
        poolProps: pool(device, false),
        bytesize: bytes,
        ..Default::default()
    }
}

#[inline]
pub(crate) fn numa_node(node: u16) -> hipMemLocation {
    hipMemLocation {
        type_: hipMemLocationTypeHostNuma,
        id: node.into(),
    }
}
