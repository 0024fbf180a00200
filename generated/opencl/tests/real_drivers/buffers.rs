//! Buffers, and the host's ways into them.

use crate::fixture::{Fixture, PATIENCE, RW, cases};
use bindery_opencl::*;
use std::sync::mpsc::channel;

cases! {
    parts_are_written_copied_and_filled,
    nothing_is_a_valid_amount,
    bounds_are_checked,
    boxes_are_copied,
    fresh_memory_is_zero,
    a_buffer_splits_and_joins,
    any_splits_and_joins_keep_the_contents,
    a_vector_is_taken_over,
    a_mapping_is_read_and_written,
    pinned_memory_makes_a_round_trip,
    migration_keeps_the_contents,
    a_buffer_takes_properties,
    a_raw_handle_makes_a_round_trip,
    queues_wait_for_each_other,
}

fn parts_are_written_copied_and_filled(fixture: &Fixture) -> Result<()> {
    let (mut first, mut second) = (fixture.buffer(&[0_u16; 6])?, fixture.buffer(&[9_u16; 6])?);
    fixture.queue.write(&mut first, 1, &[1, 2, 3])?;
    fixture.queue.fill(&mut first, 4.., 7)?;
    fixture.queue.copy(&first, 2..=4, &mut second, 1)?;
    assert_eq!(fixture.queue.read_to_vec(&first)?, [0, 1, 2, 3, 7, 7]);
    let mut part = [0; 5];
    fixture.queue.read(&second, 1, &mut part)?;
    assert_eq!(part, [2, 3, 7, 9, 9]);
    assert_eq!((first.len(), first.info(MemInfo::SIZE)?), (6, 12));
    Ok(())
}

fn nothing_is_a_valid_amount(fixture: &Fixture) -> Result<()> {
    let mut buffer = fixture.buffer(&[1_u8, 2])?;
    fixture.queue.write(&mut buffer, 2, &[])?;
    fixture.queue.fill(&mut buffer, 1..1, 0)?;
    assert_eq!(
        fixture.queue.read_async(&buffer, 0, Vec::new())?.wait()?,
        []
    );
    assert!(fixture.queue.map(&mut buffer, 2..)?.is_empty());
    assert_eq!(fixture.queue.read_to_vec(&buffer)?, [1, 2]);
    Ok(())
}

fn bounds_are_checked(fixture: &Fixture) -> Result<()> {
    let mut buffer = fixture.buffer(&[1_u32, 2])?;
    for refused in [
        fixture.queue.write(&mut buffer, 1, &[0, 0]),
        fixture.queue.write(&mut buffer, usize::MAX / 4 + 1, &[0]),
        fixture.queue.fill(&mut buffer, ..3, 0),
        fixture.queue.map(&mut buffer, 3..).map(drop),
    ] {
        assert_eq!(refused.unwrap_err().kind(), ErrorKind::InvalidArgument);
    }
    assert_eq!(fixture.queue.read_to_vec(&buffer)?, [1, 2]);
    Ok(())
}

fn boxes_are_copied(fixture: &Fixture) -> Result<()> {
    let (mut grid, mut copy) = (fixture.buffer(&[0_u32; 12])?, fixture.buffer(&[0_u32; 6])?);
    let (middle, region) = (Layout::rows(4).at([1, 1, 0]), [2, 2, 1]);
    fixture
        .queue
        .write_rect(&mut grid, middle, &[1, 2, 3, 4], Layout::PACKED, region)?;
    assert_eq!(
        fixture.queue.read_to_vec(&grid)?,
        [0, 0, 0, 0, 0, 1, 2, 0, 0, 3, 4, 0]
    );
    fixture.queue.copy_rect(
        &grid,
        middle,
        &mut copy,
        Layout::rows(3).at([1, 0, 0]),
        region,
    )?;
    assert_eq!(fixture.queue.read_to_vec(&copy)?, [0, 1, 2, 0, 3, 4]);
    let mut columns = [9; 4];
    let slices = Layout::slices(2, 4).at([1, 0, 1]);
    fixture
        .queue
        .read_rect(&grid, slices, &mut columns, Layout::PACKED, [1, 2, 2])?;
    assert_eq!(columns, [1, 0, 3, 0]);
    Ok(())
}

fn fresh_memory_is_zero(fixture: &Fixture) -> Result<()> {
    // The allocator is likely to hand these bytes out again.
    drop(
        fixture
            .queue
            .read_to_vec(&fixture.buffer(&[0xff_u8; 3000])?)?,
    );
    let buffer = Buffer::<[u8; 3]>::zeroed(&fixture.queue, RW, 1000)?;
    assert_eq!(
        fixture.second_queue()?.read_to_vec(&buffer)?,
        [[0; 3]; 1000]
    );
    assert_eq!(*Pinned::<u8>::zeroed(&fixture.queue, 3000)?, [0; 3000]);
    Ok(())
}

fn a_buffer_splits_and_joins(fixture: &Fixture) -> Result<()> {
    let step = fixture.device.info(DeviceInfo::MEM_BASE_ADDR_ALIGN)? as usize / 8;
    let mut front = fixture.buffer(&vec![0_u8; 3 * step])?;
    let mut middle = front.split_off(step)?;
    let mut back = middle.split_off(step)?;
    fixture.queue.fill(&mut middle, .., 1)?;
    fixture.queue.fill(&mut back, .., 2)?;
    assert_eq!((back.len(), back.info(MemInfo::OFFSET)?), (step, 2 * step));
    middle.unsplit(back)?;
    front.unsplit(middle)?;
    let expected: Vec<u8> = (0..3 * step).map(|index| (index / step) as u8).collect();
    assert_eq!(fixture.queue.read_to_vec(&front)?, expected);
    Ok(())
}

/// NVIDIA's driver crashes or loses data if sub-buffers overlap in some ways.
fn any_splits_and_joins_keep_the_contents(fixture: &Fixture) -> Result<()> {
    let step = fixture.device.info(DeviceInfo::MEM_BASE_ADDR_ALIGN)? as usize / 8;
    let mut seed = 1_u32;
    let mut below = |end: usize| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (seed >> 16) as usize % end
    };
    for round in 0..100 {
        // Each part has its expected contents, and the number of each split that it came from.
        let mut parts = vec![(
            fixture.buffer(&vec![0_u8; 8 * step])?,
            vec![0; 8 * step],
            vec![],
        )];
        for turn in 1..=30 {
            let index = below(parts.len());
            let is_joinable = parts
                .get(index + 1)
                .is_some_and(|next| next.2 == parts[index].2);
            let (buffer, data, splits) = &mut parts[index];
            match below(4) {
                0 if data.len() > step => {
                    let at = (1 + below(data.len() / step - 1)) * step;
                    splits.push(turn);
                    let back = (buffer.split_off(at)?, data.split_off(at), splits.clone());
                    parts.insert(index + 1, back);
                }
                1 if is_joinable => {
                    let back = parts.remove(index + 1);
                    let (buffer, data, splits) = &mut parts[index];
                    buffer.unsplit(back.0)?;
                    data.extend(back.1);
                    splits.pop();
                }
                2 => assert!(
                    fixture.queue.read_to_vec(buffer)? == *data,
                    "{round}, {turn}"
                ),
                _ => {
                    fixture.queue.fill_async(buffer, .., turn)?;
                    data.fill(turn);
                }
            }
        }
        while !parts.is_empty() {
            parts.remove(below(parts.len()));
        }
    }
    Ok(())
}

fn a_vector_is_taken_over(fixture: &Fixture) -> Result<()> {
    let (sender, freed) = channel();
    #[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
    #[repr(C, align(1024))]
    struct Page([u8; 1024]);
    let pages = vec![Page([1; 1024]); 2];
    let address = pages.as_ptr().addr();
    let mut buffer = Buffer::from_vec(&fixture.context, RW, pages)?;
    assert_eq!(buffer.info(MemInfo::HOST_PTR)?.addr(), address);
    buffer.on_release(move || sender.send(()).unwrap())?;
    fixture.queue.write(&mut buffer, 1, &[Page([2; 1024])])?;
    let pages = fixture.queue.read_to_vec(&buffer)?;
    assert_eq!((pages[0].0, pages[1].0), ([1; 1024], [2; 1024]));
    drop(buffer);
    freed.recv_timeout(PATIENCE).unwrap();
    Ok(())
}

fn a_mapping_is_read_and_written(fixture: &Fixture) -> Result<()> {
    let mut buffer = fixture.buffer(&[1_u64, 2, 3, 4])?;
    fixture.queue.map_mut(&mut buffer, 1..3)?.reverse();
    let mapped = fixture.queue.map(&mut buffer, 1..)?;
    assert_eq!(*mapped, [3, 2, 4]);
    mapped.unmap()?;
    assert_eq!(buffer.info(MemInfo::MAP_COUNT)?, 0);
    Ok(())
}

fn pinned_memory_makes_a_round_trip(fixture: &Fixture) -> Result<()> {
    let mut buffer = Buffer::zeroed(&fixture.queue, RW, 4)?;
    let input = Pinned::from_slice(&fixture.queue, &[1_i32, 2, 3])?;
    let input = fixture.queue.write_async(&mut buffer, 1, input)?.wait()?;
    assert_eq!(
        *fixture.queue.read_async(&buffer, 0, input)?.wait()?,
        [0, 1, 2]
    );
    Ok(())
}

fn migration_keeps_the_contents(fixture: &Fixture) -> Result<()> {
    let mut buffer = fixture.buffer(&[1_u8, 2])?;
    fixture
        .queue
        .migrate(&mut buffer, MigrationFlags::default())?;
    let event = fixture
        .queue
        .migrate_async(&mut buffer, MigrationFlags::HOST)?;
    assert_eq!(
        event.info(EventInfo::COMMAND_TYPE)?,
        CommandType::MIGRATE_MEM_OBJECTS
    );
    assert_eq!(fixture.queue.read_to_vec(&buffer)?, [1, 2]);
    Ok(())
}

fn a_buffer_takes_properties(fixture: &Fixture) -> Result<()> {
    // SAFETY: there are no properties, and the buffer is filled before it is read.
    let mut buffer = unsafe { Buffer::with_properties(&fixture.context, &[], RW, 2) }?;
    fixture.queue.fill(&mut buffer, .., 5_u32)?;
    assert_eq!(fixture.queue.read_to_vec(&buffer)?, [5, 5]);
    Ok(())
}

fn a_raw_handle_makes_a_round_trip(fixture: &Fixture) -> Result<()> {
    let raw = fixture.buffer(&[1_u16, 2])?.into_raw();
    // SAFETY: the handle is live and initialised, and only one of its two owners is used.
    let (kept, buffer) = unsafe {
        let kept = Memory::from_borrowed_raw(&fixture.context, raw)?;
        (kept, Buffer::<u16>::from_raw(&fixture.context, raw)?)
    };
    assert_eq!(buffer.info(MemInfo::REFERENCE_COUNT)?, 2);
    drop(kept);
    assert_eq!(fixture.queue.read_to_vec(&buffer)?, [1, 2]);
    Ok(())
}

fn queues_wait_for_each_other(fixture: &Fixture) -> Result<()> {
    let (other, len) = (fixture.second_queue()?, 1 << 20);
    let mut buffer = Buffer::zeroed(&fixture.queue, RW, len)?;
    for round in 1..=8_u32 {
        let write = fixture
            .queue
            .write_async(&mut buffer, 0, vec![round; len])?;
        assert_eq!(other.map(&mut buffer, len - 1..)?[0], round);
        let read = other.read_async(&buffer, 0, write.wait()?)?;
        fixture.queue.fill(&mut buffer, .., 0)?;
        assert!(read.wait()?.iter().all(|element| *element == round));
    }
    Ok(())
}
