//! Platforms and devices that fail while others work.

use crate::driver::{answer, driver, fail_next};
use crate::harness::cases;
use bindery_opencl::sys::*;
use bindery_opencl::*;

cases! {
    a_platform_that_cannot_list_its_devices_hides_no_other,
    a_platform_that_cannot_describe_itself_is_left_out,
    a_device_that_cannot_describe_itself_is_left_out,
    a_device_without_a_type_is_not_preferred,
    the_failure_is_the_error_if_no_device_is_found,
}

fn fail_the_first_platform() {
    fail_next("clGetPlatformInfo", CL_OUT_OF_HOST_MEMORY);
}

fn make_stale(platform: usize) {
    driver(|driver| driver.api.stale.insert(driver.api.platforms[platform]));
}

/// An answer that is longer than its key's type fails the query.
fn break_answer(device: &Device, key: u32) {
    answer(device.as_raw(), key, [1_u64; 2]);
}

fn a_platform_that_cannot_list_its_devices_hides_no_other() -> Result<()> {
    let all = Device::all()?;
    make_stale(0);
    assert_eq!(Device::all()?, all[2..]);
    assert_eq!(Device::preferred()?, all[2]);
    Ok(())
}

fn a_platform_that_cannot_describe_itself_is_left_out() -> Result<()> {
    let (platforms, devices) = (Platform::all()?, Device::all()?);
    fail_the_first_platform();
    assert_eq!(Platform::all()?, platforms[1..]);
    fail_the_first_platform();
    assert_eq!(Device::preferred()?, devices[2]);
    Ok(())
}

fn a_device_that_cannot_describe_itself_is_left_out() -> Result<()> {
    let all = Device::all()?;
    break_answer(&all[0], CL_DEVICE_PLATFORM);
    assert_eq!(Device::all()?, all[1..]);
    Ok(())
}

fn a_device_without_a_type_is_not_preferred() -> Result<()> {
    let all = Device::all()?;
    answer(all[0].as_raw(), CL_DEVICE_TYPE, [CL_DEVICE_TYPE_GPU, 0]);
    assert_eq!(Device::preferred()?, all[1]);
    Ok(())
}

fn the_failure_is_the_error_if_no_device_is_found() -> Result<()> {
    let failure = Some(Status::OUT_OF_HOST_MEMORY);
    make_stale(1);
    fail_the_first_platform();
    assert_eq!(Device::all().unwrap_err().call(), "clGetPlatformInfo");
    // The first platform works, and has no device.
    driver(|driver| driver.api.devices.clear());
    assert_eq!(Device::preferred().unwrap_err().status(), failure);
    driver(|driver| driver.api.platforms.truncate(1));
    fail_the_first_platform();
    assert_eq!(Platform::all().unwrap_err().status(), failure);
    Ok(())
}
