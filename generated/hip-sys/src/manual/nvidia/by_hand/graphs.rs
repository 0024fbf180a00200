//! Kernel nodes, whose list of extra parameters ends differently, and the update of a graph.

use super::launch_extra;
use crate::auto::nvidia::{self as generated, cudaGraphExecUpdate};
use crate::manual::nvidia::support::{Call, Code, forward};
use crate::*;
use std::ptr::null_mut;

/// Calls `then` with a copy of `params` whose `extra` is CUDA's.
///
/// # Safety
/// `params` is null or valid, and so is its `extra`.
unsafe fn with_their_extra(
    params: *const hipKernelNodeParams,
    then: &dyn Fn(*const hipKernelNodeParams) -> hipError_t,
) -> hipError_t {
    // SAFETY: by the contract.
    let Some(&(mut copy)) = (unsafe { params.as_ref() }) else {
        return then(params);
    };
    let call = &Call::new();
    // SAFETY: by the contract.
    copy.extra = unsafe { launch_extra(call, copy.extra) };
    if call.is_refused() {
        Code::UNSUPPORTED.into()
    } else {
        then(&copy)
    }
}

pub(crate) unsafe extern "C" fn hipGraphAddKernelNode(
    node: *mut hipGraphNode_t,
    graph: hipGraph_t,
    dependencies: *const hipGraphNode_t,
    count: usize,
    params: *const hipKernelNodeParams,
) -> hipError_t {
    // SAFETY: the caller's contract is the same.
    unsafe {
        with_their_extra(params, &|params| {
            generated::hipGraphAddKernelNode(node, graph, dependencies, count, params)
        })
    }
}

pub(crate) unsafe extern "C" fn hipGraphKernelNodeSetParams(
    node: hipGraphNode_t,
    params: *const hipKernelNodeParams,
) -> hipError_t {
    // SAFETY: the caller's contract is the same.
    unsafe {
        with_their_extra(params, &|params| {
            generated::hipGraphKernelNodeSetParams(node, params)
        })
    }
}

pub(crate) unsafe extern "C" fn hipGraphExecKernelNodeSetParams(
    exec: hipGraphExec_t,
    node: hipGraphNode_t,
    params: *const hipKernelNodeParams,
) -> hipError_t {
    // SAFETY: the caller's contract is the same.
    unsafe {
        with_their_extra(params, &|params| {
            generated::hipGraphExecKernelNodeSetParams(exec, node, params)
        })
    }
}

/// A list of extra parameters belongs to the node, so it cannot be given HIP's end.
pub(crate) unsafe extern "C" fn hipGraphKernelNodeGetParams(
    node: hipGraphNode_t,
    params: *mut hipKernelNodeParams,
) -> hipError_t {
    // SAFETY: the caller's contract is the same.
    let status = unsafe { generated::hipGraphKernelNodeGetParams(node, params) };
    if status != hipSuccess {
        return status;
    }
    // SAFETY: a success has written all of it.
    let params = unsafe { &mut *params };
    let extra = std::mem::replace(&mut params.extra, null_mut());
    if params.kernelParams.is_null() && !extra.is_null() {
        Code::UNSUPPORTED.into()
    } else {
        hipSuccess
    }
}

/// CUDA's `cudaGraphExecUpdateResultInfo`, whose results start with HIP's.
#[repr(C)]
struct UpdateInfo {
    result: hipGraphExecUpdateResult,
    node: hipGraphNode_t,
    from_node: hipGraphNode_t,
}

pub(crate) unsafe extern "C" fn hipGraphExecUpdate(
    exec: hipGraphExec_t,
    graph: hipGraph_t,
    node: *mut hipGraphNode_t,
    result: *mut hipGraphExecUpdateResult,
) -> hipError_t {
    if node.is_null() || result.is_null() {
        return hipErrorInvalidValue;
    }
    let mut info = UpdateInfo {
        result: hipGraphExecUpdateError,
        node: null_mut(),
        from_node: null_mut(),
    };
    // SAFETY: this is CUDA's signature, and each of the caller's pointers is to one value.
    unsafe {
        let status = forward!(cudaGraphExecUpdate(exec, graph, &raw mut info));
        let is_known = info.result.0 <= hipGraphExecUpdateErrorUnsupportedFunctionChange.0;
        result.write(if is_known {
            info.result
        } else {
            hipGraphExecUpdateError
        });
        node.write(info.node);
        status
    }
}
