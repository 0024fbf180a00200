//! Handles whose parents the program has dropped.

use crate::fixture::{Fixture, Needs, cases};
use crate::setup::DIVISIBLE;
use bindery_opencl::*;

cases! {
    a_sub_device_holds_the_one_that_it_was_split_from if DIVISIBLE,
    an_event_holds_its_context_and_that_its_sub_device if DIVISIBLE,
    a_program_holds_the_sub_device_of_its_context if DIVISIBLE,
    a_sampler_holds_its_context if Needs::Feature(Feature::Images),
    a_device_queue_holds_its_context if Needs::Feature(Feature::DeviceQueues),
    a_command_buffer_holds_its_queue if Needs::Extension("cl_khr_command_buffer"),
}

fn part_of(device: &Device, units: u32) -> Result<Device> {
    Ok(device.partition_by_counts(&[units])?.remove(0))
}

fn assert_works(context: &Context) -> Result<()> {
    let device = context.info(ContextInfo::DEVICES)?.remove(0);
    let queue = Queue::new(context, &device)?;
    let buffer = Buffer::from_slice(context, MemFlags::READ_WRITE, &[7_u8])?;
    assert_eq!(queue.read_to_vec(&buffer)?, [7]);
    Ok(())
}

fn a_sub_device_holds_the_one_that_it_was_split_from(fixture: &Fixture) -> Result<()> {
    let child = part_of(&part_of(&fixture.device, 2)?, 1)?;
    let parent = child.info(DeviceInfo::PARENT_DEVICE)?.unwrap();
    assert_eq!(parent.info(DeviceInfo::MAX_COMPUTE_UNITS)?, 2);
    drop(parent);
    Queue::new(&Context::new([&child])?, &child)?.finish()
}

fn an_event_holds_its_context_and_that_its_sub_device(fixture: &Fixture) -> Result<()> {
    let event = Fixture::new(part_of(&fixture.device, 1)?)?.queue.marker()?;
    event.wait()?;
    assert_works(&event.info(EventInfo::CONTEXT)?)
}

fn a_program_holds_the_sub_device_of_its_context(fixture: &Fixture) -> Result<()> {
    let context = Context::new([&part_of(&part_of(&fixture.device, 2)?, 1)?])?;
    let builder = ProgramBuilder::from_sources(&context, &["kernel void k(int x) {}"])?;
    drop(context);
    assert_works(&builder.build("")?.info(ProgramInfo::CONTEXT)?)
}

fn a_sampler_holds_its_context(fixture: &Fixture) -> Result<()> {
    let context = Context::new([&fixture.device])?;
    let sampler = Sampler::new(&context, false, AddressingMode::NONE, FilterMode::NEAREST)?;
    drop(context);
    assert_works(&sampler.info(SamplerInfo::CONTEXT)?)
}

fn a_device_queue_holds_its_context(fixture: &Fixture) -> Result<()> {
    let queue = DeviceQueue::new(&Context::new([&fixture.device])?, &fixture.device, None)?;
    assert_works(&queue.info(QueueInfo::CONTEXT)?)
}

fn a_command_buffer_holds_its_queue(fixture: &Fixture) -> Result<()> {
    let commands = CommandBuffer::new(&Fixture::new(fixture.device.clone())?.queue)?;
    assert_works(&commands.info(CommandBufferInfo::QUEUES)?[0].context()?)
}
