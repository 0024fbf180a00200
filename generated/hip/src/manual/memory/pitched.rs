//! Device memory whose rows are padded for speed.

use crate::manual::vocabulary::*;

/// A [`Buffer`] of rows that each start where the device reads fastest. Pass its
/// [`layout`](Self::layout) to the copies of rectangles and boxes, and its
/// [`pitch`](Self::pitch) to kernels.
#[derive(Debug)]
pub struct Pitched<T: Pod> {
    buffer: Buffer<T>,
    size: [usize; 3],
    pitch: usize,
}

super::stands_for_buffer!(Pitched);

impl<T: Pod> Pitched<T> {
    /// The bytes in a row, without padding.
    pub(crate) fn row_bytes(call: Call, size: [usize; 3]) -> Result<usize> {
        call.ok(runtime::pitched(
            "size",
            Layout::PACKED,
            size,
            size_of::<T>(),
            isize::MAX as usize,
        ))
        .map(|it| it.row)
    }

    /// Takes over a new allocation with rows `pitch` bytes apart, and zeroes it.
    ///
    /// # Safety
    /// The runtime allocated `address` on the device for a box of that size, and gave that pitch.
    pub(crate) unsafe fn fresh(
        call: Call,
        address: *mut c_void,
        pitch: usize,
        size: [usize; 3],
        home: Home,
    ) -> Result<Self> {
        // AMD multiplies the padded size without a check, and allocates what that wraps to.
        let bytes = pitch
            .checked_mul(size[1] * size[2])
            .filter(|it| isize::try_from(*it).is_ok());
        let len = bytes.map_or(0, |bytes| bytes / size_of::<T>());
        // SAFETY: by the contract, and the length did not wrap.
        let buffer = unsafe { Buffer::fresh(call, address, len, home, Origin::Device) }?;
        require(
            call,
            bytes.is_some(),
            "size",
            "has an extent that overflows",
        )?;
        let divides = pitch.is_multiple_of(size_of::<T>());
        require(
            call,
            divides,
            "T",
            "has a size that does not divide the pitch",
        )?;
        Ok(Self {
            buffer,
            size,
            pitch: pitch / size_of::<T>(),
        })
    }

    /// The width in elements, the height and the depth.
    pub fn size(&self) -> [usize; 3] {
        self.size
    }

    /// The number of elements from the start of one row to the start of the next.
    pub fn pitch(&self) -> usize {
        self.pitch
    }

    /// Where its rows and slices lie.
    pub fn layout(&self) -> Layout {
        Layout::slices(self.pitch, self.pitch * self.size[1])
    }
}
