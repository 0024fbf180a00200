//! The functions that take a node of any kind. Each calls the one for that kind.

use super::graphs;
use crate::auto::nvidia as generated;
use crate::manual::nvidia::support::Code;
use crate::*;

pub(crate) unsafe extern "C" fn hipGraphAddNode(
    node: *mut hipGraphNode_t,
    graph: hipGraph_t,
    after: *const hipGraphNode_t,
    count: usize,
    params: *mut hipGraphNodeParams,
) -> hipError_t {
    // SAFETY: the caller's parameters are null or valid, and their kind says which member is set.
    unsafe {
        let Some(hipGraphNodeParams {
            type_: kind,
            __bindgen_anon_1: of,
            ..
        }) = params.as_mut()
        else {
            return hipErrorInvalidValue;
        };
        match *kind {
            hipGraphNodeTypeKernel => {
                graphs::hipGraphAddKernelNode(node, graph, after, count, &of.kernel)
            }
            hipGraphNodeTypeMemcpy => {
                generated::hipGraphAddMemcpyNode(node, graph, after, count, &of.memcpy.copyParams)
            }
            hipGraphNodeTypeMemset => {
                generated::hipGraphAddMemsetNode(node, graph, after, count, &of.memset)
            }
            hipGraphNodeTypeHost => {
                generated::hipGraphAddHostNode(node, graph, after, count, &of.host)
            }
            hipGraphNodeTypeGraph => {
                generated::hipGraphAddChildGraphNode(node, graph, after, count, of.graph.graph)
            }
            hipGraphNodeTypeEmpty => generated::hipGraphAddEmptyNode(node, graph, after, count),
            hipGraphNodeTypeWaitEvent => {
                generated::hipGraphAddEventWaitNode(node, graph, after, count, of.eventWait.event)
            }
            hipGraphNodeTypeEventRecord => generated::hipGraphAddEventRecordNode(
                node,
                graph,
                after,
                count,
                of.eventRecord.event,
            ),
            hipGraphNodeTypeMemAlloc => {
                generated::hipGraphAddMemAllocNode(node, graph, after, count, &mut of.alloc)
            }
            hipGraphNodeTypeMemFree => {
                generated::hipGraphAddMemFreeNode(node, graph, after, count, of.free.dptr)
            }
            _ => Code::UNSUPPORTED.into(),
        }
    }
}

pub(crate) unsafe extern "C" fn hipGraphNodeSetParams(
    node: hipGraphNode_t,
    params: *mut hipGraphNodeParams,
) -> hipError_t {
    // SAFETY: the caller's parameters are null or valid, and their kind says which member is set.
    unsafe {
        let Some(hipGraphNodeParams {
            type_: kind,
            __bindgen_anon_1: of,
            ..
        }) = params.as_ref()
        else {
            return hipErrorInvalidValue;
        };
        match *kind {
            hipGraphNodeTypeKernel => graphs::hipGraphKernelNodeSetParams(node, &of.kernel),
            hipGraphNodeTypeMemcpy => {
                generated::hipGraphMemcpyNodeSetParams(node, &of.memcpy.copyParams)
            }
            hipGraphNodeTypeMemset => generated::hipGraphMemsetNodeSetParams(node, &of.memset),
            hipGraphNodeTypeHost => generated::hipGraphHostNodeSetParams(node, &of.host),
            hipGraphNodeTypeWaitEvent => {
                generated::hipGraphEventWaitNodeSetEvent(node, of.eventWait.event)
            }
            hipGraphNodeTypeEventRecord => {
                generated::hipGraphEventRecordNodeSetEvent(node, of.eventRecord.event)
            }
            _ => Code::UNSUPPORTED.into(),
        }
    }
}

pub(crate) unsafe extern "C" fn hipGraphExecNodeSetParams(
    exec: hipGraphExec_t,
    node: hipGraphNode_t,
    params: *mut hipGraphNodeParams,
) -> hipError_t {
    // SAFETY: the caller's parameters are null or valid, and their kind says which member is set.
    unsafe {
        let Some(hipGraphNodeParams {
            type_: kind,
            __bindgen_anon_1: of,
            ..
        }) = params.as_mut()
        else {
            return hipErrorInvalidValue;
        };
        match *kind {
            hipGraphNodeTypeKernel => {
                graphs::hipGraphExecKernelNodeSetParams(exec, node, &of.kernel)
            }
            hipGraphNodeTypeMemcpy => {
                generated::hipGraphExecMemcpyNodeSetParams(exec, node, &mut of.memcpy.copyParams)
            }
            hipGraphNodeTypeMemset => {
                generated::hipGraphExecMemsetNodeSetParams(exec, node, &of.memset)
            }
            hipGraphNodeTypeHost => generated::hipGraphExecHostNodeSetParams(exec, node, &of.host),
            hipGraphNodeTypeGraph => {
                generated::hipGraphExecChildGraphNodeSetParams(exec, node, of.graph.graph)
            }
            hipGraphNodeTypeWaitEvent => {
                generated::hipGraphExecEventWaitNodeSetEvent(exec, node, of.eventWait.event)
            }
            hipGraphNodeTypeEventRecord => {
                generated::hipGraphExecEventRecordNodeSetEvent(exec, node, of.eventRecord.event)
            }
            _ => Code::UNSUPPORTED.into(),
        }
    }
}
