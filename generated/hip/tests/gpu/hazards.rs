//! Misuse from safe code, while a kernel holds the stream back.

use crate::rig::*;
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

fn a_forgotten_transfer_keeps_its_source(rig: &Rig) -> Result<()> {
    let mut buffer = Buffer::<u32>::zeroed(&rig.device, 1 << 16)?;
    let source = Pinned::from_slice(&rig.device, &counting(1 << 16))?;
    rig.delay(&rig.stream)?;
    std::mem::forget(rig.stream.write_async(&mut buffer, 0, source)?);
    assert_eq!(rig.other_stream()?.read_to_vec(&buffer)?, counting(1 << 16));
    Ok(())
}

fn another_stream_waits_for_a_write(rig: &Rig) -> Result<()> {
    let (mut numbers, mut copy, other) = (rig.counting(4)?, rig.counting(4)?, rig.other_stream()?);
    rig.delay(&rig.stream)?;
    rig.stream.fill_async(&mut numbers, .., 7)?;
    other.copy_async(&numbers, .., &mut copy, 0)?;
    rig.other_stream()?.zero_async(&mut numbers, ..)?;
    assert_eq!(
        (
            rig.device.read_to_vec(&copy)?,
            rig.device.read_to_vec(&numbers)?
        ),
        (vec![7; 4], vec![0; 4])
    );
    Ok(())
}

fn a_mapping_bars_a_graph(rig: &Rig) -> Result<()> {
    let mut host = Buffer::<u32>::zeroed_on_host(&rig.device, 2)?;
    let nines = Buffer::from_slice(&rig.device, &[9, 9])?;
    let mut exec = Graph::capture(&rig.device, |capture| {
        capture.copy(&nines, .., &mut host, 0)
    })?
    .instantiate()?;
    let mapped = host.map()?;
    assert_refused(rig.stream.launch_graph(&mut exec), "still mapped");
    assert_eq!(*mapped, [0, 0]);
    drop(mapped);
    rig.delay(&rig.stream)?;
    rig.stream.launch_graph_async(&mut exec)?;
    assert_eq!(*host.map()?, [9, 9]);
    Ok(())
}

fn a_launch_allocates_nothing(rig: &Rig) -> Result<()> {
    let (add, mut numbers) = (rig.module.kernel("add")?, rig.counting(1)?);
    // SAFETY: the types are the kernel's, and the stream is in order.
    let mut launch = || unsafe {
        rig.stream
            .launch(&add, Grid::new(1, 1), (&mut numbers, 1_u32, 1_usize))
    };
    launch()?;
    let before = bindery_testkit::allocations();
    (0..100).try_for_each(|_| launch())?;
    assert_eq!(bindery_testkit::allocations(), before);
    assert_eq!(rig.stream.read_to_vec(&numbers)?, [101]);
    assert!(bindery_testkit::allocations() > before);
    Ok(())
}

/// A fault spoils the process, so it happens in another.
fn a_fault_ends_every_wait(_: &Rig) -> Result<()> {
    in_another_process("fault", Stdio::null());
    Ok(())
}

fn a_reset_frees_everything(_: &Rig) -> Result<()> {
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
    a_launch_allocates_nothing(&Rig::new()?)
}

pub fn play(role: &str) -> Option<Result<()>> {
    if role == "reset" {
        return Some(reset());
    }
    (role == "fault").then(|| {
        let rig = Rig::new()?;
        let (stream, buffer, pinned) = (
            &rig.stream,
            rig.counting(4)?,
            Pinned::zeroed(&rig.device, 4)?,
        );
        let stray = rig.module.kernel("stray")?;
        rig.delay(stream)?;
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
