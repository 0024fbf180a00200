//! The runtime, its devices, and which of them a thread has current.

use super::Driver;
use bindery_driverkit::{Call, Handle, Outcome};
use bindery_hip_sys::{hipDeviceProp_tR0600, hipErrorInvalidDevice, hipErrorNoDevice};
use std::cell::Cell;

/// The environment variable that has the driver be another version, such as `6.2`.
pub const VERSION_VARIABLE: &str = "BINDERY_TEST_HIP_VERSION";

pub(super) fn version() -> (usize, usize) {
    let text = std::env::var(VERSION_VARIABLE).unwrap_or("7.1".into());
    let (major, minor) = text.split_once('.').expect("a version has a dot");
    let number = |digits: &str| digits.parse().expect("a version has two numbers");
    (number(major), number(minor))
}

thread_local! {
    static CURRENT: Cell<usize> = const { Cell::new(0) };
}

pub(super) fn current() -> usize {
    CURRENT.get()
}

/// A number that no other running thread has.
pub(super) fn thread() -> usize {
    CURRENT.with(|current| current.as_ptr().addr())
}

/// The device that was current when an object was made.
pub(super) struct Owner(pub(super) usize);

impl Default for Owner {
    fn default() -> Self {
        Self(current())
    }
}

pub(super) fn is_current(driver: &Driver, handle: Handle) -> bool {
    driver.ledger[handle].data.device.0 == current()
}

fn ordinal(driver: &Driver, call: &Call, name: &str) -> Outcome {
    match driver.api.devices {
        0 => Err(hipErrorNoDevice.0 as i32),
        count if call.get(name) < count => Ok(call.get(name)),
        _ => Err(hipErrorInvalidDevice.0 as i32),
    }
}

/// # Safety
/// The parameter is where to put an `int`.
unsafe fn answer(call: &Call, name: &str, number: usize) -> Outcome {
    // SAFETY: by the contract.
    unsafe { call.put(name, number as i32) };
    Ok(0)
}

pub(crate) unsafe fn hipRuntimeGetVersion(_: &mut Driver, call: &mut Call) -> Outcome {
    let (major, minor) = version();
    // SAFETY: by the caller's word.
    unsafe {
        answer(
            call,
            super::nth(call, 0),
            major * 10_000_000 + minor * 100_000 + 25_424,
        )
    }
}
pub(crate) use hipRuntimeGetVersion as hipDriverGetVersion;

pub(crate) unsafe fn hipGetDeviceCount(driver: &mut Driver, call: &mut Call) -> Outcome {
    match driver.api.devices {
        0 => Err(hipErrorNoDevice.0 as i32),
        // SAFETY: by the caller's word.
        count => unsafe { answer(call, "count", count) },
    }
}

pub(crate) unsafe fn hipDeviceGet(driver: &mut Driver, call: &mut Call) -> Outcome {
    // SAFETY: by the caller's word.
    unsafe { answer(call, "device", ordinal(driver, call, "ordinal")?) }
}

pub(crate) unsafe fn hipGetDevice(_: &mut Driver, call: &mut Call) -> Outcome {
    // SAFETY: by the caller's word.
    unsafe { answer(call, "deviceId", current()) }
}

pub(crate) fn hipSetDevice(driver: &mut Driver, call: &mut Call) -> Outcome {
    CURRENT.set(ordinal(driver, call, "deviceId")?);
    Ok(0)
}

pub(crate) unsafe fn hipStreamGetDevice(driver: &mut Driver, call: &mut Call) -> Outcome {
    // SAFETY: by the caller's word.
    unsafe { answer(call, "device", driver.ledger[call.subject()].data.device.0) }
}

pub(crate) unsafe fn hipGetDevicePropertiesR0600(driver: &mut Driver, call: &mut Call) -> Outcome {
    let name = format!("Test device {}", ordinal(driver, call, "deviceId")?);
    let mut properties = hipDeviceProp_tR0600 {
        warpSize: 64,
        ..Default::default()
    };
    for (field, text) in [
        (&mut properties.name, name.as_str()),
        (&mut properties.gcnArchName, "gfx90a:xnack-"),
    ] {
        (field.iter_mut().zip(text.bytes())).for_each(|(to, byte)| *to = byte as _);
    }
    // SAFETY: by the caller's word.
    unsafe { call.put("prop", properties) };
    Ok(0)
}

pub(crate) fn hipGetErrorName(_: &mut Driver, call: &mut Call) -> Outcome {
    Ok(match call.get(super::nth(call, 0)) {
        0 => c"no error".as_ptr().expose_provenance(),
        _ => 0,
    })
}
pub(crate) use {hipGetErrorName as hipGetErrorString, hipGetErrorName as hiprtcGetErrorString};
