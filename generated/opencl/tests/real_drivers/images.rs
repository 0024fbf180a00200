//! Images and samplers.

use crate::fixture::{Fixture, Needs, RW, cases};
use bindery_opencl::*;

const IMAGES: Needs = Needs::Feature(Feature::Images);

cases! {
    every_shape_holds_its_pixels if IMAGES,
    every_shape_takes_a_box_with_gaps if IMAGES,
    every_shape_is_mapped if IMAGES,
    every_known_format_has_the_size_that_the_driver_says if IMAGES,
    pixels_are_filled_and_copied if IMAGES,
    a_buffer_becomes_a_row if IMAGES,
    a_buffer_becomes_a_plane if Needs::Extension("cl_khr_image2d_from_buffer"),
    an_image_takes_properties if IMAGES,
    a_sampler_keeps_its_settings if IMAGES,
}

/// One `u32` for each pixel.
pub const BYTES: ImageFormat = ImageFormat::new(ChannelOrder::RGBA, ChannelType::UNSIGNED_INT8);

const SHAPES: [ImageShape; 5] = [
    ImageShape::new_1d(5),
    ImageShape::array_1d(5, 3),
    ImageShape::new_2d(5, 3),
    ImageShape::array_2d(5, 3, 3),
    ImageShape::new_3d(5, 3, 3),
];

/// An image whose pixels are numbered from 1.
pub fn numbered(fixture: &Fixture, shape: ImageShape) -> Result<(Image, Vec<u32>)> {
    let pixels: Vec<u32> = (1..).take(shape.size().iter().product()).collect();
    Ok((
        Image::from_slice(&fixture.context, RW, BYTES, shape, &pixels)?,
        pixels,
    ))
}

/// The origin and the region of all but the first pixel along each axis that has several.
fn inner_box(shape: ImageShape) -> ([usize; 3], [usize; 3]) {
    let size = shape.size();
    (
        size.map(|len| usize::from(len > 1)),
        size.map(|len| (len - 1).max(1)),
    )
}

/// Each point of a box, counted from its corner, with its index in an image of that shape.
fn points(shape: ImageShape) -> impl Iterator<Item = ([usize; 3], usize)> {
    let ((origin, region), [width, height, _]) = (inner_box(shape), shape.size());
    (0..region.iter().product()).map(move |index: usize| {
        let (x, y, z) = (
            index % region[0],
            index / region[0] % region[1],
            index / region[0] / region[1],
        );
        (
            [x, y, z],
            ((z + origin[2]) * height + y + origin[1]) * width + x + origin[0],
        )
    })
}

fn every_shape_holds_its_pixels(fixture: &Fixture) -> Result<()> {
    for shape in SHAPES {
        let (mut image, pixels) = numbered(fixture, shape)?;
        assert_eq!((image.shape(), image.format()), (shape, BYTES));
        assert_eq!(image.image_info(ImageInfo::WIDTH)?, 5);
        fixture
            .queue
            .migrate_image(&mut image, MigrationFlags::HOST)?;
        assert_eq!(fixture.pixels::<u32>(&image)?, pixels, "{shape:?}");
        let zeros = Image::zeroed(&fixture.queue, RW, BYTES, shape)?;
        assert_eq!(
            fixture.pixels::<u32>(&zeros)?,
            vec![0; pixels.len()],
            "{shape:?}"
        );
    }
    Ok(())
}

fn every_shape_takes_a_box_with_gaps(fixture: &Fixture) -> Result<()> {
    let layout = Layout::slices(7, 28).at([2, 1, 0]);
    for shape in SHAPES {
        let ((mut image, mut pixels), (origin, region)) =
            (numbered(fixture, shape)?, inner_box(shape));
        let (mut host, mut expected) = ([0_u32; 56], [0; 56]);
        fixture
            .queue
            .read_image(&image, origin, &mut host, layout, region)?;
        for ([x, y, z], index) in points(shape) {
            expected[z * 28 + (y + 1) * 7 + x + 2] = pixels[index];
            pixels[index] += 100;
        }
        assert_eq!(host, expected, "{shape:?}");
        fixture.queue.write_image(
            &mut image,
            origin,
            &host.map(|pixel| pixel + 100),
            layout,
            region,
        )?;
        assert_eq!(fixture.pixels::<u32>(&image)?, pixels, "{shape:?}");
    }
    Ok(())
}

fn every_shape_is_mapped(fixture: &Fixture) -> Result<()> {
    for shape in SHAPES {
        let ((mut image, mut pixels), (origin, region)) =
            (numbered(fixture, shape)?, inner_box(shape));
        let mut mapped = fixture
            .queue
            .map_image_mut::<u32>(&mut image, origin, region)?;
        for ([x, y, z], index) in points(shape) {
            assert_eq!(mapped.row(y, z)[x], pixels[index], "{shape:?}");
            pixels[index] += 100;
            mapped.row_mut(y, z)[x] += 100;
        }
        mapped.unmap()?;
        assert_eq!(fixture.pixels::<u32>(&image)?, pixels, "{shape:?}");
    }
    Ok(())
}

fn every_known_format_has_the_size_that_the_driver_says(fixture: &Fixture) -> Result<()> {
    let formats = fixture
        .context
        .image_formats(MemFlags::READ_ONLY, MemObjectType::IMAGE2D)?;
    assert!(formats.contains(&ImageFormat::RGBA8));
    for format in formats {
        let made = Image::zeroed(
            &fixture.queue,
            MemFlags::READ_ONLY,
            format,
            ImageShape::new_2d(4, 4),
        );
        let Some(bytes) = format.pixel_bytes() else {
            assert_eq!(made.unwrap_err().kind(), ErrorKind::InvalidArgument);
            continue;
        };
        let (image, mut data) = (made?, vec![1_u8; 16 * bytes]);
        assert_eq!(
            image.image_info(ImageInfo::ELEMENT_SIZE)?,
            bytes,
            "{format:?}"
        );
        fixture
            .queue
            .read_image(&image, [0; 3], &mut data, Layout::PACKED, image.size())?;
        assert_eq!(data, vec![0; 16 * bytes], "{format:?}");
    }
    Ok(())
}

fn pixels_are_filled_and_copied(fixture: &Fixture) -> Result<()> {
    let (queue, shape) = (&fixture.queue, ImageShape::new_2d(3, 2));
    let (source, _) = numbered(fixture, shape)?;
    let mut image = Image::zeroed(queue, RW, BYTES, shape)?;
    let mut buffer = fixture.buffer(&[7_u32, 8, 9])?;
    queue.fill_image(&mut image, [0; 3], Color::unsigned([1, 1, 0, 0]), [1, 2, 1])?;
    queue.copy_image(&source, [2, 0, 0], &mut image, [1, 0, 0], [1, 2, 1])?;
    queue.copy_buffer_to_image(&buffer, 1, &mut image, [2, 0, 0], [1, 2, 1])?;
    assert_eq!(fixture.pixels::<u32>(&image)?, [0x101, 3, 8, 0x101, 6, 9]);
    queue.copy_image_to_buffer(&source, [0, 1, 0], &mut buffer, 1, [2, 1, 1])?;
    assert_eq!(queue.read_to_vec(&buffer)?, [7, 4, 5]);
    Ok(())
}

fn a_buffer_becomes_a_row(fixture: &Fixture) -> Result<()> {
    let image = Image::from_buffer(
        fixture.buffer(&[1_u32, 2, 3])?,
        BYTES,
        ImageShape::new_1d(3),
    )?;
    assert_eq!(image.shape().kind(), MemObjectType::IMAGE1D_BUFFER);
    assert_eq!(fixture.pixels::<u32>(&image)?, [1, 2, 3]);
    Ok(())
}

fn a_buffer_becomes_a_plane(fixture: &Fixture) -> Result<()> {
    let width = fixture.device.info(DeviceInfo::IMAGE_PITCH_ALIGNMENT)? as usize;
    let pixels: Vec<u32> = (0..).take(2 * width).collect();
    let image = Image::from_buffer(
        fixture.buffer(&pixels)?,
        BYTES,
        ImageShape::new_2d(width, 2),
    )?;
    assert_eq!(fixture.pixels::<u32>(&image)?, pixels);
    Ok(())
}

fn an_image_takes_properties(fixture: &Fixture) -> Result<()> {
    // SAFETY: there are no properties, and the image is written before it is read.
    let mut image =
        unsafe { Image::with_properties(&fixture.context, &[], RW, BYTES, ImageShape::new_1d(2)) }?;
    fixture
        .queue
        .write_image(&mut image, [0; 3], &[1_u32, 2], Layout::PACKED, [2, 1, 1])?;
    assert_eq!(fixture.pixels::<u32>(&image)?, [1, 2]);
    Ok(())
}

fn a_sampler_keeps_its_settings(fixture: &Fixture) -> Result<()> {
    let (addressing, filter) = (AddressingMode::REPEAT, FilterMode::LINEAR);
    for sampler in [
        Sampler::new(&fixture.context, true, addressing, filter)?.clone(),
        Sampler::with_mip_filter(&fixture.context, true, addressing, filter, None)?,
    ] {
        assert!(sampler.info(SamplerInfo::NORMALIZED_COORDS)?);
        assert_eq!(sampler.info(SamplerInfo::ADDRESSING_MODE)?, addressing);
        assert_eq!(sampler.info(SamplerInfo::FILTER_MODE)?, filter);
    }
    Ok(())
}
