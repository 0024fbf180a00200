//! Libraries that are absent or odd. A process loads one once, so each test has its own.

use bindery_opencl::*;
use bindery_opencl_test_driver as test_driver;
use bindery_testkit::{Failed, Trial, compile_library, each_in_own_process};
use std::ffi::OsStr;

pub const VARIABLE: &str = "BINDERY_OPENCL_LIBRARY";

/// A platform without devices, and without `clUnloadPlatformCompiler`.
const INCOMPLETE_LIBRARY: &str = r#"
#include <string.h>
int clGetPlatformIDs(unsigned room, void **platforms, unsigned *count) {
    static int platform;
    if (platforms && room) *platforms = &platform;
    if (count) *count = 1;
    return 0;
}
int clGetPlatformInfo(void *platform, unsigned key, size_t room, void *value, size_t *size) {
    static const char text[] = "OpenCL 1.2 incomplete";
    if (value && room < sizeof text) return -30;
    if (value) memcpy(value, text, sizeof text);
    if (size) *size = sizeof text;
    return 0;
}
int clGetDeviceIDs(void *platform, unsigned long long type, unsigned room, void **devices,
                   unsigned *count) {
    return -1;
}
"#;

fn choose(library: impl AsRef<OsStr>) {
    // SAFETY: the process runs one test, which has not started a thread yet.
    unsafe { std::env::set_var(VARIABLE, library) };
}

fn no_library_is_an_error_that_names_what_was_tried() -> Result<(), Failed> {
    choose("libAbsentOpenCL.so");
    for error in [
        Platform::all().unwrap_err(),
        Device::preferred().unwrap_err(),
    ] {
        assert_eq!(error.kind(), ErrorKind::NoLibrary);
        assert_eq!((error.call(), error.status()), ("clGetPlatformIDs", None));
        let message = format!("{error:?}");
        assert!(message.contains("tried libAbsentOpenCL.so"), "{message}");
        assert!(message.contains(VARIABLE), "{message}");
    }
    Ok(())
}

fn a_missing_symbol_fails_only_its_own_call() -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    let library = folder.path().join("libincomplete.so");
    compile_library(&library, INCOMPLETE_LIBRARY, &[])?;
    choose(&library);

    let platform = Platform::all()?.remove(0);
    let error = platform.unload_compiler().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unsupported);
    assert_eq!(error.call(), "clUnloadPlatformCompiler");
    assert!(error.to_string().contains("libincomplete.so"), "{error}");
    assert_eq!(platform.info(PlatformInfo::NAME)?, "OpenCL 1.2 incomplete");
    Ok(())
}

/// On macOS the framework is only in the dynamic linker's cache. A library that was deleted after
/// it was loaded is the same to a caller.
fn a_library_that_is_no_file_on_disk_is_opened() -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    let library = folder.path().join("OpenCL");
    std::fs::copy(test_driver::path(), &library)?;
    choose(&library);
    // SAFETY: it is a copy of the test driver.
    let copy = unsafe { test_driver::load(&library) };
    folder.close()?;

    let platforms = Platform::all()?
        .into_iter()
        .map(|platform| platform.as_raw().addr());
    assert_eq!(
        Vec::from_iter(platforms),
        copy.with(|driver| driver.api.platforms.clone())
    );
    Ok(())
}

pub fn trials() -> [Trial; 3] {
    each_in_own_process![loading:
        no_library_is_an_error_that_names_what_was_tried,
        a_missing_symbol_fails_only_its_own_call,
        a_library_that_is_no_file_on_disk_is_opened,
    ]
}
