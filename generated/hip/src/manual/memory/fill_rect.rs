//! Fills of rectangles and boxes on a stream.
//!
//! A capture on HIP 6 gets them wrong: before 6.2 it refuses a rectangle and silently drops a box,
//! and 6.2 forgets how far apart a box's slices are. So there it records them in pieces.

use crate::manual::vocabulary::*;

const RECTANGLE: Call = Call::new("hipMemset2DAsync");
const BOX: Call = Call::new("hipMemset3DAsync");

/// The most pieces of one fill. Each is a node, and AMD recurses once for each node of a chain.
const MOST_PIECES: usize = 4096;

/// # Safety
/// The stream may write the box whose corner is there.
#[inline]
unsafe fn record_in_pieces(
    call: Call,
    stream: &Stream,
    corner: *mut c_void,
    layout: runtime::Pitched,
    byte: c_int,
) -> Result<()> {
    let ([width, height, depth], raw) = (layout.region, stream.as_raw());
    // Rows without gaps are one long row.
    let (width, height) = if layout.row == width {
        (width * height, 1)
    } else {
        (width, height)
    };
    let by_row = on_amd_before(6, 2);
    let rows = if by_row { height } else { 1 };
    let too_many = "a fill of more than 4096 separate pieces in a capture before HIP 7";
    not_on_amd(call, rows * depth > MOST_PIECES, too_many)?;
    for piece in 0..rows * depth {
        let start =
            corner.wrapping_byte_add(piece / rows * layout.slice + piece % rows * layout.row);
        // SAFETY: the piece is one of the box's rows or slices.
        unsafe {
            match by_row || height == 1 {
                true => checked!(hipMemsetAsync(start, byte, width, raw)),
                false => checked!(hipMemset2DAsync(
                    start, layout.row, byte, width, height, raw
                )),
            }
        }?;
    }
    Ok(())
}

impl Stream {
    /// Queues the fill of a rectangle, whose size has two numbers, or of a box.
    fn queue_fill<T: Pod, const N: usize>(
        &self,
        buffer: &mut Buffer<T>,
        layout: Layout,
        byte: u8,
        size: [usize; N],
    ) -> Result<Work<'_>> {
        let (call, byte) = (if N == 2 { RECTANGLE } else { BOX }, c_int::from(byte));
        let region = std::array::from_fn(|axis| size.get(axis).copied().unwrap_or(1));
        call.ok(self.home().admit(buffer.home()))?;
        let layout = runtime::pitched("buffer", layout, region, size_of::<T>(), buffer.bytes());
        let layout = rect::for_fill(call.ok(layout)?);
        rect::direction(call, buffer.is_on_host(), true)?;
        let corner = buffer.as_raw().wrapping_byte_add(layout.start);
        let pointer = rect::pointer(call, corner, layout)?;
        let mut work = Recordable::begin(self, call);
        work.writes(buffer)?;
        work.ready()?;
        let ([width, height, _], raw) = (layout.region, self.as_raw());
        // SAFETY: the box is within the buffer, which the work has claimed.
        unsafe {
            if self.state().recorder.is_some() && on_amd_before(7, 0) {
                record_in_pieces(call, self, corner, layout, byte)
            } else if N == 2 {
                checked!(hipMemset2DAsync(
                    corner, layout.row, byte, width, height, raw
                ))
            } else {
                checked!(hipMemset3DAsync(
                    pointer,
                    byte,
                    rect::extent(layout.region),
                    raw
                ))
            }
        }?;
        Ok(work)
    }

    /// Sets every byte in a rectangle of a buffer on a stream.
    #[doc(alias = "hipMemset2DAsync")]
    pub fn fill_bytes_2d<T: Pod>(
        &self,
        buffer: &mut Buffer<T>,
        buffer_layout: Layout,
        byte: u8,
        size: [usize; 2],
    ) -> Result<()> {
        self.queue_fill(buffer, buffer_layout, byte, size)?.wait()
    }

    /// Starts [`fill_bytes_2d`](Self::fill_bytes_2d) and returns at once. The result tells of
    /// the end.
    pub fn fill_bytes_2d_async<T: Pod>(
        &self,
        buffer: &mut Buffer<T>,
        buffer_layout: Layout,
        byte: u8,
        size: [usize; 2],
    ) -> Result<Event> {
        self.queue_fill(buffer, buffer_layout, byte, size)?.defer()
    }

    /// Sets every byte in a box of a buffer on a stream.
    #[doc(alias = "hipMemset3DAsync")]
    pub fn fill_bytes_rect<T: Pod>(
        &self,
        buffer: &mut Buffer<T>,
        buffer_layout: Layout,
        byte: u8,
        region: [usize; 3],
    ) -> Result<()> {
        self.queue_fill(buffer, buffer_layout, byte, region)?.wait()
    }

    /// Starts [`fill_bytes_rect`](Self::fill_bytes_rect) and returns at once. The result tells of
    /// the end.
    pub fn fill_bytes_rect_async<T: Pod>(
        &self,
        buffer: &mut Buffer<T>,
        buffer_layout: Layout,
        byte: u8,
        region: [usize; 3],
    ) -> Result<Event> {
        self.queue_fill(buffer, buffer_layout, byte, region)?
            .defer()
    }
}
