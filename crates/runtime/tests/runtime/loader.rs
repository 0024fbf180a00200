//! Loading, with glibc's own libraries.

use bindery_runtime::{Call, Error, Library, LoadError, Slot, called_functions};
use std::cell::Cell;
use std::ffi::{CStr, c_int, c_void};
use std::process::Command;

const VARIABLE: &str = "BINDERY_TEST_LOADER_LIBRARY";

fn library(names: &'static [&'static str]) -> &'static Library {
    // SAFETY: each name in these tests is of a library of the system, or of nothing.
    Box::leak(Box::new(unsafe { Library::new(VARIABLE, names) }))
}

fn find(library: &'static Library, name: &'static CStr) -> Result<*mut c_void, LoadError> {
    Slot::new().exported(library, name)
}

/// Runs the calling test again with the variable set. Returns whether this is that run.
fn with_variable(value: &str) -> bool {
    if std::env::var_os(VARIABLE).is_some() {
        return true;
    }
    let (program, thread) = (std::env::current_exe().unwrap(), std::thread::current());
    let run = Command::new(program)
        .args(["--exact", thread.name().unwrap()])
        .env(VARIABLE, value)
        .output();
    let report = String::from_utf8(run.unwrap().stdout).unwrap();
    assert!(report.contains(" 1 passed"), "{report}");
    false
}

#[test]
fn a_missing_library_names_all_that_was_tried() {
    let error = find(library(&["libabsent.so.7", "libabsent.so"]), c"abs").unwrap_err();
    assert!(!error.library_found());
    let message = error.to_string();
    for part in [
        "cannot load abs",
        VARIABLE,
        "tried libabsent.so.7: ",
        "tried libabsent.so: ",
    ] {
        assert!(message.contains(part), "{message}");
    }
}

#[test]
fn a_wrappers_error_names_the_missing_function_once() {
    let missing = find(library(&["libc.so.6"]), c"cbrt").unwrap_err();
    let message = |call| Call::<Error>::new(call).error(missing.clone()).to_string();
    assert_eq!(
        message("cbrt"),
        "cbrt: cannot be loaded: libc.so.6 does not have it"
    );
    assert_eq!(
        message("pow"),
        "pow: cannot load cbrt: libc.so.6 does not have it"
    );
}

#[test]
fn the_first_name_that_opens_is_used_and_only_a_missing_symbol_fails() {
    let libc = library(&["libabsent.so", "libc.so.6", "libm.so.6"]);
    let error = find(libc, c"cbrt").unwrap_err();
    assert!(error.library_found());
    assert_eq!(
        error.to_string(),
        "cannot load cbrt: libc.so.6 does not have it"
    );
    let address = find(libc, c"abs").unwrap();
    // SAFETY: this is the signature of C's `abs`.
    let abs: extern "C" fn(c_int) -> c_int = unsafe { std::mem::transmute(address) };
    assert_eq!(abs(-4), 4);
    assert!(called_functions().contains(&c"abs") && !called_functions().contains(&c"cbrt"));
}

/// Like a macOS framework, the kernel's vDSO opens but is on no disk.
#[cfg(target_arch = "x86_64")]
#[test]
fn a_library_need_not_be_a_file() {
    assert!(
        find(library(&["linux-vdso.so.1"]), c"absent")
            .unwrap_err()
            .library_found()
    );
}

#[test]
fn the_variable_chooses_the_library() {
    if with_variable("libm.so.6") {
        assert!(find(library(&["libc.so.6"]), c"cbrt").is_ok());
    }
}

#[test]
fn a_wrong_variable_does_not_fall_back() {
    if with_variable("libabsent.so") {
        let message = find(library(&["libc.so.6"]), c"abs")
            .unwrap_err()
            .to_string();
        assert!(
            message.contains(VARIABLE) && message.contains("tried libabsent.so"),
            "{message}"
        );
    }
}

#[test]
fn an_empty_variable_counts_as_unset() {
    if with_variable("") {
        assert!(find(library(&["libm.so.6"]), c"cbrt").is_ok());
    }
}

#[test]
fn a_driver_is_asked_until_it_has_the_function() {
    let (slot, asked, address) = (Slot::new(), Cell::new(0), std::ptr::dangling_mut());
    let ask = || Ok([std::ptr::null_mut(), address][asked.replace(asked.get() + 1)]);
    let error = slot.looked_up(c"extension", &ask).unwrap_err();
    assert_eq!(
        error.to_string(),
        "cannot load extension: this driver does not have it"
    );
    for _ in 0..2 {
        assert_eq!(
            (slot.looked_up(c"extension", &ask), asked.get()),
            (Ok(address), 2)
        );
    }
}
