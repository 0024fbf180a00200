//! Images and samplers.

use crate::driver::{answer, arguments, assert_invalid, exists, last, unfinished};
use crate::fixture::{Fixture, RW, WORDS};
use crate::harness::cases;
use bindery_opencl::sys::*;
use bindery_opencl::*;

cases! {
    a_fresh_image_of_any_shape_is_zeros,
    any_shape_is_written_from_rows_with_gaps,
    a_mapping_of_any_shape_follows_the_drivers_pitches,
    boxes_are_filled_and_copied,
    an_image_keeps_the_buffer_that_it_was_made_of,
    the_buffer_of_a_dropped_image_outlasts_the_images_commands,
    formats_are_listed,
    requirements_are_asked_for_the_format_and_the_shape,
    a_sampler_gets_its_settings,
    a_colour_is_of_the_channels_type,
}

const SHAPES: [ImageShape; 5] = [
    ImageShape::new_1d(4),
    ImageShape::array_1d(4, 3),
    ImageShape::new_2d(4, 3),
    ImageShape::array_2d(4, 3, 2),
    ImageShape::new_3d(4, 3, 2),
];

fn a_fresh_image_of_any_shape_is_zeros() -> Result<()> {
    let fixture = Fixture::full()?;
    for shape in SHAPES {
        let image = Image::zeroed(&fixture.queue, RW, WORDS, shape)?;
        assert_eq!((image.shape(), image.format()), (shape, WORDS));
        assert_eq!(image.image_info(ImageInfo::WIDTH)?, 4);
        assert_eq!(
            fixture.pixels(&image)?,
            vec![0; shape.size().iter().product()]
        );
    }
    Ok(())
}

fn any_shape_is_written_from_rows_with_gaps() -> Result<()> {
    let fixture = Fixture::full()?;
    let host = Vec::from_iter(0..40_u32);
    for shape in SHAPES {
        let mut image = Image::zeroed(&fixture.queue, RW, WORDS, shape)?;
        let layout = Layout::slices(5, 20).at([1, 0, 0]);
        (fixture.queue).write_image(&mut image, [0; 3], &host, layout, shape.size())?;
        let [_, height, depth] = shape.size();
        let starts = (0..depth).flat_map(|z| (0..height).map(move |y| 1 + 5 * y + 20 * z));
        let expected = starts.flat_map(|start| host[start..start + 4].to_vec());
        assert_eq!(
            fixture.pixels(&image)?,
            Vec::from_iter(expected),
            "{shape:?}"
        );
    }
    Ok(())
}

fn a_mapping_of_any_shape_follows_the_drivers_pitches() -> Result<()> {
    let fixture = Fixture::full()?;
    for shape in SHAPES {
        let [_, height, depth] = shape.size();
        let mut image = Image::zeroed(&fixture.queue, RW, WORDS, shape)?;
        let mut mapped = fixture
            .queue
            .map_image_mut::<u32>(&mut image, [0; 3], shape.size())?;
        for row in 0..height * depth {
            mapped
                .row_mut(row % height, row / height)
                .fill(row as u32 + 1);
        }
        mapped.unmap()?;
        let expected = (1..=(height * depth) as u32).flat_map(|row| [row; 4]);
        assert_eq!(
            fixture.pixels(&image)?,
            Vec::from_iter(expected),
            "{shape:?}"
        );
    }
    Ok(())
}

fn boxes_are_filled_and_copied() -> Result<()> {
    let fixture = Fixture::full()?;
    let (source, mut image) = (fixture.image([1, 2, 3, 4, 5, 6])?, fixture.image([0; 6])?);
    let (queue, column, mut buffer) = (&fixture.queue, [1, 2, 1], fixture.buffer(&[0; 3])?);
    queue.fill_image(&mut image, [0; 3], Color::unsigned([9, 0, 0, 0]), column)?;
    queue.copy_image(&source, [2, 0, 0], &mut image, [1, 0, 0], column)?;
    queue.copy_image_to_buffer(&source, [1, 0, 0], &mut buffer, 1, column)?;
    queue.copy_buffer_to_image(&buffer, 1, &mut image, [2, 0, 0], column)?;
    assert_eq!(queue.read_to_vec(&buffer)?, [0, 2, 5]);
    assert_eq!(fixture.pixels(&image)?, [9, 3, 2, 9, 6, 5]);
    Ok(())
}

fn an_image_keeps_the_buffer_that_it_was_made_of() -> Result<()> {
    let fixture = Fixture::full()?;
    let mut buffer = fixture.buffer(&[1, 2, 3, 4])?;
    fixture.other_queue()?.fill_async(&mut buffer, 2.., 7)?;
    let image = Image::from_buffer(buffer, WORDS, ImageShape::new_2d(2, 2))?;
    assert_eq!(fixture.pixels(&image)?, [1, 2, 7, 7]);
    Ok(())
}

fn the_buffer_of_a_dropped_image_outlasts_the_images_commands() -> Result<()> {
    let fixture = Fixture::full()?;
    let buffer = fixture.buffer(&[1, 2])?;
    let storage = buffer.as_raw();
    let image = Image::from_buffer(buffer, WORDS, ImageShape::new_1d(2))?;
    let target = vec![0_u32; 2];
    let pending =
        (fixture.queue).read_image_async(&image, [0; 3], target, Layout::PACKED, [2, 1, 1])?;
    drop(image);
    assert!(exists(storage) || unfinished() == 0);
    assert_eq!(pending.wait()?, [1, 2]);
    Ok(())
}

fn formats_are_listed() -> Result<()> {
    let context = Fixture::full()?.context;
    let formats = context.image_formats(MemFlags::READ_ONLY, MemObjectType::IMAGE3D)?;
    assert_eq!((formats.len(), formats[3]), (5, WORDS));
    assert_eq!(
        arguments("clGetSupportedImageFormats", ["flags", "image_type"]),
        [CL_MEM_READ_ONLY as usize, CL_MEM_OBJECT_IMAGE3D as usize]
    );
    Ok(())
}

fn requirements_are_asked_for_the_format_and_the_shape() -> Result<()> {
    let context = Fixture::full()?.context;
    let (flags, key) = (MemFlags::WRITE_ONLY, ImageRequirement::SIZE);
    let floats = ImageFormat::new(ChannelOrder::RGBA, ChannelType::FLOAT);
    for (shape, pixels) in SHAPES.into_iter().zip([4, 12, 12, 24, 24]) {
        assert_eq!(
            context.image_requirement(flags, WORDS, shape, key)?,
            4 * pixels
        );
        assert_eq!(
            context.image_requirement(flags, floats, shape, key)?,
            16 * pixels
        );
    }
    assert_eq!(
        arguments("clGetImageRequirementsInfoEXT", ["properties", "flags"]),
        [0, CL_MEM_WRITE_ONLY as usize]
    );
    let error = context.image_requirement(flags, ImageFormat::RGBA8, SHAPES[0], key);
    assert_eq!(
        error.unwrap_err().status(),
        Some(Status::IMAGE_FORMAT_NOT_SUPPORTED)
    );
    Ok(())
}

fn a_sampler_gets_its_settings() -> Result<()> {
    let context = Fixture::full()?.context;
    let (repeat, linear) = (AddressingMode::REPEAT, FilterMode::LINEAR);
    let sampler = Sampler::new(&context, true, repeat, linear)?;
    assert_eq!(
        arguments(
            "clCreateSampler",
            ["normalized_coords", "addressing_mode", "filter_mode"]
        ),
        [CL_TRUE, CL_ADDRESS_REPEAT, CL_FILTER_LINEAR].map(|number| number as usize)
    );
    answer(sampler.as_raw(), CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR);
    assert_eq!(sampler.info(SamplerInfo::FILTER_MODE)?, linear);

    Sampler::with_mip_filter(&context, false, repeat, linear, Some(FilterMode::NEAREST))?;
    let expected = [
        [CL_SAMPLER_NORMALIZED_COORDS, CL_FALSE],
        [CL_SAMPLER_ADDRESSING_MODE, CL_ADDRESS_REPEAT],
        [CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR],
        [CL_SAMPLER_MIP_FILTER_MODE_KHR as u32, CL_FILTER_NEAREST],
    ];
    let expected = expected
        .as_flattened()
        .iter()
        .map(|number| *number as usize);
    let properties = last("clCreateSamplerWithProperties").list("sampler_properties");
    assert_eq!(properties, Vec::from_iter(expected));
    Ok(())
}

fn a_colour_is_of_the_channels_type() -> Result<()> {
    let fixture = Fixture::full()?;
    let (queue, commands) = (&fixture.queue, CommandBuffer::new(&fixture.queue)?);
    let mut integers = fixture.image([0; 6])?;
    let format = ImageFormat::new(ChannelOrder::R, ChannelType::FLOAT);
    let mut floats = Image::zeroed(queue, RW, format, ImageShape::new_1d(1))?;
    let (white, corner, one) = (Color::unsigned([255; 4]), [0; 3], [1; 3]);
    assert_invalid("`Color::float`", || {
        queue.fill_image(&mut floats, corner, white, one)
    });
    let white = Color::float([1.0; 4]);
    assert_invalid("`Color::unsigned`", || {
        commands.fill_image(&mut integers, corner, white, one)
    });
    queue.fill_image(&mut floats, corner, white, one)?;
    queue.fill_image(&mut integers, corner, Color::float([0.0; 4]), one)
}
