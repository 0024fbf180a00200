//! Commands on the same memory never race, from whatever stream. The driver runs nothing that is
//! not waited for, so a missing wait gives wrong data.

use crate::driver::{assert_invalid, calls, unfinished};
use crate::fixture::{Fixture, PACKED, add_increment, increment};
use crate::harness::cases;
use bindery_hip::*;

cases! {
    a_read_waits_for_a_write_on_another_stream,
    a_mapping_waits_for_a_write_on_a_stream,
    a_write_waits_for_reads_on_other_streams,
    reads_and_one_stream_need_no_waits,
    arrays_are_ordered_too,
    a_marker_orders_a_kernel,
    a_graph_waits_for_transfers_and_they_for_it,
    launches_of_one_instance_are_in_order,
    a_graph_that_samples_waits_for_the_array,
    a_mapping_waits_for_a_graph,
    a_mapping_bars_the_graphs_that_conflict,
    threads_share_memory_through_graphs,
}

/// Misuse: queue a write on one stream, then read that memory through another.
fn a_read_waits_for_a_write_on_another_stream() -> Result<()> {
    let fixture = Fixture::new()?;
    let (other, mut buffer) = (fixture.other_stream()?, fixture.zeros(2)?);
    let _sent = other.write_async(&mut buffer, 0, vec![1, 2])?;
    assert_eq!(fixture.read(&buffer)?, [1, 2]);
    other.fill_async(&mut buffer, .., 3)?;
    assert_eq!(fixture.device.read_to_vec(&buffer)?, [3, 3]);
    Ok(())
}

/// Misuse: queue a write on a stream, then map that memory.
fn a_mapping_waits_for_a_write_on_a_stream() -> Result<()> {
    let fixture = Fixture::new()?;
    for mut buffer in [
        Buffer::zeroed_on_host(&fixture.device, 1)?,
        Managed::zeroed(&fixture.device, 1)?.into(),
    ] {
        fixture.stream.fill_async(&mut buffer, .., 4_u32)?;
        assert_eq!(*buffer.map()?, [4]);
        let read = fixture.stream.read_async(&buffer, 0, vec![0])?;
        buffer.map_mut()?[0] = 5;
        assert_eq!(read.wait()?, [4]);
    }
    Ok(())
}

fn a_write_waits_for_reads_on_other_streams() -> Result<()> {
    let fixture = Fixture::new()?;
    let mut buffer = fixture.buffer(&[1])?;
    let read = || fixture.other_stream()?.read_async(&buffer, 0, vec![0]);
    let (first, second) = (read()?, read()?);
    fixture.stream.write(&mut buffer, 0, &[2])?;
    assert_eq!([first.wait()?, second.wait()?], [[1]; 2]);
    Ok(())
}

fn reads_and_one_stream_need_no_waits() -> Result<()> {
    let fixture = Fixture::new()?;
    let (mut a, b) = (fixture.zeros(1)?, fixture.zeros(1)?);
    let _elsewhere = fixture.other_stream()?.read_async(&b, 0, vec![0])?;
    fixture.stream.fill_async(&mut a, .., 1)?;
    fixture.stream.copy(&b, .., &mut a, 0)?;
    assert!(calls("hipStreamWaitEvent").is_empty() && unfinished() > 0);
    Ok(())
}

fn arrays_are_ordered_too() -> Result<()> {
    let fixture = Fixture::new()?;
    let mut whole = MipmappedArray::<u8>::zeroed(&fixture.device, 2, 1, ArrayFlags::DEFAULT)?;
    let (mut level, same) = (whole.level(0)?, whole.level(0)?);
    let _sent = fixture.other_stream()?.write_array_async(
        &mut level,
        [0; 3],
        vec![1, 2],
        PACKED,
        [2, 1, 1],
    )?;
    assert_eq!(fixture.stream.read_array_to_vec(&same)?, [1, 2]);
    Ok(())
}

fn a_marker_orders_a_kernel() -> Result<()> {
    let fixture = Fixture::new()?;
    let (other, kernel, mut buffer) = (
        fixture.other_stream()?,
        fixture.kernel()?,
        fixture.zeros(1)?,
    );
    increment(&other, &kernel, &mut buffer)?;
    fixture.stream.wait_event(&other.marker()?)?;
    assert_eq!(fixture.read(&buffer)?, [1]);
    Ok(())
}

/// An instance that increments the buffer.
fn incrementing(fixture: &Fixture, buffer: &mut Buffer<u32>) -> Result<GraphExec> {
    let mut graph = Graph::new(&fixture.device)?;
    add_increment(&mut graph, &[], &fixture.kernel()?, buffer)?;
    graph.instantiate()
}

fn a_graph_waits_for_transfers_and_they_for_it() -> Result<()> {
    let fixture = Fixture::new()?;
    let mut buffer = fixture.zeros(1)?;
    let mut exec = incrementing(&fixture, &mut buffer)?;
    fixture.other_stream()?.fill_async(&mut buffer, .., 10)?;
    fixture.other_stream()?.launch_graph_async(&mut exec)?;
    assert_eq!(fixture.read(&buffer)?, [11]);
    Ok(())
}

fn launches_of_one_instance_are_in_order() -> Result<()> {
    let fixture = Fixture::new()?;
    let mut exec = Graph::new(&fixture.device)?.instantiate()?;
    let first = fixture.other_stream()?.launch_graph_async(&mut exec)?;
    fixture.stream.launch_graph(&mut exec)?;
    assert!(first.is_complete()?);
    Ok(())
}

fn a_graph_that_samples_waits_for_the_array() -> Result<()> {
    let fixture = Fixture::new()?;
    let (mut graph, mut array) = (Graph::new(&fixture.device)?, fixture.array([0; 6])?);
    let texture = Texture::new(&array, Sampling::new())?;
    // SAFETY: the driver's kernels take a texture too.
    unsafe { graph.add_launch(&[], &fixture.kernel()?, Grid::new(1, 1), (&texture,)) }?;
    let sent =
        fixture
            .other_stream()?
            .write_array_async(&mut array, [0; 3], vec![1], PACKED, [1; 3])?;
    fixture.run(&graph)?;
    assert!(sent.event().is_complete()?);
    Ok(())
}

fn a_mapping_waits_for_a_graph() -> Result<()> {
    let fixture = Fixture::new()?;
    let mut buffer = Buffer::zeroed_on_host(&fixture.device, 1)?;
    let mut exec = incrementing(&fixture, &mut buffer)?;
    fixture.stream.launch_graph_async(&mut exec)?;
    assert_eq!(*buffer.map()?, [1]);
    Ok(())
}

fn a_mapping_bars_the_graphs_that_conflict() -> Result<()> {
    let fixture = Fixture::new()?;
    let mut buffer = Buffer::zeroed_on_host(&fixture.device, 1)?;
    let mut writer = incrementing(&fixture, &mut buffer)?;
    let mut reader = Graph::capture(&fixture.device, |capture| {
        capture.copy(&buffer, .., &mut fixture.zeros(1)?, 0)
    })?
    .instantiate()?;
    let mapped = buffer.map()?;
    assert_invalid("still mapped", || fixture.stream.launch_graph(&mut writer));
    fixture.stream.launch_graph(&mut reader)?;
    drop(mapped);
    let mapped = buffer.map_mut()?;
    assert_invalid("still mapped", || fixture.stream.launch_graph(&mut reader));
    drop(mapped);
    fixture.stream.launch_graph(&mut writer)
}

fn threads_share_memory_through_graphs() -> Result<()> {
    let fixture = Fixture::new()?;
    let (mut buffer, mut threads) = (fixture.zeros(1)?, Vec::new());
    for _ in 0..3 {
        let (stream, mut exec) = (
            fixture.other_stream()?,
            incrementing(&fixture, &mut buffer)?,
        );
        threads.push(std::thread::spawn(move || {
            (0..10)
                .try_for_each(|_| stream.launch_graph_async(&mut exec).map(drop))
                .map(|()| exec)
        }));
    }
    let _instances: Vec<_> = threads
        .into_iter()
        .map(|thread| thread.join().unwrap())
        .collect::<Result<_>>()?;
    assert_eq!(fixture.read(&buffer)?, [30]);
    Ok(())
}
