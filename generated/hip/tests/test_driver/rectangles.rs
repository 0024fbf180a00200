//! Rectangles and boxes in linear memory, through a stream and through a device.

use crate::harness::cases;
use crate::rig::{PACKED, Rig};
use bindery_hip::*;

cases! {
    rectangles_land_where_their_layouts_say,
    boxes_land_where_their_layouts_say,
    pitched_memory_has_its_own_layout,
}

fn rectangles_land_where_their_layouts_say() -> Result<()> {
    let (rig, right) = (Rig::new()?, Layout::rows(3).at([1, 0, 0]));
    macro_rules! check {
        ($queue:expr) => {
            let (mut a, mut b, mut column) = (rig.zeros(6)?, rig.zeros(6)?, [0; 2]);
            $queue.write_2d(&mut a, right, &[1, 2, 3, 4], PACKED, [2, 2])?;
            $queue.copy_2d(&a, right, &mut b, Layout::rows(4), [2, 2])?;
            $queue.read_2d(&a, right, &mut column, PACKED, [1, 2])?;
            $queue.fill_bytes_2d(&mut a, Layout::rows(3), 0xFF, [1, 2])?;
            assert_eq!(rig.read(&a)?, [u32::MAX, 1, 2, u32::MAX, 3, 4]);
            assert_eq!((rig.read(&b)?, column), (vec![1, 2, 0, 0, 3, 4], [1, 3]));
        };
    }
    check!(rig.stream);
    check!(rig.device);
    Ok(())
}

fn boxes_land_where_their_layouts_say() -> Result<()> {
    let (rig, cube) = (Rig::new()?, Layout::slices(2, 4));
    macro_rules! check {
        ($queue:expr) => {
            let (mut a, mut b, mut edge) = (rig.zeros(8)?, rig.zeros(4)?, [0; 2]);
            $queue.write_rect(&mut a, cube.at([1, 0, 0]), &[1, 2, 3, 4], PACKED, [1, 2, 2])?;
            $queue.copy_rect(&a, cube.at([0, 1, 0]), &mut b, PACKED, [2, 1, 2])?;
            $queue.read_rect(&a, cube.at([1, 0, 0]), &mut edge, PACKED, [1, 1, 2])?;
            $queue.fill_bytes_rect(&mut a, cube, 0xFF, [1, 1, 2])?;
            assert_eq!(rig.read(&a)?, [u32::MAX, 1, 0, 2, u32::MAX, 3, 0, 4]);
            assert_eq!((rig.read(&b)?, edge), (vec![0, 2, 0, 4], [1, 3]));
        };
    }
    check!(rig.stream);
    check!(rig.device);
    Ok(())
}

fn pitched_memory_has_its_own_layout() -> Result<()> {
    let rig = Rig::new()?;
    let mut rows = Pitched::<u32>::zeroed_3d(&rig.device, [1, 2, 2])?;
    let (layout, size) = (rows.layout(), rows.size());
    let sent = rig
        .stream
        .write_rect_async(&mut rows, layout, vec![1, 2, 3, 4], PACKED, size)?;
    let starts = rig
        .device
        .read_to_vec(&rows)?
        .into_iter()
        .step_by(rows.pitch());
    assert_eq!((rows.pitch(), starts.collect()), (64, sent.wait()?));
    Ok(())
}
