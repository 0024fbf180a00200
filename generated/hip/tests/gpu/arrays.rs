//! Arrays of every shape, their copies, and the textures and surfaces that kernels use them through.

use crate::fixture::*;
use bindery_hip::*;

cases![
    every_shape_starts_zeroed_and_keeps_its_texels needs Images,
    copies_of_boxes needs Images,
    copies_of_rectangles_and_rows needs Images,
    textures_filter_and_wrap needs Images,
    textures_of_every_source needs Images,
    surfaces needs Images,
    mipmaps needs Nvidia,
];

const PLAIN: ArrayFlags = ArrayFlags::DEFAULT;

fn every_shape_starts_zeroed_and_keeps_its_texels(
    Fixture { device, stream, .. }: &Fixture,
) -> Result<()> {
    for shape in [
        ArrayShape::new_1d(24),
        ArrayShape::new_2d(24, 1),
        ArrayShape::new_2d(1500, 800),
        ArrayShape::new_3d(4, 3, 2),
        ArrayShape::layered_1d(8, 3),
        ArrayShape::layered_2d(4, 3, 2),
    ] {
        let numbers = counting(shape.size().iter().product::<usize>() as u32);
        let raw = Array::from_slice(device, shape, PLAIN, &numbers)?.into_raw();
        // SAFETY: it is that array, which has no other owner.
        let array = unsafe {
            assert_refused(Array::<f32>::from_raw(device, raw), "not the array's texel");
            Array::<u32>::from_raw(device, raw)?
        };
        assert_eq!(
            (array.shape(), stream.read_array_to_vec(&array)?),
            (shape, numbers)
        );
        drop(array);
        let fresh = Array::<u32>::zeroed(device, shape, PLAIN)?;
        assert!(
            stream
                .read_array_to_vec(&fresh)?
                .iter()
                .all(|texel| *texel == 0)
        );
    }
    assert_eq!(
        Array::<[i16; 2]>::zeroed_2d(device, [2, 2], PLAIN)?.channel_bits()?,
        [16, 16, 0, 0]
    );
    Ok(())
}

fn copies_of_boxes(fixture: &Fixture) -> Result<()> {
    let Fixture { device, stream, .. } = fixture;
    let cube = Array::from_slice(device, [3, 3, 3], PLAIN, &counting(27))?;
    let (mut array, mut buffer) = (
        Array::<u32>::zeroed(device, [3, 1, 2], PLAIN)?,
        fixture.counting(4)?,
    );
    stream.copy_array_async(&cube, [1, 2, 1], &mut array, [0; 3], [1, 1, 2])?;
    stream.copy_buffer_to_array(
        &buffer,
        Layout::rows(2).at([1, 0, 0]),
        &mut array,
        [1, 0, 0],
        [1, 1, 2],
    )?;
    device.write_array(&mut array, [2, 0, 0], &[40, 50], Layout::PACKED, [1, 1, 2])?;
    let mut found = [0; 6];
    device.read_array(&array, [0; 3], &mut found, Layout::PACKED, [3, 1, 2])?;
    assert_eq!(found, [16, 1, 40, 25, 3, 50]);
    stream.copy_array_to_buffer(&array, [1, 0, 0], &mut buffer, Layout::PACKED, [2, 1, 2])?;
    assert_eq!(stream.read_to_vec(&buffer)?, [1, 40, 3, 50]);

    assert_refused(
        stream.read_array(&cube, [0; 3], &mut found, Layout::PACKED, [3; 3]),
        "the call needs 108",
    );
    assert_refused(
        stream.read_array(&cube, [2; 3], &mut found, Layout::PACKED, [2, 1, 1]),
        "no box of",
    );
    assert_refused(
        stream.read_array(
            &cube,
            [0; 3],
            &mut found,
            Layout::rows(usize::MAX),
            [1, 2, 1],
        ),
        "overflows",
    );
    assert_eq!(found, [16, 1, 40, 25, 3, 50]);
    Ok(())
}

fn copies_of_rectangles_and_rows(fixture: &Fixture) -> Result<()> {
    let Fixture { device, stream, .. } = fixture;
    let image = Array::from_slice(device, [4, 4], PLAIN, &counting(16))?;
    let (mut array, mut found) = (Array::<u32>::zeroed_2d(device, [3, 2], PLAIN)?, [0; 6]);
    device.copy_array_2d(&image, [3, 1], &mut array, [0, 0], [1, 2])?;
    stream.write_array_2d(&mut array, [1, 0], &[20, 21], Layout::PACKED, [1, 2])?;
    device.write_array_2d(&mut array, [2, 1], &[30], Layout::PACKED, [1, 1])?;
    stream.read_array_2d(&array, [0, 0], &mut found, Layout::rows(3), [3, 1])?;
    device.read_array_2d(&array, [0, 1], &mut found[3..], Layout::PACKED, [3, 1])?;
    assert_eq!(found, [7, 20, 0, 11, 21, 30]);

    let row = Array::from_slice(device, 4, PLAIN, &[10, 11, 12, 13])?;
    let (mut other, mut buffer) = (
        Array::<u32>::zeroed(device, 4, PLAIN)?,
        fixture.counting(4)?,
    );
    device.copy_array_1d(&row, 2.., &mut other, 1)?;
    device.copy_buffer_to_array_1d(&buffer, 1..2, &mut other, 3)?;
    device.copy_array_to_buffer_1d(&other, 1.., &mut buffer, 0)?;
    assert_eq!(stream.read_to_vec(&buffer)?, [12, 13, 1, 3]);
    Ok(())
}

fn sample(fixture: &Fixture, texture: &Texture, at: &[[f32; 2]]) -> Result<Vec<f32>> {
    let at = Buffer::from_slice(&fixture.device, at)?;
    let mut out = Buffer::<f32>::zeroed(&fixture.device, at.len())?;
    // SAFETY: the types are the kernel's, with one thread for each element, and the stream is in order.
    unsafe {
        fixture.stream.launch(
            &fixture.module.kernel("sample_2d")?,
            Grid::new(1, at.len()),
            (texture, &at, &mut out),
        )
    }?;
    fixture.stream.read_to_vec(&out)
}

fn textures_filter_and_wrap(fixture: &Fixture) -> Result<()> {
    let image = Array::from_slice(&fixture.device, [2, 2], PLAIN, &[0.0_f32, 2.0, 4.0, 6.0])?;
    let blended = Texture::new(&image, Sampling::new().filter(FilterMode::LINEAR))?;
    let wrapping = Sampling::new()
        .normalized_coordinates()
        .address_mode(AddressMode::WRAP);
    let wrapped = Texture::new(&image, wrapping)?;
    // The textures keep it.
    drop(image);
    assert_eq!(
        sample(fixture, &blended, &[[1.0, 0.5], [1.0, 1.0], [9.0, 9.0]])?,
        [1.0, 3.0, 6.0]
    );
    assert_eq!(
        sample(fixture, &wrapped, &[[1.25, 0.75], [-0.25, 0.25]])?,
        [4.0, 2.0]
    );
    assert_eq!(
        (wrapped.sampling()?, wrapped.source()?),
        (wrapping, TextureSource::ARRAY)
    );

    let bytes = Array::from_slice(&fixture.device, [2, 1], PLAIN, &[0_u8, 255])?;
    let bordered = Sampling::new()
        .normalized_values()
        .address_mode(AddressMode::BORDER);
    assert_eq!(
        sample(
            fixture,
            &Texture::new(&bytes, bordered)?,
            &[[1.5, 0.5], [2.5, 0.5]]
        )?,
        [1.0, 0.0]
    );
    assert_refused(
        Texture::new(&bytes, bordered.filter(FilterMode::from_raw(9))),
        "not a value",
    );
    Ok(())
}

fn textures_of_every_source(fixture: &Fixture) -> Result<()> {
    let Fixture {
        device,
        stream,
        module,
    } = fixture;
    let mut rows = Pitched::<f32>::zeroed(device, [2, 2])?;
    let layout = rows.layout();
    stream.write_2d(
        &mut rows,
        layout,
        &[1.0, 2.0, 3.0, 4.0],
        Layout::PACKED,
        [2, 2],
    )?;
    assert_eq!(
        sample(
            fixture,
            &Texture::from_pitched(&rows, Sampling::new())?,
            &[[0.5, 1.5]]
        )?,
        [3.0]
    );

    let linear = Texture::from_buffer(&fixture.counting(4)?, Sampling::new())?;
    let texels: Vec<_> = (0..8).map(|index| [index as f32, 0.0, 0.0, 1.0]).collect();
    let volume = Texture::new(
        &Array::from_slice(device, [2, 2, 2], PLAIN, &texels)?,
        Sampling::new(),
    )?;
    let (mut fetched, mut texel) = (fixture.counting(4)?, Buffer::<[f32; 4]>::zeroed(device, 1)?);
    // SAFETY: the types are the kernels', with one thread for each element, and the stream is in order.
    unsafe {
        stream.launch(
            &module.kernel("fetch")?,
            Grid::new(1, 4),
            (&linear, &mut fetched),
        )?;
        stream.launch(
            &module.kernel("sample_3d")?,
            Grid::new(1, 1),
            (&volume, &mut texel),
        )?;
    }
    assert_eq!(
        (stream.read_to_vec(&fetched)?, stream.read_to_vec(&texel)?),
        (vec![3, 2, 1, 0], vec![texels[5]])
    );
    assert_eq!(linear.source()?, TextureSource::LINEAR);
    Ok(())
}

fn surfaces(
    Fixture {
        device,
        stream,
        module,
    }: &Fixture,
) -> Result<()> {
    let array = Array::<u32>::zeroed_2d(device, [3, 2], ArrayFlags::SURFACE_LOAD_STORE)?;
    // SAFETY: there is one thread for each texel, and the stream is in order.
    unsafe {
        stream.launch(
            &module.kernel("paint")?,
            Grid::new(1, [3, 2]),
            (&mut Surface::new(&array)?,),
        )
    }?;
    assert_eq!(stream.read_array_to_vec(&array)?, [0, 1, 2, 10, 11, 12]);
    assert_refused(
        Surface::new(&Array::<u32>::zeroed_2d(device, [1, 1], PLAIN)?),
        "SURFACE_LOAD_STORE",
    );
    Ok(())
}

fn mipmaps(
    Fixture {
        device,
        stream,
        module,
    }: &Fixture,
) -> Result<()> {
    let mut mipmaps = MipmappedArray::<f32>::zeroed(device, [4, 4], 3, PLAIN)?;
    let mut level = mipmaps.level(1)?;
    assert_eq!(level.size(), [2, 2, 1]);
    stream.write_array_2d(&mut level, [0, 0], &[5.0; 4], Layout::PACKED, [2, 2])?;
    assert_refused(
        stream.copy_array(&mipmaps.level(1)?, [0; 3], &mut level, [0; 3], [1; 3]),
        "the same level",
    );
    assert_refused(mipmaps.level(3), "beyond the last");
    let texture = Texture::from_mipmaps(&mipmaps, Sampling::new().normalized_coordinates())?;
    drop(mipmaps);
    let mut out = Buffer::<f32>::zeroed(device, 3)?;
    // SAFETY: the types are the kernel's, with one thread for each level, and the stream is in order.
    unsafe {
        stream.launch(
            &module.kernel("sample_level")?,
            Grid::new(1, 3),
            (&texture, &mut out),
        )
    }?;
    assert_eq!(stream.read_to_vec(&out)?, [0.0, 5.0, 0.0]);
    Ok(())
}
