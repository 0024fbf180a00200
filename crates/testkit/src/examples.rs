//! The hidden first line of the rustdoc examples that run on a real OpenCL driver.
//!
//! A doctest cannot report itself as ignored. So without the drivers an example returns early, and
//! the suite `real_drivers` reports that with the reason. In CI, an example always runs.

use std::env::var_os;

/// The environment variable that names the loader which finds the pinned drivers.
pub const OPENCL_LIBRARY: &str = "BINDERY_OPENCL_LIBRARY";

/// Whether an example must return early, because it has no driver to run on.
pub fn skips_example() -> bool {
    var_os(OPENCL_LIBRARY).is_none() && var_os("CI").is_none()
}

/// Returns from an example that has no driver. Given three names, it also defines a device, a
/// context and a queue. The device is the first for which the condition after `if` holds.
#[macro_export]
macro_rules! opencl_example {
    () => {
        if $crate::skips_example() {
            return Ok(());
        }
    };
    ($device:ident, $context:ident, $queue:ident $(if $condition:expr)?) => {
        $crate::opencl_example!();
        let mut devices = ::bindery_opencl::Device::all()?;
        $(devices.retain(|$device| $condition);)?
        let $device = devices.into_iter().next().expect("no device suits this example");
        let $context = ::bindery_opencl::Context::new([&$device])?;
        let $queue = ::bindery_opencl::Queue::new(&$context, &$device)?;
    };
}
