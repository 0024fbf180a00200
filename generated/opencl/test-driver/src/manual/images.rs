//! Images, whose pixels are stored with no gaps.

use super::block::{Memory, Place, Size, copy, fill, triple};
use super::schedule::submit;
use super::{Answers, Driver, buffers, reply_list};
use bindery_driverkit::{Call, Handle, Outcome};
use bindery_opencl_sys::*;

/// An order and a type of channel, and the bytes of a pixel.
const FORMATS: [([u32; 2], usize); 5] = [
    ([CL_RGBA, CL_UNSIGNED_INT8], 4),
    ([CL_RGBA, CL_UNSIGNED_INT32], 16),
    ([CL_RGBA, CL_FLOAT], 16),
    ([CL_R, CL_UNSIGNED_INT32], 4),
    ([CL_R, CL_FLOAT], 4),
];

/// Makes an image in the memory that `storage` gives for its number of bytes.
pub(super) fn create(
    driver: &mut Driver,
    call: &Call,
    (format, shape): ([u32; 2], cl_image_desc),
    storage: impl FnOnce(usize) -> Result<Memory, i32>,
) -> Outcome {
    let known = FORMATS.iter().find(|(known, _)| *known == format);
    let (_, pixel) = known.ok_or(CL_IMAGE_FORMAT_NOT_SUPPORTED)?;
    let (width, height) = (shape.image_width, shape.image_height);
    let (depth, layers) = (shape.image_depth, shape.image_array_size);
    let (pixels, reported) = match shape.image_type {
        CL_MEM_OBJECT_IMAGE1D | CL_MEM_OBJECT_IMAGE1D_BUFFER => ([width, 1, 1], [0, 0, 0]),
        CL_MEM_OBJECT_IMAGE1D_ARRAY => ([width, layers, 1], [0, 0, layers]),
        CL_MEM_OBJECT_IMAGE2D => ([width, height, 1], [height, 0, 0]),
        CL_MEM_OBJECT_IMAGE2D_ARRAY => ([width, height, layers], [height, 0, layers]),
        CL_MEM_OBJECT_IMAGE3D => ([width, height, depth], [height, depth, 0]),
        _ => return Err(CL_INVALID_IMAGE_DESCRIPTOR),
    };
    if !pixels.iter().all(|count| (1..=4096).contains(count)) {
        return Err(CL_INVALID_IMAGE_SIZE);
    }
    let mut memory = storage(pixel * pixels.iter().product::<usize>())?;
    memory.pixels = pixels;
    let image = buffers::create(driver, call, shape.image_type, memory);
    driver.set(image, CL_IMAGE_FORMAT, format);
    driver.set(image, CL_IMAGE_ELEMENT_SIZE, *pixel);
    driver.set(image, CL_IMAGE_NUM_MIP_LEVELS, shape.num_mip_levels);
    driver.set(image, CL_IMAGE_NUM_SAMPLES, shape.num_samples);
    driver.set(image, CL_IMAGE_WIDTH, width);
    let keys = [CL_IMAGE_HEIGHT, CL_IMAGE_DEPTH, CL_IMAGE_ARRAY_SIZE];
    for (key, count) in keys.into_iter().zip(reported) {
        driver.set(image, key, count);
    }
    Ok(image)
}

pub(crate) use clCreateImage as clCreateImageWithProperties;
pub(crate) unsafe fn clCreateImage(driver: &mut Driver, call: &mut Call) -> Outcome {
    // SAFETY: the caller's word.
    unsafe {
        let shape: cl_image_desc = *call.pointer("image_desc");
        let layout = (*call.pointer("image_format"), shape);
        // The buffer is not retained, so valgrind sees an image that outlives it.
        let buffer = shape.__bindgen_anon_1.buffer.addr();
        let address = (buffer != 0).then(|| driver.ledger[buffer].data.memory.address);
        create(driver, call, layout, |bytes| match address {
            Some(address) => Ok(Memory::borrowed(address, bytes)),
            None => buffers::storage(call, bytes),
        })
    }
}

pub(crate) unsafe fn clGetSupportedImageFormats(_: &mut Driver, call: &mut Call) -> Outcome {
    let names = ["num_entries", "image_formats", "num_image_formats"];
    // SAFETY: a format is an order and a type.
    unsafe { reply_list(call, names, &FORMATS.map(|format| format.0)) }
}

pub(crate) unsafe fn clGetImageRequirementsInfoEXT(
    driver: &mut Driver,
    call: &mut Call,
) -> Outcome {
    // SAFETY: the caller's word.
    let (format, shape): (_, cl_image_desc) =
        unsafe { (*call.pointer("image_format"), *call.pointer("image_desc")) };
    let storage = |bytes| Ok(Memory::borrowed(0, bytes));
    let image = create(driver, call, (format, shape), storage)?;
    let bytes = driver.number(image, CL_MEM_SIZE);
    driver.ledger.release(image);
    match call.get("param_name") as u32 {
        // SAFETY: the caller's word.
        CL_IMAGE_REQUIREMENTS_SIZE_EXT => unsafe {
            bindery_driverkit::defaults::reply::<super::OpenCl>(call, &bytes.to_ne_bytes())
        },
        _ => Err(CL_INVALID_VALUE),
    }
}

/// The call's region of an image, from the parameters that start with `side`.
unsafe fn region(driver: &Driver, call: &Call, side: &str) -> Result<(Place, Size), i32> {
    let (image, origin) = (call.get(&format!("{side}image")), format!("{side}origin"));
    // SAFETY: the caller's word.
    let (origin, region) = unsafe { (triple(call, &origin), triple(call, "region")) };
    let memory = &driver.ledger[image].data.memory;
    if (0..3).any(|axis| origin[axis].saturating_add(region[axis]) > memory.pixels[axis]) {
        return Err(CL_INVALID_VALUE);
    }
    let pixel = driver.number(image, CL_IMAGE_ELEMENT_SIZE);
    let in_bytes = |[x, y, z]: Size| [x * pixel, y, z];
    let place = Place::packed(0, in_bytes(memory.pixels)).offset(in_bytes(origin));
    Ok((memory.part(place, in_bytes(region))?, in_bytes(region)))
}

fn kind(driver: &Driver, image: Handle) -> u32 {
    driver.number(image, CL_MEM_TYPE) as u32
}

pub(crate) use clEnqueueReadImage as clEnqueueWriteImage;
pub(crate) unsafe fn clEnqueueReadImage(driver: &mut Driver, call: &mut Call) -> Outcome {
    let pitch = |name| (call.find(name)).unwrap_or_else(|| call.get(&format!("input_{name}")));
    let (mut row, slice) = (pitch("row_pitch"), pitch("slice_pitch"));
    // The layers of such an array are its rows here, but its slices to OpenCL.
    if kind(driver, call.get("image")) == CL_MEM_OBJECT_IMAGE1D_ARRAY && slice != 0 {
        row = slice;
    }
    // SAFETY: the caller's word.
    unsafe {
        let (device, size) = region(driver, call, "")?;
        let host = Place::new(call.get("ptr"), size, row, slice);
        buffers::transfer(driver, call, [device, host], size)
    }
}

pub(crate) use copy_pixels as clCommandCopyBufferToImageKHR;
pub(crate) use copy_pixels as clCommandCopyImageKHR;
pub(crate) use copy_pixels as clCommandCopyImageToBufferKHR;
pub(crate) use copy_pixels as clEnqueueCopyBufferToImage;
pub(crate) use copy_pixels as clEnqueueCopyImage;
pub(crate) use copy_pixels as clEnqueueCopyImageToBuffer;
pub(crate) unsafe fn copy_pixels(driver: &mut Driver, call: &mut Call) -> Outcome {
    // SAFETY: the caller's word.
    let pixels = |side| unsafe { region(driver, call, side) };
    let (_, size) = pixels(call.find("src_image").map_or("dst_", |_| "src_"))?;
    let place = |side| match call.find(&format!("{side}buffer")) {
        Some(buffer) => buffers::linear(driver, buffer, call.get(&format!("{side}offset")), size),
        None => Ok(pixels(side)?.0),
    };
    // SAFETY: the command holds both objects.
    let work = unsafe { copy(place("src_")?, place("dst_")?, size) };
    submit(driver, call, work)
}

pub(crate) use clEnqueueFillImage as clCommandFillImageKHR;
pub(crate) unsafe fn clEnqueueFillImage(driver: &mut Driver, call: &mut Call) -> Outcome {
    let image = call.get("image");
    let channel_type = (driver.number(image, CL_IMAGE_FORMAT) >> 32) as u32;
    let step = if channel_type == CL_UNSIGNED_INT8 {
        4
    } else {
        1
    };
    let bytes = driver.number(image, CL_IMAGE_ELEMENT_SIZE);
    // SAFETY: the caller's word, and the command holds the image.
    let work = unsafe {
        let (to, size) = region(driver, call, "")?;
        let color = call.copy("fill_color", 16).into_iter();
        fill(to, size, color.step_by(step).take(bytes).collect())?
    };
    submit(driver, call, work)
}

pub(crate) unsafe fn clEnqueueMapImage(driver: &mut Driver, call: &mut Call) -> Outcome {
    let image = call.get("image");
    // SAFETY: the caller's word.
    let (device, size) = unsafe { region(driver, call, "") }?;
    // The gap after each row catches a caller that ignores the pitch.
    let row = size[0] + 16;
    let slice = match kind(driver, image) {
        CL_MEM_OBJECT_IMAGE1D | CL_MEM_OBJECT_IMAGE2D => 0,
        CL_MEM_OBJECT_IMAGE1D_ARRAY => row,
        _ => row * size[1],
    };
    // SAFETY: the caller's word.
    unsafe {
        call.put("image_row_pitch", row);
        call.put("image_slice_pitch", slice);
    }
    buffers::map(driver, call, (image, device), size, row)
}
