//! What needs something else keeps it alive, and no release comes before the work that needs it.

use crate::driver::{count, objects, run_until_idle, unfinished};
use crate::harness::{assert_unwinds, cases, leak_on_purpose, panic_quietly};
use crate::rig::{PACKED, Probe, Rig, add_increment, increment};
use bindery_hip::*;

cases! {
    a_kernel_outlives_its_module,
    a_global_outlives_its_module,
    a_texture_outlives_its_memory,
    a_surface_outlives_its_array,
    a_level_outlives_its_mipmaps,
    an_event_outlives_its_stream,
    a_graph_outlives_all_that_it_uses,
    an_instance_outlives_its_graph_and_its_nodes,
    an_instance_is_dropped_in_flight,
    memory_is_dropped_in_flight,
    a_forgotten_transfer_keeps_its_source,
    a_scope_waits_for_forgotten_transfers,
    a_scope_waits_when_it_panics,
    a_panic_in_a_list_of_events_releases_each_once,
}

/// Misuse: use a function handle after its module is dropped.
fn a_kernel_outlives_its_module() -> Result<()> {
    let rig = Rig::new()?;
    let (module, mut buffer) = (rig.module()?, rig.buffer(&[1])?);
    let kernel = module.kernel("increment")?;
    drop(module);
    increment(&rig.stream, &kernel, &mut buffer)?;
    drop(kernel);
    assert_eq!(
        (count("hipModule_t"), unfinished(), rig.read(&buffer)?),
        (0, 0, vec![2])
    );
    Ok(())
}

fn a_global_outlives_its_module() -> Result<()> {
    let rig = Rig::new()?;
    // SAFETY: the variable has that type, and no other buffer.
    let mut table = unsafe { rig.module()?.global::<u32>("table") }?;
    rig.stream.fill_async(&mut table, .., 3)?;
    assert_eq!(rig.read(&table)?, [3; 4]);
    Ok(())
}

fn a_texture_outlives_its_memory() -> Result<()> {
    let (rig, sampling) = (Rig::new()?, Sampling::new());
    let (kernel, device) = (rig.kernel()?, &rig.device);
    let textures = [
        Texture::new(&rig.array([0; 6])?, sampling)?,
        Texture::from_mipmaps(
            &MipmappedArray::<u8>::zeroed(device, 2, 2, ArrayFlags::DEFAULT)?,
            sampling,
        )?,
        Texture::from_buffer(&rig.zeros(4)?, sampling)?,
        Texture::from_pitched(&Pitched::<f32>::zeroed(device, [2, 2])?, sampling)?,
    ];
    for texture in textures {
        // SAFETY: the driver's kernels take a texture too.
        unsafe { rig.stream.launch(&kernel, Grid::new(1, 1), (&texture,)) }?;
    }
    assert_eq!(objects(), ["hipStream_t", "hipModule_t", "hipFunction_t"]);
    Ok(())
}

fn a_surface_outlives_its_array() -> Result<()> {
    let rig = Rig::new()?;
    let (kernel, mut surface) = (rig.kernel()?, Surface::new(&rig.array([0; 6])?)?);
    // SAFETY: the driver's kernels take a surface too.
    unsafe { rig.stream.launch(&kernel, Grid::new(1, 1), (&mut surface,)) }?;
    assert_eq!(count("hipArray_t"), 1);
    drop(surface);
    assert_eq!(count("hipArray_t"), 0);
    Ok(())
}

fn a_level_outlives_its_mipmaps() -> Result<()> {
    let rig = Rig::new()?;
    let mut level = MipmappedArray::zeroed(&rig.device, 4, 2, ArrayFlags::DEFAULT)?.level(1)?;
    rig.stream.copy_buffer_to_array_async(
        &rig.buffer(&[1, 2])?,
        PACKED,
        &mut level,
        [0; 3],
        [2, 1, 1],
    )?;
    assert_eq!(rig.stream.read_array_to_vec(&level)?, [1, 2]);
    Ok(())
}

fn an_event_outlives_its_stream() -> Result<()> {
    let rig = Rig::new()?;
    let (marker, event) = (
        rig.other_stream()?.marker()?,
        Event::with_flags(&rig.device, EventFlags::DISABLE_TIMING)?,
    );
    for _ in 0..3 {
        rig.other_stream()?.record(&event)?;
    }
    // Each keeps its last stream, and no earlier one.
    assert_eq!(count("hipStream_t"), 3);
    rig.stream.wait_event(&event)?;
    Event::wait_all([&marker, &event])
}

fn a_graph_outlives_all_that_it_uses() -> Result<()> {
    let (rig, probe) = (Rig::new()?, Probe::default());
    let (mut graph, mut result) = (Graph::new(&rig.device)?, rig.zeros(1)?);
    {
        let (kernel, mut buffer) = (rig.kernel()?, rig.buffer(&[4])?);
        let texture = Texture::new(&rig.array([0; 6])?, Sampling::new())?;
        let launch = add_increment(&mut graph, &[], &kernel, &mut buffer)?;
        graph.add_copy(&[launch], &buffer, .., &mut result, 0)?;
        // SAFETY: the driver's kernels take a texture too.
        unsafe { graph.add_launch(&[], &kernel, Grid::new(1, 1), (&texture,)) }?;
        graph.add_record(&[], &Event::new(&rig.device)?)?;
        graph.add_callback(&[], probe.closure())?;
    }
    rig.run(&graph)?;
    drop(graph);
    assert_eq!(
        (rig.read(&result)?, probe.calls_and_closures()),
        (vec![5], (1, 0))
    );
    assert_eq!(objects(), ["hipStream_t", "device memory"]);
    Ok(())
}

fn an_instance_outlives_its_graph_and_its_nodes() -> Result<()> {
    let rig = Rig::new()?;
    let (mut graph, mut result) = (Graph::new(&rig.device)?, rig.zeros(1)?);
    let node = graph.add_copy(&[], &rig.buffer(&[4])?, .., &mut result, 0)?;
    let mut exec = graph.instantiate()?;
    graph.remove(node)?;
    drop(graph);
    rig.stream.launch_graph(&mut exec)?;
    assert_eq!(rig.read(&result)?, [4]);
    Ok(())
}

fn an_instance_is_dropped_in_flight() -> Result<()> {
    let (rig, probe) = (Rig::new()?, Probe::default());
    let graph = Graph::capture(&rig.device, |capture| {
        increment(capture, &rig.kernel()?, &mut rig.zeros(1)?)?;
        capture.callback(probe.closure())
    });
    let mut exec = graph?.instantiate()?;
    rig.other_stream()?.launch_graph_async(&mut exec)?;
    assert_ne!(unfinished(), 0);
    drop(exec);
    assert_eq!(
        (objects(), probe.calls_and_closures()),
        (vec!["hipStream_t"], (1, 0))
    );
    Ok(())
}

fn memory_is_dropped_in_flight() -> Result<()> {
    let rig = Rig::new()?;
    let (mut buffer, mut array) = (rig.zeros(1)?, rig.array([0; 6])?);
    rig.stream
        .copy_async(&rig.buffer(&[3])?, .., &mut buffer, 0)?;
    rig.stream
        .copy_buffer_to_array_async(&buffer, PACKED, &mut array, [0; 3], [1; 3])?;
    drop(array);
    drop(
        rig.stream
            .read_async(&buffer, 0, Pinned::zeroed(&rig.device, 1)?)?,
    );
    let read = rig.stream.read_async(&buffer, 0, vec![0])?;
    drop((buffer, rig));
    assert_eq!(read.wait()?, [3]);
    Ok(())
}

/// Misuse: start a transfer that the driver delays, forget the guard, drop the source.
fn a_forgotten_transfer_keeps_its_source() -> Result<()> {
    let rig = leak_on_purpose(&["hipStream_t"], Rig::new)?;
    let mut buffer = rig.zeros(2)?;
    leak_on_purpose(&["hipEvent_t"], || {
        rig.stream
            .write_async(&mut buffer, 0, vec![1, 2])
            .map(std::mem::forget)
    })?;
    assert_eq!(rig.device.read_to_vec(&buffer)?, [1, 2]);
    Ok(())
}

/// Misuse: the same, with a borrowed source.
fn a_scope_waits_for_forgotten_transfers() -> Result<()> {
    let rig = leak_on_purpose(&["hipStream_t"], Rig::new)?;
    let (mut buffer, source) = (rig.zeros(2)?, vec![1, 2]);
    leak_on_purpose(&["hipEvent_t"], || {
        scope(|scope| {
            rig.stream
                .write_async(&mut buffer, 0, scope.lend(&source))
                .map(std::mem::forget)
        })
    })?;
    assert_eq!(unfinished(), 0);
    drop(source);
    assert_eq!(rig.read(&buffer)?, [1, 2]);
    Ok(())
}

fn a_scope_waits_when_it_panics() -> Result<()> {
    let rig = Rig::new()?;
    let (buffer, mut data) = (rig.buffer(&[5])?, [0]);
    assert_unwinds(|| {
        scope::<()>(|scope| {
            let _read = rig
                .stream
                .read_async(&buffer, 0, scope.lend_mut(&mut data))?;
            panic_quietly()
        })
    });
    assert_eq!(data, [5]);
    Ok(())
}

/// Misuse: panic while a wait list is built.
fn a_panic_in_a_list_of_events_releases_each_once() -> Result<()> {
    let rig = Rig::new()?;
    let events = [rig.stream.marker()?, rig.stream.marker()?];
    assert_unwinds(move || {
        Event::wait_all(events.iter().chain(std::iter::from_fn(|| panic_quietly())))
    });
    run_until_idle();
    assert_eq!(objects(), ["hipStream_t"]);
    Ok(())
}
