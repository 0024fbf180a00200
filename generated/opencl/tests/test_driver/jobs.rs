//! Small programs for [`crate::injection`] to break. Each checks its own results.
//!
//! A job of n calls is run n times, so two short ones cost less than a long one.

use crate::fixture::{Fixture, RW, WORDS};
use bindery_opencl::*;

pub fn list_platforms(fixture: &Fixture) -> Result<()> {
    let platforms = Platform::all()?;
    // One failure hides one platform at most.
    assert!(platforms.len() == 1 || platforms.len() == 2 && platforms[0] == fixture.platform);
    Ok(())
}

pub fn partition(fixture: &Fixture) -> Result<()> {
    assert_eq!(fixture.device.partition_by_counts(&[1, 1])?.len(), 2);
    Ok(())
}

pub fn make_a_context(fixture: &Fixture) -> Result<()> {
    let context = Context::with_error_handler([&fixture.device], |_| ())?;
    assert_eq!(context.clone().info(ContextInfo::NUM_DEVICES)?, 1);
    Ok(())
}

pub fn make_a_queue(fixture: &Fixture) -> Result<()> {
    assert_ne!(fixture.other_queue()?, fixture.queue);
    Ok(())
}

pub fn compile_and_link(fixture: &Fixture) -> Result<()> {
    let source = "kernel void first() {} kernel void second() {}";
    let builder = ProgramBuilder::from_sources(&fixture.context, &["#include \"all.h\""])?;
    let compiled = builder.compile("", &[("all.h", source)])?;
    let linked = Program::link([&compiled], "")?;
    assert_eq!((linked.kernels()?.len(), linked.binaries()?.len()), (2, 1));
    Ok(())
}

pub fn build_and_launch(fixture: &Fixture) -> Result<()> {
    let mut kernel = fixture.kernel("float by, global uint *x")?;
    let mut buffer = fixture.buffer(&[1])?;
    // SAFETY: the kernel does nothing.
    unsafe {
        fixture
            .queue
            .launch_with_event(&mut kernel, 1, (2.0_f32, &mut buffer))
    }?;
    // SAFETY: the closure has no handle.
    unsafe { fixture.queue.launch_native(|| ()) }?;
    fixture.queue.finish()
}

pub fn transfer(fixture: &Fixture) -> Result<()> {
    let mut front = Buffer::from_vec(&fixture.context, RW, vec![0_u32; 8])?;
    let _written = fixture.queue.write_async(&mut front, 0, vec![1; 8])?;
    let mut back = front.split_off(4)?;
    let filled = fixture.queue.fill_async(&mut back, .., 2)?;
    let captured = filled.clone();
    filled.on_status(ExecutionStatus::COMPLETE, move |_| drop(captured))?;
    fixture
        .queue
        .after([&filled])?
        .copy_async(&back, ..1, &mut front, 0)?;

    let mut host = vec![0; 4];
    scope(|scope| {
        fixture
            .queue
            .read_async(&front, 0, scope.lend_mut(&mut host))
            .map(drop)
    })?;
    assert_eq!(host, [2, 1, 1, 1]);
    assert_eq!(fixture.queue.read_async(&back, 0, host)?.wait()?, [2; 4]);
    Ok(())
}

pub fn map(fixture: &Fixture) -> Result<()> {
    let mut buffer = Buffer::<u32>::zeroed(&fixture.queue, RW, 2)?;
    let mut mapped = fixture.queue.map_mut(&mut buffer, ..)?;
    mapped[1] = 3;
    mapped.unmap()?;
    let shape = ImageShape::new_1d(2);
    let pixels = fixture.pixels(&Image::from_buffer(buffer, WORDS, shape)?)?;

    let mut image = Image::from_slice(&fixture.context, RW, WORDS, shape, &pixels)?;
    let mapped = fixture
        .queue
        .map_image::<u32>(&mut image, [0; 3], [2, 1, 1])?;
    assert_eq!(mapped.row(0, 0), [0, 3]);
    mapped.unmap()
}

pub fn pin(fixture: &Fixture) -> Result<()> {
    let buffer = fixture.buffer(&[1, 2])?;
    let pinned = Pinned::zeroed(&fixture.queue, 2)?;
    assert_eq!(
        *fixture.queue.read_async(&buffer, 0, pinned)?.wait()?,
        [1, 2]
    );
    Ok(())
}

pub fn share_pointers(fixture: &Fixture) -> Result<()> {
    let mut svm = fixture.svm(&[1, 2])?;
    fixture.queue.fill_svm_async(&mut svm, 1.., 3)?;
    let mapped = fixture.queue.map_svm(&mut svm, ..)?;
    assert_eq!(*mapped, [1, 3]);
    mapped.unmap()?;
    fixture.queue.free_svm(svm)?;
    Ok(())
}

pub fn use_extensions(fixture: &Fixture) -> Result<()> {
    let mut usm = Usm::<u32>::zeroed(&fixture.queue, UsmKind::SHARED, 1)?;
    assert_eq!(usm.host_slice()?, [0]);
    let (commands, mut buffer) = (CommandBuffer::new(&fixture.queue)?, fixture.buffer(&[0])?);
    commands.fill(&mut buffer, .., 4)?;
    commands.finalize()?;
    let semaphore = Semaphore::new(&fixture.context)?;
    // SAFETY: the replay blocks while nothing else runs, and the semaphore is signalled once.
    unsafe {
        fixture.queue.replay(&commands)?;
        fixture.queue.signal_semaphores([&semaphore])?;
    }
    assert_eq!(fixture.queue.read_to_vec(&buffer)?, [4]);
    Ok(())
}
