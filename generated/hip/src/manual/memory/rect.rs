//! Describes checked boxes to C. The direction is always exact, since AMD guesses wrongly.

use crate::manual::vocabulary::*;
use crate::sys::{
    hipArray_t, hipExtent, hipMemcpy3DParms, hipMemcpy3DPeerParms, hipMemcpyDeviceToDevice,
    hipMemcpyDeviceToHost, hipMemcpyHostToDevice, hipMemcpyKind, hipPitchedPtr, hipPos,
};

/// One end of a copy.
pub(crate) enum Side {
    /// The address of a box's corner, and whether that is on the host.
    Linear(*const c_void, runtime::Pitched, bool),
    Array(hipArray_t, [usize; 3]),
}

impl Side {
    #[inline]
    fn is_on_host(&self) -> bool {
        matches!(self, Self::Linear(.., true))
    }

    #[inline]
    fn parts(&self, call: Call) -> Result<(hipArray_t, hipPos, hipPitchedPtr)> {
        Ok(match *self {
            Self::Array(array, [x, y, z]) => (array, hipPos { x, y, z }, hipPitchedPtr::default()),
            Self::Linear(corner, layout, _) => (
                null_mut(),
                hipPos::default(),
                pointer(call, corner, layout)?,
            ),
        })
    }
}

#[inline]
pub(crate) fn extent([width, height, depth]: [usize; 3]) -> hipExtent {
    hipExtent {
        width,
        height,
        depth,
    }
}

#[inline]
pub(crate) fn pointer(
    call: Call,
    corner: *const c_void,
    layout: runtime::Pitched,
) -> Result<hipPitchedPtr> {
    let [width, height, depth] = layout.region;
    let whole_rows = depth == 1 || layout.slice.is_multiple_of(layout.row);
    require(
        call,
        whole_rows,
        "layout",
        "has slices that are not a whole number of rows apart",
    )?;
    Ok(hipPitchedPtr {
        ptr: corner.cast_mut(),
        pitch: layout.row,
        xsize: width,
        ysize: if depth == 1 {
            height
        } else {
            layout.slice / layout.row
        },
    })
}

/// The same box for a fill. If its rows have no gaps, AMD takes its slices to have none either, so
/// each of those becomes one row.
#[inline]
pub(crate) fn for_fill(mut layout: runtime::Pitched) -> runtime::Pitched {
    let [width, height, depth] = layout.region;
    if layout.row != width || depth == 1 {
        return layout;
    }
    (layout.region, layout.row) = ([width * height, depth, 1], layout.slice);
    layout
}

/// AMD's graphs ignore the pitches of a copy within the host, and its fills there stop after a row.
#[inline]
pub(crate) fn direction(call: Call, from_host: bool, to_host: bool) -> Result<hipMemcpyKind> {
    match (from_host, to_host) {
        (true, true) => Err(call.error(Fault::Unsupported("rectangles in host memory alone"))),
        (true, false) => Ok(hipMemcpyHostToDevice),
        (false, true) => Ok(hipMemcpyDeviceToHost),
        (false, false) => Ok(hipMemcpyDeviceToDevice),
    }
}

#[inline]
pub(crate) fn copy(
    call: Call,
    src: Side,
    dst: Side,
    region: [usize; 3],
) -> Result<hipMemcpy3DParms> {
    let (from, to) = (src.parts(call)?, dst.parts(call)?);
    Ok(hipMemcpy3DParms {
        srcArray: from.0,
        srcPos: from.1,
        srcPtr: from.2,
        dstArray: to.0,
        dstPos: to.1,
        dstPtr: to.2,
        // The width counts bytes, unless an array takes part.
        extent: extent(match (&src, &dst) {
            (Side::Linear(_, layout, _), Side::Linear(..)) => layout.region,
            _ => region,
        }),
        kind: direction(call, src.is_on_host(), dst.is_on_host())?,
    })
}

#[inline]
pub(crate) fn between_devices(
    copy: hipMemcpy3DParms,
    src: Device,
    dst: Device,
) -> hipMemcpy3DPeerParms {
    hipMemcpy3DPeerParms {
        srcArray: copy.srcArray,
        srcPos: copy.srcPos,
        srcPtr: copy.srcPtr,
        srcDevice: src.as_raw(),
        dstArray: copy.dstArray,
        dstPos: copy.dstPos,
        dstPtr: copy.dstPtr,
        dstDevice: dst.as_raw(),
        extent: copy.extent,
    }
}
