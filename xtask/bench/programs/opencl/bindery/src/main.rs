//! `calls.c` with Bindery.

use bindery_opencl::{Buffer, Context, Device, DeviceInfo, MemFlags, Program, Queue};
use std::hint::black_box;

const SOURCE: &str = "kernel void saxpy(float a, global const float *x, global float *y) {}";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let args: Vec<_> = std::env::args().collect();
    let (case, iterations) = (args[1].as_str(), args[2].parse::<u32>()?);
    let device = Device::all()?.remove(0);
    let context = Context::new([&device])?;
    let queue = Queue::new(&context, &device)?;
    let mut kernel = Program::build(&context, SOURCE, "")?.kernel("saxpy")?;
    let x = Buffer::from_slice(&context, MemFlags::READ_WRITE, &[0.0_f32; 64])?;
    let mut y = Buffer::from_slice(&context, MemFlags::READ_WRITE, &[0.0_f32; 64])?;

    if case == "launch" {
        for _ in 0..iterations {
            // SAFETY: the kernel does nothing.
            unsafe { queue.launch(&mut kernel, 64, (2.0_f32, &x, &mut y)) }?;
        }
    } else {
        for _ in 0..iterations {
            black_box(device.info(DeviceInfo::MAX_COMPUTE_UNITS)?);
        }
    }
    Ok(())
}
