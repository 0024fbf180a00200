//! Each kind of node is added, changed in the graph, and changed in an instance.

use crate::fixture::*;
use bindery_hip::*;
use std::sync::mpsc::channel;

cases![launches, copies, boxes, copies_with_arrays needs Images, fills, callbacks, events, children, allocations];

fn run(fixture: &Fixture, exec: &mut GraphExec, buffer: &Buffer<u32>) -> Result<Vec<u32>> {
    fixture.delay(&fixture.stream)?;
    fixture.stream.launch_graph_async(exec)?;
    fixture.other_stream()?.read_to_vec(buffer)
}

fn launches(fixture: &Fixture) -> Result<()> {
    let (add, mut numbers) = (fixture.module.kernel("add")?, fixture.counting(3)?);
    let mut graph = Graph::new(&fixture.device)?;
    // SAFETY: here and below, the types are the kernel's, and the length is the buffer's.
    let (first, second) = unsafe {
        let first = graph.add_launch(&[], &add, Grid::new(1, 3), (&mut numbers, 1_u32, 3_usize))?;
        let second = graph.add_launch(
            &[first],
            &add,
            Grid::new(1, 3),
            (&mut numbers, 1_u32, 3_usize),
        )?;
        graph.set_launch(
            second,
            &add,
            Grid::new(2, 1),
            (&mut numbers, 10_u32, 3_usize),
        )?;
        (first, second)
    };
    assert_eq!(graph.grid(second)?, Grid::new(2, 1));
    graph.set_priority(first, -1)?;
    graph.copy_attributes(first, second)?;
    assert_eq!(graph.priority(second)?, -1);
    assert_refused(graph.filled_bytes(first), "not added as the kind");

    let flags = InstantiateFlags::AUTO_FREE_ON_LAUNCH;
    let mut exec = graph.instantiate_with_flags(flags)?;
    assert_eq!(exec.flags()?, flags);
    assert_eq!(run(fixture, &mut exec, &numbers)?, [11, 12, 3]);
    exec.set_enabled(first, false)?;
    assert!(!exec.is_enabled(first)? && exec.is_enabled(second)?);
    // SAFETY: as above.
    unsafe {
        exec.set_launch(
            second,
            &add,
            Grid::new(1, 3),
            (&mut numbers, 100_u32, 3_usize),
        )
    }?;
    assert_eq!(run(fixture, &mut exec, &numbers)?, [111, 112, 103]);
    Ok(())
}

fn copies(fixture: &Fixture) -> Result<()> {
    let (mut graph, mut out) = (
        Graph::new(&fixture.device)?,
        Buffer::zeroed(&fixture.device, 3)?,
    );
    let node = graph.add_copy(&[], &fixture.counting(9)?, 1..2, &mut out, 0)?;
    graph.set_copy(node, &fixture.counting(9)?, 5..6, &mut out, 1)?;
    let mut exec = graph.instantiate()?;
    assert_eq!(run(fixture, &mut exec, &out)?, [0, 5, 0]);
    exec.set_copy(node, &fixture.counting(9)?, 8.., &mut out, 2)?;
    assert_eq!(run(fixture, &mut exec, &out)?, [0, 5, 8]);
    assert_refused(
        graph.add_copy(&[], &fixture.counting(9)?, ..0, &mut out, 0),
        "is empty",
    );
    Ok(())
}

fn boxes(fixture: &Fixture) -> Result<()> {
    let (mut graph, mut out) = (
        Graph::new(&fixture.device)?,
        Buffer::zeroed(&fixture.device, 4)?,
    );
    let (numbers, rows, packed) = (fixture.counting(9)?, Layout::rows(3), Layout::PACKED);
    let square = graph.add_copy_rect(&[], &numbers, rows, &mut out, packed, [1, 1, 1])?;
    graph.set_copy_rect(
        square,
        &numbers,
        rows.at([1, 1, 0]),
        &mut out,
        packed,
        [2, 2, 1],
    )?;
    assert_eq!(graph.copied_bytes(square)?, 16);
    // NVIDIA only changes a copy of one row in an instance.
    let row = graph.add_copy_rect(&[square], &numbers, packed, &mut out, packed, [1, 1, 1])?;
    let mut exec = graph.instantiate()?;
    assert_eq!(run(fixture, &mut exec, &out)?, [0, 5, 7, 8]);
    exec.set_copy_rect(
        row,
        &numbers,
        packed.at([2, 0, 0]),
        &mut out,
        packed,
        [1, 1, 1],
    )?;
    assert_eq!(run(fixture, &mut exec, &out)?, [2, 5, 7, 8]);
    Ok(())
}

fn copies_with_arrays(fixture: &Fixture) -> Result<()> {
    let (mut graph, mut out) = (
        Graph::new(&fixture.device)?,
        Buffer::zeroed(&fixture.device, 2)?,
    );
    let mut array = Array::<u32>::zeroed_2d(&fixture.device, [3, 3], ArrayFlags::DEFAULT)?;
    let there = graph.add_copy_buffer_to_array(
        &[],
        &fixture.counting(9)?,
        Layout::PACKED,
        &mut array,
        [0; 3],
        [3, 3, 1],
    )?;
    graph.add_copy_array_to_buffer(
        &[there],
        &array,
        [2, 1, 0],
        &mut out,
        Layout::PACKED,
        [1, 2, 1],
    )?;
    drop(array);
    assert_eq!(run(fixture, &mut graph.instantiate()?, &out)?, [5, 8]);
    Ok(())
}

fn fills(fixture: &Fixture) -> Result<()> {
    let (mut graph, mut out) = (Graph::new(&fixture.device)?, fixture.counting(4)?);
    let node = graph.add_fill(&[], &mut out, .., 1)?;
    graph.set_fill(node, &mut out, 1..3, 70_000)?;
    assert_eq!(graph.filled_bytes(node)?, 8);
    let mut exec = graph.instantiate()?;
    assert_eq!(run(fixture, &mut exec, &out)?, [0, 70_000, 70_000, 3]);
    exec.set_fill(node, &mut out, 2.., 9)?;
    assert_eq!(run(fixture, &mut exec, &out)?, [0, 70_000, 9, 9]);
    assert_refused(
        graph.add_fill(&[], &mut Buffer::zeroed(&fixture.device, 1)?, .., 0.1_f64),
        "does not repeat",
    );
    Ok(())
}

fn callbacks(fixture: &Fixture) -> Result<()> {
    let (mut graph, (sender, receiver)) = (Graph::new(&fixture.device)?, channel());
    let sending = |number| {
        let sender = sender.clone();
        move || sender.send(number).unwrap()
    };
    let node = graph.add_callback(&[], sending(1))?;
    graph.set_callback(node, sending(2))?;
    let mut exec = graph.instantiate()?;
    fixture.stream.launch_graph_async(&mut exec)?;
    exec.set_callback(node, sending(3))?;
    fixture.stream.launch_graph_async(&mut exec)?;
    drop((graph, exec, sender));
    assert_eq!(receiver.iter().collect::<Vec<_>>(), [2, 3]);
    Ok(())
}

fn events(fixture: &Fixture) -> Result<()> {
    let (mut graph, other) = (Graph::new(&fixture.device)?, fixture.other_stream()?);
    let [a, b, c] = [(); 3].map(|()| Event::new(&fixture.device).unwrap());
    let [x, y, z] = [(); 3].map(|()| other.timestamp().unwrap());
    let wait = graph.add_wait(&[], &x)?;
    let record = graph.add_record(&[wait], &a)?;
    graph.set_wait(wait, &y)?;
    graph.set_record(record, &b)?;
    assert!(
        graph.waits_for(wait, &y)? && graph.records(record, &b)? && !graph.records(record, &a)?
    );
    let mut exec = graph.instantiate()?;
    exec.set_wait(wait, &z)?;
    exec.set_record(record, &c)?;

    fixture.delay(&other)?;
    other.record(&z)?;
    fixture.stream.launch_graph(&mut exec)?;
    assert!(z.is_complete()? && !c.elapsed_since(&x)?.is_zero());
    Ok(())
}

fn children(fixture: &Fixture) -> Result<()> {
    let (mut graph, mut out) = (Graph::new(&fixture.device)?, fixture.counting(1)?);
    let mut copying = |index| {
        Graph::capture(&fixture.device, |capture| {
            capture.copy(&fixture.counting(9)?, index..=index, &mut out, 0)
        })
    };
    let (first, second) = (copying(3)?, copying(8)?);
    // SAFETY: the graph is one node, and the same call built both children.
    let node = unsafe { graph.add_child(&[], &first) }?;
    assert!(!graph.child(node)?.is_null() && graph.child(node)? != first.as_raw());
    drop(first);
    let mut exec = graph.instantiate()?;
    assert_eq!(run(fixture, &mut exec, &out)?, [3]);
    // SAFETY: as above.
    unsafe { exec.set_child(node, &second) }?;
    drop(second);
    assert_eq!(run(fixture, &mut exec, &out)?, [8]);
    Ok(())
}

fn allocations(fixture: &Fixture) -> Result<()> {
    let (device, mut graph) = (&fixture.device, Graph::new(&fixture.device)?);
    let (echo, mut out) = (
        fixture.module.kernel("echo")?,
        Buffer::<f64>::zeroed(&fixture.device, 6)?,
    );
    // SAFETY: the memory is freed after its one use, which only compares its address. The types
    // are the kernel's, and the graph is instantiated once.
    unsafe {
        let allocation = graph.add_allocation(&[], 4096)?;
        let (address, bytes) = graph.allocation(allocation)?;
        let args = (
            1_i8,
            false,
            0_i16,
            [0.0_f32; 3],
            [0_u64; 2],
            address,
            &mut out,
        );
        let launch = graph.add_launch(&[allocation], &echo, Grid::new(1, 1), args)?;
        let free = graph.add_free(&[launch], address)?;
        assert_eq!((graph.freed_address(free)?, bytes), (address, 4096));
    }
    fixture.stream.launch_graph(&mut graph.instantiate()?)?;
    assert_eq!(
        fixture.stream.read_to_vec(&out)?,
        [1.0, 0.0, 0.0, 0.0, 0.0, 0.0]
    );
    assert!(device.graph_memory(GraphMemoryCounter::RESERVED_MEM_HIGH)? >= 4096);
    drop(graph);
    device.trim_graph_memory()?;
    device.reset_graph_memory_counter(GraphMemoryCounter::RESERVED_MEM_HIGH)?;
    assert_eq!(
        device.graph_memory(GraphMemoryCounter::RESERVED_MEM_HIGH)?,
        0
    );
    Ok(())
}
