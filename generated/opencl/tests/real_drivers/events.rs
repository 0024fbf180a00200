//! Events, callbacks and `.await`.

use crate::fixture::{Fixture, PATIENCE, cases};
use bindery_opencl::*;
use std::sync::mpsc::channel;

cases! {
    a_failed_command_is_an_error_and_frees_its_memory,
    a_user_event_holds_commands_back,
    a_callback_may_block_on_the_queue,
    transfers_are_awaited,
    a_scope_lends_slices,
    a_command_is_timed,
    a_barrier_ends_after_all_before_it,
}

fn a_user_event_holds_commands_back(fixture: &Fixture) -> Result<()> {
    let mut buffer = fixture.buffer(&[0_u8])?;
    // SAFETY: nothing but events is dropped until it is completed.
    let gate = unsafe { UserEvent::new(&fixture.context) }?;
    let fill = fixture
        .queue
        .after([&*gate])?
        .fill_async(&mut buffer, .., 1)?;
    let held_back = fill.is_complete();
    gate.complete()?;
    assert_eq!(held_back, Ok(false));
    Event::wait_all([&fill, &gate.clone()])?;
    assert_eq!(
        fill.info(EventInfo::COMMAND_EXECUTION_STATUS)?,
        ExecutionStatus::COMPLETE
    );
    assert_eq!(fixture.queue.read_to_vec(&buffer)?, [1]);
    Ok(())
}

fn a_callback_may_block_on_the_queue(fixture: &Fixture) -> Result<()> {
    let (mut buffer, queue, (sender, receiver)) =
        (fixture.buffer(&[0_u8])?, fixture.queue.clone(), channel());
    let fill = fixture.queue.fill_async(&mut buffer, .., 3)?;
    fill.on_status(ExecutionStatus::COMPLETE, move |status| {
        sender.send((status, queue.read_to_vec(&buffer))).unwrap();
    })?;
    assert_eq!(
        receiver.recv_timeout(PATIENCE),
        Ok((ExecutionStatus::COMPLETE, Ok(vec![3])))
    );
    Ok(())
}

fn transfers_are_awaited(fixture: &Fixture) -> Result<()> {
    let len = 1 << 22;
    let mut buffer = fixture.buffer(&vec![0_u8; len])?;
    let data = pollster::block_on(async {
        let data = fixture
            .queue
            .write_async(&mut buffer, 0, vec![1; len])?
            .await?;
        fixture.queue.fill_async(&mut buffer, 1.., 2)?.await?;
        fixture.queue.read_async(&buffer, 0, data)?.await
    })?;
    assert_eq!((data[0], data[1], data[len - 1]), (1, 2, 2));
    Ok(())
}

fn a_scope_lends_slices(fixture: &Fixture) -> Result<()> {
    let (mut buffer, input, mut output) = (fixture.buffer(&[0_u8; 3])?, [1, 2, 3], [0; 3]);
    scope(|scope| {
        drop(
            fixture
                .queue
                .write_async(&mut buffer, 0, scope.lend(&input))?,
        );
        drop(
            fixture
                .second_queue()?
                .read_async(&buffer, 0, scope.lend_mut(&mut output))?,
        );
        Ok(())
    })?;
    assert_eq!(output, input);
    Ok(())
}

fn a_command_is_timed(fixture: &Fixture) -> Result<()> {
    let queue = Queue::with_properties(
        &fixture.context,
        &fixture.device,
        QueueProperties::PROFILING_ENABLE,
    )?;
    let fill = queue.fill_async(&mut fixture.buffer(&vec![0_u8; 1 << 20])?, .., 1)?;
    queue.finish()?;
    assert!(
        fill.profiling_info(ProfilingInfo::QUEUED)? <= fill.profiling_info(ProfilingInfo::START)?
    );
    assert!(!fill.duration()?.is_zero());
    Ok(())
}

fn a_barrier_ends_after_all_before_it(fixture: &Fixture) -> Result<()> {
    let unordered = QueueProperties::OUT_OF_ORDER_EXEC_MODE_ENABLE;
    let queue = Queue::with_properties(&fixture.context, &fixture.device, unordered)?;
    let mut buffer = fixture.buffer(&vec![0_u8; 1 << 22])?;
    for end in [Queue::barrier, Queue::marker] {
        let fill = queue.fill_async(&mut buffer, .., 1)?;
        end(&queue)?.wait()?;
        assert!(fill.is_complete()?);
    }
    Ok(())
}

/// Intel's runtime calls such a command complete, and PoCL does in its callback.
fn a_failed_command_is_an_error_and_frees_its_memory(fixture: &Fixture) -> Result<()> {
    let (mut buffer, mut lent) = (fixture.buffer(&[1_u32; 2048])?, [0]);
    let other = fixture.second_queue()?;
    // SAFETY: until the event has failed, the context is only used for commands and events.
    let gate = unsafe { UserEvent::new(&fixture.context) }?;
    let owned = fixture
        .queue
        .after([&*gate])?
        .read_async(&buffer, 0, vec![7])?;
    let mut awaited = owned.event().into_future();
    let mut task = std::task::Context::from_waker(std::task::Waker::noop());
    assert!(std::pin::pin!(&mut awaited).poll(&mut task).is_pending());

    let scoped = scope(|scope| {
        let lent = scope.lend_mut(&mut lent);
        let _read = other.after([&*gate])?.read_async(&buffer, 0, lent)?;
        // SAFETY: these drivers only fail the commands that wait.
        unsafe { gate.fail(Status::OUT_OF_RESOURCES) }
    });
    assert_eq!(scoped.unwrap_err().kind(), ErrorKind::Status);
    assert_eq!(owned.wait().unwrap_err().recover(), Some(vec![7_u32]));
    // An older PoCL never calls back for a failed command.
    if fixture.pocl_version()?.is_none_or(|major| major >= 7) {
        assert!(pollster::block_on(awaited).is_err());
    }
    buffer.split_off(1024).map(drop)
}
