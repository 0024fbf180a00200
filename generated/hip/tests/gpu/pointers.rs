//! Facts about addresses have the same form on both vendors, and contexts stay as they were.

use crate::fixture::*;
use bindery_hip::sys::*;
use bindery_hip::{Buffer, Managed, Pinned, Result};
use std::ptr::null_mut;

cases![
    attributes_have_amds_widths,
    pinned_memory_has_its_flags,
    the_runtime_uses_a_context_that_the_driver_set needs Nvidia,
];

fn attributes_have_amds_widths(fixture: &Fixture) -> Result<()> {
    let managed = Managed::<u8>::zeroed(&fixture.device, 4096)?;
    for (attribute, expected) in [
        (HIP_POINTER_ATTRIBUTE_IS_MANAGED, 0xffff_ffff_ffff_ff01_u64),
        (HIP_POINTER_ATTRIBUTE_MAPPED, 0xffff_ffff_ffff_ff01),
        (HIP_POINTER_ATTRIBUTE_RANGE_SIZE, 0xffff_ffff_0000_1000),
        (HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL, 0xffff_ffff_0000_0000),
    ] {
        let mut answer = u64::MAX;
        // SAFETY: the answer has room for any of these.
        let status = unsafe {
            hipPointerGetAttribute((&raw mut answer).cast(), attribute, managed.as_raw())
        };
        assert_eq!(
            (status, answer),
            (Ok(hipSuccess), expected),
            "{attribute:?}"
        );
    }
    Ok(())
}

fn pinned_memory_has_its_flags(fixture: &Fixture) -> Result<()> {
    let attributes = |address: *const u8| {
        let mut all = hipPointerAttribute_t::default();
        // SAFETY: the pointer is to one value.
        let status = unsafe { hipPointerGetAttributes(&mut all, address.cast()) };
        assert_eq!(status, Ok(hipSuccess));
        all
    };
    let (host, wanted) = (
        Buffer::<u8>::zeroed_on_host(&fixture.device, 64)?,
        hipHostMallocPortable | hipHostMallocMapped,
    );
    assert_eq!(attributes(&host.map()?[9]).allocationFlags, wanted);
    let registered = Pinned::from_vec(&fixture.device, vec![0_u8; 1 << 20])?;
    assert_eq!(attributes(&registered[9]).type_, hipMemoryTypeHost);
    Ok(())
}

/// A thread without a context reaches a second device in this way.
fn the_runtime_uses_a_context_that_the_driver_set(fixture: &Fixture) -> Result<()> {
    let (stream, buffer) = (fixture.stream.clone(), fixture.counting(2)?);
    let fresh = std::thread::spawn(move || {
        let (mut primary, mut current, done) = (null_mut(), null_mut(), Ok(hipSuccess));
        // SAFETY: each pointer is to one value, and the context is never released.
        unsafe {
            assert_eq!(hipGetDevice(&mut 0), done);
            assert_eq!(
                (hipCtxGetCurrent(&mut current), current),
                (done.clone(), null_mut())
            );
            assert_eq!(hipDevicePrimaryCtxRetain(&mut primary, 0), done);
            assert_eq!(hipCtxSetCurrent(primary), done);
            let read = stream.read_to_vec(&buffer);
            assert_eq!(hipCtxSetCurrent(null_mut()), done);
            assert_eq!(
                (hipCtxGetCurrent(&mut current), current),
                (done, null_mut())
            );
            read
        }
    });
    assert_eq!(fresh.join().unwrap()?, [0, 1]);
    Ok(())
}
