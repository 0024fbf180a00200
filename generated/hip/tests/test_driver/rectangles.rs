//! Rectangles and boxes in linear memory, through a stream and through a device.

use crate::fixture::{Fixture, PACKED};
use crate::harness::cases;
use bindery_hip::*;

cases! {
    rectangles_land_where_their_layouts_say,
    boxes_land_where_their_layouts_say,
    pitched_memory_has_its_own_layout,
}

fn rectangles_land_where_their_layouts_say() -> Result<()> {
    let (fixture, right) = (Fixture::new()?, Layout::rows(3).at([1, 0, 0]));
    macro_rules! check {
        ($queue:expr) => {
            let (mut a, mut b, mut column) = (fixture.zeros(6)?, fixture.zeros(6)?, [0; 2]);
            $queue.write_2d(&mut a, right, &[1, 2, 3, 4], PACKED, [2, 2])?;
            $queue.copy_2d(&a, right, &mut b, Layout::rows(4), [2, 2])?;
            $queue.read_2d(&a, right, &mut column, PACKED, [1, 2])?;
            $queue.fill_bytes_2d(&mut a, Layout::rows(3), 0xFF, [1, 2])?;
            assert_eq!(fixture.read(&a)?, [u32::MAX, 1, 2, u32::MAX, 3, 4]);
            assert_eq!(
                (fixture.read(&b)?, column),
                (vec![1, 2, 0, 0, 3, 4], [1, 3])
            );
        };
    }
    check!(fixture.stream);
    check!(fixture.device);
    Ok(())
}

fn boxes_land_where_their_layouts_say() -> Result<()> {
    let (fixture, cube) = (Fixture::new()?, Layout::slices(2, 4));
    macro_rules! check {
        ($queue:expr) => {
            let (mut a, mut b, mut edge) = (fixture.zeros(8)?, fixture.zeros(4)?, [0; 2]);
            $queue.write_rect(&mut a, cube.at([1, 0, 0]), &[1, 2, 3, 4], PACKED, [1, 2, 2])?;
            $queue.copy_rect(&a, cube.at([0, 1, 0]), &mut b, PACKED, [2, 1, 2])?;
            $queue.read_rect(&a, cube.at([1, 0, 0]), &mut edge, PACKED, [1, 1, 2])?;
            $queue.fill_bytes_rect(&mut a, cube, 0xFF, [1, 1, 2])?;
            assert_eq!(fixture.read(&a)?, [u32::MAX, 1, 0, 2, u32::MAX, 3, 0, 4]);
            assert_eq!((fixture.read(&b)?, edge), (vec![0, 2, 0, 4], [1, 3]));
        };
    }
    check!(fixture.stream);
    check!(fixture.device);
    Ok(())
}

fn pitched_memory_has_its_own_layout() -> Result<()> {
    let fixture = Fixture::new()?;
    let mut rows = Pitched::<u32>::zeroed_3d(&fixture.device, [1, 2, 2])?;
    let (layout, size) = (rows.layout(), rows.size());
    let sent =
        fixture
            .stream
            .write_rect_async(&mut rows, layout, vec![1, 2, 3, 4], PACKED, size)?;
    let starts = fixture
        .device
        .read_to_vec(&rows)?
        .into_iter()
        .step_by(rows.pitch());
    assert_eq!((rows.pitch(), starts.collect()), (64, sent.wait()?));
    Ok(())
}
