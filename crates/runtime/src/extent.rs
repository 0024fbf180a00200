//! Every bounds check on memory that C will touch. No sum or product here can overflow unseen.

use crate::Fault;
use std::ops::{Bound, RangeBounds};

pub(crate) fn overflow(name: &str) -> Fault {
    Fault::argument(name, "has an extent that overflows")
}

/// Checks that `needed` bytes fit into the `available` ones.
#[inline]
pub fn covers(name: &str, available: usize, needed: usize) -> Result<(), Fault> {
    if needed <= available {
        return Ok(());
    }
    Err(Fault::argument(
        name,
        format_args!("has {available} bytes, but the call needs {needed}"),
    ))
}

/// The size of `len` elements in bytes.
#[inline]
pub fn bytes_of<T>(name: &str, len: usize) -> Result<usize, Fault> {
    let bytes = len
        .checked_mul(size_of::<T>())
        .filter(|bytes| isize::try_from(*bytes).is_ok());
    bytes.ok_or_else(|| overflow(name))
}

/// Checks that `bytes` from element `offset` lie within `len` elements. Returns the offset in bytes.
#[inline]
pub fn span<T>(name: &str, len: usize, offset: usize, bytes: usize) -> Result<usize, Fault> {
    let start = bytes_of::<T>(name, offset)?;
    let end = start.checked_add(bytes).ok_or_else(|| overflow(name))?;
    covers(name, bytes_of::<T>(name, len)?, end).map(|()| start)
}

/// Checks a range of `len` elements. Returns its offset and its size in bytes.
#[inline]
pub fn range<T>(
    name: &str,
    len: usize,
    range: impl RangeBounds<usize>,
) -> Result<(usize, usize), Fault> {
    let next = |index: usize| index.checked_add(1).ok_or_else(|| overflow(name));
    let start = match range.start_bound() {
        Bound::Included(&start) => start,
        Bound::Excluded(&before) => next(before)?,
        Bound::Unbounded => 0,
    };
    let end = match range.end_bound() {
        Bound::Included(&last) => next(last)?,
        Bound::Excluded(&end) => end,
        Bound::Unbounded => len,
    };
    let count = end
        .checked_sub(start)
        .ok_or_else(|| Fault::argument(name, "has a range that starts after its end"))?;
    let bytes = bytes_of::<T>(name, count)?;
    Ok((span::<T>(name, len, start, bytes)?, bytes))
}

/// Where a box of elements lies in linear memory. Everything counts elements, or pixels for an
/// image.
///
/// `Layout::rows(640).at([8, 2, 0])` is the box whose corner is in column 8 of row 2, in memory
/// with 640 elements from each row to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Layout {
    origin: [usize; 3],
    row_pitch: Option<usize>,
    slice_pitch: Option<usize>,
}

/// A checked [`Layout`], in the units that C takes: bytes across, and rows and slices down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pitched {
    /// The corner.
    pub origin: [usize; 3],
    /// The size.
    pub region: [usize; 3],
    /// The bytes from one row to the next.
    pub row: usize,
    /// The bytes from one slice to the next.
    pub slice: usize,
    /// The first byte of the box.
    pub start: usize,
    /// The byte after its last.
    pub end: usize,
}

impl Layout {
    /// The box alone, with no gaps.
    pub const PACKED: Self = Self {
        origin: [0; 3],
        row_pitch: None,
        slice_pitch: None,
    };

    /// Rows that start `row_pitch` elements apart. A slice ends with the box's last row.
    pub const fn rows(row_pitch: usize) -> Self {
        Self {
            row_pitch: Some(row_pitch),
            ..Self::PACKED
        }
    }

    /// Rows that start `row_pitch` elements apart, in slices that start `slice_pitch` apart.
    pub const fn slices(row_pitch: usize, slice_pitch: usize) -> Self {
        Self {
            slice_pitch: Some(slice_pitch),
            ..Self::rows(row_pitch)
        }
    }

    /// Moves the box's corner to a column, a row and a slice.
    #[must_use]
    pub const fn at(self, origin: [usize; 3]) -> Self {
        Self { origin, ..self }
    }
}

/// Checks that a box of `region` elements of `element` bytes lies within `available` bytes.
#[inline]
pub fn pitched(
    name: &str,
    layout: Layout,
    region: [usize; 3],
    element: usize,
    available: usize,
) -> Result<Pitched, Fault> {
    if region.contains(&0) || element == 0 {
        return Err(Fault::argument(name, "has an empty region"));
    }
    let times = |a: usize, b: usize| a.checked_mul(b).ok_or_else(|| overflow(name));
    let plus = |a: usize, b: usize| a.checked_add(b).ok_or_else(|| overflow(name));
    let [x, y, z] = layout.origin;
    let (width, height) = (plus(x, region[0])?, plus(y, region[1])?);
    let row = layout.row_pitch.unwrap_or(width);
    let slice = layout.slice_pitch.map_or_else(|| times(row, height), Ok)?;
    if row < width || slice < times(row, height)? {
        return Err(Fault::argument(
            name,
            "has a pitch that is too small for the box",
        ));
    }
    let (row, slice) = (times(row, element)?, times(slice, element)?);
    let offset = |x, y, z| plus(plus(times(x, element)?, times(y, row)?)?, times(z, slice)?);
    let end = offset(width, height - 1, plus(z, region[2])? - 1)?;
    covers(name, available, end)?;
    Ok(Pitched {
        origin: [x * element, y, z],
        region: [region[0] * element, region[1], region[2]],
        row,
        slice,
        start: offset(x, y, z)?,
        end,
    })
}
