//! The size of an array.

use crate::manual::vocabulary::*;
use crate::sys::{hipArrayLayered, hipExtent};

/// An array's dimensions and size, in texels. A `usize`, or an array of two or three, converts
/// into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ArrayShape {
    size: [usize; 3],
    dimensions: usize,
    layered: bool,
}

impl ArrayShape {
    #[inline]
    const fn new(size: [usize; 3], dimensions: usize, layered: bool) -> Self {
        Self {
            size,
            dimensions,
            layered,
        }
    }

    /// One row.
    #[inline]
    pub const fn new_1d(width: usize) -> Self {
        Self::new([width, 1, 1], 1, false)
    }

    /// An image.
    #[inline]
    pub const fn new_2d(width: usize, height: usize) -> Self {
        Self::new([width, height, 1], 2, false)
    }

    /// A volume.
    #[inline]
    pub const fn new_3d(width: usize, height: usize, depth: usize) -> Self {
        Self::new([width, height, depth], 3, false)
    }

    /// Rows that are sampled apart. Copies find the layer in the third coordinate.
    #[inline]
    pub const fn layered_1d(width: usize, layers: usize) -> Self {
        Self::new([width, 1, layers], 1, true)
    }

    /// Images that are sampled apart. Copies find the layer in the third coordinate.
    #[inline]
    pub const fn layered_2d(width: usize, height: usize, layers: usize) -> Self {
        Self::new([width, height, layers], 2, true)
    }

    /// The region that covers it, with 1 for a dimension that it lacks.
    #[inline]
    pub const fn size(self) -> [usize; 3] {
        self.size
    }

    /// From what the runtime says of an array.
    #[inline]
    pub(crate) fn of(extent: hipExtent, flags: u32) -> Self {
        let layered = flags & hipArrayLayered != 0;
        let dimensions =
            1 + usize::from(extent.height > 0) + usize::from(extent.depth > 0 && !layered);
        Self::new(
            [extent.width, extent.height.max(1), extent.depth.max(1)],
            dimensions,
            layered,
        )
    }

    /// As C takes it. AMD cuts each size to 32 bits before it looks at it.
    #[inline]
    pub(crate) fn extent(self, call: Call) -> Result<hipExtent> {
        let fits = self
            .size
            .iter()
            .all(|it| (1..=i32::MAX as usize).contains(it));
        require(call, fits, "shape", "is empty or too large")?;
        call.ok(runtime::pitched(
            "shape",
            Layout::PACKED,
            self.size,
            16,
            isize::MAX as usize,
        ))?;
        let [width, height, depth] = self.size;
        Ok(rect::extent([
            width,
            if self.dimensions > 1 { height } else { 0 },
            if self.dimensions > 2 || self.layered {
                depth
            } else {
                0
            },
        ]))
    }

    /// The flags that C takes, from those that the caller may choose.
    #[inline]
    pub(crate) fn flags(self, call: Call, flags: ArrayFlags) -> Result<u32> {
        let allowed = ArrayFlags::SURFACE_LOAD_STORE | ArrayFlags::TEXTURE_GATHER;
        let flags = call.ok(runtime::only_flags(
            "flags",
            flags.as_raw(),
            allowed.as_raw(),
        ))?;
        Ok(if self.layered {
            flags | hipArrayLayered
        } else {
            flags
        })
    }

    #[inline]
    pub(crate) fn dimensions(self) -> usize {
        self.dimensions
    }

    #[inline]
    pub(crate) fn is_one_slice(self) -> bool {
        self.dimensions <= 2 && !self.layered
    }

    #[inline]
    pub(crate) fn is_one_row(self) -> bool {
        self.dimensions == 1 && !self.layered
    }

    /// How many levels it takes to get down to one texel.
    #[inline]
    pub(crate) fn most_levels(self) -> u32 {
        let longest = self.size[..self.dimensions].iter().max();
        1 + longest.and_then(|it| it.checked_ilog2()).unwrap_or(0)
    }

    /// The shape of one of those levels.
    #[inline]
    pub(crate) fn level(mut self, level: u32) -> Self {
        for size in &mut self.size[..self.dimensions] {
            *size = (*size >> level).max(1);
        }
        self
    }
}

impl From<usize> for ArrayShape {
    #[inline]
    fn from(width: usize) -> Self {
        Self::new_1d(width)
    }
}

impl From<[usize; 2]> for ArrayShape {
    #[inline]
    fn from([width, height]: [usize; 2]) -> Self {
        Self::new_2d(width, height)
    }
}

impl From<[usize; 3]> for ArrayShape {
    #[inline]
    fn from([width, height, depth]: [usize; 3]) -> Self {
        Self::new_3d(width, height, depth)
    }
}
