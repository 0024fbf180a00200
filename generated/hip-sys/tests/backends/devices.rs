//! Devices, streams, events and errors, on the mock of CUDA.

use crate::machine::{Outcome, Test, at, take_log, tests};
use bindery_hip_sys::*;
use bindery_runtime::called_functions;
use std::ffi::CStr;
use std::mem::zeroed;
use std::ptr::null_mut;

pub const TESTS: &[Test] = tests![
    properties_come_by_name,
    attributes_go_by_name,
    a_reset_revives_the_context,
    errors_have_hips_numbers_and_names,
    what_cuda_lacks_is_not_supported_and_not_counted,
    events_and_waits_take_what_cuda_can_do,
    an_access_window_is_reordered,
];

fn properties_come_by_name() -> Outcome {
    // SAFETY: any bytes are valid properties, and the names end in NUL.
    unsafe {
        let mut all: hipDeviceProp_t = std::mem::transmute([0x55_u8; size_of::<hipDeviceProp_t>()]);
        assert_eq!(hipGetDeviceProperties(&mut all, 0)?, hipSuccess);
        assert_eq!(
            [all.name, all.gcnArchName].map(|name| CStr::from_ptr(name.as_ptr()).to_owned()),
            [c"Mock", c"sm_90"]
        );
        assert_eq!(
            (
                all.totalGlobalMem,
                all.multiProcessorCount,
                all.maxTexture2D
            ),
            (80 << 30, 132, [0, 65536])
        );
        assert_eq!(
            (
                all.sparseHipArraySupported,
                all.unifiedFunctionPointers,
                all.isLargeBar
            ),
            (1, 7, 0)
        );
        assert_eq!(
            (all.clockRate, all.maxSharedMemoryPerMultiProcessor),
            (1_980_000, 233_472)
        );
        assert_eq!(all.arch.hasDynamicParallelism(), 1);
        assert_eq!(hipGetDeviceProperties(null_mut(), 0)?, hipErrorInvalidValue);
    }
    Ok(())
}

fn attributes_go_by_name() -> Outcome {
    for (attribute, device, expected) in [
        (hipDeviceAttributeWarpSize, 0, (hipSuccess, 32)),
        (hipDeviceAttributeMemoryBusWidth, 0, (hipSuccess, 5120)),
        (hipDeviceAttributeImageSupport, 0, (hipSuccess, 1)),
        (
            hipDeviceAttributeImageSupport,
            9,
            (hipErrorInvalidDevice, -1),
        ),
        (
            hipDeviceAttributeAsicRevision,
            0,
            (hipErrorNotSupported, -1),
        ),
        (hipDeviceAttribute_t(7777), 0, (hipErrorNotSupported, -1)),
    ] {
        let mut value = -1;
        // SAFETY: the pointer is to one `int`.
        let status = unsafe { hipDeviceGetAttribute(&mut value, attribute, device) }?;
        assert_eq!((status, value), expected, "{attribute:?}");
    }
    assert_eq!(take_log(), "", "a question about a device makes no context");
    Ok(())
}

fn a_reset_revives_the_context() -> Outcome {
    // SAFETY: nothing has been made on the device.
    let status = unsafe { (hipSetDevice(1)?, hipDeviceReset()?) };
    assert_eq!(status, (hipSuccess, hipSuccess));
    assert_eq!(take_log(), "device 1;reset;device 1;");
    Ok(())
}

fn errors_have_hips_numbers_and_names() -> Outcome {
    // SAFETY: the mock takes any stream, and the texts are static.
    unsafe {
        assert_eq!(
            (hipStreamQuery(at(0))?, hipPeekAtLastError()?),
            (hipErrorNotReady, hipSuccess)
        );
        for (stream, name, text) in [
            (1, c"hipErrorInvalidChannelDescriptor", c"bad channels"),
            // Its number is that of HIP's invalid channel descriptor.
            (2, c"cudaErrorExternalDevice", c"external"),
            (3, c"cudaErrorMisalignedAddress", c"other"),
        ] {
            let error = hipStreamQuery(at(stream))?;
            assert_eq!(
                [hipGetErrorName(error)?, hipGetErrorString(error)?]
                    .map(|text| CStr::from_ptr(text)),
                [name, text]
            );
        }
        assert_eq!(hipStreamQuery(at(2))?, hipError_t(10_911));
        let of_the_driver = hipDeviceGetAttribute(&mut 0, hipDeviceAttributeWarpSize, 9)?;
        assert_eq!(
            [
                hipPeekAtLastError()?,
                hipGetLastError()?,
                hipGetLastError()?
            ],
            [of_the_driver, of_the_driver, hipSuccess]
        );
    }
    Ok(())
}

fn what_cuda_lacks_is_not_supported_and_not_counted() -> Outcome {
    // SAFETY: neither function is reached.
    unsafe {
        assert_eq!(
            hipExtMallocWithFlags(&mut null_mut(), 1, 0)?,
            hipErrorNotSupported
        );
        assert!(
            hipApiName(0)
                .unwrap_err()
                .to_string()
                .contains("does not support")
        );
        if backend()?.major == 13 {
            assert_eq!(
                hipMemcpy3DBatchAsync(0, null_mut(), null_mut(), 0, null_mut())?,
                hipErrorNotSupported
            );
        }
    }
    assert!(called_functions().is_empty());
    Ok(())
}

fn events_and_waits_take_what_cuda_can_do() -> Outcome {
    let mut event = null_mut();
    // SAFETY: the pointer is to one handle, and the mock only compares addresses.
    unsafe {
        let status =
            hipEventCreateWithFlags(&mut event, hipEventDisableTiming | hipEventReleaseToSystem)?;
        assert_eq!((status, event), (hipSuccess, at(0xe)));
        let wait = |mask| hipStreamWaitValue32(null_mut(), at(0x10), 3, hipStreamWaitValueEq, mask);
        assert_eq!(
            [wait(u32::MAX)?, wait(0xff)?],
            [hipSuccess, hipErrorNotSupported]
        );
    }
    Ok(())
}

fn an_access_window_is_reordered() -> Outcome {
    // SAFETY: zeros are a valid value, and the window is the member for this attribute.
    unsafe {
        let (id, mut value) = (
            hipLaunchAttributeAccessPolicyWindow,
            zeroed::<hipLaunchAttributeValue>(),
        );
        assert_eq!(
            hipStreamGetAttribute(null_mut(), id, &mut value)?,
            hipSuccess
        );
        let window = value.accessPolicyWindow;
        assert_eq!(
            (window.base_ptr, window.num_bytes, window.hitRatio),
            (at(1), 2, 0.5)
        );
        assert_eq!(
            (window.hitProp, window.missProp),
            (hipAccessPropertyPersisting, hipAccessPropertyStreaming)
        );
        assert_eq!(hipStreamSetAttribute(null_mut(), id, &value)?, hipSuccess);
    }
    Ok(())
}
