//! Asks the driver for the GPUs' compute capabilities, before a release has been chosen.

use crate::manual::probe::ask;
use bindery_runtime::Library;
use std::ffi::{c_int, c_uint, c_void};

/// `CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR` and `…_MINOR`.
const MAJOR: c_uint = 75;
const MINOR: c_uint = 76;

/// The major and minor version of each GPU that answers. The runtime has `counted` so many, but
/// it may leave out those that it does not support.
pub(super) fn of_devices(driver: &Library, counted: u32) -> Vec<(c_int, c_int)> {
    let Ok(get_attribute) = driver.find(c"cuDeviceGetAttribute") else {
        return Vec::new();
    };
    // SAFETY: these are the driver's signatures, and each pointer is to one `int`.
    unsafe {
        if let Ok(init) = driver.find(c"cuInit") {
            std::mem::transmute::<*mut c_void, unsafe extern "C" fn(c_uint) -> u32>(init)(0);
        }
        let get_attribute: unsafe extern "C" fn(*mut c_int, c_uint, u32) -> u32 =
            std::mem::transmute(get_attribute);
        let attribute = |which, device| {
            let mut value = 0;
            (get_attribute(&mut value, which, device) == 0).then_some(value)
        };
        let devices = 0..ask(driver, c"cuDeviceGetCount").unwrap_or(counted);
        devices
            .map_while(|device| attribute(MAJOR, device).zip(attribute(MINOR, device)))
            .collect()
    }
}
