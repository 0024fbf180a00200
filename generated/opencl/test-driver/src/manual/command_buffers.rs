//! Command buffers. They retain nothing that they record, as in early revisions.

use super::schedule::{Work, enqueue};
use super::{Answers, Driver};
use bindery_driverkit::{Call, Outcome, defaults};
use bindery_opencl_sys::*;

const STATE: u32 = CL_COMMAND_BUFFER_STATE_KHR;

fn expect_state(driver: &Driver, call: &Call, state: u32) -> Result<usize, i32> {
    let buffer = call.get("command_buffer");
    let holds = driver.number(buffer, STATE) == state as usize;
    holds.then_some(buffer).ok_or(CL_INVALID_OPERATION)
}

pub(crate) fn clCreateCommandBufferKHR(driver: &mut Driver, call: &mut Call) -> Outcome {
    let buffer = defaults::create(driver, call)?;
    driver.set(buffer, STATE, CL_COMMAND_BUFFER_STATE_RECORDING_KHR);
    driver.set_list(buffer, CL_COMMAND_BUFFER_QUEUES_KHR, &call.list("queues"));
    Ok(buffer)
}

pub(super) fn record(driver: &mut Driver, call: &mut Call, mut work: Work) -> Outcome {
    let buffer = expect_state(driver, call, CL_COMMAND_BUFFER_STATE_RECORDING_KHR)?;
    let memory = call
        .handles()
        .into_iter()
        .filter(|(_, kind, _)| *kind == "cl_mem");
    work.uses.extend(memory.map(|(.., handle)| handle));
    let recorded = &mut driver.ledger[buffer].data.recorded;
    recorded.push(work);
    let bytes = call.get("num_sync_points_in_wait_list") * size_of::<cl_sync_point_khr>();
    // SAFETY: the caller's word.
    unsafe {
        call.copy("sync_point_wait_list", bytes);
        call.put("sync_point", recorded.len() as cl_sync_point_khr);
    }
    Ok(0)
}

pub(crate) fn clFinalizeCommandBufferKHR(driver: &mut Driver, call: &mut Call) -> Outcome {
    let buffer = expect_state(driver, call, CL_COMMAND_BUFFER_STATE_RECORDING_KHR)?;
    driver.set(buffer, STATE, CL_COMMAND_BUFFER_STATE_EXECUTABLE_KHR);
    Ok(0)
}

pub(crate) unsafe fn clEnqueueCommandBufferKHR(driver: &mut Driver, call: &mut Call) -> Outcome {
    let buffer = expect_state(driver, call, CL_COMMAND_BUFFER_STATE_EXECUTABLE_KHR)?;
    let mut work = Work::default();
    for recorded in driver.ledger[buffer].data.recorded.clone() {
        work.effects.extend(recorded.effects);
        work.uses.extend(recorded.uses);
    }
    if !work.uses.iter().all(|handle| driver.ledger.exists(*handle)) {
        return Err(driver.fault(call, "memory that it recorded is freed"));
    }
    // SAFETY: the caller's word.
    unsafe { call.copy("queues", call.get("num_queues") * size_of::<usize>()) };
    let queue = call.list("queues").pop();
    let queue = queue.unwrap_or(driver.ledger[buffer].parents[0]);
    enqueue(driver, call, queue, work, 0)
}
