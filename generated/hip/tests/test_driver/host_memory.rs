//! A lack of memory on the host is an error, and a failed call gives back what it took.

use crate::driver::{answer, count, fail_next};
use crate::harness::cases;
use crate::rig::Rig;
use bindery_hip::*;

cases! {
    a_read_that_does_not_fit_is_an_error,
    a_size_from_the_runtime_that_does_not_fit_is_an_error,
    a_failed_call_gives_back_what_it_took,
    long_chains_are_dropped_without_recursion,
}

/// More bytes than a process has addresses.
const HUGE: usize = 1 << 60;

#[track_caller]
fn assert_out_of_memory<T>(result: Result<T>) {
    assert_eq!(
        result.err().map(|error| error.kind()),
        Some(ErrorKind::OutOfMemory)
    );
}

fn a_read_that_does_not_fit_is_an_error() -> Result<()> {
    let rig = Rig::new()?;
    // SAFETY: the length is wrong, but nothing gets as far as the memory.
    let buffer = unsafe { Buffer::<u8>::from_raw(&rig.device, rig.zeros(1)?.into_raw(), HUGE) }?;
    assert_out_of_memory(rig.stream.read_to_vec(&buffer));
    assert_out_of_memory(rig.device.read_to_vec(&buffer));
    Ok(())
}

fn a_size_from_the_runtime_that_does_not_fit_is_an_error() -> Result<()> {
    let device = Device::new(1)?;
    answer("hipGraphGetEdges", "numEdges", HUGE / 8);
    assert_out_of_memory(Graph::new(&device)?.edges());
    answer("hipLinkComplete", "hipBinOut", 8_usize);
    answer("hipLinkComplete", "sizeOut", HUGE);
    assert_out_of_memory(Linker::new(&device)?.finish());
    answer("hiprtcGetCodeSize", "codeSizeRet", HUGE);
    assert!(Program::new("int x;")?.code().is_err());
    Ok(())
}

fn a_failed_call_gives_back_what_it_took() -> Result<()> {
    let rig = Rig::new()?;
    fail_next("hipHostRegister", Status::HOST_MEMORY_ALREADY_REGISTERED);
    let error = Pinned::from_vec(&rig.device, vec![1_u32, 2]).unwrap_err();
    assert_eq!(error.recover(), Some(vec![1_u32, 2]));

    let pinned = Pinned::from_slice(&rig.device, &[3_u32, 4])?;
    let error = rig
        .stream
        .write_async(&mut rig.zeros(1)?, 0, pinned)
        .unwrap_err();
    assert_eq!(
        error.recover::<Pinned<u32>>().unwrap().try_into_vec()?,
        [3, 4]
    );

    let error = Rig::on(0)?.stream.free(rig.buffer(&[5])?).unwrap_err();
    assert_eq!(rig.read(&error.recover().unwrap())?, [5]);
    Ok(())
}

/// Each stream has waited for the one before, and each graph is a clone of the one before.
fn long_chains_are_dropped_without_recursion() -> Result<()> {
    let rig = Rig::new()?;
    let (mut event, mut graph) = (rig.stream.marker()?, Graph::new(&rig.device)?);
    for _ in 0..20 {
        let stream = rig.other_stream()?;
        stream.wait_event(&event)?;
        (event, graph) = (stream.marker()?, graph.try_clone()?);
    }
    // No link keeps the one before, so there is no chain to drop.
    assert_eq!(
        ["hipEvent_t", "hipStream_t", "hipGraph_t"].map(count),
        [1, 2, 1]
    );
    Ok(())
}
