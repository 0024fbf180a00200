//! What AMD's runtime would get wrong is refused, or done another way.

use crate::driver::{answer, assert_called, assert_invalid, assert_refused, calls, last};
use crate::harness::cases;
use crate::rig::{PACKED, Rig};
use bindery_hip::*;
use std::os::fd::AsRawFd;

cases! {
    graphs_only_copy_mappable_memory_in_one_dimension,
    a_copy_cannot_be_turned_off,
    graphs_refuse_events_that_would_crash,
    only_a_graph_with_branches_takes_a_detour,
    a_chain_that_runs_backwards_takes_a_detour,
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
    let rig = Rig::new()?;
    let (plain, mut other) = (rig.zeros(1)?, rig.zeros(1)?);
    for mut mappable in [
        Buffer::zeroed_on_host(&rig.device, 1)?,
        Managed::zeroed(&rig.device, 1)?.into(),
    ] {
        let mut graph = Graph::capture(&rig.device, |capture| {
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
    let rig = Rig::new()?;
    let mut graph = Graph::new(&rig.device)?;
    let copy = graph.add_copy(&[], &rig.zeros(1)?, .., &mut rig.zeros(1)?, 0)?;
    let mut exec = graph.instantiate()?;
    assert_unsupported("turning off", || exec.set_enabled(copy, false));
    exec.set_enabled(copy, true)
}

fn graphs_refuse_events_that_would_crash() -> Result<()> {
    let rig = Rig::new()?;
    let (mut buffer, mut captured) = (rig.zeros(1)?, None);
    let mut graph = Graph::capture(&rig.device, |capture| {
        capture
            .zero_async(&mut buffer, ..)
            .map(|event| captured = Some(event))
    })?;
    let shared = Event::with_flags(
        &rig.device,
        EventFlags::INTERPROCESS | EventFlags::DISABLE_TIMING,
    )?;
    assert_unsupported("interprocess", || graph.add_wait(&[], &shared));
    assert_unsupported("interprocess", || graph.add_record(&[], &shared));
    assert_invalid("capture", || {
        graph.add_wait(&[], captured.as_ref().unwrap())
    });
    Ok(())
}

fn only_a_graph_with_branches_takes_a_detour() -> Result<()> {
    let rig = Rig::new()?;
    let (mut graph, mut buffer, own) = (
        Graph::new(&rig.device)?,
        rig.zeros(2)?,
        rig.stream.as_raw().addr(),
    );
    let copy = graph.add_copy(&[], &rig.buffer(&[5])?, .., &mut buffer, 0)?;
    graph.add_empty(&[copy])?;
    rig.run(&graph)?;
    assert_called("hipGraphLaunch", &[("stream", own)]);
    assert!(calls("hipStreamCreateWithPriority").is_empty());

    graph.add_empty(&[copy])?;
    let mut exec = graph.instantiate()?;
    rig.stream.fill_async(&mut buffer, .., 9)?;
    rig.stream.launch_graph_async(&mut exec)?;
    assert_ne!(last("hipGraphLaunch").get("stream"), own);
    assert_eq!(
        last("hipStreamCreateWithPriority").get("priority") as i32,
        rig.device.stream_priorities()?.1
    );
    assert_eq!(rig.read(&buffer)?, [5, 9]);
    Ok(())
}

fn a_chain_that_runs_backwards_takes_a_detour() -> Result<()> {
    let rig = Rig::new()?;
    let mut graph = Graph::new(&rig.device)?;
    let (first, second) = (graph.add_empty(&[])?, graph.add_empty(&[])?);
    graph.add_edge(second, first)?;
    for graph in [graph.try_clone()?, graph] {
        rig.run(&graph)?;
        assert_ne!(
            last("hipGraphLaunch").get("stream"),
            rig.stream.as_raw().addr()
        );
    }
    Ok(())
}

fn no_stream_waits_for_a_blank_interprocess_event() -> Result<()> {
    let (rig, flags) = (
        Rig::new()?,
        EventFlags::INTERPROCESS | EventFlags::DISABLE_TIMING,
    );
    let (recorded, exported) = (
        Event::with_flags(&rig.device, flags)?,
        Event::with_flags(&rig.device, flags)?,
    );
    rig.stream.wait_event(&recorded)?;
    assert!(calls("hipStreamWaitEvent").is_empty());
    rig.stream.record(&recorded)?;
    exported.export()?;
    for event in [recorded, exported] {
        rig.stream.wait_event(&event)?;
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
    let rig = Rig::new()?;
    let (mut buffer, max) = (rig.zeros(10)?, u32::MAX);
    rig.stream
        .fill_bytes_rect(&mut buffer, Layout::slices(2, 6), 0xff, [2, 2, 2])?;
    assert_eq!(
        rig.read(&buffer)?,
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
    let rig = Rig::new()?;
    let mut whole = MipmappedArray::<u8>::zeroed(&rig.device, 2, 2, ArrayFlags::DEFAULT)?;
    let (first, mut again, mut second) = (whole.level(0)?, whole.level(0)?, whole.level(1)?);
    assert_invalid("the same level", || {
        rig.stream
            .copy_array(&first, [0; 3], &mut again, [1, 0, 0], [1; 3])
    });
    rig.stream
        .copy_array(&first, [0; 3], &mut second, [0; 3], [1; 3])
}
