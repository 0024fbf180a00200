//! Kernels: their arguments and their launches.

use crate::fixture::{Fixture, Needs, cases};
use bindery_opencl::arg::{Global, Local};
use bindery_opencl::*;

cases! {
    values_of_every_kind_arrive,
    a_wrong_argument_is_named,
    a_range_has_an_offset_and_groups,
    a_kernel_describes_itself,
    a_clone_and_a_task_run,
    sub_groups_are_described if Needs::Feature(Feature::SubGroups),
    the_extension_agrees_on_sub_groups_or_declines if Needs::Extension("cl_khr_subgroups"),
    a_group_size_is_suggested if Needs::Extension("cl_khr_suggested_local_work_size"),
    a_closure_runs_as_a_command if Needs::Device("native kernels", |device| {
        let capabilities = device.info(DeviceInfo::EXECUTION_CAPABILITIES)?;
        Ok(capabilities.contains(ExecCapabilities::NATIVE_KERNEL))
    }),
    packets_pass_through_a_pipe if Needs::Feature(Feature::Pipes),
    a_kernel_queues_another if Needs::Feature(Feature::DeviceQueues),
}

pub const ADD: &str =
    "kernel void add(uint amount, global uint *x) { x[get_global_id(0)] += amount; }";
pub type Add = Kernel<(u32, Global<u32>)>;

fn values_of_every_kind_arrive(fixture: &Fixture) -> Result<()> {
    let mut kernel = fixture.kernel(
        "typedef struct { int low, high; } pair;
        kernel void all(char a, ushort b, long c, double d, float3 e, pair f, constant int4 *g,
                        global const int *none, local int *scratch, global int *out) {
            scratch[1] = g->w;
            int values[] = {a, b, c, d, e.z, f.high, scratch[1], none == 0};
            for (int i = 0; i < 8; i++) out[i] = values[i];
        }",
    )?;
    let (table, mut out) = (
        fixture.buffer(&[0_i32, 0, 0, 7])?,
        fixture.buffer(&[0_i32; 8])?,
    );
    let (vector, pair, none) = ([0.0_f32, 0.0, 5.0, 0.0], [0_i32, 6], None::<&Buffer<i32>>);
    let args = (
        -1_i8,
        2_u16,
        3_i64,
        4.0_f64,
        vector,
        pair,
        &table,
        none,
        Local::<i32>::new(2),
        &mut out,
    );
    // SAFETY: each array is as long as the kernel needs, and the queue is in order.
    unsafe { fixture.queue.launch(&mut kernel, 1, args) }?;
    assert_eq!(fixture.queue.read_to_vec(&out)?, [-1, 2, 3, 4, 5, 6, 7, 1]);
    Ok(())
}

fn a_wrong_argument_is_named(fixture: &Fixture) -> Result<()> {
    let program = Program::build(
        &fixture.context,
        "kernel void f(float by, global float *x) {}",
        "",
    )?;
    assert!(program.kernel::<(f32, Global<f32>)>("f")?.types_checked());
    for (refused, message) in [
        (
            program.kernel::<(f32, u64)>("f").err(),
            "`global float* x` as argument 1, which `u64`",
        ),
        (
            program.kernel::<(i32, Global<f32>)>("f").err(),
            "`float by` as argument 0, which `i32`",
        ),
        (
            program.kernel::<(f32, Global<u32>)>("f").err(),
            "which `Global<u32>`",
        ),
        (
            program.kernel::<(f32, Local<f32>)>("f").err(),
            "which `Local<f32>`",
        ),
        (program.kernel::<(f32, Image)>("f").err(), "which `Image`"),
        (
            program.kernel::<(f32,)>("f").err(),
            "takes 2 arguments, not 1",
        ),
    ] {
        let error = refused.expect(message).to_string();
        assert!(error.contains(message), "{error}");
    }
    Ok(())
}

fn a_range_has_an_offset_and_groups(fixture: &Fixture) -> Result<()> {
    let mut kernel = fixture.kernel(
        "kernel void mark(global uint *x) {
            x[get_global_id(1) * 4 + get_global_id(0)] = 10 * get_local_size(0) + get_group_id(1);
        }",
    )?;
    let mut grid = fixture.buffer(&[0_u32; 12])?;
    let range = NdRange::new([2, 2]).local([2, 1]).offset([1, 1]);
    // SAFETY: the range is within the 4 × 3 grid, and the queue is in order.
    unsafe { fixture.queue.launch(&mut kernel, range, (&mut grid,)) }?;
    assert_eq!(
        fixture.queue.read_to_vec(&grid)?,
        [0, 0, 0, 0, 0, 20, 20, 0, 0, 21, 21, 0]
    );
    Ok(())
}

fn a_kernel_describes_itself(fixture: &Fixture) -> Result<()> {
    let kernel: Kernel<(Global<f32>,)> = fixture.kernel(
        "kernel __attribute__((reqd_work_group_size(4, 2, 1))) void f(global const float *in) {}",
    )?;
    assert_eq!(
        kernel
            .info(KernelInfo::PROGRAM)?
            .info(ProgramInfo::NUM_KERNELS)?,
        1
    );
    assert_eq!(kernel.arg_info(0, ArgInfo::NAME)?, "in");
    assert_eq!(
        kernel.arg_info(0, ArgInfo::TYPE_QUALIFIER)?,
        TypeQualifiers::CONST
    );
    assert_eq!(
        kernel.work_group_info(&fixture.device, WorkGroupInfo::COMPILE_WORK_GROUP_SIZE)?,
        [4, 2, 1]
    );
    // SAFETY: the kernel is live, and its second owner is only dropped.
    let _kept = unsafe { UntypedKernel::from_borrowed_raw(&fixture.context, kernel.as_raw()) }?;
    assert_eq!(kernel.info(KernelInfo::REFERENCE_COUNT)?, 2);
    Ok(())
}

fn a_clone_and_a_task_run(fixture: &Fixture) -> Result<()> {
    let (kernel, mut x): (Add, _) = (fixture.kernel(ADD)?, fixture.buffer(&[1, 1])?);
    // SAFETY: the kernel has no arguments yet. The one work-item uses the first element.
    unsafe {
        fixture
            .queue
            .launch_task(&mut kernel.try_clone()?, (5_u32, &mut x))
    }?
    .wait()?;
    assert_eq!(fixture.queue.read_to_vec(&x)?, [6, 1]);
    Ok(())
}

fn sub_groups_are_described(fixture: &Fixture) -> Result<()> {
    let kernel: Add = fixture.kernel(ADD)?;
    let ask = |key| kernel.sub_group_info(&fixture.device, &[16], key);
    let size = ask(SubGroupInfo::MAX_SUB_GROUP_SIZE_FOR_NDRANGE)?;
    assert_eq!(
        ask(SubGroupInfo::SUB_GROUP_COUNT_FOR_NDRANGE)?,
        16_usize.div_ceil(size)
    );
    Ok(())
}

fn the_extension_agrees_on_sub_groups_or_declines(fixture: &Fixture) -> Result<()> {
    let (kernel, key): (Add, _) = (
        fixture.kernel(ADD)?,
        SubGroupInfo::SUB_GROUP_COUNT_FOR_NDRANGE,
    );
    let count = kernel.sub_group_info(&fixture.device, &[16], key)?;
    match kernel.sub_group_info_khr(&fixture.device, &[16], key) {
        // PoCL names the extension, and declines its function.
        Err(error) => assert_eq!(error.status(), Some(Status::INVALID_OPERATION)),
        Ok(same) => assert_eq!(same, count),
    }
    Ok(())
}

fn a_group_size_is_suggested(fixture: &Fixture) -> Result<()> {
    let (mut kernel, mut x): (Add, _) = (fixture.kernel(ADD)?, fixture.buffer(&[0; 96])?);
    // SAFETY: the arguments are of this context, and were checked.
    let [size] = unsafe {
        fixture
            .queue
            .suggested_local_size(&mut kernel, 96, (1_u32, &mut x))
    }?;
    assert!(96_usize.is_multiple_of(size), "{size}");
    Ok(())
}

fn a_closure_runs_as_a_command(fixture: &Fixture) -> Result<()> {
    let (sender, receiver) = std::sync::mpsc::channel();
    // SAFETY: the closure does not touch OpenCL.
    unsafe { fixture.queue.launch_native(move || sender.send(7).unwrap()) }?.wait()?;
    assert_eq!(receiver.try_recv(), Ok(7));
    Ok(())
}

fn packets_pass_through_a_pipe(fixture: &Fixture) -> Result<()> {
    let source =
        "kernel void put(write_only pipe int2 p) { int2 v = (int2)(3, 4); write_pipe(p, &v); }
        kernel void get(read_only pipe int2 p, global int2 *out) { read_pipe(p, out); }";
    let program = Program::build(&fixture.context, source, "-cl-std=CL2.0")?;
    let (mut pipe, mut out) = (
        Pipe::<[i32; 2]>::new(&fixture.context, 5)?,
        fixture.buffer(&[0_i32; 2])?,
    );
    assert_eq!(pipe.pipe_info(PipeInfo::PACKET_SIZE)?, 8);
    assert!(program.kernel::<(Pipe<i32>,)>("put").is_err());
    // SAFETY: `out` holds one packet, and the queue is in order.
    unsafe {
        fixture
            .queue
            .launch(&mut program.kernel("put")?, 1, (&mut pipe,))?;
        fixture
            .queue
            .launch(&mut program.kernel("get")?, 1, (&mut pipe, &mut out))?;
    }
    assert_eq!(fixture.queue.read_to_vec(&out)?, [3, 4]);
    Ok(())
}

fn a_kernel_queues_another(fixture: &Fixture) -> Result<()> {
    let source = "kernel void parent(queue_t q, global int *x) {
        enqueue_kernel(q, CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(2), ^{ x[get_global_id(0)] = 8; });
    }";
    let mut kernel = Program::build(&fixture.context, source, "-cl-std=CL2.0")?.kernel("parent")?;
    let device_queue = DeviceQueue::new(&fixture.context, &fixture.device, None)?;
    let mut x = fixture.buffer(&[0_i32; 2])?;
    // SAFETY: the child has one work-item for each element, and the queue is in order.
    unsafe {
        fixture
            .queue
            .launch(&mut kernel, 1, (&device_queue, &mut x))
    }?;
    assert_eq!(fixture.queue.read_to_vec(&x)?, [8, 8]);
    Ok(())
}
