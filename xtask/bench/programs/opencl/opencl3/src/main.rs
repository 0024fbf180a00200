//! `calls.c` with opencl3.

use opencl3::command_queue::CommandQueue;
use opencl3::context::Context;
use opencl3::device::{CL_DEVICE_TYPE_ALL, Device, get_all_devices};
use opencl3::kernel::Kernel;
use opencl3::memory::{Buffer, CL_MEM_READ_WRITE, ClMem};
use opencl3::program::Program;
use std::hint::black_box;
use std::ptr::{null, null_mut};

const SOURCE: &str = "kernel void saxpy(float a, global const float *x, global float *y) {}";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let args: Vec<_> = std::env::args().collect();
    let (case, iterations) = (args[1].as_str(), args[2].parse::<u32>()?);
    let device = Device::new(get_all_devices(CL_DEVICE_TYPE_ALL)?[0]);
    let context = Context::from_device(&device)?;
    let queue = CommandQueue::create_default(&context, 0)?;
    let program = Program::create_and_build_from_source(&context, SOURCE, "")?;
    let kernel = Kernel::create(&program, "saxpy")?;
    // SAFETY: there is no host pointer, and nothing reads the buffers.
    let buffer = || unsafe { Buffer::<f32>::create(&context, CL_MEM_READ_WRITE, 64, null_mut()) };
    let (x, y) = (buffer()?, buffer()?);

    if case == "launch" {
        for _ in 0..iterations {
            // Its cheapest way: the `ExecuteKernel` builder allocates.
            // SAFETY: the arguments have the kernel's types, and the kernel does nothing.
            unsafe {
                kernel.set_arg(0, &2.0_f32)?;
                kernel.set_arg(1, &x.get())?;
                kernel.set_arg(2, &y.get())?;
                queue.enqueue_nd_range_kernel(kernel.get(), 1, null(), &64, null(), &[])?;
            }
        }
    } else {
        for _ in 0..iterations {
            black_box(device.max_compute_units()?);
        }
    }
    Ok(())
}
