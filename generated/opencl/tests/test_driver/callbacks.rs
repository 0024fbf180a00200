//! Callbacks: when they run, where, and that each is freed once.

use crate::driver::{calls, driver, fail_next, fail_next_command, run_until_idle};
use crate::fixture::{Fixture, raw};
use crate::harness::{cases, panic_quietly};
use bindery_opencl::sys::*;
use bindery_opencl::*;
use bindery_opencl_test_driver::report_error;
use std::sync::mpsc::{self, TryRecvError};
use std::thread;

cases! {
    a_callback_runs_once_and_not_on_the_drivers_thread,
    a_callback_may_block_on_the_driver,
    a_panic_in_a_callback_releases_its_handles_once_and_stops_there,
    a_panic_in_a_native_kernel_does_not_unwind_into_the_driver,
    a_callback_that_the_driver_refuses_is_freed_unrun,
    release_callbacks_run_when_their_object_is_freed,
    an_error_handler_outlives_its_panics_and_is_freed_with_the_context,
    the_error_handler_of_a_context_that_fails_is_freed,
    an_error_handler_is_freed_with_the_last_handle_before_opencl_3,
    a_native_kernel_that_never_runs_is_freed,
}

fn a_callback_runs_once_and_not_on_the_drivers_thread() -> Result<()> {
    let (event, (sender, heard)) = (Fixture::full()?.queue.marker()?, mpsc::channel());
    event.on_status(ExecutionStatus::COMPLETE, move |status| {
        let thread = thread::current().name().map(String::from);
        sender.send((status, thread)).unwrap();
    })?;
    assert_eq!(heard.try_recv(), Err(TryRecvError::Empty));
    drop(event);
    run_until_idle();
    let thread = Some("bindery callbacks".into());
    assert_eq!(heard.try_recv(), Ok((ExecutionStatus::COMPLETE, thread)));
    assert_eq!(heard.try_recv(), Err(TryRecvError::Disconnected));
    Ok(())
}

fn a_callback_may_block_on_the_driver() -> Result<()> {
    let (fixture, (sender, heard)) = (Fixture::full()?, mpsc::channel());
    let (queue, buffer) = (fixture.queue.clone(), fixture.buffer(&[7])?);
    let read = move |_| sender.send(queue.read_to_vec(&buffer)).unwrap();
    fixture
        .queue
        .marker()?
        .on_status(ExecutionStatus::COMPLETE, read)?;
    run_until_idle();
    assert_eq!(heard.try_recv(), Ok(Ok(vec![7])));
    Ok(())
}

fn a_panic_in_a_callback_releases_its_handles_once_and_stops_there() -> Result<()> {
    let (fixture, (sender, heard)) = (Fixture::full()?, mpsc::channel());
    let (event, buffer) = (fixture.queue.marker()?, fixture.buffer(&[0])?);
    let captured = raw![buffer];
    event.on_status(ExecutionStatus::COMPLETE, move |_| {
        let _buffer = buffer;
        panic_quietly()
    })?;
    event.on_status(ExecutionStatus::COMPLETE, move |_| {
        sender.send("later").unwrap()
    })?;
    run_until_idle();
    assert_eq!(heard.try_recv(), Ok("later"));
    let released = calls("clReleaseMemObject")
        .into_iter()
        .map(|call| call.subject());
    assert_eq!(Vec::from_iter(released), captured);
    Ok(())
}

fn a_panic_in_a_native_kernel_does_not_unwind_into_the_driver() -> Result<()> {
    let (fixture, (sender, heard)) = (Fixture::full()?, mpsc::channel());
    let closure = move || {
        sender.send("started").unwrap();
        panic_quietly()
    };
    // SAFETY: the closure has no handle.
    unsafe { fixture.queue.launch_native(closure) }?.wait()?;
    assert_eq!(heard.try_recv(), Ok("started"));
    assert_eq!(heard.try_recv(), Err(TryRecvError::Disconnected));
    Ok(())
}

fn a_callback_that_the_driver_refuses_is_freed_unrun() -> Result<()> {
    let (fixture, (sender, heard)) = (Fixture::full()?, mpsc::channel());
    let (event, other) = (fixture.queue.marker()?, sender.clone());
    let result = event.on_status(ExecutionStatus::QUEUED, move |_| sender.send(()).unwrap());
    assert_eq!(result.unwrap_err().status(), Some(Status::INVALID_VALUE));
    fail_next("clEnqueueNativeKernel", CL_INVALID_OPERATION);
    // SAFETY: the closure has no handle.
    let result = unsafe { fixture.queue.launch_native(move || other.send(()).unwrap()) };
    assert_eq!(
        result.unwrap_err().status(),
        Some(Status::INVALID_OPERATION)
    );
    assert_eq!(heard.try_recv(), Err(TryRecvError::Disconnected));
    Ok(())
}

fn release_callbacks_run_when_their_object_is_freed() -> Result<()> {
    let (fixture, (sender, heard)) = (Fixture::full()?, mpsc::channel());
    let say = |word| {
        let sender = sender.clone();
        move || sender.send(word).unwrap()
    };
    let freed = || {
        run_until_idle();
        Vec::from_iter(heard.try_iter())
    };
    let (buffer, program) = (
        fixture.buffer(&[0])?,
        Program::build(&fixture.context, "", "")?,
    );
    fixture.context.on_release(say("context"))?;
    buffer.on_release(say("buffer"))?;
    program.on_release(say("program"))?;
    drop((fixture, buffer));
    assert_eq!(freed(), ["buffer"]);
    drop(program);
    assert_eq!(freed(), ["program", "context"]);
    Ok(())
}

fn an_error_handler_outlives_its_panics_and_is_freed_with_the_context() -> Result<()> {
    let (sender, heard) = mpsc::channel();
    let context = Context::with_error_handler([&Device::preferred()?], move |message| {
        sender.send(message.to_owned()).unwrap();
        panic_quietly()
    })?;
    for message in [c"first", c"not UTF-8: \xff"] {
        driver(|driver| report_error(driver, context.as_raw().addr(), message));
    }
    run_until_idle();
    assert_eq!(
        Vec::from_iter(heard.try_iter()),
        ["first", "not UTF-8: \u{fffd}"]
    );
    drop(context);
    run_until_idle();
    assert_eq!(heard.try_recv(), Err(TryRecvError::Disconnected));
    Ok(())
}

fn the_error_handler_of_a_context_that_fails_is_freed() -> Result<()> {
    let (device, (sender, heard)) = (Device::preferred()?, mpsc::channel());
    fail_next("clCreateContext", CL_DEVICE_NOT_AVAILABLE);
    let result = Context::with_error_handler([&device], move |_| sender.send(()).unwrap());
    assert_eq!(
        result.unwrap_err().status(),
        Some(Status::DEVICE_NOT_AVAILABLE)
    );
    run_until_idle();
    assert_eq!(heard.try_recv(), Err(TryRecvError::Disconnected));
    Ok(())
}

fn an_error_handler_is_freed_with_the_last_handle_before_opencl_3() -> Result<()> {
    let (device, (sender, heard)) = (Fixture::bare()?.device, mpsc::channel());
    let handler = move |message: &str| sender.send(message.to_owned()).unwrap();
    let queue = Queue::new(&Context::with_error_handler([&device], handler)?, &device)?;
    let context = queue.context()?;
    drop(queue);
    driver(|driver| report_error(driver, context.as_raw().addr(), c"late"));
    run_until_idle();
    assert_eq!(heard.try_recv().as_deref(), Ok("late"));
    drop(context);
    run_until_idle();
    assert_eq!(heard.try_recv(), Err(TryRecvError::Disconnected));
    Ok(())
}

fn a_native_kernel_that_never_runs_is_freed() -> Result<()> {
    let (fixture, (sender, heard)) = (Fixture::full()?, mpsc::channel());
    fail_next_command(CL_OUT_OF_RESOURCES);
    // SAFETY: the closure has no handle.
    unsafe {
        fixture
            .queue
            .launch_native(move || sender.send(()).unwrap())
    }?;
    run_until_idle();
    assert_eq!(heard.try_recv(), Err(TryRecvError::Disconnected));
    Ok(())
}
