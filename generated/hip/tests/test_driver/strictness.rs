//! The driver notices each fault that the other tests rely on it to notice.

use crate::driver::driver;
use crate::fixture::{Fixture, increment};
use crate::harness::cases;
use bindery_hip::*;
use bindery_hip_test_driver::GARBAGE;

cases! {
    fresh_memory_holds_garbage,
    dead_handles_and_double_frees_are_faults,
    a_wrong_device_is_a_fault,
    an_access_out_of_bounds_is_a_fault,
    a_release_under_queued_work_is_a_fault,
    an_event_without_its_stream_is_a_fault,
    spoiling_a_capture_is_a_fault,
    a_node_of_the_wrong_kind_is_a_fault,
}

#[track_caller]
fn assert_fault(words: &str) {
    let faults = driver(|driver| std::mem::take(&mut driver.ledger.faults));
    assert!(faults.len() == 1 && faults[0].contains(words), "{faults:?}");
}

/// Makes a call that the API forbids, and checks the fault.
macro_rules! provoke {
    ($words:literal, $function:ident($($argument:expr),*)) => {
        // SAFETY: the driver refuses the call before it follows any pointer.
        let status = unsafe { sys::$function($($argument),*) };
        assert_eq!(status.ok(), Some(sys::hipErrorInvalidValue));
        assert_fault($words);
    };
}

fn fresh_memory_holds_garbage() -> Result<()> {
    let fixture = Fixture::new()?;
    // SAFETY: the driver has written every byte.
    let buffer = unsafe { Buffer::<u8>::uninit(&fixture.device, 3) }?;
    assert_eq!(fixture.stream.read_to_vec(&buffer)?, [GARBAGE; 3]);
    Ok(())
}

fn dead_handles_and_double_frees_are_faults() -> Result<()> {
    let fixture = Fixture::on(0)?;
    let (stream, memory) = (fixture.other_stream()?.as_raw(), fixture.zeros(1)?.as_raw());
    provoke!("no live hipStream_t", hipStreamQuery(stream));
    provoke!("no live hipStream_t", hipStreamDestroy(stream));
    provoke!("no live device memory", hipFree(memory));
    Ok(())
}

fn a_wrong_device_is_a_fault() -> Result<()> {
    let fixture = Fixture::on(1)?;
    let buffer = fixture.zeros(1)?;
    provoke!(
        "not of the current device",
        hipStreamQuery(fixture.stream.as_raw())
    );
    provoke!("not of the current device", hipFree(buffer.as_raw()));
    Ok(())
}

fn an_access_out_of_bounds_is_a_fault() -> Result<()> {
    let buffer = Fixture::on(0)?.zeros(2)?;
    provoke!("out of bounds", hipMemset(buffer.as_raw(), 0, 9));
    provoke!(
        "not aligned",
        hipMemsetD32(buffer.as_raw().wrapping_byte_add(1), 0, 1)
    );
    Ok(())
}

fn a_release_under_queued_work_is_a_fault() -> Result<()> {
    let fixture = Fixture::on(0)?;
    let (module, mut buffer, array) =
        (fixture.module()?, fixture.zeros(1)?, fixture.array([0; 6])?);
    let _texture = Texture::new(&array, Sampling::new())?;
    increment(&fixture.stream, &module.kernel("increment")?, &mut buffer)?;
    provoke!("queued work still uses it", hipFree(buffer.as_raw()));
    provoke!(
        "queued work still uses it",
        hipModuleUnload(module.as_raw())
    );
    provoke!(
        "hipTextureObject_t still uses it",
        hipFreeArray(array.as_raw())
    );
    fixture.stream.synchronize()
}

fn an_event_without_its_stream_is_a_fault() -> Result<()> {
    let fixture = Fixture::on(0)?;
    let event = fixture.stream.marker()?;
    let stream = fixture.stream.as_raw().addr();
    let set_references = |count| driver(|driver| driver.ledger[stream].references = count);
    set_references(0);
    provoke!("last stream is gone", hipEventQuery(event.as_raw()));
    set_references(1);
    Ok(())
}

fn spoiling_a_capture_is_a_fault() -> Result<()> {
    let fixture = Fixture::on(0)?;
    let buffer = fixture.zeros(1)?;
    Graph::capture(&fixture.device, |capture| {
        provoke!("spoils a capture", hipDeviceSynchronize());
        provoke!("spoils a capture", hipMemset(buffer.as_raw(), 0, 4));
        provoke!("cannot record it", hipStreamSynchronize(capture.as_raw()));
        Ok(())
    })
    .map(drop)
}

fn a_node_of_the_wrong_kind_is_a_fault() -> Result<()> {
    let mut graph = Graph::new(&Device::new(0)?)?;
    let node = graph.add_empty(&[])?;
    provoke!(
        "of the wrong kind",
        hipGraphMemsetNodeGetParams(node.as_raw(), std::ptr::null_mut())
    );
    Ok(())
}
