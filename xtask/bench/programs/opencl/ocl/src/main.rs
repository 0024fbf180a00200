//! `calls.c` with ocl.

use ocl::enums::DeviceInfo;
use ocl::{Buffer, Context, Device, Kernel, Platform, Program, Queue};
use std::hint::black_box;

const SOURCE: &str = "kernel void saxpy(float a, global const float *x, global float *y) {}";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let args: Vec<_> = std::env::args().collect();
    let (case, iterations) = (args[1].as_str(), args[2].parse::<u32>()?);
    let device = Device::first(Platform::first()?)?;
    let context = Context::builder().devices(device).build()?;
    let queue = Queue::new(&context, device, None)?;
    let program = Program::builder().src(SOURCE).build(&context)?;
    let buffer = || {
        Buffer::<f32>::builder()
            .queue(queue.clone())
            .len(64)
            .build()
    };
    let (x, y) = (buffer()?, buffer()?);
    let mut builder = Kernel::builder();
    builder.program(&program).name("saxpy").queue(queue.clone());
    let kernel = builder
        .global_work_size(64)
        .arg(2.0_f32)
        .arg(&x)
        .arg(&y)
        .build()?;

    if case == "launch" {
        for _ in 0..iterations {
            kernel.set_arg(0, 2.0_f32)?;
            kernel.set_arg(1, &x)?;
            kernel.set_arg(2, &y)?;
            // SAFETY: the kernel does nothing.
            unsafe { kernel.enq() }?;
        }
    } else {
        for _ in 0..iterations {
            black_box(device.info(DeviceInfo::MaxComputeUnits)?);
        }
    }
    Ok(())
}
