//! The attributes of streams, kernel nodes and launches. Of their union, only the access policy's
//! window is laid out otherwise for CUDA.

use crate::auto::nvidia as generated;
use crate::manual::nvidia::support::Code;
use crate::*;
use std::ffi::c_void;

type Id = hipLaunchAttributeID;
type Value = hipLaunchAttributeValue;

/// `cudaAccessPolicyWindow`, as large as the union that holds it.
#[derive(Clone, Copy)]
#[repr(C)]
struct Window {
    base: *mut c_void,
    bytes: usize,
    hit_ratio: f32,
    hit: hipAccessProperty,
    miss: hipAccessProperty,
    rest: [u32; 9],
}

const _: () = assert!(size_of::<Window>() >= size_of::<Value>() || size_of::<usize>() < 8);

/// # Safety
/// `value` is null, or holds the member for `id`.
unsafe fn set(
    id: Id,
    value: *const Value,
    set_theirs: &dyn Fn(*const Value) -> hipError_t,
) -> hipError_t {
    if id != hipLaunchAttributeAccessPolicyWindow || value.is_null() {
        return set_theirs(value);
    }
    // SAFETY: by the contract.
    let ours = unsafe { (*value).accessPolicyWindow };
    let theirs = Window {
        base: ours.base_ptr,
        bytes: ours.num_bytes,
        hit_ratio: ours.hitRatio,
        hit: ours.hitProp,
        miss: ours.missProp,
        rest: [0; 9],
    };
    set_theirs((&raw const theirs).cast())
}

/// Gives HIP's layout to what a call with this `status` has written.
///
/// # Safety
/// After a success, `value` holds CUDA's member for `id`.
unsafe fn got(status: hipError_t, id: Id, value: *mut Value) -> hipError_t {
    if id == hipLaunchAttributeAccessPolicyWindow && status == hipSuccess {
        let theirs = value.cast::<Window>();
        // SAFETY: by the contract. Only the fields that CUDA has written are read.
        unsafe {
            (*value).accessPolicyWindow = hipAccessPolicyWindow {
                base_ptr: (*theirs).base,
                hitProp: (*theirs).hit,
                hitRatio: (*theirs).hit_ratio,
                missProp: (*theirs).miss,
                num_bytes: (*theirs).bytes,
            };
        }
    }
    status
}

pub(crate) unsafe extern "C" fn hipStreamSetAttribute(
    stream: hipStream_t,
    id: Id,
    value: *const Value,
) -> hipError_t {
    // SAFETY: the caller's contract is the same.
    unsafe {
        set(id, value, &|value| {
            generated::hipStreamSetAttribute(stream, id, value)
        })
    }
}

pub(crate) unsafe extern "C" fn hipStreamGetAttribute(
    stream: hipStream_t,
    id: Id,
    value: *mut Value,
) -> hipError_t {
    // SAFETY: the caller's contract is the same.
    unsafe {
        got(
            generated::hipStreamGetAttribute(stream, id, value),
            id,
            value,
        )
    }
}

pub(crate) unsafe extern "C" fn hipGraphKernelNodeSetAttribute(
    node: hipGraphNode_t,
    id: Id,
    value: *const Value,
) -> hipError_t {
    // SAFETY: the caller's contract is the same.
    unsafe {
        set(id, value, &|value| {
            generated::hipGraphKernelNodeSetAttribute(node, id, value)
        })
    }
}

pub(crate) unsafe extern "C" fn hipGraphKernelNodeGetAttribute(
    node: hipGraphNode_t,
    id: Id,
    value: *mut Value,
) -> hipError_t {
    // SAFETY: the caller's contract is the same.
    unsafe {
        got(
            generated::hipGraphKernelNodeGetAttribute(node, id, value),
            id,
            value,
        )
    }
}

/// Of the attributes, only the one that makes a launch cooperative is supported.
pub(crate) unsafe extern "C" fn hipDrvLaunchKernelEx(
    config: Option<&HIP_LAUNCH_CONFIG>,
    function: hipFunction_t,
    params: *mut *mut c_void,
    extra: *mut *mut c_void,
) -> hipError_t {
    let Some(config) = config.filter(|config| config.numAttrs == 0 || !config.attrs.is_null())
    else {
        return hipErrorInvalidValue;
    };
    let mut is_cooperative = false;
    for index in 0..config.numAttrs as usize {
        // SAFETY: the caller's list has so many attributes, each with the member for its id.
        unsafe {
            let attribute = &*config.attrs.add(index);
            if attribute.id != hipLaunchAttributeCooperative {
                return Code::UNSUPPORTED.into();
            }
            is_cooperative = attribute.__bindgen_anon_1.value.cooperative != 0;
        }
    }
    let (x, y, z) = (config.gridDimX, config.gridDimY, config.gridDimZ);
    let (width, height, depth) = (config.blockDimX, config.blockDimY, config.blockDimZ);
    let (shared, stream) = (config.sharedMemBytes, config.hStream);
    // SAFETY: the caller's contract is the same.
    unsafe {
        match (is_cooperative, extra.is_null()) {
            (false, _) => generated::hipModuleLaunchKernel(
                function, x, y, z, width, height, depth, shared, stream, params, extra,
            ),
            (true, true) => generated::hipModuleLaunchCooperativeKernel(
                function, x, y, z, width, height, depth, shared, stream, params,
            ),
            (true, false) => Code::UNSUPPORTED.into(),
        }
    }
}
