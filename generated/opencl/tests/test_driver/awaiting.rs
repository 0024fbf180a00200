//! `.await` on events and on pending transfers.

use crate::driver::{calls, driver, fail_next, fail_next_command, run_until_idle, unfinished};
use crate::fixture::Fixture;
use crate::harness::cases;
use bindery_opencl::sys::*;
use bindery_opencl::*;
use bindery_opencl_test_driver::run_commands;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::task::{self, Poll, Wake, Waker};

cases! {
    transfers_and_events_are_awaited_on_an_executor,
    only_the_latest_waker_is_woken,
    an_event_that_has_ended_is_ready_without_a_callback,
    a_dropped_event_future_leaves_its_command_and_frees_its_waker,
    a_dropped_transfer_future_waits_before_it_frees_the_memory,
    a_transfer_still_ends_if_the_driver_will_not_call_back,
    awaiting_a_failed_command_gives_its_status,
}

/// Counts how often it is woken.
#[derive(Default)]
struct Task(AtomicUsize);

impl Wake for Task {
    fn wake(self: Arc<Self>) {
        self.0.fetch_add(1, Ordering::SeqCst);
    }
}

impl Task {
    fn poll<F: Future + Unpin>(self: &Arc<Self>, future: &mut F) -> Poll<F::Output> {
        Pin::new(future).poll(&mut task::Context::from_waker(&Waker::from(self.clone())))
    }

    fn wakes(&self) -> usize {
        self.0.load(Ordering::SeqCst)
    }
}

/// Runs a future on an executor, and the commands only once the future has asked to be woken.
fn block_on_delayed<F: IntoFuture>(future: F) -> F::Output {
    let mut future = std::pin::pin!(future.into_future());
    pollster::block_on(std::future::poll_fn(|context| {
        let poll = future.as_mut().poll(context);
        driver(run_commands);
        poll
    }))
}

fn transfers_and_events_are_awaited_on_an_executor() -> Result<()> {
    let fixture = Fixture::full()?;
    let mut buffer = fixture.buffer(&[0; 3])?;
    let back = block_on_delayed(async {
        let host = fixture
            .queue
            .write_async(&mut buffer, 0, vec![1, 2, 3])?
            .await?;
        fixture.queue.fill_async(&mut buffer, ..1, 7)?.await?;
        (&fixture.queue.marker()?).await?;
        fixture.queue.read_async(&buffer, 0, host)?.await
    })?;
    assert_eq!(back, [7, 2, 3]);
    assert_eq!(calls("clSetEventCallback").len(), 4);
    Ok(())
}

fn only_the_latest_waker_is_woken() -> Result<()> {
    let mut future = Fixture::full()?.queue.marker()?.into_future();
    let (earlier, latest) = (Arc::<Task>::default(), Arc::<Task>::default());
    assert!(earlier.poll(&mut future).is_pending() && latest.poll(&mut future).is_pending());
    assert_eq!((unfinished(), calls("clSetEventCallback").len()), (1, 1));
    run_until_idle();
    assert_eq!((earlier.wakes(), latest.wakes()), (0, 1));
    assert_eq!(latest.poll(&mut future), Poll::Ready(Ok(())));
    Ok(())
}

fn an_event_that_has_ended_is_ready_without_a_callback() -> Result<()> {
    let event = Fixture::full()?.queue.marker()?;
    event.wait()?;
    let poll = Arc::<Task>::default().poll(&mut event.into_future());
    assert_eq!(
        (poll, calls("clSetEventCallback").len()),
        (Poll::Ready(Ok(())), 0)
    );
    Ok(())
}

fn a_dropped_event_future_leaves_its_command_and_frees_its_waker() -> Result<()> {
    let (mut future, task) = (
        Fixture::full()?.queue.marker()?.into_future(),
        Arc::<Task>::default(),
    );
    assert!(task.poll(&mut future).is_pending());
    drop(future);
    assert_eq!(unfinished(), 1);
    run_until_idle();
    assert_eq!(Arc::strong_count(&task), 1);
    Ok(())
}

fn a_dropped_transfer_future_waits_before_it_frees_the_memory() -> Result<()> {
    let fixture = Fixture::full()?;
    let pending = fixture
        .queue
        .read_async(&fixture.buffer(&[1])?, 0, vec![0])?;
    let mut future = pending.into_future();
    assert!(Arc::<Task>::default().poll(&mut future).is_pending());
    drop(future);
    assert_eq!(unfinished(), 0);
    Ok(())
}

fn a_transfer_still_ends_if_the_driver_will_not_call_back() -> Result<()> {
    let fixture = Fixture::full()?;
    let pending = fixture
        .queue
        .read_async(&fixture.buffer(&[1])?, 0, vec![0])?;
    fail_next("clSetEventCallback", CL_OUT_OF_RESOURCES);
    let poll = Arc::<Task>::default().poll(&mut pending.into_future());
    assert_eq!(poll, Poll::Ready(Ok(vec![1])));
    Ok(())
}

fn awaiting_a_failed_command_gives_its_status() -> Result<()> {
    let fixture = Fixture::full()?;
    let buffer = fixture.buffer(&[1])?;
    fail_next_command(CL_OUT_OF_RESOURCES);
    let error = block_on_delayed(fixture.queue.marker()?).unwrap_err();
    assert_eq!(error.status(), Some(Status::OUT_OF_RESOURCES));
    fail_next_command(CL_OUT_OF_RESOURCES);
    let error = block_on_delayed(fixture.queue.read_async(&buffer, 0, vec![0])?).unwrap_err();
    assert_eq!(
        (error.call(), error.status()),
        ("clEnqueueReadBuffer", Some(Status::OUT_OF_RESOURCES))
    );
    Ok(())
}
