//! Streams that record a graph in place of running.

use super::schedule::{Work, submit};
use super::{Driver, GRAPH, nodes, nth};
use bindery_driverkit::{Call, Handle, Outcome, defaults};
use bindery_hip_sys::*;

pub(super) struct Capture {
    graph: Handle,
    /// The nodes that the next one follows.
    frontier: Vec<usize>,
}

fn capture<'a>(driver: &'a mut Driver, call: &Call) -> Result<&'a mut Capture, i32> {
    let capture = driver.api.captures.get_mut(&call.get("stream"));
    capture.ok_or(hipErrorIllegalState.0 as i32)
}

pub(super) fn record(driver: &mut Driver, call: &Call, work: Work) -> Outcome {
    if work.pageable {
        return Err(driver.fault(call, "the graph would keep the address of pageable memory"));
    }
    let Capture { graph, frontier } = capture(driver, call)?;
    let (graph, after) = (*graph, frontier.clone());
    let node = nodes::insert(driver, call, graph, after, (work, Vec::new()))?;
    capture(driver, call)?.frontier = vec![node];
    Ok(0)
}

pub(crate) fn hipStreamBeginCapture(driver: &mut Driver, call: &mut Call) -> Outcome {
    if call.get("mode") != hipStreamCaptureModeRelaxed.0 as usize {
        return Err(driver.fault(
            call,
            "in this mode, allocations and waits spoil the capture",
        ));
    }
    let capture = Capture {
        graph: driver.ledger.create(GRAPH, &[]),
        frontier: Vec::new(),
    };
    driver.api.captures.insert(call.subject(), capture);
    Ok(0)
}

pub(crate) unsafe fn hipStreamEndCapture(driver: &mut Driver, call: &mut Call) -> Outcome {
    // SAFETY: by the caller's word.
    unsafe { call.put("pGraph", capture(driver, call)?.graph) };
    driver.api.captures.remove(&call.subject());
    Ok(0)
}

/// Like NVIDIA, it leaves the stream's work queued.
pub(crate) fn hipStreamDestroy(driver: &mut Driver, call: &mut Call) -> Outcome {
    if let Some(capture) = driver.api.captures.remove(&call.subject()) {
        driver.ledger.release(capture.graph);
    }
    defaults::release(driver, call)
}

pub(crate) unsafe fn hipStreamIsCapturing(driver: &mut Driver, call: &mut Call) -> Outcome {
    let (stream, params) = (call.subject(), call.function.params.len());
    // SAFETY: by the caller's word. Each of these functions adds parameters to the one before.
    unsafe {
        let Ok(Capture { graph, frontier }) = capture(driver, call) else {
            call.put(nth(call, 1), hipStreamCaptureStatusNone);
            return Ok(0);
        };
        call.put(nth(call, 1), hipStreamCaptureStatusActive);
        let answers = [
            stream,
            *graph,
            frontier.as_ptr().expose_provenance(),
            frontier.len(),
        ];
        (2..params)
            .zip(answers)
            .for_each(|(index, answer)| call.put(nth(call, index), answer));
    }
    Ok(0)
}
pub(crate) use {
    hipStreamIsCapturing as hipStreamGetCaptureInfo,
    hipStreamIsCapturing as hipStreamGetCaptureInfo_v2,
};

pub(crate) unsafe fn hipStreamUpdateCaptureDependencies(
    driver: &mut Driver,
    call: &mut Call,
) -> Outcome {
    // SAFETY: by the caller's word.
    let nodes = unsafe { nodes::list(call, "dependencies", "numDependencies") };
    capture(driver, call)?.frontier = nodes;
    Ok(0)
}

pub(crate) unsafe fn hipLaunchHostFunc(driver: &mut Driver, call: &mut Call) -> Outcome {
    // SAFETY: by the caller's word.
    submit(driver, call, unsafe {
        nodes::host_work(call.get("fn_"), call.get("userData"))
    })
}
