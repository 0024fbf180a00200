//! The two C functions of a launch. Each kernel keeps their addresses, which saves a launch four
//! tests of whether they are loaded yet.

use crate::manual::prelude::*;
use crate::sys::{OPENCL_LIBRARY, cl_command_queue, cl_event, cl_int, cl_kernel, cl_uint};
use runtime::Slot;
use std::ffi::CStr;

type SetArg = unsafe extern "system" fn(cl_kernel, cl_uint, usize, *const c_void) -> cl_int;
type Sizes = *const usize;
type Enqueue = unsafe extern "system" fn(
    cl_command_queue,
    cl_kernel,
    cl_uint,
    Sizes,
    Sizes,
    Sizes,
    cl_uint,
    *const cl_event,
    *mut cl_event,
) -> cl_int;

pub struct LaunchFunctions {
    pub(super) set_arg: SetArg,
    pub(super) enqueue: Enqueue,
}

impl LaunchFunctions {
    pub(super) fn load() -> Result<Self> {
        static SLOTS: [Slot; 2] = [Slot::new(), Slot::new()];
        let find = |slot: &Slot, name: &'static CStr| {
            Call::new("clCreateKernel").ok(slot.exported(&OPENCL_LIBRARY, name))
        };
        let set_arg = find(&SLOTS[0], c"clSetKernelArg")?;
        let enqueue = find(&SLOTS[1], c"clEnqueueNDRangeKernel")?;
        // SAFETY: these are the functions' C signatures, and neither address is null.
        unsafe {
            Ok(Self {
                set_arg: std::mem::transmute::<*mut c_void, SetArg>(set_arg),
                enqueue: std::mem::transmute::<*mut c_void, Enqueue>(enqueue),
            })
        }
    }
}
