//! Buffers, pinned memory and pipes.

use crate::driver::{arguments, assert_invalid, calls, last, run_until_idle};
use crate::fixture::{Fixture, RW, WORDS, raw};
use crate::harness::{cases, leak_on_purpose};
use bindery_opencl::sys::*;
use bindery_opencl::*;
use bindery_opencl_test_driver::GARBAGE;

cases! {
    a_fresh_buffer_or_pinned_allocation_is_zeros,
    supplied_data_is_not_zeroed_first,
    offsets_and_ranges_count_elements,
    a_transfer_of_nothing_still_keeps_its_wait_list,
    rectangles_follow_the_layout_of_each_side,
    a_mapping_is_written_back_when_it_ends,
    a_forgotten_mapping_bars_further_use,
    the_parts_of_a_split_are_disjoint_and_can_be_joined,
    a_vec_that_a_buffer_took_outlives_its_parts_and_commands,
    a_host_pointer_flag_is_refused,
    migration_names_the_buffer_and_keeps_its_contents,
    a_pipe_has_packets_of_its_type,
}

fn a_fresh_buffer_or_pinned_allocation_is_zeros() -> Result<()> {
    let fixture = Fixture::full()?;
    // SAFETY: this driver's fresh memory is initialised, with garbage.
    let unfilled = unsafe { Buffer::<u8>::uninit(&fixture.context, RW, 3) }?;
    assert_eq!(fixture.queue.read_to_vec(&unfilled)?, [GARBAGE; 3]);

    // Three bytes are no size for a fill's pattern.
    let buffer = Buffer::<[u8; 3]>::zeroed(&fixture.queue, RW, 5)?;
    assert_eq!(fixture.other_queue()?.read_to_vec(&buffer)?, [[0; 3]; 5]);
    assert_eq!(*Pinned::<u32>::zeroed(&fixture.queue, 5)?, [0; 5]);
    Ok(())
}

fn supplied_data_is_not_zeroed_first() -> Result<()> {
    let fixture = Fixture::full()?;
    assert_eq!(
        fixture.queue.read_to_vec(&fixture.buffer(&[1, 2])?)?,
        [1, 2]
    );
    assert_eq!(*Pinned::from_slice(&fixture.queue, &[3, 4])?, [3, 4]);
    assert_eq!(fixture.svm_elements(&fixture.svm(&[5, 6])?)?, [5, 6]);
    assert!(calls("clEnqueueFillBuffer").is_empty() && calls("clEnqueueSVMMemFill").is_empty());
    Ok(())
}

fn offsets_and_ranges_count_elements() -> Result<()> {
    let fixture = Fixture::full()?;
    let (mut buffer, source) = (fixture.buffer(&[0; 8])?, fixture.buffer(&[4, 5, 6])?);
    fixture.queue.write(&mut buffer, 1, &[1, 2])?;
    fixture.queue.fill(&mut buffer, 3..=4, 3)?;
    fixture.queue.copy(&source, 1.., &mut buffer, 5)?;
    let mut back = [9; 7];
    fixture.queue.read(&buffer, 1, &mut back)?;
    assert_eq!(back, [1, 2, 3, 3, 5, 6, 0]);
    Ok(())
}

fn a_transfer_of_nothing_still_keeps_its_wait_list() -> Result<()> {
    let fixture = Fixture::full()?;
    let (mut buffer, earlier) = (fixture.buffer(&[1])?, fixture.other_queue()?.marker()?);
    fixture
        .queue
        .after([&earlier])?
        .write(&mut buffer, 1, &[])?;
    assert!(earlier.is_complete()?);
    assert!(fixture.queue.map(&mut buffer, 1..)?.is_empty());
    Ok(())
}

fn rectangles_follow_the_layout_of_each_side() -> Result<()> {
    let fixture = Fixture::full()?;
    let (mut wide, mut narrow) = (fixture.buffer(&[0; 12])?, fixture.buffer(&[0; 6])?);
    let (inner, square) = (Layout::rows(4).at([1, 1, 0]), [2, 2, 1]);
    let queue = &fixture.queue;
    queue.write_rect(&mut wide, inner, &[1, 2, 3, 4], Layout::PACKED, square)?;
    assert_eq!(
        queue.read_to_vec(&wide)?,
        [0, 0, 0, 0, 0, 1, 2, 0, 0, 3, 4, 0]
    );
    queue.copy_rect(&wide, inner, &mut narrow, Layout::rows(3), square)?;
    let mut back = [9; 6];
    let shifted = Layout::rows(3).at([1, 0, 0]);
    queue.read_rect(&narrow, Layout::rows(3), &mut back, shifted, square)?;
    assert_eq!(back, [9, 1, 2, 9, 3, 4]);
    Ok(())
}

fn a_mapping_is_written_back_when_it_ends() -> Result<()> {
    let fixture = Fixture::full()?;
    let mut buffer = fixture.buffer(&[1, 2, 3])?;
    let mut mapped = fixture.queue.map_mut(&mut buffer, 1..)?;
    mapped[0] *= 10;
    mapped.unmap()?;
    fixture.queue.map_mut(&mut buffer, 2..)?[0] *= 10;
    assert_eq!(*fixture.other_queue()?.map(&mut buffer, ..)?, [1, 20, 30]);
    Ok(())
}

fn a_forgotten_mapping_bars_further_use() -> Result<()> {
    let fixture = Fixture::full()?;
    let mut buffer = fixture.buffer(&[0; 8])?;
    let mapped = fixture.queue.map_mut(&mut buffer, ..)?;
    leak_on_purpose(&["cl_context", "cl_mem", "mapping"], || {
        std::mem::forget(mapped)
    });
    assert_invalid("still mapped", || fixture.queue.read_to_vec(&buffer));
    assert_invalid("still mapped", || fixture.queue.map(&mut buffer, ..));
    assert_invalid("still mapped", || buffer.split_off(4));
    Ok(())
}

fn the_parts_of_a_split_are_disjoint_and_can_be_joined() -> Result<()> {
    let fixture = Fixture::full()?;
    let mut front = fixture.buffer(&[0; 12])?;
    let mut middle = front.split_off(4)?;
    let mut back = middle.split_off(4)?;
    for (part, value) in [&mut front, &mut middle, &mut back].into_iter().zip(1..) {
        fixture.queue.fill_async(part, .., value)?;
    }
    middle.unsplit(back)?;
    front.unsplit(middle)?;
    let joined = fixture.other_queue()?.read_to_vec(&front)?;
    assert_eq!(joined, [[1; 4], [2; 4], [3; 4]].concat());

    let error = front.unsplit(fixture.buffer(&[0; 4])?).unwrap_err();
    assert_eq!(
        (error.kind(), front.len()),
        (ErrorKind::InvalidArgument, 12)
    );
    Ok(())
}

fn a_vec_that_a_buffer_took_outlives_its_parts_and_commands() -> Result<()> {
    let fixture = Fixture::full()?;
    let data = Vec::from_iter(0..8_u32);
    let address = data.as_ptr().addr();
    let mut buffer = Buffer::from_vec(&fixture.context, RW, data)?;
    let flags = (CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR) as usize;
    assert_eq!(
        arguments("clCreateBuffer", ["flags", "host_ptr"]),
        [flags, address]
    );

    let back = buffer.split_off(4)?;
    drop(buffer);
    run_until_idle();
    let pending = fixture.queue.read_async(&back, 0, vec![0; 4])?;
    drop(back);
    assert_eq!(pending.wait()?, [4, 5, 6, 7]);
    Ok(())
}

fn a_host_pointer_flag_is_refused() -> Result<()> {
    let fixture = Fixture::full()?;
    let flags = MemFlags::from_raw(CL_MEM_USE_HOST_PTR);
    assert_invalid("`flags`", || {
        Buffer::from_slice(&fixture.context, flags, &[1])
    });
    assert_invalid("`flags`", || Buffer::<u8>::zeroed(&fixture.queue, flags, 1));
    let pixel = ImageShape::new_1d(1);
    assert_invalid("`flags`", || {
        Image::from_slice(&fixture.context, flags, WORDS, pixel, &[1])
    });
    Ok(())
}

fn migration_names_the_buffer_and_keeps_its_contents() -> Result<()> {
    let fixture = Fixture::full()?;
    let mut buffer = fixture.buffer(&[1])?;
    fixture.queue.migrate(&mut buffer, MigrationFlags::HOST)?;
    let call = last("clEnqueueMigrateMemObjects");
    assert_eq!(call.list("mem_objects"), raw![buffer]);
    assert_eq!(call.get("flags"), CL_MIGRATE_MEM_OBJECT_HOST as usize);
    let undefined = MigrationFlags::from_raw(CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED);
    assert_invalid("`flags`", || fixture.queue.migrate(&mut buffer, undefined));
    Ok(())
}

fn a_pipe_has_packets_of_its_type() -> Result<()> {
    let pipe = Pipe::<[f32; 4]>::new(&Fixture::full()?.context, 7)?;
    assert_eq!(pipe.pipe_info(PipeInfo::PACKET_SIZE)?, 16);
    assert_eq!(pipe.pipe_info(PipeInfo::MAX_PACKETS)?, 7);
    assert_eq!(pipe.info(MemInfo::TYPE)?, MemObjectType::PIPE);
    Ok(())
}
