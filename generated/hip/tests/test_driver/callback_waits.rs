//! Which waits include a callback. Each callback here is slow, so a wait that misses it is noticed.

use crate::driver::{driver, run_commands};
use crate::fixture::Fixture;
use crate::harness::{cases, panic_quietly};
use bindery_hip::*;
use std::pin::Pin;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, mpsc};
use std::task::{Context, Waker};
use std::thread;
use std::time::Duration;

cases! {
    every_wait_includes_a_graphs_callback,
    a_wait_includes_the_callbacks_of_captures_children_and_streams,
    a_future_includes_a_graphs_callback,
    a_future_that_waits_for_a_callback_holds_up_no_other,
    polling_includes_a_graphs_callback,
    another_streams_callback_holds_up_no_wait,
    a_callback_may_wait_for_its_own_stream_and_use_the_graphs_memory,
    a_streams_callback_may_wait_for_the_thread_that_waits,
    a_launchs_event_leaves_out_the_next_launch,
    later_nodes_wait_for_a_blocking_callback,
    a_panic_in_a_blocking_callback_lets_the_graph_go_on,
}

#[derive(Default)]
struct Ends(Arc<AtomicUsize>);

impl Ends {
    fn slow_closure(&self) -> impl Fn() + Send + Sync + 'static + use<> {
        let ends = self.0.clone();
        move || {
            thread::sleep(Duration::from_millis(20));
            ends.fetch_add(1, SeqCst);
        }
    }

    fn take(&self) -> usize {
        self.0.swap(0, SeqCst)
    }
}

fn calling(fixture: &Fixture, closure: impl Fn() + Send + Sync + 'static) -> Result<Graph> {
    let mut graph = Graph::new(&fixture.device)?;
    graph.add_callback(&[], closure)?;
    Ok(graph)
}

/// The test driver runs commands only when it is told to.
fn await_event(event: Event) -> Result<()> {
    let waiter = thread::spawn(move || pollster::block_on(event.into_future()));
    while !waiter.is_finished() {
        driver(run_commands);
        thread::yield_now();
    }
    waiter.join().unwrap()
}

fn every_wait_includes_a_graphs_callback() -> Result<()> {
    let (fixture, ends) = (Fixture::new()?, Ends::default());
    let (mut exec, other) = (
        calling(&fixture, ends.slow_closure())?.instantiate()?,
        fixture.other_stream()?,
    );
    fixture.stream.launch_graph(&mut exec)?;
    assert_eq!(ends.take(), 1);
    let waits: [&dyn Fn(Event) -> Result<()>; 5] = [
        &|_| fixture.stream.synchronize(),
        &|_| fixture.device.synchronize(),
        &|event| event.wait(),
        &|_| fixture.stream.timestamp()?.wait(),
        &|event| other.wait_event(&event).and_then(|()| other.synchronize()),
    ];
    for (index, wait) in waits.into_iter().enumerate() {
        wait(fixture.stream.launch_graph_async(&mut exec)?)?;
        assert_eq!(ends.take(), 1, "wait {index}");
    }
    Ok(())
}

fn a_wait_includes_the_callbacks_of_captures_children_and_streams() -> Result<()> {
    let (fixture, ends) = (Fixture::new()?, Ends::default());
    let child = Graph::capture(&fixture.device, |capture| {
        capture.callback(ends.slow_closure())
    })?;
    let mut parent = calling(&fixture, ends.slow_closure())?;
    // SAFETY: the child has no branch.
    unsafe { parent.add_child(&[], &child) }?;
    fixture
        .stream
        .launch_graph_async(&mut parent.instantiate()?)?;
    drop((parent, child));
    fixture.stream.synchronize()?;
    assert_eq!(ends.take(), 2);
    let closure = ends.slow_closure();
    fixture.stream.on_complete(move |_| closure())?;
    fixture.stream.synchronize()?;
    assert_eq!(ends.take(), 1);
    Ok(())
}

fn a_future_includes_a_graphs_callback() -> Result<()> {
    let (fixture, ends) = (Fixture::new()?, Ends::default());
    let mut exec = calling(&fixture, ends.slow_closure())?.instantiate()?;
    await_event(fixture.stream.launch_graph_async(&mut exec)?)?;
    assert_eq!(ends.take(), 1);
    Ok(())
}

fn a_future_that_waits_for_a_callback_holds_up_no_other() -> Result<()> {
    let (fixture, ends) = (Fixture::new()?, Ends::default());
    let ((release, released), (end, ended)) = (mpsc::channel(), mpsc::channel());
    let released = Mutex::new(released);
    // The limit turns a deadlock into a failure.
    let blocked = calling(&fixture, move || {
        let received = released
            .lock()
            .unwrap()
            .recv_timeout(Duration::from_secs(20));
        end.send(received).unwrap();
    })?;
    let mut blocked = blocked.instantiate()?;
    let mut first = fixture
        .stream
        .launch_graph_async(&mut blocked)?
        .into_future();
    let mut context = Context::from_waker(Waker::noop());
    assert!(Pin::new(&mut first).poll(&mut context).is_pending());
    driver(run_commands);
    let mut exec = calling(&fixture, ends.slow_closure())?.instantiate()?;
    let other = fixture.other_stream()?;
    await_event(other.launch_graph_async(&mut exec)?)?;
    assert_eq!(ends.take(), 1);
    release.send(()).unwrap();
    pollster::block_on(first)?;
    assert_eq!(ended.try_recv(), Ok(Ok(())));
    Ok(())
}

fn polling_includes_a_graphs_callback() -> Result<()> {
    let (fixture, (release, released)) = (Fixture::new()?, mpsc::channel());
    let released = Mutex::new(released);
    let graph = calling(&fixture, move || released.lock().unwrap().recv().unwrap())?;
    let mut exec = graph.instantiate()?;
    let launched = fixture.stream.launch_graph_async(&mut exec)?;
    driver(run_commands);
    let while_blocked = (fixture.stream.is_idle()?, launched.is_complete()?);
    release.send(()).unwrap();
    launched.wait()?;
    assert_eq!(while_blocked, (false, false));
    assert_eq!(
        (fixture.stream.is_idle()?, launched.is_complete()?),
        (true, true)
    );
    Ok(())
}

fn another_streams_callback_holds_up_no_wait() -> Result<()> {
    let (fixture, (release, released)) = (Fixture::new()?, mpsc::channel());
    let (other, before) = (fixture.other_stream()?, fixture.stream.marker()?);
    other.launch_graph(&mut calling(&fixture, || ())?.instantiate()?)?;
    fixture
        .stream
        .on_complete(move |_| released.recv().unwrap())?;
    fixture.read(&fixture.zeros(1)?)?;
    other.synchronize()?;
    before.wait()?;
    Device::new(0)?.synchronize()?;
    drop(fixture.module()?);
    release.send(()).unwrap();
    Ok(())
}

fn a_callback_may_wait_for_its_own_stream_and_use_the_graphs_memory() -> Result<()> {
    let (fixture, (sender, received)) = (Fixture::new()?, mpsc::channel());
    let (mut graph, mut buffer) = (Graph::new(&fixture.device)?, fixture.zeros(1)?);
    let (fill, stream) = (
        graph.add_fill(&[], &mut buffer, .., 4)?,
        fixture.stream.clone(),
    );
    graph.add_callback(&[fill], move || {
        let read = stream
            .synchronize()
            .and_then(|()| stream.read_to_vec(&buffer));
        sender.send(read).unwrap();
    })?;
    fixture.run(&graph)?;
    assert_eq!(received.try_recv(), Ok(Ok(vec![4])));
    Ok(())
}

fn a_streams_callback_may_wait_for_the_thread_that_waits() -> Result<()> {
    let (fixture, ends) = (Fixture::new()?, Ends::default());
    let ((release, released), (end, ended)) = (mpsc::channel(), mpsc::channel());
    fixture
        .stream
        .on_complete(move |_| end.send(released.recv()).unwrap())?;
    fixture.stream.synchronize()?;
    fixture.device.synchronize()?;
    assert!(fixture.stream.is_idle()?);
    // A graph's callbacks get past it.
    let mut exec = calling(&fixture, ends.slow_closure())?.instantiate()?;
    fixture.other_stream()?.launch_graph(&mut exec)?;
    assert_eq!(ends.take(), 1);
    await_event(fixture.stream.launch_graph_async(&mut exec)?)?;
    assert_eq!(ends.take(), 1);
    release.send(5).unwrap();
    assert_eq!(ended.recv(), Ok(Ok(5)));
    Ok(())
}

fn a_launchs_event_leaves_out_the_next_launch() -> Result<()> {
    let (fixture, (permit, permits)) = (Fixture::new()?, mpsc::channel());
    let permits = Mutex::new(permits);
    let graph = calling(&fixture, move || permits.lock().unwrap().recv().unwrap())?;
    let mut exec = graph.instantiate()?;
    let first = fixture.stream.launch_graph_async(&mut exec)?;
    let second = fixture.stream.launch_graph_async(&mut exec)?;
    driver(run_commands);
    permit.send(()).unwrap();
    first.wait()?;
    await_event(first.clone())?;
    let complete = [first.is_complete()?, second.is_complete()?];
    permit.send(()).unwrap();
    assert_eq!(complete, [true, false]);
    second.wait()
}

fn later_nodes_wait_for_a_blocking_callback() -> Result<()> {
    let (fixture, order) = (Fixture::new()?, Arc::new(Mutex::new(Vec::new())));
    let note = |number: u64| {
        let order = order.clone();
        move || {
            thread::sleep(Duration::from_millis(20 / number));
            order.lock().unwrap().push(number);
        }
    };
    let mut graph = Graph::new(&fixture.device)?;
    let first = graph.add_blocking_callback(&[], note(1))?;
    graph.add_callback(&[first], note(20))?;
    let mut exec = graph.instantiate()?;
    fixture.stream.launch_graph(&mut exec)?;
    exec.set_callback(first, note(2))?;
    fixture.stream.launch_graph(&mut exec)?;
    fixture.run(&Graph::capture(&fixture.device, |capture| {
        capture.callback(|| ())?;
        capture.blocking_callback(note(1))?;
        capture.callback(note(20))
    })?)?;
    assert_eq!(*order.lock().unwrap(), [1, 20, 2, 20, 1, 20]);
    Ok(())
}

fn a_panic_in_a_blocking_callback_lets_the_graph_go_on() -> Result<()> {
    let fixture = Fixture::new()?;
    let (mut graph, mut buffer) = (Graph::new(&fixture.device)?, fixture.zeros(1)?);
    let first = graph.add_blocking_callback(&[], || panic_quietly())?;
    graph.add_fill(&[first], &mut buffer, .., 3)?;
    fixture.run(&graph)?;
    assert_eq!(fixture.read(&buffer)?, [3]);
    Ok(())
}
