//! Streams and events.

use crate::driver::{answer, assert_called, assert_invalid, last, passed, unfinished};
use crate::fixture::Fixture;
use crate::harness::cases;
use bindery_hip::*;
use std::time::Duration;

cases! {
    streams_are_made_as_asked,
    a_stream_describes_itself,
    queries_do_not_wait,
    events_measure_time,
    the_event_of_a_command_is_not_recorded_again,
    values_are_stored_and_waited_for,
}

fn streams_are_made_as_asked() -> Result<()> {
    let device = Device::new(1)?;
    let stream = Stream::with_priority(&device, StreamFlags::NON_BLOCKING, 2)?;
    assert_called(
        "hipStreamCreateWithPriority",
        &[("flags", 1), ("priority", 2)],
    );
    Stream::with_compute_units(&device, &[1, 2, 3])?;
    assert_called("hipExtStreamCreateWithCUMask", &[("cuMaskSize", 3)]);
    stream.set_sync_policy(SyncPolicy::YIELD)?;
    // SAFETY: that is the parameter's type, and the member for this attribute.
    let policy = unsafe {
        passed::<sys::hipLaunchAttributeValue>("hipStreamSetAttribute", "value").syncPolicy
    };
    assert_eq!(SyncPolicy::from(policy), SyncPolicy::YIELD);
    Ok(())
}

fn a_stream_describes_itself() -> Result<()> {
    let Fixture { device, stream } = Fixture::new()?;
    answer("hipStreamGetFlags", "flags", 1);
    answer("hipStreamGetPriority", "priority", -1);
    answer("hipStreamGetId", "streamId", 1_u64 << 40);
    assert_eq!(
        (stream.flags()?, stream.priority()?),
        (StreamFlags::NON_BLOCKING, -1)
    );
    assert_eq!((stream.id()?, stream.device()), (1 << 40, device));
    answer(
        "hipStreamGetAttribute",
        "value_out",
        SyncPolicy::SPIN.as_raw(),
    );
    assert_eq!(stream.sync_policy()?, SyncPolicy::SPIN);
    answer("hipExtStreamGetCUMask", "cuMask", [5_u32, 6]);
    let mut mask = [0; 2];
    stream.compute_units(&mut mask)?;
    assert_eq!(
        (mask, last("hipExtStreamGetCUMask").get("cuMaskSize")),
        ([5, 6], 2)
    );
    Ok(())
}

fn queries_do_not_wait() -> Result<()> {
    let fixture = Fixture::new()?;
    let mut buffer = fixture.zeros(1)?;
    let event = fixture.stream.fill_async(&mut buffer, .., 1)?;
    assert!(!event.is_complete()? && !fixture.stream.is_idle()?);
    Event::wait_all([&event])?;
    assert!(event.is_complete()? && fixture.stream.is_idle()?);
    fixture.stream.zero_async(&mut buffer, ..)?;
    fixture.device.synchronize()?;
    assert_eq!(unfinished(), 0);
    Ok(())
}

fn events_measure_time() -> Result<()> {
    let fixture = Fixture::new()?;
    let (start, stop) = (fixture.stream.timestamp()?, fixture.stream.timestamp()?);
    answer("hipEventElapsedTime", "ms", 250.0_f32);
    assert_eq!(stop.elapsed_since(&start)?, Duration::from_millis(250));
    let handles = [
        ("start", start.as_raw().addr()),
        ("stop", stop.as_raw().addr()),
    ];
    assert_called("hipEventElapsedTime", &handles);
    assert_eq!(stop.elapsed_since(&stop)?, Duration::ZERO);
    Ok(())
}

fn the_event_of_a_command_is_not_recorded_again() -> Result<()> {
    let fixture = Fixture::new()?;
    let (mut buffer, mut graph) = (fixture.zeros(1)?, Graph::new(&fixture.device)?);
    let event = fixture.stream.zero_async(&mut buffer, ..)?;
    assert_invalid("cannot be recorded again", || fixture.stream.record(&event));
    assert_invalid("cannot be recorded again", || graph.add_record(&[], &event));
    Ok(())
}

fn values_are_stored_and_waited_for() -> Result<()> {
    let fixture = Fixture::new()?;
    let (mut narrow, mut wide) = (
        fixture.zeros(2)?,
        Buffer::<u64>::zeroed(&fixture.device, 2)?,
    );
    fixture.stream.store_u32_async(&mut narrow, 1, 7)?;
    fixture.stream.store_u64(&mut wide, 1, 1 << 40)?;
    // SAFETY: the values are there, and the buffers outlive the reads below.
    unsafe {
        fixture.stream.wait_for_u32(&narrow, 1, 7, Comparison::EQ)?;
        fixture.stream.wait_for_u64(&wide, 1, 1, Comparison::GTE)?;
    }
    assert_called(
        "hipStreamWaitValue32",
        &[("ptr", narrow.as_raw().addr() + 4), ("flags", 1)],
    );
    assert_eq!(
        (fixture.read(&narrow)?, fixture.stream.read_to_vec(&wide)?),
        (vec![0, 7], vec![0, 1 << 40])
    );
    Ok(())
}
