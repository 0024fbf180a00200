//! Kernels: queries about them, and launches.

use crate::driver::{answer, arguments, driver, last, unfinished, wait_list};
use crate::fixture::{Fixture, raw};
use crate::harness::cases;
use bindery_opencl::sys::*;
use bindery_opencl::*;
use std::sync::mpsc;

cases! {
    all_kernels_of_a_program_are_made_and_described,
    group_queries_pass_their_device_and_input,
    execution_info_is_passed_whole,
    a_launch_passes_its_range_and_makes_no_other_call,
    each_kind_of_launch_takes_a_wait_list,
    a_local_size_is_suggested_for_each_dimension,
}

fn all_kernels_of_a_program_are_made_and_described() -> Result<()> {
    let fixture = Fixture::full()?;
    let source = "kernel void first() {} kernel void second(local int *scratch) {}";
    let mut kernels = Program::build(&fixture.context, source, "")?.kernels()?;
    assert_eq!(kernels.len(), 2);
    let second = kernels.remove(1).typed::<(arg::Local<i32>,)>()?;
    assert_eq!(second.arg_info(0, ArgInfo::NAME)?, "scratch");

    // SAFETY: no argument has been set.
    let twin = unsafe { second.try_clone() }?;
    assert_ne!(twin.as_raw(), second.as_raw());
    assert_eq!(twin.info(KernelInfo::FUNCTION_NAME)?, "second");
    Ok(())
}

fn group_queries_pass_their_device_and_input() -> Result<()> {
    let fixture = Fixture::full()?;
    let (kernel, device) = (fixture.kernel::<()>("")?, &fixture.device);
    answer(
        kernel.as_raw(),
        CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
        [8_usize, 4, 2],
    );
    let size = kernel.work_group_info(device, WorkGroupInfo::COMPILE_WORK_GROUP_SIZE)?;
    assert_eq!(size, [8, 4, 2]);
    assert_eq!(
        arguments("clGetKernelWorkGroupInfo", ["device"]),
        raw![device]
    );

    // The driver answers with the sum of the input.
    let key = SubGroupInfo::SUB_GROUP_COUNT_FOR_NDRANGE;
    assert_eq!(kernel.sub_group_info(device, &[1, 20, 300], key)?, 321);
    assert_eq!(kernel.sub_group_info_khr(device, &[4, 50], key)?, 54);
    Ok(())
}

fn execution_info_is_passed_whole() -> Result<()> {
    let fixture = Fixture::full()?;
    let (kernel, first, second) = (
        fixture.kernel::<()>("")?,
        fixture.svm(&[1])?,
        fixture.svm(&[2])?,
    );
    let pointers = [first.as_raw(), second.as_raw()];
    // SAFETY: the key takes addresses of shared memory, and the kernel is never launched.
    unsafe { kernel.set_exec_info(CL_KERNEL_EXEC_INFO_SVM_PTRS, &pointers) }?;
    let call = last("clSetKernelExecInfo");
    assert_eq!(
        call.get("param_name"),
        CL_KERNEL_EXEC_INFO_SVM_PTRS as usize
    );
    assert_eq!(call.list("param_value"), raw![first, second]);
    Ok(())
}

fn a_launch_passes_its_range_and_makes_no_other_call() -> Result<()> {
    let fixture = Fixture::full()?;
    let mut kernel = fixture.kernel("float x")?;
    let range = NdRange::new([64, 32]).local([8, 4]).offset([1, 2]);
    driver(|driver| driver.log.clear());
    // SAFETY: the kernel does nothing.
    unsafe { fixture.queue.launch(&mut kernel, range, (1.0_f32,)) }?;
    let called = driver(|driver| Vec::from_iter(driver.log.iter().map(|call| call.function.name)));
    assert_eq!(called, ["clSetKernelArg", "clEnqueueNDRangeKernel"]);

    let call = last("clEnqueueNDRangeKernel");
    let lists = ["global_work_size", "local_work_size", "global_work_offset"];
    assert_eq!(
        lists.map(|name| call.list(name)),
        [[64, 32], [8, 4], [1, 2]]
    );
    assert_eq!(call.get("event"), 0);
    Ok(())
}

fn each_kind_of_launch_takes_a_wait_list() -> Result<()> {
    let fixture = Fixture::full()?;
    let (mut kernel, earlier) = (fixture.kernel("")?, fixture.other_queue()?.marker()?);
    let (view, (sender, ran)) = (fixture.queue.after([&earlier])?, mpsc::channel());
    // SAFETY: the kernel does nothing, and the closure has no handle.
    let events = unsafe {
        [
            view.launch_with_event(&mut kernel, 4, ())?,
            view.launch_task(&mut kernel, ())?,
            view.launch_native(move || sender.send(7).unwrap())?,
        ]
    };
    for function in [
        "clEnqueueNDRangeKernel",
        "clEnqueueTask",
        "clEnqueueNativeKernel",
    ] {
        assert_eq!(wait_list(function), raw![earlier], "{function}");
    }
    Event::wait_all(&events)?;
    assert_eq!((unfinished(), ran.try_recv()), (0, Ok(7)));
    Ok(())
}

fn a_local_size_is_suggested_for_each_dimension() -> Result<()> {
    let fixture = Fixture::full()?;
    let mut kernel = fixture.kernel("uint n")?;
    // SAFETY: the argument was checked.
    let local = unsafe {
        fixture
            .queue
            .suggested_local_size(&mut kernel, [64, 32, 8], (5_u32,))
    }?;
    assert_eq!(local, [32, 16, 4]);
    assert_eq!(
        last("clSetKernelArg").bytes("arg_value"),
        5_u32.to_ne_bytes()
    );
    Ok(())
}
