//! Converters of single arguments.

use crate::manual::nvidia::support::{Call, current_context};
use crate::*;
use std::ffi::{c_int, c_void};
use std::ptr::null_mut;

/// A launch's extra parameters. CUDA's list has the same keys, but ends in null.
///
/// # Safety
/// `extra` is null, or pairs of a key and a value up to `HIP_LAUNCH_PARAM_END`.
pub(crate) unsafe fn launch_extra(call: &Call, extra: *mut *mut c_void) -> *mut *mut c_void {
    if extra.is_null() {
        return extra;
    }
    let mut theirs = [null_mut(); 5];
    for index in [0, 2, 4] {
        // SAFETY: the list has not ended before this key.
        let key = unsafe { *extra.add(index) };
        if key == HIP_LAUNCH_PARAM_END {
            break;
        }
        if index == 4
            || ![
                HIP_LAUNCH_PARAM_BUFFER_POINTER,
                HIP_LAUNCH_PARAM_BUFFER_SIZE,
            ]
            .contains(&key)
        {
            call.require(false);
            break;
        }
        // SAFETY: a value follows each key.
        (theirs[index], theirs[index + 1]) = (key, unsafe { *extra.add(index + 1) });
    }
    call.extra.set(theirs);
    call.extra.as_ptr().cast()
}

/// AMD takes null for the current context.
pub(crate) fn or_current_context(_: &Call, context: hipCtx_t) -> hipCtx_t {
    if context.is_null() {
        current_context().unwrap_or(context)
    } else {
        context
    }
}

/// A device's number as the place that CUDA 13 takes. Both vendors lay that out alike.
pub(crate) fn location(_: &Call, device: c_int) -> hipMemLocation {
    match device {
        hipCpuDeviceId => hipMemLocation {
            type_: hipMemLocationTypeHost,
            id: 0,
        },
        id => hipMemLocation {
            type_: hipMemLocationTypeDevice,
            id,
        },
    }
}

/// For a list that is supported only when there is none.
pub(crate) fn only_null<T>(call: &Call, list: *mut T) -> *mut T {
    call.require(list.is_null());
    list
}

/// For what the hand-written function around the thunk has converted.
pub(crate) fn already_theirs<T>(_: &Call, argument: T) -> T {
    argument
}
