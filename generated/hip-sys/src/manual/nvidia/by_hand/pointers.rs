//! Facts about an address. AMD's runtime writes some of them in fewer bytes than CUDA does.

use crate::auto::nvidia as generated;
use crate::manual::nvidia::support::Code;
use crate::*;
use std::ffi::{c_uint, c_void};

pub(crate) unsafe extern "C" fn hipPointerGetAttributes(
    attributes: *mut hipPointerAttribute_t,
    pointer: *const c_void,
) -> hipError_t {
    // SAFETY: the caller's contract is the same, and a success has written all the attributes.
    unsafe {
        let status = generated::hipPointerGetAttributes(attributes, pointer);
        if status != hipSuccess {
            return status;
        }
        let all = &mut *attributes;
        all.isManaged = (all.type_ == hipMemoryTypeManaged).into();
        if all.type_ != hipMemoryTypeHost {
            return hipSuccess;
        }
        generated::hipHostGetFlags(&mut all.allocationFlags, all.hostPointer)
    }
}

/// Where CUDA writes an answer that HIP has in another form. `None` if the forms agree.
fn room_for(attribute: hipPointer_attribute) -> Option<u64> {
    let differing = [
        HIP_POINTER_ATTRIBUTE_MEMORY_TYPE,
        HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS,
        HIP_POINTER_ATTRIBUTE_IS_MANAGED,
        HIP_POINTER_ATTRIBUTE_MAPPED,
        HIP_POINTER_ATTRIBUTE_BUFFER_ID,
        HIP_POINTER_ATTRIBUTE_RANGE_SIZE,
    ];
    differing.contains(&attribute).then_some(0)
}

/// Writes such an answer as AMD does. A number that does not fit is an error, and is not cut.
///
/// # Safety
/// `place` has room for HIP's form of the attribute.
unsafe fn put(place: *mut c_void, attribute: hipPointer_attribute, answer: u64) -> hipError_t {
    /// `CU_MEMORYTYPE_ARRAY` and `CU_MEMORYTYPE_UNIFIED`. The other kinds have HIP's numbers.
    const ARRAY: u32 = 3;
    const UNIFIED: u32 = 4;
    let number = match (attribute, u32::try_from(answer)) {
        (_, Err(_)) => return Code::UNSUPPORTED.into(),
        (HIP_POINTER_ATTRIBUTE_MEMORY_TYPE, Ok(ARRAY)) => hipMemoryTypeArray.0,
        (HIP_POINTER_ATTRIBUTE_MEMORY_TYPE, Ok(UNIFIED)) => hipMemoryTypeUnified.0,
        (_, Ok(number)) => number,
    };
    // SAFETY: by the contract.
    unsafe {
        match attribute {
            HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS
            | HIP_POINTER_ATTRIBUTE_IS_MANAGED
            | HIP_POINTER_ATTRIBUTE_MAPPED => place.cast::<bool>().write(number != 0),
            _ => place.cast::<u32>().write_unaligned(number),
        }
    }
    hipSuccess
}

pub(crate) unsafe extern "C" fn hipPointerGetAttribute(
    place: *mut c_void,
    attribute: hipPointer_attribute,
    pointer: hipDeviceptr_t,
) -> hipError_t {
    // SAFETY: the caller's place has room for HIP's form, and ours for CUDA's.
    unsafe {
        let Some(mut answer) = room_for(attribute).filter(|_| !place.is_null()) else {
            return generated::hipPointerGetAttribute(place, attribute, pointer);
        };
        match generated::hipPointerGetAttribute((&raw mut answer).cast(), attribute, pointer) {
            hipSuccess => put(place, attribute, answer),
            error => error,
        }
    }
}

pub(crate) unsafe extern "C" fn hipDrvPointerGetAttributes(
    count: c_uint,
    attributes: *mut hipPointer_attribute,
    places: *mut *mut c_void,
    pointer: hipDeviceptr_t,
) -> hipError_t {
    if count == 0 || attributes.is_null() || places.is_null() {
        return hipErrorInvalidValue;
    }
    for index in 0..count as usize {
        // SAFETY: the caller's lists have `count` entries, and the rest is as above.
        let status = unsafe {
            let (attribute, place) = (attributes.add(index), *places.add(index));
            let mut answer = room_for(*attribute).filter(|_| !place.is_null());
            let mut target = (answer.as_mut()).map_or(place, |room| (&raw mut *room).cast());
            match (
                generated::hipDrvPointerGetAttributes(1, attribute, &mut target, pointer),
                answer,
            ) {
                (hipSuccess, Some(answer)) => put(place, *attribute, answer),
                (status, _) => status,
            }
        };
        if status != hipSuccess {
            return status;
        }
    }
    hipSuccess
}
