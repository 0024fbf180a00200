//! What HIP says of a device and CUDA does not, or not in the same place.

use crate::auto::nvidia as generated;
use crate::manual::nvidia::support::major;
use crate::*;
use std::ffi::{c_char, c_int};

/// The number of flags in `hipDeviceArch_t`. Every GPU that CUDA 12 drives has them all.
const ARCH_FEATURES: usize = 17;

pub(crate) unsafe extern "C" fn hipDeviceGetAttribute(
    value: *mut c_int,
    attribute: hipDeviceAttribute_t,
    device: c_int,
) -> hipError_t {
    // CUDA has no attribute for it, since all its devices have textures.
    let is_images = attribute == hipDeviceAttributeImageSupport;
    let asked = if is_images {
        hipDeviceAttributeMaxTexture2DWidth
    } else {
        attribute
    };
    // SAFETY: the caller's pointer is to one `int`, which a success has written.
    unsafe {
        let status = generated::hipDeviceGetAttribute(value, asked, device);
        if is_images && status == hipSuccess {
            *value = (*value > 0).into();
        }
        status
    }
}

pub(super) fn attribute(attribute: hipDeviceAttribute_t, device: c_int) -> Option<c_int> {
    let mut value = 0;
    // SAFETY: the pointer is to one `int`.
    let status = unsafe { generated::hipDeviceGetAttribute(&mut value, attribute, device) };
    (status == hipSuccess).then_some(value)
}

pub(crate) unsafe extern "C" fn hipGetDevicePropertiesR0600(
    properties: *mut hipDeviceProp_tR0600,
    device: c_int,
) -> hipError_t {
    // SAFETY: the caller's contract is the same.
    let status = unsafe { generated::hipGetDevicePropertiesR0600(properties, device) };
    if status != hipSuccess {
        return status;
    }
    // SAFETY: a success has written all of it.
    let all = unsafe { &mut *properties };
    if major() >= 13 {
        for (field, moved_to) in [
            (&mut all.clockRate, hipDeviceAttributeClockRate),
            (&mut all.computeMode, hipDeviceAttributeComputeMode),
            (
                &mut all.cooperativeMultiDeviceLaunch,
                hipDeviceAttributeCooperativeMultiDeviceLaunch,
            ),
            (&mut all.deviceOverlap, hipDeviceAttributeDeviceOverlap),
            (
                &mut all.kernelExecTimeoutEnabled,
                hipDeviceAttributeKernelExecTimeout,
            ),
            (
                &mut all.maxTexture1DLinear,
                hipDeviceAttributeMaxTexture1DLinear,
            ),
            (&mut all.memoryClockRate, hipDeviceAttributeMemoryClockRate),
            (
                &mut all.singleToDoublePrecisionPerfRatio,
                hipDeviceAttributeSingleToDoublePrecisionPerfRatio,
            ),
        ] {
            *field = attribute(moved_to, device).unwrap_or(0);
        }
    }
    all.clockInstructionRate = all.clockRate;
    all.maxSharedMemoryPerMultiProcessor = all.sharedMemPerMultiprocessor;
    all.arch._bitfield_1.set(0, ARCH_FEATURES, u128::MAX);
    let name = format!("sm_{}{}", all.major, all.minor);
    for (place, byte) in all.gcnArchName.iter_mut().zip(name.bytes()) {
        *place = byte as c_char;
    }
    hipSuccess
}

/// A reset leaves every thread with a dead context, which only the runtime would revive.
pub(crate) unsafe extern "C" fn hipDeviceReset() -> hipError_t {
    let mut device = 0;
    // SAFETY: the pointer is to one `int`, and the caller vouches for the reset.
    unsafe {
        let status = generated::hipGetDevice(&mut device);
        let status = if status == hipSuccess {
            generated::hipDeviceReset()
        } else {
            status
        };
        if status == hipSuccess {
            generated::hipSetDevice(device)
        } else {
            status
        }
    }
}
