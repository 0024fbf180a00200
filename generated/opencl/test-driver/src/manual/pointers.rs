//! Shared virtual memory, and Intel's unified shared memory.

use super::block::{Memory, Place, copy, fill};
use super::schedule::{Work, force, submit};
use super::{Answers, Driver, OpenCl};
use bindery_driverkit::{Call, Handle, Outcome, defaults};
use bindery_opencl_sys::*;
use std::mem::transmute;

pub(crate) use clSVMAlloc as clDeviceMemAllocINTEL;
pub(crate) use clSVMAlloc as clHostMemAllocINTEL;
pub(crate) use clSVMAlloc as clSharedMemAllocINTEL;
pub(crate) fn clSVMAlloc(driver: &mut Driver, call: &mut Call) -> Outcome {
    let memory = Memory::fresh(call.get("size"), call.get("alignment"))?;
    let (address, allocation) = (
        memory.address,
        driver.ledger.create("allocation", &[call.subject()]),
    );
    driver.set(allocation, CL_MEM_ALLOC_SIZE_INTEL, memory.bytes);
    driver.set(allocation, CL_MEM_ALLOC_BASE_PTR_INTEL, address);
    driver.ledger[allocation].data.memory = memory;
    driver.api.regions.insert(address, allocation);
    Ok(address)
}

/// The allocation or the mapping that an address lies in.
pub(super) fn region_at(driver: &Driver, address: usize) -> Option<Handle> {
    let (start, region) = driver.api.regions.range(..=address).next_back()?;
    (address < start + driver.ledger[*region].data.memory.bytes).then_some(*region)
}

/// The region that `bytes` at an argument lie in, which is none for the program's own memory.
fn span(driver: &mut Driver, call: &Call, name: &str, bytes: usize) -> Result<Option<Handle>, i32> {
    let region = region_at(driver, call.get(name));
    if region != region_at(driver, call.get(name) + bytes.saturating_sub(1)) {
        return Err(driver.fault(call, format!("`{name}` runs past its allocation")));
    }
    Ok(region)
}

/// As [`span`], for an argument that must be shared memory.
fn shared(driver: &mut Driver, call: &Call, names: [&str; 2]) -> Result<Handle, i32> {
    let name = names[usize::from(call.find(names[0]).is_none())];
    let region = span(driver, call, name, call.find("size").unwrap_or(1))?;
    region.ok_or_else(|| driver.fault(call, format!("`{name}` is in no allocation")))
}

/// The unfinished commands that use an allocation.
pub(super) fn users(driver: &Driver, allocation: Handle) -> Vec<Handle> {
    let commands = driver.api.unfinished.iter();
    let commands = commands.filter(|(_, command)| command.work.uses.contains(&allocation));
    commands.map(|(event, _)| *event).collect()
}

/// Takes the allocation that starts at an address out of the caller's reach.
fn withdraw(driver: &mut Driver, call: &Call, address: usize) -> Result<Handle, i32> {
    let allocation = driver.api.regions.remove(&address);
    allocation.ok_or_else(|| driver.fault(call, "no allocation starts there"))
}

pub(crate) fn clSVMFree(driver: &mut Driver, call: &mut Call) -> Outcome {
    let allocation = withdraw(driver, call, call.get("svm_pointer"))?;
    if !users(driver, allocation).is_empty() {
        driver.fault(call, "a command still uses the allocation");
    }
    driver.ledger.release(allocation);
    Ok(0)
}

pub(crate) fn clMemBlockingFreeINTEL(driver: &mut Driver, call: &mut Call) -> Outcome {
    let allocation = withdraw(driver, call, call.get("ptr"))?;
    let users = users(driver, allocation);
    driver.ledger.release(allocation);
    driver.block(move |driver| force(driver, &users).then_some(Ok(0)));
    Ok(0)
}

pub(crate) unsafe fn clEnqueueSVMFree(driver: &mut Driver, call: &mut Call) -> Outcome {
    let (queue, count) = (call.subject(), call.get("num_svm_pointers"));
    // SAFETY: the caller's word.
    unsafe { call.copy("svm_pointers", count * size_of::<usize>()) };
    let (addresses, data) = (call.list("svm_pointers"), call.get("user_data"));
    // SAFETY: the caller's word, and pointers pass as words do.
    let free: Option<extern "system" fn(Handle, u32, *const usize, usize)> =
        unsafe { transmute(call.pointer::<()>("pfn_free_func")) };
    if let Some(free) = free {
        let mut work = Work::new(move || free(queue, count as u32, addresses.as_ptr(), data));
        work.calls_back = true;
        return submit(driver, call, work);
    }
    let allocations = addresses
        .iter()
        .map(|address| withdraw(driver, call, *address));
    let allocations = allocations.collect::<Result<Vec<_>, _>>()?;
    let work = Work {
        frees: allocations.clone(),
        uses: allocations.clone(),
        ..Work::default()
    };
    submit(driver, call, work)?;
    for allocation in allocations {
        driver.ledger.release(allocation);
    }
    Ok(0)
}

pub(crate) unsafe fn clGetMemAllocInfoINTEL(driver: &mut Driver, call: &mut Call) -> Outcome {
    let allocation = shared(driver, call, ["ptr"; 2])?;
    let answer = driver.answer(allocation, call.get("param_name") as u32);
    // SAFETY: the caller's word.
    unsafe { defaults::reply::<OpenCl>(call, answer) }
}

pub(crate) use clEnqueueSVMMemcpy as clCommandSVMMemcpyKHR;
pub(crate) use clEnqueueSVMMemcpy as clEnqueueMemcpyINTEL;
pub(crate) unsafe fn clEnqueueSVMMemcpy(driver: &mut Driver, call: &mut Call) -> Outcome {
    let size = [call.get("size"), 1, 1];
    let [from, to] = ["src_ptr", "dst_ptr"].map(|name| Place::packed(call.get(name), size));
    // SAFETY: the command holds the allocations, and other memory is the caller's word.
    let mut work = unsafe { copy(from, to, size) };
    work.uses.extend(span(driver, call, "src_ptr", size[0])?);
    work.uses.extend(span(driver, call, "dst_ptr", size[0])?);
    submit(driver, call, work)
}

pub(crate) use clEnqueueSVMMemFill as clCommandSVMMemFillKHR;
pub(crate) use clEnqueueSVMMemFill as clEnqueueMemFillINTEL;
pub(crate) unsafe fn clEnqueueSVMMemFill(driver: &mut Driver, call: &mut Call) -> Outcome {
    let allocation = shared(driver, call, ["svm_ptr", "dst_ptr"])?;
    let address = call.find("svm_ptr").unwrap_or_else(|| call.get("dst_ptr"));
    let size = [call.get("size"), 1, 1];
    // SAFETY: the caller's word, and the command holds the allocation.
    let mut work = unsafe {
        let pattern = call.copy("pattern", call.get("pattern_size"));
        fill(Place::packed(address, size), size, pattern)?
    };
    work.uses.push(allocation);
    submit(driver, call, work)
}

pub(crate) use touch as clEnqueueMigrateMemINTEL;
pub(crate) use touch as clEnqueueSVMMap;
pub(crate) use touch as clEnqueueSVMUnmap;
pub(crate) fn touch(driver: &mut Driver, call: &mut Call) -> Outcome {
    let mut work = Work::default();
    work.uses.push(shared(driver, call, ["svm_ptr", "ptr"])?);
    submit(driver, call, work)
}

pub(crate) unsafe fn clEnqueueSVMMigrateMem(driver: &mut Driver, call: &mut Call) -> Outcome {
    let bytes = call.get("num_svm_pointers") * size_of::<usize>();
    // SAFETY: the caller's word.
    unsafe { call.copy("svm_pointers", bytes) };
    let mut work = Work::default();
    for address in call.list("svm_pointers") {
        work.uses
            .push(region_at(driver, address).ok_or(CL_INVALID_VALUE)?);
    }
    submit(driver, call, work)
}
