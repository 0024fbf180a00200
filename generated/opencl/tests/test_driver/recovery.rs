//! A call that takes data by value and fails gives it back in its error.

use crate::driver::{fail_next, fail_next_command, run_until_idle};
use crate::fixture::{Fixture, RW, WORDS};
use crate::harness::cases;
use bindery_opencl::sys::*;
use bindery_opencl::*;

cases! {
    a_buffer_that_is_not_joined_comes_back,
    a_buffer_that_becomes_no_image_comes_back,
    a_vector_that_becomes_no_buffer_comes_back,
    host_memory_comes_back_from_every_stage_of_a_transfer,
    pinned_memory_comes_back_through_a_boxed_error_on_another_thread,
    an_allocation_that_is_not_freed_comes_back,
    a_kernel_that_does_not_fit_comes_back,
}

fn a_buffer_that_is_not_joined_comes_back() -> Result<()> {
    let fixture = Fixture::full()?;
    let mut front = fixture.buffer(&Vec::from_iter(0..12))?;
    let mut middle = front.split_off(4)?;
    let error = front.unsplit(middle.split_off(4)?).unwrap_err();
    middle.unsplit(error.recover().unwrap())?;
    front.unsplit(middle)?;
    assert_eq!(fixture.queue.read_to_vec(&front)?, Vec::from_iter(0..12));
    Ok(())
}

fn a_buffer_that_becomes_no_image_comes_back() -> Result<()> {
    let fixture = Fixture::full()?;
    let mut buffer = fixture.buffer(&[1, 2])?;
    for (width, failing) in [
        (3, None),
        (2, Some("clCreateImage")),
        (2, Some("clGetImageInfo")),
        (2, Some("clSetMemObjectDestructorCallback")),
    ] {
        failing.inspect(|function| fail_next(function, CL_OUT_OF_RESOURCES));
        let error = Image::from_buffer(buffer, WORDS, ImageShape::new_1d(width)).unwrap_err();
        buffer = error.recover().unwrap();
    }
    assert_eq!(fixture.queue.read_to_vec(&buffer)?, [1, 2]);
    Ok(())
}

fn a_vector_that_becomes_no_buffer_comes_back() -> Result<()> {
    let (fixture, mut data) = (Fixture::full()?, vec![7_u32; 8]);
    for function in ["clCreateBuffer", "clSetMemObjectDestructorCallback"] {
        fail_next(function, CL_OUT_OF_RESOURCES);
        let error = Buffer::from_vec(&fixture.context, RW, data).unwrap_err();
        data = error.recover().unwrap();
    }
    run_until_idle();
    assert_eq!(data, [7; 8]);
    Ok(())
}

fn host_memory_comes_back_from_every_stage_of_a_transfer() -> Result<()> {
    let fixture = Fixture::full()?;
    let (mut buffer, mut data) = (fixture.buffer(&[0; 2])?, vec![1_u32, 2]);
    let stages: [(usize, &dyn Fn()); 4] = [
        (1, &|| ()),
        (0, &|| {
            fail_next("clEnqueueWriteBuffer", CL_OUT_OF_RESOURCES)
        }),
        (0, &|| fail_next("clFlush", CL_OUT_OF_RESOURCES)),
        (0, &|| fail_next_command(CL_OUT_OF_RESOURCES)),
    ];
    for (offset, sabotage) in stages {
        sabotage();
        let started = fixture.queue.write_async(&mut buffer, offset, data);
        data = started
            .and_then(Pending::wait)
            .unwrap_err()
            .recover()
            .unwrap();
    }
    assert_eq!(data, [1, 2]);
    Ok(())
}

fn pinned_memory_comes_back_through_a_boxed_error_on_another_thread() -> Result<()> {
    let fixture = Fixture::full()?;
    let (image, pinned) = (
        fixture.image([0; 6])?,
        Pinned::from_slice(&fixture.queue, &[5_u32])?,
    );
    let read = move || -> Result<_, Box<dyn std::error::Error + Send + Sync>> {
        let queue = &fixture.queue;
        let pending = queue.read_image_async(&image, [0; 3], pinned, Layout::PACKED, [2, 1, 1])?;
        Ok(pending.wait()?)
    };
    let error = std::thread::spawn(read).join().unwrap().unwrap_err();
    let pinned: Pinned<u32> = error.downcast::<Error>().unwrap().recover().unwrap();
    assert_eq!(*pinned, [5]);
    Ok(())
}

fn an_allocation_that_is_not_freed_comes_back() -> Result<()> {
    let (fixture, other) = (Fixture::full()?, Fixture::full()?);
    let error = other.queue.free_svm(fixture.svm(&[1, 2])?).unwrap_err();
    let svm = error.recover().unwrap();
    assert_eq!(fixture.svm_elements(&svm)?, [1, 2]);

    // Here the command is queued, so the allocation is the driver's.
    fail_next("clFlush", CL_OUT_OF_RESOURCES);
    let error = fixture.queue.free_svm(svm).unwrap_err();
    assert!(error.recover::<Svm<u32>>().is_none());
    Ok(())
}

fn a_kernel_that_does_not_fit_comes_back() -> Result<()> {
    let program = Program::build(&Fixture::full()?.context, "kernel void k(float x) {}", "")?;
    let error = program.kernels()?.remove(0).typed::<(i32,)>().unwrap_err();
    let kernel: UntypedKernel = error.recover().unwrap();
    kernel.typed::<(f32,)>().map(drop)
}
