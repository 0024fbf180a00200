//! What is out of bounds, or overflows, is refused before it reaches the runtime.

use crate::driver::{assert_invalid, count};
use crate::fixture::{Fixture, PACKED};
use crate::harness::cases;
use bindery_hip::*;

cases! {
    ranges_stay_within_a_buffer,
    boxes_stay_within_a_buffer,
    an_array_is_not_read_into_too_little,
    boxes_stay_within_an_array,
    sizes_do_not_overflow,
    a_padded_size_does_not_overflow,
    grids_fit_in_32_bits,
}

const MAX: usize = usize::MAX;

fn ranges_stay_within_a_buffer() -> Result<()> {
    let fixture = Fixture::new()?;
    let (stream, mut a, mut b, mut graph) = (
        &fixture.stream,
        fixture.zeros(4)?,
        fixture.zeros(4)?,
        Graph::new(&fixture.device)?,
    );
    for offset in [3, 5, MAX / 4, MAX / 4 + 1, MAX] {
        assert_invalid("buffer", || stream.write(&mut a, offset, &[1, 2]));
        assert_invalid("buffer", || stream.read_async(&a, offset, vec![0; 2]));
        assert_invalid("buffer", || fixture.device.read(&a, offset, &mut [0; 2]));
        assert_invalid("dst", || stream.copy(&a, ..2, &mut b, offset));
        assert_invalid("dst", || graph.add_copy(&[], &a, ..2, &mut b, offset));
    }
    for (start, last) in [(0, 4), (3, 1), (0, MAX), (MAX, MAX)] {
        assert_invalid("buffer", || stream.fill(&mut a, start..=last, 1));
        assert_invalid("buffer", || fixture.device.zero(&mut a, start..=last));
        assert_invalid("src", || stream.copy(&a, start..=last, &mut b, 0));
    }
    assert_invalid("buffer", || stream.store_u32(&mut a, 4, 1));
    Ok(())
}

fn boxes_stay_within_a_buffer() -> Result<()> {
    let fixture = Fixture::new()?;
    let (stream, mut a, b) = (&fixture.stream, fixture.zeros(6)?, fixture.zeros(64)?);
    for layout in [
        Layout::rows(5),
        Layout::rows(1),
        Layout::rows(MAX / 2),
        Layout::rows(3).at([0, 1, 0]),
        PACKED.at([MAX, 0, 0]),
    ] {
        assert_invalid("buffer", || stream.fill_bytes_2d(&mut a, layout, 0, [2, 2]));
        assert_invalid("buffer", || {
            stream.fill_bytes_rect(&mut a, layout, 0, [2, 2, 1])
        });
        assert_invalid("buffer", || {
            stream.write_2d(&mut a, layout, &[0; 4], PACKED, [2, 2])
        });
        assert_invalid("dst", || {
            fixture
                .device
                .copy_rect(&b, PACKED, &mut a, layout, [2, 2, 1])
        });
    }
    let ragged = Layout::slices(2, 3);
    assert_invalid("whole number of rows", || {
        stream.copy_rect(&b, ragged, &mut a, PACKED, [1, 1, 2])
    });
    Ok(())
}

/// Misuse: read an array into too short a slice, or with a pitch that overflows.
fn an_array_is_not_read_into_too_little() -> Result<()> {
    let fixture = Fixture::new()?;
    let (array, mut data) = (fixture.array([1; 6])?, [9; 5]);
    for layout in [PACKED, Layout::rows(MAX / 4 + 1), Layout::rows(MAX)] {
        assert_invalid("data", || {
            fixture
                .stream
                .read_array(&array, [0; 3], &mut data, layout, [3, 2, 1])
        });
        assert_invalid("data", || {
            fixture
                .device
                .read_array_2d(&array, [0; 2], &mut data, layout, [3, 2])
        });
    }
    assert_eq!(data, [9; 5]);
    Ok(())
}

fn boxes_stay_within_an_array() -> Result<()> {
    let fixture = Fixture::new()?;
    let mut array = fixture.array([0; 6])?;
    for [x, y] in [[3, 0], [0, 2], [MAX, 0], [MAX / 4 + 1, 0]] {
        assert_invalid("no box of", || {
            fixture
                .stream
                .write_array(&mut array, [x, y, 0], &[1], PACKED, [1; 3])
        });
        assert_invalid("no box of", || {
            fixture
                .stream
                .write_array_2d(&mut array, [x, y], &[1], PACKED, [1; 2])
        });
    }
    let short = Array::from_slice(&fixture.device, [2, 2], ArrayFlags::DEFAULT, &[0_u8; 3]);
    assert_eq!(short.unwrap_err().kind(), ErrorKind::InvalidArgument);
    Ok(())
}

fn sizes_do_not_overflow() -> Result<()> {
    let Fixture { device, stream } = Fixture::new()?;
    let len = MAX / 4 + 2;
    assert_invalid("len", || Buffer::<u32>::zeroed(&device, len));
    assert_invalid("len", || Pinned::<u32>::zeroed(&device, len));
    assert_invalid("len", || Managed::<u32>::zeroed(&device, len));
    assert_invalid("len", || stream.allocate::<u32>(len));
    assert_invalid("size", || Pitched::<u32>::zeroed(&device, [2, len]));
    for shape in [[0, 1, 1], [1 << 32, 1, 1], [1 << 30; 3]] {
        assert_invalid("shape", || {
            Array::<u8>::zeroed(&device, shape, ArrayFlags::DEFAULT)
        });
    }
    Ok(())
}

/// The rows fit in the address space until each is padded to 256 bytes.
fn a_padded_size_does_not_overflow() -> Result<()> {
    let error = Pitched::<u8>::zeroed(&Device::new(1)?, [1, (1 << 56) + 1]).unwrap_err();
    assert!(error.to_string().contains("overflows"), "{error}");
    assert_eq!(count("device memory"), 0);
    Ok(())
}

fn grids_fit_in_32_bits() -> Result<()> {
    let fixture = Fixture::new()?;
    let (kernel, buffer) = (fixture.kernel()?, fixture.zeros(1)?);
    for grid in [
        Grid::new(1 << 32, 1),
        Grid::new(1, [1 << 16, 1 << 16]),
        Grid::new(1, 1).shared::<u64>(MAX),
    ] {
        // SAFETY: nothing is launched.
        assert_invalid("too large", || unsafe {
            fixture.stream.launch(&kernel, grid, (&buffer,))
        });
    }
    let grid = Grid::new([1 << 16, 1 << 16], 1);
    // SAFETY: as above.
    assert_invalid("too large", || unsafe {
        fixture.stream.launch_cooperative(&kernel, grid, (&buffer,))
    });
    Ok(())
}
