//! Commands that are recorded once and replayed.

use crate::fixture::{Fixture, Needs, RW, cases};
use crate::images::{BYTES, numbered};
use crate::kernels::{ADD, Add};
use bindery_opencl::*;

const NAME: &str = "cl_khr_command_buffer";
const KNOWN: Needs = Needs::Extension(NAME);

cases! {
    commands_on_buffers_are_replayed if KNOWN,
    commands_on_images_are_replayed if KNOWN,
    commands_on_svm_are_replayed if KNOWN,
    another_revision_is_refused if Needs::Device("an unknown revision", |device| {
        Ok(device.info(DeviceInfo::EXTENSIONS)?.contains(NAME) && !device.has_extension(NAME))
    }),
}

fn commands_on_buffers_are_replayed(fixture: &Fixture) -> Result<()> {
    let (commands, mut add): (_, Add) = (CommandBuffer::new(&fixture.queue)?, fixture.kernel(ADD)?);
    let (mut counter, mut out) = (fixture.buffer(&[0_u32, 1])?, fixture.buffer(&[0_u32; 6])?);
    let filled = commands.fill(&mut out, .., 9)?;
    // SAFETY: the arguments were checked, and outlive the command buffer's replays.
    unsafe { commands.launch(&mut add, 2, (10_u32, &mut counter)) }?;
    commands.barrier()?;
    commands.after([filled]).copy(&counter, .., &mut out, 0)?;
    let column = Layout::rows(2).at([1, 1, 0]);
    commands.copy_rect(&counter, Layout::PACKED, &mut out, column, [1, 2, 1])?;
    commands.finalize()?;
    assert_eq!(
        commands.info(CommandBufferInfo::STATE)?,
        CommandBufferState::EXECUTABLE
    );
    for _ in 0..2 {
        // SAFETY: there is one work-item for each element, and each replay is waited for.
        unsafe { fixture.queue.replay(&commands) }?;
    }
    assert_eq!(fixture.queue.read_to_vec(&out)?, [20, 21, 9, 20, 9, 21]);

    let other = CommandBuffer::new(&fixture.queue)?;
    // SAFETY: the buffer is live, and its second owner is only dropped.
    let _kept = unsafe { CommandBuffer::from_borrowed_raw(&fixture.context, other.as_raw()) }?;
    assert_eq!(other.info(CommandBufferInfo::REFERENCE_COUNT)?, 2);
    Ok(())
}

fn commands_on_images_are_replayed(fixture: &Fixture) -> Result<()> {
    let (commands, shape) = (
        CommandBuffer::new(&fixture.queue)?,
        ImageShape::new_2d(3, 2),
    );
    let (source, _) = numbered(fixture, shape)?;
    let mut image = Image::zeroed(&fixture.queue, RW, BYTES, shape)?;
    let mut buffer = fixture.buffer(&[7_u32, 8, 9])?;
    commands.fill_image(&mut image, [0; 3], Color::unsigned([1, 1, 0, 0]), [1, 2, 1])?;
    commands.copy_image(&source, [2, 0, 0], &mut image, [1, 0, 0], [1, 2, 1])?;
    commands.copy_buffer_to_image(&buffer, 1, &mut image, [2, 0, 0], [1, 2, 1])?;
    commands.copy_image_to_buffer(&source, [0, 1, 0], &mut buffer, 1, [2, 1, 1])?;
    commands.finalize()?;
    drop(source);
    // SAFETY: the command buffer keeps its operands, and the replay is waited for.
    unsafe { fixture.queue.replay(&commands) }?;
    assert_eq!(fixture.pixels::<u32>(&image)?, [0x101, 3, 8, 0x101, 6, 9]);
    assert_eq!(fixture.queue.read_to_vec(&buffer)?, [7, 4, 5]);
    Ok(())
}

fn commands_on_svm_are_replayed(Fixture { queue, .. }: &Fixture) -> Result<()> {
    let source = Svm::from_slice(queue, SvmFlags::READ_WRITE, &[1_u32, 2])?;
    let mut svm = Svm::zeroed(queue, SvmFlags::READ_WRITE, 4)?;
    let commands = CommandBuffer::new(queue)?;
    // SAFETY: both allocations outlive the command buffer, and the replay is waited for.
    unsafe {
        commands.fill_svm(&mut svm, 2.., 5)?;
        commands.copy_svm(&source, .., &mut svm, 1)?;
        commands.finalize()?;
        queue.replay(&commands)?;
    }
    assert_eq!(*queue.map_svm(&mut svm, ..)?, [0, 1, 2, 5]);
    Ok(())
}

fn another_revision_is_refused(fixture: &Fixture) -> Result<()> {
    let error = CommandBuffer::new(&fixture.queue).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unsupported);
    Ok(())
}
