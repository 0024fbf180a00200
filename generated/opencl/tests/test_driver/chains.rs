//! Long chains of parents, on a stack that has no room for a frame for each link.

use crate::driver::{driver, run_until_idle};
use crate::fixture::{Fixture, WORDS};
use crate::harness::cases;
use bindery_opencl::*;

cases! {
    pieces_that_were_cut_from_the_rest_are_dropped,
    pieces_that_were_cut_from_the_front_are_dropped_with_an_image,
    sub_devices_of_sub_devices_are_made_and_dropped,
}

const PIECES: usize = 400;

fn on_a_small_stack<R: Send>(work: impl FnOnce() -> R + Send) -> R {
    let thread = std::thread::Builder::new().stack_size(48 << 10);
    std::thread::scope(|scope| thread.spawn_scoped(scope, work).unwrap().join().unwrap())
}

fn count(kind: &str) -> usize {
    run_until_idle();
    driver(|driver| {
        let objects = driver.ledger.remaining();
        objects.filter(|(_, object)| object.kind == kind).count()
    })
}

fn pieces_that_were_cut_from_the_rest_are_dropped() -> Result<()> {
    let mut pieces = vec![Fixture::full()?.buffer(&[0; 4 * PIECES])?];
    while pieces.len() < PIECES {
        let rest = pieces.last_mut().unwrap().split_off(4)?;
        pieces.push(rest);
    }
    on_a_small_stack(|| drop(pieces));
    assert_eq!(count("cl_mem"), 0);
    Ok(())
}

fn pieces_that_were_cut_from_the_front_are_dropped_with_an_image() -> Result<()> {
    let mut front = Fixture::full()?.buffer(&[0; 4 * PIECES])?;
    while front.len() > 4 {
        front.split_off(front.len() - 4)?;
    }
    let error = Image::from_buffer(front, WORDS, ImageShape::new_1d(5)).unwrap_err();
    assert_eq!(count("cl_mem"), PIECES);
    on_a_small_stack(|| drop(error));
    assert_eq!(count("cl_mem"), 0);
    Ok(())
}

fn sub_devices_of_sub_devices_are_made_and_dropped() -> Result<()> {
    let mut device = Device::preferred()?;
    for _ in 0..50 {
        device = device.partition_by_counts(&[1])?.remove(0);
    }
    assert_eq!(count("cl_device_id"), 50);
    on_a_small_stack(move || device.info(DeviceInfo::PARENT_DEVICE).map(drop))?;
    assert_eq!(count("cl_device_id"), 0);
    Ok(())
}
