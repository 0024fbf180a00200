//! What AMD's runtime would get wrong is refused, or done another way.

use crate::driver::{answer, assert_called, assert_invalid, assert_refused, calls, last};
use crate::fixture::{Fixture, PACKED};
use crate::harness::cases;
use bindery_hip::*;
use std::os::fd::AsRawFd;

cases! {
    graphs_only_copy_mappable_memory_in_one_dimension,
    a_copy_cannot_be_turned_off,
    graphs_refuse_events_that_would_crash,
    only_a_graph_with_branches_is_launched_on_another_stream,
    a_chain_that_runs_backwards_is_launched_on_another_stream,
    no_stream_waits_for_a_blank_interprocess_event,
    new_memory_is_not_filled_on_the_threads_stream,
    a_fill_of_packed_rows_keeps_the_gaps_between_slices,
    each_export_of_a_pool_has_its_own_descriptor,
    a_level_is_not_copied_onto_itself,
}

#[track_caller]
fn assert_unsupported<T: std::fmt::Debug>(words: &str, wrapper: impl FnOnce() -> Result<T>) {
    assert_refused(ErrorKind::Unsupported, words, wrapper);
}

fn graphs_only_copy_mappable_memory_in_one_dimension() -> Result<()> {
    const WORDS: &str = "host or managed memory";
    let fixture = Fixture::new()?;
    let (plain, mut other) = (fixture.zeros(1)?, fixture.zeros(1)?);
    for mut mappable in [
        Buffer::zeroed_on_host(&fixture.device, 1)?,
        Managed::zeroed(&fixture.device, 1)?.into(),
    ] {
        let mut graph = Graph::capture(&fixture.device, |capture| {
            assert_unsupported(WORDS, || capture.fill(&mut mappable, .., 7));
            assert_unsupported(WORDS, || {
                capture.copy_2d(&mappable, PACKED, &mut other, PACKED, [1, 1])
            });
            capture.copy(&plain, .., &mut mappable, 0)
        })?;
        assert_unsupported(WORDS, || graph.add_fill(&[], &mut mappable, .., 7));
        graph.add_copy(&[], &mappable, .., &mut other, 0)?;
        let node = graph.add_copy_rect(&[], &plain, PACKED, &mut other, PACKED, [1; 3])?;
        let mut exec = graph.instantiate()?;
        assert_unsupported(WORDS, || {
            exec.set_copy_rect(node, &plain, PACKED, &mut mappable, PACKED, [1; 3])
        });
    }
    Ok(())
}

fn a_copy_cannot_be_turned_off() -> Result<()> {
    let fixture = Fixture::new()?;
    let mut graph = Graph::new(&fixture.device)?;
    let copy = graph.add_copy(&[], &fixture.zeros(1)?, .., &mut fixture.zeros(1)?, 0)?;
    let mut exec = graph.instantiate()?;
    assert_unsupported("turning off", || exec.set_enabled(copy, false));
    exec.set_enabled(copy, true)
}

fn graphs_refuse_events_that_would_crash() -> Result<()> {
    let fixture = Fixture::new()?;
    let (mut buffer, mut captured) = (fixture.zeros(1)?, None);
    let mut graph = Graph::capture(&fixture.device, |capture| {
        capture
            .zero_async(&mut buffer, ..)
            .map(|event| captured = Some(event))
    })?;
    let shared = Event::with_flags(
        &fixture.device,
        EventFlags::INTERPROCESS | EventFlags::DISABLE_TIMING,
    )?;
    assert_unsupported("interprocess", || graph.add_wait(&[], &shared));
    assert_unsupported("interprocess", || graph.add_record(&[], &shared));
    assert_invalid("capture", || {
        graph.add_wait(&[], captured.as_ref().unwrap())
    });
    Ok(())
}

fn only_a_graph_with_branches_is_launched_on_another_stream() -> Result<()> {
    let fixture = Fixture::new()?;
    let (mut graph, mut buffer, own) = (
        Graph::new(&fixture.device)?,
        fixture.zeros(2)?,
        fixture.stream.as_raw().addr(),
    );
    let copy = graph.add_copy(&[], &fixture.buffer(&[5])?, .., &mut buffer, 0)?;
    graph.add_empty(&[copy])?;
    fixture.run(&graph)?;
    assert_called("hipGraphLaunch", &[("stream", own)]);
    assert!(calls("hipStreamCreateWithPriority").is_empty());

    graph.add_empty(&[copy])?;
    let mut exec = graph.instantiate()?;
    fixture.stream.fill_async(&mut buffer, .., 9)?;
    fixture.stream.launch_graph_async(&mut exec)?;
    assert_ne!(last("hipGraphLaunch").get("stream"), own);
    assert_eq!(
        last("hipStreamCreateWithPriority").get("priority") as i32,
        fixture.device.stream_priorities()?.1
    );
    assert_eq!(fixture.read(&buffer)?, [5, 9]);
    Ok(())
}

fn a_chain_that_runs_backwards_is_launched_on_another_stream() -> Result<()> {
    let fixture = Fixture::new()?;
    let mut graph = Graph::new(&fixture.device)?;
    let (first, second) = (graph.add_empty(&[])?, graph.add_empty(&[])?);
    graph.add_edge(second, first)?;
    for graph in [graph.try_clone()?, graph] {
        fixture.run(&graph)?;
        assert_ne!(
            last("hipGraphLaunch").get("stream"),
            fixture.stream.as_raw().addr()
        );
    }
    Ok(())
}

fn no_stream_waits_for_a_blank_interprocess_event() -> Result<()> {
    let (fixture, flags) = (
        Fixture::new()?,
        EventFlags::INTERPROCESS | EventFlags::DISABLE_TIMING,
    );
    let (recorded, exported) = (
        Event::with_flags(&fixture.device, flags)?,
        Event::with_flags(&fixture.device, flags)?,
    );
    fixture.stream.wait_event(&recorded)?;
    assert!(calls("hipStreamWaitEvent").is_empty());
    fixture.stream.record(&recorded)?;
    exported.export()?;
    for event in [recorded, exported] {
        fixture.stream.wait_event(&event)?;
        assert_called("hipStreamWaitEvent", &[("event", event.as_raw().addr())]);
    }
    Ok(())
}

fn new_memory_is_not_filled_on_the_threads_stream() -> Result<()> {
    Buffer::<u8>::zeroed(&Device::new(0)?, 4)?;
    assert_ne!(
        last("hipMemsetAsync").get("stream"),
        sys::hipStreamPerThread.addr()
    );
    Ok(())
}

fn a_fill_of_packed_rows_keeps_the_gaps_between_slices() -> Result<()> {
    let fixture = Fixture::new()?;
    let (mut buffer, max) = (fixture.zeros(10)?, u32::MAX);
    fixture
        .stream
        .fill_bytes_rect(&mut buffer, Layout::slices(2, 6), 0xff, [2, 2, 2])?;
    assert_eq!(
        fixture.read(&buffer)?,
        [max, max, max, max, 0, 0, max, max, max, max]
    );
    Ok(())
}

fn each_export_of_a_pool_has_its_own_descriptor() -> Result<()> {
    let (pool, cached) = (
        MemPool::shareable(&Device::new(1)?)?,
        tempfile::tempfile().unwrap(),
    );
    for _ in 0..2 {
        answer(
            "hipMemPoolExportToShareableHandle",
            "shared_handle",
            cached.as_raw_fd(),
        );
        assert_ne!(pool.export()?.as_raw_fd(), cached.as_raw_fd());
    }
    assert!(cached.metadata().is_ok());
    Ok(())
}

fn a_level_is_not_copied_onto_itself() -> Result<()> {
    let fixture = Fixture::new()?;
    let mut whole = MipmappedArray::<u8>::zeroed(&fixture.device, 2, 2, ArrayFlags::DEFAULT)?;
    let (first, mut again, mut second) = (whole.level(0)?, whole.level(0)?, whole.level(1)?);
    assert_invalid("the same level", || {
        fixture
            .stream
            .copy_array(&first, [0; 3], &mut again, [1, 0, 0], [1; 3])
    });
    fixture
        .stream
        .copy_array(&first, [0; 3], &mut second, [0; 3], [1; 3])
}
