//! Small programs for [`crate::injection`] to break. Each checks its own results.
//!
//! A job of n calls is run n times, so two short ones cost less than a long one.

use crate::rig::{RW, Rig, WORDS};
use bindery_opencl::*;

pub fn list_platforms(rig: &Rig) -> Result<()> {
    let platforms = Platform::all()?;
    // One failure hides one platform at most.
    assert!(platforms.len() == 1 || platforms.len() == 2 && platforms[0] == rig.platform);
    Ok(())
}

pub fn partition(rig: &Rig) -> Result<()> {
    assert_eq!(rig.device.partition_by_counts(&[1, 1])?.len(), 2);
    Ok(())
}

pub fn make_a_context(rig: &Rig) -> Result<()> {
    let context = Context::with_error_handler([&rig.device], |_| ())?;
    assert_eq!(context.clone().info(ContextInfo::NUM_DEVICES)?, 1);
    Ok(())
}

pub fn make_a_queue(rig: &Rig) -> Result<()> {
    assert_ne!(rig.other_queue()?, rig.queue);
    Ok(())
}

pub fn compile_and_link(rig: &Rig) -> Result<()> {
    let source = "kernel void first() {} kernel void second() {}";
    let builder = ProgramBuilder::from_sources(&rig.context, &["#include \"all.h\""])?;
    let compiled = builder.compile("", &[("all.h", source)])?;
    let linked = Program::link([&compiled], "")?;
    assert_eq!((linked.kernels()?.len(), linked.binaries()?.len()), (2, 1));
    Ok(())
}

pub fn build_and_launch(rig: &Rig) -> Result<()> {
    let mut kernel = rig.kernel("float by, global uint *x")?;
    let mut buffer = rig.buffer(&[1])?;
    // SAFETY: the kernel does nothing.
    unsafe {
        rig.queue
            .launch_with_event(&mut kernel, 1, (2.0_f32, &mut buffer))
    }?;
    // SAFETY: the closure has no handle.
    unsafe { rig.queue.launch_native(|| ()) }?;
    rig.queue.finish()
}

pub fn transfer(rig: &Rig) -> Result<()> {
    let mut front = Buffer::from_vec(&rig.context, RW, vec![0_u32; 8])?;
    let _written = rig.queue.write_async(&mut front, 0, vec![1; 8])?;
    let mut back = front.split_off(4)?;
    let filled = rig.queue.fill_async(&mut back, .., 2)?;
    let captured = filled.clone();
    filled.on_status(ExecutionStatus::COMPLETE, move |_| drop(captured))?;
    rig.queue
        .after([&filled])?
        .copy_async(&back, ..1, &mut front, 0)?;

    let mut host = vec![0; 4];
    scope(|scope| {
        rig.queue
            .read_async(&front, 0, scope.lend_mut(&mut host))
            .map(drop)
    })?;
    assert_eq!(host, [2, 1, 1, 1]);
    assert_eq!(rig.queue.read_async(&back, 0, host)?.wait()?, [2; 4]);
    Ok(())
}

pub fn map(rig: &Rig) -> Result<()> {
    let mut buffer = Buffer::<u32>::zeroed(&rig.queue, RW, 2)?;
    let mut mapped = rig.queue.map_mut(&mut buffer, ..)?;
    mapped[1] = 3;
    mapped.unmap()?;
    let shape = ImageShape::new_1d(2);
    let pixels = rig.pixels(&Image::from_buffer(buffer, WORDS, shape)?)?;

    let mut image = Image::from_slice(&rig.context, RW, WORDS, shape, &pixels)?;
    let mapped = rig.queue.map_image::<u32>(&mut image, [0; 3], [2, 1, 1])?;
    assert_eq!(mapped.row(0, 0), [0, 3]);
    mapped.unmap()
}

pub fn pin(rig: &Rig) -> Result<()> {
    let buffer = rig.buffer(&[1, 2])?;
    let pinned = Pinned::zeroed(&rig.queue, 2)?;
    assert_eq!(*rig.queue.read_async(&buffer, 0, pinned)?.wait()?, [1, 2]);
    Ok(())
}

pub fn share_pointers(rig: &Rig) -> Result<()> {
    let mut svm = rig.svm(&[1, 2])?;
    rig.queue.fill_svm_async(&mut svm, 1.., 3)?;
    let mapped = rig.queue.map_svm(&mut svm, ..)?;
    assert_eq!(*mapped, [1, 3]);
    mapped.unmap()?;
    rig.queue.free_svm(svm)?;
    Ok(())
}

pub fn use_extensions(rig: &Rig) -> Result<()> {
    let mut usm = Usm::<u32>::zeroed(&rig.queue, UsmKind::SHARED, 1)?;
    assert_eq!(usm.host_slice()?, [0]);
    let (commands, mut buffer) = (CommandBuffer::new(&rig.queue)?, rig.buffer(&[0])?);
    commands.fill(&mut buffer, .., 4)?;
    commands.finalize()?;
    let semaphore = Semaphore::new(&rig.context)?;
    // SAFETY: the replay blocks while nothing else runs, and the semaphore is signalled once.
    unsafe {
        rig.queue.replay(&commands)?;
        rig.queue.signal_semaphores([&semaphore])?;
    }
    assert_eq!(rig.queue.read_to_vec(&buffer)?, [4]);
    Ok(())
}
