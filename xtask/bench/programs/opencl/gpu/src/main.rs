//! `gpu.c` with Bindery.

use bindery_opencl::{Buffer, Context, Device, MemFlags, Pinned, Program, Queue, Result};
use std::time::Instant;

const SOURCE: &str = "kernel void saxpy(float a, global const float *x, global float *y) {}";
const BYTES: usize = 64 << 20;

/// The seconds for one round, in the fastest of ten batches.
fn time(queue: &Queue, rounds: u32, mut round: impl FnMut() -> Result<()>) -> Result<f64> {
    let mut fastest = f64::MAX;
    for _ in 0..10 {
        let start = Instant::now();
        (0..rounds).try_for_each(|_| round())?;
        queue.finish()?;
        fastest = fastest.min(start.elapsed().as_secs_f64() / f64::from(rounds));
    }
    Ok(fastest)
}

fn main() -> Result<()> {
    let device = Device::all()?.remove(0);
    let context = Context::new([&device])?;
    let queue = Queue::new(&context, &device)?;
    let mut kernel = Program::build(&context, SOURCE, "")?.kernel("saxpy")?;
    let x = Buffer::<f32>::zeroed(&queue, MemFlags::READ_WRITE, 64)?;
    let mut y = Buffer::<f32>::zeroed(&queue, MemFlags::READ_WRITE, 64)?;
    // SAFETY: the kernel does nothing.
    let mut launch = || unsafe { queue.launch(&mut kernel, 64, (2.0_f32, &x, &mut y)) };
    let queued = time(&queue, 5000, &mut launch)?;
    let waited = time(&queue, 2000, || launch().and_then(|()| queue.finish()))?;

    let mut buffer = Buffer::<u8>::zeroed(&queue, MemFlags::READ_WRITE, BYTES)?;
    let mut host = Pinned::zeroed(&queue, BYTES)?;
    let up = time(&queue, 10, || queue.write(&mut buffer, 0, &host))?;
    let down = time(&queue, 10, || queue.read(&buffer, 0, &mut host))?;

    println!("launch {} us", queued * 1e6);
    println!("launch_and_wait {} us", waited * 1e6);
    println!("pinned_upload {} GB/s", BYTES as f64 / up / 1e9);
    println!("pinned_download {} GB/s", BYTES as f64 / down / 1e9);
    Ok(())
}
