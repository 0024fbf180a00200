//! The same launch through a launcher of `kernels!` and with a tuple, in both APIs.

/// Each loop gets a function of its own, so that the compiler treats them alike.
#[inline(never)]
fn repeat<E>(iterations: u32, mut launch: impl FnMut() -> Result<(), E>) -> Result<(), E> {
    (0..iterations).try_for_each(|_| launch())
}

fn opencl(typed: bool, iterations: u32) -> bindery_opencl::Result<()> {
    use bindery_opencl::*;
    kernels!("src/saxpy.cl");
    let device = Device::all()?.remove(0);
    let context = Context::new([&device])?;
    let (queue, mut kernels) = (Queue::new(&context, &device)?, Saxpy::build(&context, "")?);
    let x = Buffer::from_slice(&context, MemFlags::READ_WRITE, &[0.0_f32; 64])?;
    let mut y = Buffer::from_slice(&context, MemFlags::READ_WRITE, &[0.0_f32; 64])?;
    // SAFETY: the kernel does nothing.
    unsafe {
        match typed {
            true => repeat(iterations, || kernels.saxpy(&queue, 64, 2.0, &x, &mut y)),
            false => repeat(iterations, || {
                queue.launch(&mut kernels.saxpy, 64, (2.0_f32, &x, &mut y))
            }),
        }
    }
}

fn hip(typed: bool, iterations: u32) -> bindery_hip::Result<()> {
    use bindery_hip::*;
    kernels!("src/saxpy.hip");
    let device = Device::preferred()?;
    let (stream, x, mut y) = (
        Stream::new(&device)?,
        Buffer::zeroed(&device, 64)?,
        Buffer::zeroed(&device, 64)?,
    );
    // SAFETY: the source has no constructor, and the kernel does nothing.
    unsafe {
        let kernels = Saxpy::build(&device, &[])?;
        match typed {
            true => repeat(iterations, || {
                kernels.saxpy(&stream, Grid::new(1, 64), 2.0, &x, &mut y)
            }),
            false => repeat(iterations, || {
                stream.launch(&kernels.saxpy, Grid::new(1, 64), (2.0_f32, &x, &mut y))
            }),
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let args: Vec<_> = std::env::args().collect();
    let (typed, iterations) = (args[1].ends_with("typed"), args[2].parse()?);
    match args[1].starts_with("hip") {
        true => Ok(hip(typed, iterations)?),
        false => Ok(opencl(typed, iterations)?),
    }
}
