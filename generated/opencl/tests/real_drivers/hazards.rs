//! Safe code that would crash or corrupt PoCL or Intel's runtime if it reached them unchecked.

use crate::fixture::{Fixture, Needs, RW, cases};
use crate::images::{BYTES, numbered};
use crate::kernels::{ADD, Add};
use crate::setup::DIVISIBLE;
use bindery_opencl::arg::Global;
use bindery_opencl::*;

cases! {
    a_last_option_has_its_value,
    a_header_stays_in_its_folder,
    only_an_executable_has_kernels,
    an_unknown_built_in_kernel_is_refused,
    binaries_are_asked_for_from_many_threads,
    a_vector_suits_the_widest_type,
    memory_outlives_its_context_and_sub_device if DIVISIBLE,
    compute_units_do_not_wrap if DIVISIBLE,
    a_sub_group_query_needs_sizes if Needs::Feature(Feature::SubGroups),
    a_pipes_size_does_not_wrap if Needs::Feature(Feature::Pipes),
    pixels_are_aligned_and_of_one_format if Needs::Feature(Feature::Images),
    a_row_from_a_buffer_is_not_recorded if Needs::Extension("cl_khr_command_buffer"),
}

#[track_caller]
fn assert_refused<T>(result: Result<T>, word: &str) {
    let error = result.err().expect("it is refused");
    assert_eq!(error.kind(), ErrorKind::InvalidArgument, "{error}");
    assert!(error.to_string().contains(word), "{error}");
}

fn a_last_option_has_its_value(fixture: &Fixture) -> Result<()> {
    let builder = || ProgramBuilder::from_sources(&fixture.context, &[ADD]);
    let object = builder()?.compile("", &[])?;
    for options in ["-I", "-D", "-DA=\"b c\" -I   ", "-D -D -D"] {
        assert_refused(builder()?.build(options), "needs a value");
        assert_refused(builder()?.compile(options, &[]), "needs a value");
        assert_refused(Program::link([&object], options), "needs a value");
    }
    Ok(())
}

fn a_header_stays_in_its_folder(fixture: &Fixture) -> Result<()> {
    for name in [&"a".repeat(5000), "../a.h", "/a.h"] {
        let builder = ProgramBuilder::from_sources(&fixture.context, &[ADD])?;
        assert_refused(builder.compile("", &[(name, "int a;")]), "`headers`");
    }
    Ok(())
}

fn only_an_executable_has_kernels(fixture: &Fixture) -> Result<()> {
    let object = ProgramBuilder::from_sources(&fixture.context, &[ADD])?.compile("", &[])?;
    assert_refused(object.kernels(), "linked");
    assert_refused(
        Program::link([&object], "-create-library")?.kernels(),
        "linked",
    );
    Ok(())
}

fn an_unknown_built_in_kernel_is_refused(fixture: &Fixture) -> Result<()> {
    for names in ["x", ""] {
        assert_refused(
            Program::from_built_in_kernels(&fixture.context, [&fixture.device], names),
            "`names`",
        );
    }
    Ok(())
}

fn binaries_are_asked_for_from_many_threads(fixture: &Fixture) -> Result<()> {
    let program = Program::build(&fixture.context, ADD, "")?;
    let all = std::thread::scope(|scope| {
        [(); 4]
            .map(|()| scope.spawn(|| program.binaries()))
            .map(|thread| thread.join().unwrap())
    });
    let last = program.binaries()?;
    assert!(all.iter().all(|result| result.as_ref() == Ok(&last)));
    Ok(())
}

fn a_vector_suits_the_widest_type(fixture: &Fixture) -> Result<()> {
    let mut kernel: Kernel<(Global<f32>,)> =
        fixture.kernel("kernel void k(global float16 *x) { *x += 1; }")?;
    let vectors: Vec<_> = (16..24).map(|len| vec![1.0_f32; len]).collect();
    for vector in vectors {
        let mut buffer = Buffer::from_vec(&fixture.context, RW, vector)?;
        // SAFETY: the buffer has 16 floats or more, and the queue is in order.
        unsafe { fixture.queue.launch(&mut kernel, 1, (&mut buffer,)) }?;
        assert_eq!(fixture.queue.read_to_vec(&buffer)?[..16], [2.0; 16]);
    }
    Ok(())
}

fn memory_outlives_its_context_and_sub_device(fixture: &Fixture) -> Result<()> {
    let small = Fixture::new(fixture.device.partition_by_counts(&[1])?.remove(0))?;
    let mut buffer = Buffer::<u8>::zeroed(&small.queue, RW, 8192)?;
    let marker = small.queue.marker()?;
    drop(small);
    marker.wait()?;
    assert_eq!(buffer.split_off(4096)?.len(), 4096);
    Ok(())
}

fn compute_units_do_not_wrap(fixture: &Fixture) -> Result<()> {
    assert_refused(
        fixture.device.partition_by_counts(&[u32::MAX, 2]),
        "`counts`",
    );
    Ok(())
}

fn a_sub_group_query_needs_sizes(fixture: &Fixture) -> Result<()> {
    let (kernel, device): (Add, _) = (fixture.kernel(ADD)?, &fixture.device);
    for input in [&[][..], &[0], &[1 << 31, 2]] {
        assert_refused(
            kernel.sub_group_info(device, input, SubGroupInfo::LOCAL_SIZE_FOR_SUB_GROUP_COUNT),
            "`input`",
        );
    }
    assert!(kernel.sub_group_info(device, &[1], SubGroupInfo::MAX_NUM_SUB_GROUPS)? > 0);
    Ok(())
}

fn a_pipes_size_does_not_wrap(fixture: &Fixture) -> Result<()> {
    assert_refused(Pipe::<u32>::new(&fixture.context, 1 << 30), "`capacity`");
    Ok(())
}

fn pixels_are_aligned_and_of_one_format(fixture: &Fixture) -> Result<()> {
    let (shape, mut words) = (ImageShape::new_1d(2), [0_u32; 3]);
    let ((image, _), bytes) = (
        numbered(fixture, shape)?,
        bytemuck::cast_slice_mut::<_, u8>(&mut words),
    );
    assert_refused(
        fixture.queue.read_image(
            &image,
            [0; 3],
            &mut bytes[1..],
            Layout::PACKED,
            shape.size(),
        ),
        "aligned",
    );
    let mut other = Image::zeroed(&fixture.queue, RW, ImageFormat::RGBA8, shape)?;
    assert_refused(
        fixture
            .queue
            .copy_image(&image, [0; 3], &mut other, [0; 3], shape.size()),
        "format",
    );
    Ok(())
}

fn a_row_from_a_buffer_is_not_recorded(fixture: &Fixture) -> Result<()> {
    let mut row = Image::from_buffer(fixture.buffer(&[0_u32])?, BYTES, ImageShape::new_1d(1))?;
    let commands = CommandBuffer::new(&fixture.queue)?;
    assert_refused(
        commands.fill_image(&mut row, [0; 3], Color::default(), [1; 3]),
        "recorded",
    );
    Ok(())
}
