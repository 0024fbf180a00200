//! What a whole device does on a thread that another's capture is waiting for.

use crate::driver::calls;
use crate::fixture::{Fixture, PACKED};
use crate::harness::cases;
use bindery_hip::*;
use std::thread;

cases! {
    linear_transfers_go_on,
    rectangles_and_arrays_go_on,
    a_wait_for_the_device_gives_up,
}

fn joined_by_a_capture<R: Send>(work: impl FnOnce() -> Result<R> + Send) -> Result<R> {
    let mut result = None;
    Graph::capture(&Device::new(0)?, |_| {
        result = thread::scope(|scope| scope.spawn(work).join().ok());
        Ok(())
    })?;
    result.expect("the thread ends")
}

fn linear_transfers_go_on() -> Result<()> {
    for fixture in [Fixture::on(0)?, Fixture::on(1)?] {
        let (device, mut first, mut second) =
            (fixture.device, fixture.zeros(4)?, fixture.zeros(4)?);
        let data = joined_by_a_capture(|| {
            device.fill(&mut first, .., 7)?;
            device.write(&mut first, 1, &[1, 2])?;
            device.zero(&mut first, 2..3)?;
            device.copy(&first, 1.., &mut second, 1)?;
            device.read_to_vec(&second)
        })?;
        assert_eq!(data, [0, 1, 0, 7]);
    }
    // Each first waits for what the default stream would have waited for.
    let waits = calls("hipStreamSynchronize");
    let for_default = waits.iter().filter(|call| call.get("stream") == 0);
    assert_eq!(for_default.count(), 10);
    Ok(())
}

fn rectangles_and_arrays_go_on() -> Result<()> {
    let fixture = Fixture::new()?;
    let (device, mut buffer, array) = (
        fixture.device,
        fixture.zeros(4)?,
        fixture.array([1, 2, 3, 4, 5, 6])?,
    );
    joined_by_a_capture(|| {
        let mut texels = [0; 2];
        device.read_array_2d(&array, [1, 0], &mut texels, PACKED, [1, 2])?;
        let column = Layout::rows(2).at([1, 0, 0]);
        device.write_rect(&mut buffer, column, &texels, PACKED, [1, 2, 1])
    })?;
    assert_eq!(fixture.read(&buffer)?, [0, 2, 0, 5]);
    Ok(())
}

fn a_wait_for_the_device_gives_up() -> Result<()> {
    let device = Device::new(1)?;
    let error = joined_by_a_capture(|| device.synchronize()).unwrap_err();
    assert!(
        error.to_string().contains("another thread's capture"),
        "{error}"
    );
    device.synchronize()
}
