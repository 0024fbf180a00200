//! The guards for PoCL, on a driver that claims to be one.

use crate::driver::{arguments, calls, driver, last, references};
use crate::fixture::{Fixture, RW, WORDS};
use crate::harness::{cases, leak_on_purpose};
use bindery_opencl::sys::*;
use bindery_opencl::*;

cases! {
    copies_that_crash_old_versions_are_refused_there,
    memory_on_a_cpu_is_allocated_at_once,
    shared_memory_is_mapped_with_an_event,
    a_link_keeps_the_types_of_arguments,
    a_sub_device_is_kept_for_ever_once_it_has_had_a_queue,
}

fn become_pocl(release: &str) {
    let version = format!("OpenCL 3.0 PoCL {release}  Linux\0").into_bytes();
    driver(|driver| driver.overrides.insert(CL_PLATFORM_VERSION, version));
}

fn copies_that_crash_old_versions_are_refused_there() -> Result<()> {
    for (release, takes_parts, takes_rows) in [
        ("3.1+debian", false, false),
        ("6.0", false, true),
        ("7.1", true, true),
    ] {
        become_pocl(release);
        let fixture = Fixture::full()?;
        let (queue, packed, corner, one) = (&fixture.queue, Layout::PACKED, [0; 3], [1; 3]);
        let (mut whole, mut image) = (fixture.buffer(&[0])?, fixture.image([0; 6])?);
        let mut part = fixture.buffer(&[0; 8])?.split_off(4)?;
        let mut row = Image::from_buffer(fixture.buffer(&[0])?, WORDS, ImageShape::new_1d(1))?;
        let verdict = |result: Result<()>| result.map_err(|error| error.kind());
        let expected = |is_taken: bool| is_taken.then_some(()).ok_or(ErrorKind::Unsupported);

        let with_parts = [
            queue.copy_rect(&part, packed, &mut whole, packed, one),
            queue.copy_rect(&whole, packed, &mut part, packed, one),
            queue.copy_buffer_to_image(&part, 0, &mut image, corner, one),
            queue.copy_image_to_buffer(&image, corner, &mut part, 0, one),
        ];
        assert_eq!(with_parts.map(verdict), [expected(takes_parts); 4]);
        let with_rows = [
            queue.fill_image(&mut row, corner, Color::default(), one),
            queue.copy_image_to_buffer(&row, corner, &mut whole, 0, one),
        ];
        assert_eq!(with_rows.map(verdict), [expected(takes_rows); 2]);
        queue.copy_buffer_to_image(&whole, 0, &mut row, corner, one)?;
    }
    assert_eq!(calls("clEnqueueCopyBufferRect").len(), 2);
    Ok(())
}

fn memory_on_a_cpu_is_allocated_at_once() -> Result<()> {
    let is_at_once = |kind| -> Result<[bool; 2]> {
        let device = Platform::all()?[0].devices(kind)?.remove(0);
        let queue = Queue::new(&Context::new([&device])?, &device)?;
        Buffer::<u8>::zeroed(&queue, RW, 1)?;
        Image::zeroed(&queue, RW, WORDS, ImageShape::new_1d(1))?;
        let flags = ["clCreateBuffer", "clCreateImage"].map(|call| arguments(call, ["flags"]));
        Ok(flags.map(|[flags]| flags as u64 & CL_MEM_ALLOC_HOST_PTR != 0))
    };
    assert_eq!(is_at_once(DeviceType::CPU)?, [false; 2]);
    become_pocl("7.1");
    assert_eq!(is_at_once(DeviceType::CPU)?, [true; 2]);
    assert_eq!(is_at_once(DeviceType::GPU)?, [false; 2]);
    Ok(())
}

/// The audit finds the event if it is not released.
fn shared_memory_is_mapped_with_an_event() -> Result<()> {
    become_pocl("6.0");
    let fixture = Fixture::full()?;
    assert_eq!(
        *fixture.queue.map_svm(&mut fixture.svm(&[1, 2])?, 1..)?,
        [2]
    );
    assert_ne!(arguments("clEnqueueSVMMap", ["event"]), [0]);
    Ok(())
}

fn a_link_keeps_the_types_of_arguments() -> Result<()> {
    become_pocl("3.1");
    let builder =
        ProgramBuilder::from_sources(&Fixture::full()?.context, &["kernel void k(int x) {}"]);
    let program = Program::link([&builder?.compile("", &[])?], "-w")?;
    assert_eq!(
        last("clLinkProgram").text("options"),
        "-cl-kernel-arg-info -w"
    );
    assert!(program.kernel::<(i32,)>("k")?.types_checked());
    Ok(())
}

fn a_sub_device_is_kept_for_ever_once_it_has_had_a_queue() -> Result<()> {
    become_pocl("7.1");
    let parts = Device::preferred()?.partition_by_counts(&[1, 1])?;
    let (context, used) = (Context::new(&parts)?, parts[0].as_raw());
    leak_on_purpose(&["cl_device_id"], || Queue::new(&context, &parts[0]))?;
    Queue::new(&context, &parts[0])?;
    drop((context, parts));
    assert_eq!(references(used), 1);
    Ok(())
}
