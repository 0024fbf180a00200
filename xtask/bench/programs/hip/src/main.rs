//! `gpu.cu` with Bindery.

use bindery_hip::{Buffer, Device, Grid, Module, Pinned, Result, Stream};
use std::time::Instant;

const SOURCE: &str = r#"extern "C" __global__ void saxpy(float, const float *, float *) {}"#;
const BYTES: usize = 64 << 20;

/// The seconds for one round, in the fastest of ten batches.
fn time(stream: &Stream, rounds: u32, mut round: impl FnMut() -> Result<()>) -> Result<f64> {
    let mut fastest = f64::MAX;
    for _ in 0..10 {
        let start = Instant::now();
        (0..rounds).try_for_each(|_| round())?;
        stream.synchronize()?;
        fastest = fastest.min(start.elapsed().as_secs_f64() / f64::from(rounds));
    }
    Ok(fastest)
}

fn main() -> Result<()> {
    let device = Device::preferred()?;
    let stream = Stream::new(&device)?;
    // SAFETY: the source has no constructor.
    let kernel = unsafe { Module::build(&device, SOURCE, &[]) }?.kernel("saxpy")?;
    let x = Buffer::<f32>::zeroed(&device, 64)?;
    let mut y = Buffer::<f32>::zeroed(&device, 64)?;
    // SAFETY: the kernel does nothing.
    let mut launch = || unsafe { stream.launch(&kernel, Grid::new(1, 64), (2.0_f32, &x, &mut y)) };
    let queued = time(&stream, 5000, &mut launch)?;
    let waited = time(&stream, 2000, || {
        launch().and_then(|()| stream.synchronize())
    })?;

    let mut buffer = Buffer::<u8>::zeroed(&device, BYTES)?;
    let mut host = Pinned::zeroed(&device, BYTES)?;
    let up = time(&stream, 10, || stream.write(&mut buffer, 0, &host))?;
    let down = time(&stream, 10, || stream.read(&buffer, 0, &mut host))?;

    println!("launch {} us", queued * 1e6);
    println!("launch_and_wait {} us", waited * 1e6);
    println!("pinned_upload {} GB/s", BYTES as f64 / up / 1e9);
    println!("pinned_download {} GB/s", BYTES as f64 / down / 1e9);
    Ok(())
}
