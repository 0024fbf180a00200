//! Waits for callbacks, and the start and the end of a process.

use crate::fixture::*;
use bindery_hip::*;
use std::process::Stdio;
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::sync::{Barrier, mpsc};
use std::thread;
use std::time::Duration;

cases![
    waits_include_a_graphs_callback,
    later_nodes_wait_for_a_blocking_callback,
    what_is_dropped_in_a_capture_leaves_it_whole needs Images,
    a_devices_transfers_go_on_beside_a_capture,
    a_process_starts_on_many_threads_and_ends_with_callbacks_due,
];

const SLOW: Duration = Duration::from_millis(50);

fn waits_include_a_graphs_callback(Fixture { device, stream, .. }: &Fixture) -> Result<()> {
    let (mut graph, (sender, ends)) = (Graph::new(device)?, mpsc::channel());
    graph.add_callback(&[], move || {
        thread::sleep(SLOW);
        sender.send(()).unwrap();
    })?;
    let mut exec = graph.instantiate()?;
    stream.launch_graph(&mut exec)?;
    assert_eq!(ends.try_iter().count(), 1);
    let waits: [&dyn Fn(Event) -> Result<()>; 4] = [
        &|_| stream.synchronize(),
        &|_| device.synchronize(),
        &|event| event.wait(),
        &|event| pollster::block_on(event.into_future()),
    ];
    for wait in waits {
        wait(stream.launch_graph_async(&mut exec)?)?;
        assert_eq!(ends.try_iter().count(), 1);
    }
    Ok(())
}

fn later_nodes_wait_for_a_blocking_callback(fixture: &Fixture) -> Result<()> {
    let mut host = Buffer::<u32>::zeroed_on_host(&fixture.device, 1)?;
    let (address, mut copy) = (
        host.map_mut()?.as_mut_ptr().expose_provenance(),
        fixture.counting(1)?,
    );
    let graph = Graph::capture(&fixture.device, |capture| {
        capture.blocking_callback(move || {
            thread::sleep(SLOW);
            let number = std::ptr::with_exposed_provenance_mut(address);
            // SAFETY: the graph keeps the memory, and its copy comes after this.
            unsafe { AtomicU32::from_ptr(number) }.store(9, SeqCst);
        })?;
        capture.copy(&host, .., &mut copy, 0)
    })?;
    fixture.stream.launch_graph(&mut graph.instantiate()?)?;
    assert_eq!(fixture.stream.read_to_vec(&copy)?, [9]);
    Ok(())
}

fn what_is_dropped_in_a_capture_leaves_it_whole(fixture: &Fixture) -> Result<()> {
    let array = Array::from_slice(&fixture.device, 1, ArrayFlags::DEFAULT, &[1_u32])?;
    let (texture, mut buffer) = (Texture::new(&array, Sampling::new())?, fixture.counting(1)?);
    // SAFETY: the source has no constructor.
    let module = unsafe { Module::build(&fixture.device, KERNELS, &[]) }?;
    let graph = Graph::capture(&fixture.device, |capture| {
        drop(texture);
        thread::spawn(move || drop(module)).join().unwrap();
        capture.fill(&mut buffer, .., 3)
    })?;
    fixture.stream.launch_graph(&mut graph.instantiate()?)?;
    assert_eq!(fixture.stream.read_to_vec(&buffer)?, [3]);
    Ok(())
}

fn a_devices_transfers_go_on_beside_a_capture(fixture: &Fixture) -> Result<()> {
    let (mut added, mut filled) = (fixture.counting(2)?, fixture.counting(1)?);
    let blocking = Stream::new(&fixture.device)?;
    let graph = Graph::capture(&fixture.device, |capture| {
        fixture.delay(&blocking)?;
        // SAFETY: a device's transfer waits for a stream that blocks.
        unsafe { fixture.add(&blocking, &mut added, 5) }?;
        let read = thread::scope(|scope| scope.spawn(|| fixture.device.read_to_vec(&added)).join());
        assert_eq!(read.unwrap()?, [5, 6]);
        capture.fill(&mut filled, .., 3)
    })?;
    fixture.stream.launch_graph(&mut graph.instantiate()?)?;
    assert_eq!(fixture.stream.read_to_vec(&filled)?, [3]);
    Ok(())
}

fn a_process_starts_on_many_threads_and_ends_with_callbacks_due(_: &Fixture) -> Result<()> {
    let printed = in_another_process("start and end", Stdio::null());
    assert_eq!(printed, "Ok([0, 1])\n".repeat(8));
    Ok(())
}

pub fn play(role: &str) -> Option<Result<()>> {
    let barrier = Barrier::new(8);
    let work = || {
        barrier.wait();
        let fixture = Fixture::new()?;
        let (stream, buffer) = (fixture.stream.clone(), fixture.counting(2)?);
        fixture.stream.on_complete(move |_| {
            thread::sleep(SLOW);
            println!("{:?}", stream.read_to_vec(&buffer));
        })?;
        // The callback is due after this, which does not wait for its end.
        fixture.stream.marker()?.wait()
    };
    (role == "start and end").then(|| {
        thread::scope(|scope| {
            let threads = [(); 8].map(|()| scope.spawn(work));
            threads
                .into_iter()
                .try_for_each(|thread| thread.join().unwrap())
        })
    })
}
