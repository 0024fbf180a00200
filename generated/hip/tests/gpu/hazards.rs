//! Misuse from safe code, while a kernel holds the stream back.

use crate::fixture::*;
use bindery_hip::*;
use std::process::Stdio;

cases![
    a_forgotten_transfer_keeps_its_source,
    another_stream_waits_for_a_write,
    a_mapping_bars_a_graph,
    a_launch_allocates_nothing,
    a_reset_frees_everything,
    a_fault_ends_every_wait needs Nvidia,
];

fn a_forgotten_transfer_keeps_its_source(fixture: &Fixture) -> Result<()> {
    let mut buffer = Buffer::<u32>::zeroed(&fixture.device, 1 << 16)?;
    let source = Pinned::from_slice(&fixture.device, &counting(1 << 16))?;
    fixture.delay(&fixture.stream)?;
    std::mem::forget(fixture.stream.write_async(&mut buffer, 0, source)?);
    assert_eq!(
        fixture.other_stream()?.read_to_vec(&buffer)?,
        counting(1 << 16)
    );
    Ok(())
}

fn another_stream_waits_for_a_write(fixture: &Fixture) -> Result<()> {
    let (mut numbers, mut copy, other) = (
        fixture.counting(4)?,
        fixture.counting(4)?,
        fixture.other_stream()?,
    );
    fixture.delay(&fixture.stream)?;
    fixture.stream.fill_async(&mut numbers, .., 7)?;
    other.copy_async(&numbers, .., &mut copy, 0)?;
    fixture.other_stream()?.zero_async(&mut numbers, ..)?;
    assert_eq!(
        (
            fixture.device.read_to_vec(&copy)?,
            fixture.device.read_to_vec(&numbers)?
        ),
        (vec![7; 4], vec![0; 4])
    );
    Ok(())
}

fn a_mapping_bars_a_graph(fixture: &Fixture) -> Result<()> {
    let mut host = Buffer::<u32>::zeroed_on_host(&fixture.device, 2)?;
    let nines = Buffer::from_slice(&fixture.device, &[9, 9])?;
    let mut exec = Graph::capture(&fixture.device, |capture| {
        capture.copy(&nines, .., &mut host, 0)
    })?
    .instantiate()?;
    let mapped = host.map()?;
    assert_refused(fixture.stream.launch_graph(&mut exec), "still mapped");
    assert_eq!(*mapped, [0, 0]);
    drop(mapped);
    fixture.delay(&fixture.stream)?;
    fixture.stream.launch_graph_async(&mut exec)?;
    assert_eq!(*host.map()?, [9, 9]);
    Ok(())
}

fn a_launch_allocates_nothing(fixture: &Fixture) -> Result<()> {
    let (add, mut numbers) = (fixture.module.kernel("add")?, fixture.counting(1)?);
    // SAFETY: the types are the kernel's, and the stream is in order.
    let mut launch = || unsafe {
        fixture
            .stream
            .launch(&add, Grid::new(1, 1), (&mut numbers, 1_u32, 1_usize))
    };
    launch()?;
    let before = bindery_testkit::allocations();
    (0..100).try_for_each(|_| launch())?;
    assert_eq!(bindery_testkit::allocations(), before);
    assert_eq!(fixture.stream.read_to_vec(&numbers)?, [101]);
    assert!(bindery_testkit::allocations() > before);
    Ok(())
}

/// A fault spoils the process, so it happens in another.
fn a_fault_ends_every_wait(_: &Fixture) -> Result<()> {
    in_another_process("fault", Stdio::null());
    Ok(())
}

fn a_reset_frees_everything(_: &Fixture) -> Result<()> {
    in_another_process("reset", Stdio::null());
    Ok(())
}

fn reset() -> Result<()> {
    let device = Device::preferred()?;
    let address = Buffer::<u8>::zeroed(&device, 1)?.into_raw();
    // SAFETY: nothing that was made for the device is left.
    unsafe { device.reset() }?;
    // SAFETY: there is no other thread.
    assert_eq!(unsafe { PointerInfo::of(address) }?.device, None);
    a_launch_allocates_nothing(&Fixture::new()?)
}

pub fn play(role: &str) -> Option<Result<()>> {
    if role == "reset" {
        return Some(reset());
    }
    (role == "fault").then(|| {
        let fixture = Fixture::new()?;
        let (stream, buffer, pinned) = (
            &fixture.stream,
            fixture.counting(4)?,
            Pinned::zeroed(&fixture.device, 4)?,
        );
        let stray = fixture.module.kernel("stray")?;
        fixture.delay(stream)?;
        // SAFETY: NVIDIA stops the kernel at its write to null, and nothing else happens.
        unsafe { stream.launch(&stray, Grid::new(1, 1), (std::ptr::null_mut::<i32>(),)) }?;
        let pending = stream.read_async(&buffer, 0, pinned)?;
        let errors = [
            pollster::block_on(pending.into_future()).err(),
            stream.read_to_vec(&buffer).err(),
        ];
        assert_eq!(
            errors.map(|error| error?.status()),
            [Some(Status::ILLEGAL_ADDRESS); 2]
        );
        Ok(())
    })
}
