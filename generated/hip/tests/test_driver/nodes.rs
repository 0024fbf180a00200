//! Each kind of node is added, read and changed, in a graph and in its instance.

use crate::driver::{answer, assert_called, assert_invalid, count};
use crate::fixture::{Fixture, PACKED, Probe, add_increment};
use crate::harness::cases;
use bindery_hip::*;

cases! {
    launches,
    copies,
    copies_of_boxes,
    fills,
    callbacks,
    events,
    children,
    allocations,
    a_call_for_another_kind_is_refused,
}

fn launches() -> Result<()> {
    let fixture = Fixture::new()?;
    let (mut graph, kernel, mut buffer) = (
        Graph::new(&fixture.device)?,
        fixture.kernel()?,
        fixture.zeros(3)?,
    );
    let node = add_increment(&mut graph, &[], &kernel, &mut fixture.zeros(1)?)?;
    // SAFETY: the type is the kernel's, and each thread has an element.
    unsafe { graph.set_launch(node, &kernel, Grid::new(1, 2), (&mut buffer,)) }?;
    assert_eq!(
        (graph.grid(node)?, count("device memory")),
        (Grid::new(1, 2), 1)
    );
    let mut exec = graph.instantiate()?;
    fixture.stream.launch_graph_async(&mut exec)?;
    // SAFETY: as above.
    unsafe { exec.set_launch(node, &kernel, Grid::new(1, 1), (&mut buffer,)) }?;
    fixture.stream.launch_graph(&mut exec)?;
    assert_eq!(fixture.read(&buffer)?, [2, 1, 0]);

    let other = add_increment(&mut graph, &[node], &kernel, &mut buffer)?;
    graph.set_priority(node, 1)?;
    graph.copy_attributes(node, other)?;
    assert_called(
        "hipGraphKernelNodeCopyAttributes",
        &[("hSrc", node.as_raw().addr())],
    );
    answer("hipGraphKernelNodeGetAttribute", "value", -2);
    assert_eq!(graph.priority(other)?, -2);
    Ok(())
}

fn copies() -> Result<()> {
    let fixture = Fixture::new()?;
    let (mut graph, mut dst) = (Graph::new(&fixture.device)?, fixture.zeros(3)?);
    let node = graph.add_copy(&[], &fixture.buffer(&[1])?, .., &mut dst, 0)?;
    graph.set_copy(node, &fixture.buffer(&[1, 2])?, 1.., &mut dst, 1)?;
    let mut exec = graph.instantiate()?;
    fixture.stream.launch_graph_async(&mut exec)?;
    exec.set_copy(node, &fixture.buffer(&[3])?, .., &mut dst, 2)?;
    fixture.stream.launch_graph(&mut exec)?;
    assert_eq!(fixture.read(&dst)?, [0, 2, 3]);
    Ok(())
}

fn copies_of_boxes() -> Result<()> {
    let fixture = Fixture::new()?;
    let (mut graph, src, mut dst) = (
        Graph::new(&fixture.device)?,
        fixture.buffer(&[1, 2])?,
        fixture.zeros(8)?,
    );
    let (column, at) = ([1, 2, 1], |x| Layout::rows(4).at([x, 0, 0]));
    let node = graph.add_copy_rect(&[], &src, PACKED, &mut dst, at(0), column)?;
    graph.set_copy_rect(node, &src, PACKED, &mut dst, at(1), column)?;
    assert_eq!(graph.copied_bytes(node)?, 8);
    let mut array = fixture.array([0; 6])?;
    let stored =
        graph.add_copy_buffer_to_array(&[], &src, PACKED, &mut array, [1, 0, 0], column)?;
    graph.add_copy_array_to_buffer(&[stored], &array, [1, 0, 0], &mut dst, at(3), column)?;
    let mut exec = graph.instantiate()?;
    fixture.stream.launch_graph_async(&mut exec)?;
    exec.set_copy_rect(node, &src, PACKED, &mut dst, at(2), column)?;
    fixture.stream.launch_graph(&mut exec)?;
    assert_eq!(fixture.read(&dst)?, [0, 1, 1, 1, 0, 2, 2, 2]);
    Ok(())
}

fn fills() -> Result<()> {
    let fixture = Fixture::new()?;
    let (mut graph, mut buffer) = (Graph::new(&fixture.device)?, fixture.zeros(4)?);
    let node = graph.add_fill(&[], &mut buffer, .., 1)?;
    graph.set_fill(node, &mut buffer, 1..3, 0x0102_0102)?;
    assert_eq!(graph.filled_bytes(node)?, 8);
    let mut exec = graph.instantiate()?;
    fixture.stream.launch_graph_async(&mut exec)?;
    exec.set_fill(node, &mut buffer, 2.., 3)?;
    fixture.stream.launch_graph(&mut exec)?;
    assert_eq!(fixture.read(&buffer)?, [0, 0x0102_0102, 3, 3]);
    let mut wide = Buffer::<u64>::zeroed(&fixture.device, 1)?;
    assert_invalid("does not repeat a word", || {
        graph.add_fill(&[], &mut wide, .., 1)
    });
    assert_invalid("is empty", || graph.add_fill(&[], &mut buffer, ..0, 1));
    Ok(())
}

fn callbacks() -> Result<()> {
    let (fixture, probes) = (Fixture::new()?, <[Probe; 3]>::default());
    let mut graph = Graph::new(&fixture.device)?;
    let node = graph.add_callback(&[], probes[0].closure())?;
    graph.set_callback(node, probes[1].closure())?;
    let mut exec = graph.instantiate()?;
    graph.set_callback(node, || ())?;
    fixture.stream.launch_graph_async(&mut exec)?;
    exec.set_callback(node, probes[2].closure())?;
    fixture.stream.launch_graph_async(&mut exec)?;
    fixture.stream.launch_graph_async(&mut exec)?;
    assert_eq!(
        probes.each_ref().map(Probe::calls_and_closures),
        [(0, 0), (1, 0), (2, 1)]
    );
    Ok(())
}

fn events() -> Result<()> {
    let fixture = Fixture::new()?;
    let (mut graph, new) = (Graph::new(&fixture.device)?, || Event::new(&fixture.device));
    let (wait, record) = (
        graph.add_wait(&[], &new()?)?,
        graph.add_record(&[], &new()?)?,
    );
    let (first, second) = (new()?, new()?);
    graph.set_wait(wait, &first)?;
    graph.set_record(record, &second)?;
    assert!(graph.waits_for(wait, &first)? && graph.records(record, &second)?);
    assert!(!graph.waits_for(wait, &second)? && !graph.records(record, &first)?);
    let mut exec = graph.instantiate()?;
    exec.set_wait(wait, &new()?)?;
    exec.set_record(record, &new()?)?;
    assert_eq!(count("hipEvent_t"), 4);
    fixture.stream.launch_graph(&mut exec)
}

fn children() -> Result<()> {
    let fixture = Fixture::new()?;
    let (mut graph, mut buffer) = (Graph::new(&fixture.device)?, fixture.zeros(2)?);
    let mut child = |at: usize| {
        Graph::capture(&fixture.device, |capture| {
            capture.copy(&fixture.buffer(&[7])?, .., &mut buffer, at)
        })
    };
    // SAFETY: the graph has no branch.
    let node = unsafe { graph.add_child(&[], &child(0)?) }?;
    assert!(!graph.child(node)?.is_null());
    let mut exec = graph.instantiate()?;
    fixture.stream.launch_graph_async(&mut exec)?;
    // SAFETY: the children have the same shape.
    unsafe { exec.set_child(node, &child(1)?) }?;
    fixture.stream.launch_graph_async(&mut exec)?;
    assert_eq!(fixture.read(&buffer)?, [7, 7]);
    Ok(())
}

fn allocations() -> Result<()> {
    let mut graph = Graph::new(&Device::new(1)?)?;
    let address = std::ptr::without_provenance_mut(0x100);
    // SAFETY: the graph is never launched.
    let (allocation, free) = unsafe {
        (
            graph.add_allocation(&[], 64)?,
            graph.add_free(&[], address)?,
        )
    };
    assert_eq!(
        (graph.allocation(allocation)?.1, graph.freed_address(free)?),
        (64, address)
    );
    Ok(())
}

fn a_call_for_another_kind_is_refused() -> Result<()> {
    const WORDS: &str = "not added as the kind";
    let fixture = Fixture::new()?;
    let (mut graph, src, mut dst) = (
        Graph::new(&fixture.device)?,
        fixture.zeros(1)?,
        fixture.zeros(1)?,
    );
    let copy = graph.add_copy(&[], &src, .., &mut dst, 0)?;
    let mut exec = graph.instantiate()?;
    assert_invalid(WORDS, || graph.copied_bytes(copy));
    assert_invalid(WORDS, || graph.grid(copy));
    assert_invalid(WORDS, || {
        graph.set_copy_rect(copy, &src, PACKED, &mut dst, PACKED, [1; 3])
    });
    assert_invalid(WORDS, || graph.set_callback(copy, || ()));
    assert_invalid(WORDS, || exec.set_fill(copy, &mut dst, .., 1));
    let captured = Graph::capture(&fixture.device, |capture| {
        capture.copy(&src, .., &mut dst, 0)
    })?;
    let opaque = captured.nodes()?[0];
    assert_invalid(WORDS, || captured.copied_bytes(opaque));
    Ok(())
}
