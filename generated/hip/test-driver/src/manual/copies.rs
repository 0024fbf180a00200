//! Copies and fills, each as a box of bytes whose bounds are checked.

use super::arrays::{self, ARRAY};
use super::schedule::{Work, submit};
use super::{Driver, devices, either, memory, nth, read};
use bindery_driverkit::{Call, Outcome};
use bindery_hip_sys::*;
use std::ptr::with_exposed_provenance_mut;

/// The bytes in a row, the rows and the slices.
type Size = [usize; 3];

/// The corner of a box, and the bytes between its rows and its slices.
#[derive(Clone, Copy)]
struct Rows(usize, usize, usize);

impl Rows {
    fn of(pointer: hipPitchedPtr) -> Self {
        Self(
            pointer.ptr.expose_provenance(),
            pointer.pitch,
            pointer.pitch * pointer.ysize,
        )
    }

    fn each(self, [_, height, depth]: Size) -> impl Iterator<Item = *mut u8> {
        let start = move |row| self.0 + row % height * self.1 + row / height * self.2;
        (0..height * depth).map(move |row| with_exposed_provenance_mut(start(row)))
    }
}

enum Side {
    /// It may be pageable memory if the flag is set.
    Linear(Rows, bool),
    Array(usize, Size),
}

/// Checks one side of a command, and notes that `work` uses it.
fn place(
    driver: &mut Driver,
    call: &Call,
    side: Side,
    size: Size,
    work: &mut Work,
) -> Result<Rows, i32> {
    let (rows, fits) = match side {
        _ if size.contains(&0) => return Err(driver.fault(call, "the box is empty")),
        Side::Linear(rows, may_be_pageable) => {
            let reach = size[0] + (size[1] - 1) * rows.1 + (size[2] - 1) * rows.2;
            let found = memory::find(driver, rows.0);
            work.uses.extend(found.map(|region| region.0));
            work.pageable |= found.is_none();
            (
                rows,
                found.map_or(may_be_pageable, |(_, room)| reach <= room),
            )
        }
        Side::Array(handle, origin) => {
            work.uses.push(arrays::live(driver, call, ARRAY, handle)?);
            let data = &mut driver.ledger[handle].data;
            let whole = data.array.size();
            let (row, slice) = (whole[0], whole[0] * whole[1]);
            let corner = data.memory.address() + origin[0] + origin[1] * row + origin[2] * slice;
            (
                Rows(corner, row, slice),
                (0..3).all(|axis| origin[axis] + size[axis] <= whole[axis]),
            )
        }
    };
    fits.then_some(rows)
        .ok_or_else(|| driver.fault(call, "the access is out of bounds"))
}

fn copy(driver: &mut Driver, call: &Call, from: Side, to: Side, size: Size) -> Result<Work, i32> {
    let mut work = Work::default();
    let from = place(driver, call, from, size, &mut work)?;
    let to = place(driver, call, to, size, &mut work)?;
    Ok(work.then(move || {
        for (from, to) in from.each(size).zip(to.each(size)) {
            // SAFETY: the driver's own memory is checked and kept, and the rest is the caller's word.
            unsafe { std::ptr::copy(from, to, size[0]) };
        }
    }))
}

/// Repeats the first `bytes` of `word`.
fn fill(
    driver: &mut Driver,
    call: &Call,
    to: Rows,
    size: Size,
    (word, bytes): (usize, usize),
) -> Result<Work, i32> {
    if !to.0.is_multiple_of(bytes) {
        return Err(driver.fault(call, "the address is not aligned"));
    }
    let mut work = Work::default();
    let to = place(driver, call, Side::Linear(to, false), size, &mut work)?;
    Ok(work.then(move || {
        for row in to.each(size) {
            // SAFETY: the memory is checked and kept.
            (0..size[0]).for_each(|x| unsafe { row.add(x).write(word.to_le_bytes()[x % bytes]) });
        }
    }))
}

/// Whether the source and the destination may be on the host.
fn hosts(kind: u32) -> (bool, bool) {
    (
        kind == hipMemcpyHostToDevice.0,
        kind == hipMemcpyDeviceToHost.0,
    )
}

/// The copy of a function whose parameters describe a row or a rectangle.
pub(super) fn flat_copy(driver: &mut Driver, call: &Call) -> Result<Work, i32> {
    let name = call.function.name;
    let named = (name.contains("HtoD"), name.contains("DtoH"));
    let (from_host, to_host) = call.find("kind").map_or(named, |kind| hosts(kind as u32));
    let side = |[address, array, pitch]: [&[&str]; 3], origin: [&[&str]; 2], is_array, on_host| {
        let number = |names: &[&str]| names.iter().find_map(|name| call.find(name)).unwrap_or(0);
        match is_array {
            true => Side::Array(number(array), [number(origin[0]), number(origin[1]), 0]),
            false => Side::Linear(Rows(number(address), number(pitch), 0), on_host),
        }
    };
    let has = |parts: [&str; 3]| parts.iter().any(|part| name.contains(part));
    let from = side(
        [&["src", "srcDevice"], &["src", "srcArray"], &["spitch"]],
        [
            &["wOffset", "wOffsetSrc", "srcOffset"],
            &["hOffset", "hOffsetSrc"],
        ],
        has(["FromArray", "ArrayTo", "Ato"]),
        from_host,
    );
    let to = side(
        [&["dst", "dstDevice"], &["dst", "dstArray"], &["dpitch"]],
        [
            &["wOffset", "wOffsetDst", "dstOffset"],
            &["hOffset", "hOffsetDst"],
        ],
        has(["ToArray", "AtoA", "DtoA"]),
        to_host,
    );
    let width = either(call, &["sizeBytes", "count", "ByteCount", "width"]);
    copy(
        driver,
        call,
        from,
        to,
        [width, call.find("height").unwrap_or(1), 1],
    )
}

pub(super) fn box_copy(driver: &mut Driver, call: &Call, p: hipMemcpy3DParms) -> Result<Work, i32> {
    // Widths count texels if an array takes part.
    let unit = match [p.srcArray, p.dstArray]
        .into_iter()
        .find(|address| !address.is_null())
    {
        Some(array) => {
            let array = arrays::live(driver, call, ARRAY, array.addr())?;
            driver.ledger[array].data.array.texel_bytes()
        }
        None => 1,
    };
    let side = |array: hipArray_t, at: hipPos, pointer, on_host| match array.addr() {
        0 => Side::Linear(Rows::of(pointer), on_host),
        array => Side::Array(array, [at.x * unit, at.y, at.z]),
    };
    let (from_host, to_host) = hosts(p.kind.0);
    let from = side(p.srcArray, p.srcPos, p.srcPtr, from_host);
    let to = side(p.dstArray, p.dstPos, p.dstPtr, to_host);
    copy(
        driver,
        call,
        from,
        to,
        [p.extent.width * unit, p.extent.height, p.extent.depth],
    )
}

pub(super) fn node_fill(driver: &mut Driver, call: &Call, p: hipMemsetParams) -> Result<Work, i32> {
    let (to, bytes) = (
        Rows(p.dst.expose_provenance(), p.pitch, 0),
        p.elementSize as usize,
    );
    fill(
        driver,
        call,
        to,
        [p.width * bytes, p.height, 1],
        (p.value as usize, bytes),
    )
}

pub(crate) fn hipMemcpy(driver: &mut Driver, call: &mut Call) -> Outcome {
    let work = flat_copy(driver, call)?;
    submit(driver, call, work)
}
pub(crate) use {
    hipMemcpy as hipMemcpyAsync, hipMemcpy as hipMemcpyHtoD, hipMemcpy as hipMemcpyHtoDAsync,
    hipMemcpy as hipMemcpyDtoH, hipMemcpy as hipMemcpyDtoHAsync, hipMemcpy as hipMemcpyDtoD,
    hipMemcpy as hipMemcpyDtoDAsync, hipMemcpy as hipMemcpyPeer, hipMemcpy as hipMemcpyPeerAsync,
    hipMemcpy as hipMemcpy2D, hipMemcpy as hipMemcpy2DAsync, hipMemcpy as hipMemcpy2DToArray,
    hipMemcpy as hipMemcpy2DToArrayAsync, hipMemcpy as hipMemcpy2DFromArray,
    hipMemcpy as hipMemcpy2DFromArrayAsync, hipMemcpy as hipMemcpy2DArrayToArray,
    hipMemcpy as hipMemcpyAtoA, hipMemcpy as hipMemcpyAtoD, hipMemcpy as hipMemcpyDtoA,
};

pub(crate) unsafe fn hipMemcpy3D(driver: &mut Driver, call: &mut Call) -> Outcome {
    // SAFETY: by the caller's word.
    let work = box_copy(driver, call, unsafe { read(call, "p") })?;
    submit(driver, call, work)
}
pub(crate) use hipMemcpy3D as hipMemcpy3DAsync;

pub(crate) unsafe fn hipMemcpy3DPeer(driver: &mut Driver, call: &mut Call) -> Outcome {
    // SAFETY: by the caller's word.
    let p: hipMemcpy3DPeerParms = unsafe { read(call, "p") };
    let [from, to] = [p.srcPtr, p.dstPtr].map(|pointer| Side::Linear(Rows::of(pointer), false));
    let work = copy(
        driver,
        call,
        from,
        to,
        [p.extent.width, p.extent.height, p.extent.depth],
    )?;
    submit(driver, call, work)
}
pub(crate) use hipMemcpy3DPeer as hipMemcpy3DPeerAsync;

fn is_captured_before(driver: &Driver, call: &Call, version: (usize, usize)) -> bool {
    let is_capturing = |stream| driver.api.captures.contains_key(&stream);
    call.find("stream").is_some_and(is_capturing) && devices::version() < version
}

pub(crate) fn hipMemset(driver: &mut Driver, call: &mut Call) -> Outcome {
    if call.function.name == "hipMemset2DAsync" && is_captured_before(driver, call, (6, 2)) {
        return Err(hipErrorInvalidValue.0 as i32);
    }
    let widths = [("16", 2), ("32", 4), ("64", 8)];
    let named = widths
        .iter()
        .find(|width| call.function.name.contains(width.0));
    let bytes = named.map_or(1, |width| width.1);
    let count = ["sizeBytes", "count", "width"]
        .iter()
        .find_map(|name| call.find(name));
    let to = Rows(
        either(call, &["dst", "dest", "ptr"]),
        call.find("pitch").unwrap_or(0),
        0,
    );
    let size = [
        count.unwrap_or(1) * bytes,
        call.find("height").unwrap_or(1),
        1,
    ];
    let work = fill(driver, call, to, size, (call.get("value"), bytes))?;
    submit(driver, call, work)
}
pub(crate) use {
    hipMemset as hipMemsetAsync, hipMemset as hipMemsetD8, hipMemset as hipMemsetD8Async,
    hipMemset as hipMemsetD16, hipMemset as hipMemsetD16Async, hipMemset as hipMemsetD32,
    hipMemset as hipMemsetD32Async, hipMemset as hipMemset2D, hipMemset as hipMemset2DAsync,
    hipMemset as hipStreamWriteValue32, hipMemset as hipStreamWriteValue64,
};

pub(crate) unsafe fn hipMemset3D(driver: &mut Driver, call: &mut Call) -> Outcome {
    // SAFETY: by the caller's word.
    let (to, extent): (_, hipExtent) = unsafe { (read(call, nth(call, 0)), read(call, "extent")) };
    let size = [extent.width, extent.height, extent.depth];
    let mut rows = Rows::of(to);
    if is_captured_before(driver, call, (6, 2)) {
        return Ok(0);
    }
    if is_captured_before(driver, call, (6, 3)) {
        rows.2 = to.pitch * extent.height;
    }
    // As on AMD, slices whose rows have no gaps are taken to have none either.
    if to.pitch == extent.width {
        rows.2 = extent.width * extent.height;
    }
    let work = fill(driver, call, rows, size, (call.get("value"), 1))?;
    submit(driver, call, work)
}
pub(crate) use hipMemset3D as hipMemset3DAsync;
