//! Buffers, pipes and mappings.

use super::block::{Memory, Place, Size, copy, fill, triple};
use super::schedule::{Work, enqueue, submit};
use super::{Answers, Driver};
use bindery_driverkit::{Call, Handle, Outcome};
use bindery_opencl_sys::*;

/// Makes a memory object, as a child of the call's context or buffer.
pub(super) fn create(driver: &mut Driver, call: &Call, kind: u32, memory: Memory) -> Handle {
    let object = driver.ledger.create("cl_mem", &[call.subject()]);
    let context = driver.ledger.ancestor("cl_context", object);
    driver.set(object, CL_MEM_CONTEXT, context.unwrap_or(0));
    driver.set(object, CL_MEM_TYPE, kind);
    driver.set(object, CL_MEM_ASSOCIATED_MEMOBJECT, 0_usize);
    driver.set(object, CL_MEM_SIZE, memory.bytes);
    driver.set(object, CL_MEM_FLAGS, call.get("flags"));
    driver.ledger[object].data.memory = memory;
    object
}

/// The storage that a call's flags and host pointer ask for.
///
/// # Safety
/// The host pointer is null or has that many bytes.
pub(super) unsafe fn storage(call: &Call, bytes: usize) -> Result<Memory, i32> {
    let source = call.get("flags") as u64 & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR);
    match (source, call.get("host_ptr")) {
        (0, 0) => Memory::fresh(bytes, 0),
        (CL_MEM_USE_HOST_PTR, host @ 1..) => Ok(Memory::borrowed(host, bytes)),
        (CL_MEM_COPY_HOST_PTR, 1..) => {
            let memory = Memory::fresh(bytes, 0)?;
            let to = std::ptr::with_exposed_provenance_mut::<u8>(memory.address);
            // SAFETY: by the contract.
            unsafe { std::ptr::copy(call.pointer("host_ptr"), to, bytes) };
            Ok(memory)
        }
        _ => Err(CL_INVALID_HOST_PTR),
    }
}

pub(crate) use clCreateBuffer as clCreateBufferWithProperties;
pub(crate) unsafe fn clCreateBuffer(driver: &mut Driver, call: &mut Call) -> Outcome {
    if call.get("size") == 0 {
        return Err(CL_INVALID_BUFFER_SIZE);
    }
    // SAFETY: the caller's word.
    let memory = unsafe { storage(call, call.get("size")) }?;
    Ok(create(driver, call, CL_MEM_OBJECT_BUFFER, memory))
}

pub(crate) unsafe fn clCreateSubBuffer(driver: &mut Driver, call: &mut Call) -> Outcome {
    // SAFETY: the caller's word.
    let cl_buffer_region { origin, size } = unsafe { *call.pointer("buffer_create_info") };
    if driver.number(call.subject(), CL_MEM_ASSOCIATED_MEMOBJECT) != 0 {
        return Err(CL_INVALID_MEM_OBJECT);
    } else if !origin.is_multiple_of(16) {
        return Err(CL_MISALIGNED_SUB_BUFFER_OFFSET);
    }
    let place = linear(driver, call.subject(), origin, [size, 1, 1])?;
    let memory = Memory::borrowed(place.address, size);
    let buffer = create(driver, call, CL_MEM_OBJECT_BUFFER, memory);
    driver.set(buffer, CL_MEM_ASSOCIATED_MEMOBJECT, call.subject());
    driver.set(buffer, CL_MEM_OFFSET, origin);
    Ok(buffer)
}

pub(crate) fn clCreatePipe(driver: &mut Driver, call: &mut Call) -> Outcome {
    let (packet, packets) = (call.get("pipe_packet_size"), call.get("pipe_max_packets"));
    let memory = Memory::fresh(packet * packets, 0)?;
    let pipe = create(driver, call, CL_MEM_OBJECT_PIPE, memory);
    driver.set(pipe, CL_PIPE_PACKET_SIZE, packet as u32);
    driver.set(pipe, CL_PIPE_MAX_PACKETS, packets as u32);
    Ok(pipe)
}

/// A box with no gaps in a buffer.
pub(super) fn linear(driver: &Driver, buffer: Handle, at: usize, size: Size) -> Result<Place, i32> {
    let memory = &driver.ledger[buffer].data.memory;
    memory.part(Place::packed(at, size), size)
}

/// One side of a rectangular transfer, from the parameters that start with `side`.
unsafe fn rectangle(driver: &Driver, call: &Call, side: &str) -> Result<(Place, Size), i32> {
    let named = |part| format!("{side}_{part}");
    // SAFETY: the caller's word.
    let (origin, size) = unsafe { (triple(call, &named("origin")), triple(call, "region")) };
    let (row, slice) = (
        call.get(&named("row_pitch")),
        call.get(&named("slice_pitch")),
    );
    let place = Place::new(0, size, row, slice).offset(origin);
    let place = match call.find(&named("buffer")).or(call.find(side)) {
        Some(buffer) => driver.ledger[buffer].data.memory.part(place, size)?,
        None => place.offset([call.get("ptr"), 0, 0]),
    };
    Ok((place, size))
}

/// Queues a read or a write, as the function's name says.
pub(super) unsafe fn transfer(
    driver: &mut Driver,
    call: &mut Call,
    [device, host]: [Place; 2],
    size: Size,
) -> Outcome {
    let reads = call.function.name.contains("Read");
    let (from, to) = if reads {
        (device, host)
    } else {
        (host, device)
    };
    // SAFETY: the command holds the object, and the host's side is the caller's word.
    submit(driver, call, unsafe { copy(from, to, size) })
}

pub(crate) use clEnqueueReadBuffer as clEnqueueWriteBuffer;
pub(crate) unsafe fn clEnqueueReadBuffer(driver: &mut Driver, call: &mut Call) -> Outcome {
    let size = [call.get("size"), 1, 1];
    let device = linear(driver, call.get("buffer"), call.get("offset"), size)?;
    let host = Place::packed(call.get("ptr"), size);
    // SAFETY: the caller's word.
    unsafe { transfer(driver, call, [device, host], size) }
}

pub(crate) use clEnqueueReadBufferRect as clEnqueueWriteBufferRect;
pub(crate) unsafe fn clEnqueueReadBufferRect(driver: &mut Driver, call: &mut Call) -> Outcome {
    // SAFETY: the caller's word.
    unsafe {
        let (device, size) = rectangle(driver, call, "buffer")?;
        let (host, _) = rectangle(driver, call, "host")?;
        transfer(driver, call, [device, host], size)
    }
}

pub(crate) use clEnqueueCopyBuffer as clCommandCopyBufferKHR;
pub(crate) fn clEnqueueCopyBuffer(driver: &mut Driver, call: &mut Call) -> Outcome {
    let size = [call.get("size"), 1, 1];
    let from = linear(driver, call.get("src_buffer"), call.get("src_offset"), size)?;
    let to = linear(driver, call.get("dst_buffer"), call.get("dst_offset"), size)?;
    // SAFETY: the command holds both buffers.
    submit(driver, call, unsafe { copy(from, to, size) })
}

pub(crate) use clEnqueueCopyBufferRect as clCommandCopyBufferRectKHR;
pub(crate) unsafe fn clEnqueueCopyBufferRect(driver: &mut Driver, call: &mut Call) -> Outcome {
    // SAFETY: the caller's word, and the command holds both buffers.
    let work = unsafe {
        let (from, size) = rectangle(driver, call, "src")?;
        copy(from, rectangle(driver, call, "dst")?.0, size)
    };
    submit(driver, call, work)
}

pub(crate) use clEnqueueFillBuffer as clCommandFillBufferKHR;
pub(crate) unsafe fn clEnqueueFillBuffer(driver: &mut Driver, call: &mut Call) -> Outcome {
    let size = [call.get("size"), 1, 1];
    let to = linear(driver, call.get("buffer"), call.get("offset"), size)?;
    // SAFETY: the caller's word, and the command holds the buffer.
    let work = unsafe { fill(to, size, call.copy("pattern", call.get("pattern_size"))) }?;
    submit(driver, call, work)
}

/// Queues the mapping of a box into fresh memory, whose rows are `row` bytes apart.
pub(super) fn map(
    driver: &mut Driver,
    call: &Call,
    (object, device): (Handle, Place),
    size: Size,
    row: usize,
) -> Outcome {
    let memory = Memory::fresh(row * (size[1] * size[2] - 1) + size[0], 0)?;
    let host = Place::new(memory.address, size, row, 0);
    // SAFETY: the commands hold the mapping, which holds the object.
    let (mut fetch, mut store) = unsafe { (copy(device, host, size), copy(host, device, size)) };
    match call.get("map_flags") as cl_map_flags {
        CL_MAP_READ => store.effects.clear(),
        CL_MAP_WRITE_INVALIDATE_REGION => fetch.effects.clear(),
        _ => {}
    }
    let mapping = driver.ledger.create("mapping", &[object]);
    driver.ledger[mapping].data.memory = memory;
    driver.ledger[mapping].data.write_back = store.effects.pop();
    fetch.uses.push(mapping);
    // A blocking map that fails gives the caller nothing to unmap.
    let wait_until_done = move |driver: &mut Driver, outcome: Outcome| {
        match outcome {
            Ok(address) => _ = driver.api.regions.insert(address, mapping),
            Err(_) => _ = driver.ledger.release(mapping),
        }
        outcome
    };
    let outcome = enqueue(driver, call, call.subject(), fetch, host.address);
    driver.then(outcome, wait_until_done)
}

pub(crate) fn clEnqueueMapBuffer(driver: &mut Driver, call: &mut Call) -> Outcome {
    let (buffer, size) = (call.get("buffer"), [call.get("size"), 1, 1]);
    let device = linear(driver, buffer, call.get("offset"), size)?;
    map(driver, call, (buffer, device), size, size[0])
}

pub(crate) fn clEnqueueUnmapMemObject(driver: &mut Driver, call: &mut Call) -> Outcome {
    let mapping = driver.api.regions.get(&call.get("mapped_ptr")).copied();
    let Some(mapping) =
        mapping.filter(|mapping| driver.ledger[*mapping].parents == [call.get("memobj")])
    else {
        return Err(driver.fault(call, "`mapped_ptr` is no mapping of `memobj`"));
    };
    let work = Work {
        effects: Vec::from_iter(driver.ledger[mapping].data.write_back.clone()),
        uses: vec![mapping],
        ..Work::default()
    };
    submit(driver, call, work)?;
    driver.api.regions.remove(&call.get("mapped_ptr"));
    driver.ledger.release(mapping);
    Ok(0)
}
