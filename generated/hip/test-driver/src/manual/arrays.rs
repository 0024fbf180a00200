//! Arrays, and the textures and surfaces that look at memory.

use super::memory::{self, Block};
use super::{Driver, nth, read};
use bindery_driverkit::{Call, Handle, Outcome, defaults};
use bindery_hip_sys::*;

pub(super) const ARRAY: &str = "hipArray_t";
const MIPMAPS: &str = "hipMipmappedArray_t";

#[derive(Clone, Copy, Default)]
pub(super) struct Description {
    format: hipChannelFormatDesc,
    extent: hipExtent,
    flags: u32,
}

impl Description {
    pub(super) fn texel_bytes(&self) -> usize {
        (self.format.x + self.format.y + self.format.z + self.format.w) as usize / 8
    }

    /// The bytes in a row, the rows and the slices.
    pub(super) fn size(&self) -> [usize; 3] {
        let hipExtent {
            width,
            height,
            depth,
        } = self.extent;
        [width * self.texel_bytes(), height.max(1), depth.max(1)]
    }

    fn halved(mut self) -> Self {
        let half = |size: usize| (size / 2).max(size.min(1));
        self.extent.width = half(self.extent.width);
        self.extent.height = half(self.extent.height);
        if self.flags & hipArrayLayered == 0 {
            self.extent.depth = half(self.extent.depth);
        }
        self
    }
}

fn array(driver: &mut Driver, description: Description) -> Outcome {
    let memory = Block::new(description.size().iter().product())?;
    let handle = driver.ledger.create(ARRAY, &[]);
    let data = &mut driver.ledger[handle].data;
    (data.memory, data.array) = (memory, description);
    Ok(handle)
}

fn mipmaps(driver: &mut Driver, mut description: Description, levels: u32) -> Outcome {
    let handle = driver.ledger.create(MIPMAPS, &[]);
    for _ in 0..levels {
        let level = array(driver, description)?;
        driver.ledger[handle].data.parts.push(level);
        description = description.halved();
    }
    Ok(handle)
}

/// Checks a handle that the model does not know as one.
pub(super) fn live(driver: &mut Driver, call: &Call, kind: &str, handle: Handle) -> Outcome {
    match driver.ledger.is_live(kind, handle) {
        true => Ok(handle),
        false => Err(driver.fault(call, format!("{handle:#x} is no live {kind}"))),
    }
}

pub(crate) unsafe fn hipMalloc3DArray(driver: &mut Driver, call: &mut Call) -> Outcome {
    // SAFETY: by the caller's word.
    unsafe {
        let extent = match call.find("width") {
            Some(width) => hipExtent {
                width,
                height: call.get("height"),
                depth: 0,
            },
            None => read(call, "extent"),
        };
        let (format, flags) = (read(call, "desc"), call.get("flags") as u32);
        let description = Description {
            format,
            extent,
            flags,
        };
        let handle = match call.find("numLevels") {
            Some(levels) => mipmaps(driver, description, levels as u32),
            None => array(driver, description),
        };
        call.put(nth(call, 0), handle?);
    }
    Ok(0)
}
pub(crate) use {hipMalloc3DArray as hipMallocArray, hipMalloc3DArray as hipMallocMipmappedArray};

pub(crate) unsafe fn hipExternalMemoryGetMappedMipmappedArray(
    driver: &mut Driver,
    call: &mut Call,
) -> Outcome {
    // SAFETY: by the caller's word.
    let asked: hipExternalMemoryMipmappedArrayDesc = unsafe { read(call, "mipmapDesc") };
    let description = Description {
        format: asked.formatDesc,
        extent: asked.extent,
        flags: asked.flags,
    };
    let handle = mipmaps(driver, description, asked.numLevels)?;
    driver.ledger[handle].data.needs.push(call.subject());
    // SAFETY: by the caller's word.
    unsafe { call.put("mipmap", handle) };
    Ok(0)
}

pub(crate) unsafe fn hipGetMipmappedArrayLevel(driver: &mut Driver, call: &mut Call) -> Outcome {
    let whole = live(driver, call, MIPMAPS, call.get("mipmappedArray"))?;
    let level = driver.ledger[whole]
        .data
        .parts
        .get(call.get("level"))
        .copied();
    let level = level.ok_or_else(|| driver.fault(call, "there is no such level"))?;
    // SAFETY: by the caller's word.
    unsafe { call.put("levelArray", level) };
    Ok(0)
}

pub(crate) unsafe fn hipArrayGetInfo(driver: &mut Driver, call: &mut Call) -> Outcome {
    let array = live(driver, call, ARRAY, call.get("array"))?;
    let description = driver.ledger[array].data.array;
    // SAFETY: by the caller's word.
    unsafe {
        call.put("desc", description.format);
        if call.find("extent").is_some() {
            call.put("extent", description.extent);
            call.put("flags", description.flags);
        }
    }
    Ok(0)
}
pub(crate) use hipArrayGetInfo as hipGetChannelDesc;

fn covering(driver: &mut Driver, call: &Call, address: usize, bytes: usize) -> Outcome {
    match memory::find(driver, address) {
        Some((handle, room)) if bytes <= room => Ok(handle),
        _ => Err(driver.fault(call, "the resource is out of bounds")),
    }
}

#[allow(non_upper_case_globals)]
pub(crate) unsafe fn hipCreateTextureObject(driver: &mut Driver, call: &mut Call) -> Outcome {
    // SAFETY: by the caller's word, and the type says which member is set.
    let (resource, view) = unsafe {
        let hipResourceDesc { resType, res } = read(call, "pResDesc");
        let resource = match resType {
            hipResourceTypeArray => live(driver, call, ARRAY, res.array.array.addr()),
            hipResourceTypeMipmappedArray => live(driver, call, MIPMAPS, res.mipmap.mipmap.addr()),
            hipResourceTypeLinear => covering(
                driver,
                call,
                res.linear.devPtr.addr(),
                res.linear.sizeInBytes,
            ),
            _ => {
                let rows = res.pitch2D;
                covering(
                    driver,
                    call,
                    rows.devPtr.addr(),
                    rows.pitchInBytes * rows.height,
                )
            }
        };
        (resource?, defaults::make(driver, call)?)
    };
    driver.ledger[view].data.needs.push(resource);
    Ok(0)
}
pub(crate) use hipCreateTextureObject as hipCreateSurfaceObject;
