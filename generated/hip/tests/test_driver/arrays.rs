//! Arrays, textures and surfaces.

use crate::driver::{answer, assert_invalid, passed};
use crate::fixture::{Fixture, PACKED};
use crate::harness::{cases, leak_on_purpose};
use bindery_hip::*;

cases! {
    fresh_arrays_are_zero,
    boxes_are_copied_in_texels,
    rectangles_are_copied_in_texels,
    rows_are_copied_in_texels,
    levels_halve,
    a_shape_is_converted_once,
    a_raw_array_is_asked_for_its_shape,
    textures_sample_as_asked,
    views_that_cannot_work_are_refused,
}

const FLAGS: ArrayFlags = ArrayFlags::DEFAULT;

/// Misuse: read a fresh allocation.
fn fresh_arrays_are_zero() -> Result<()> {
    let fixture = Fixture::new()?;
    for shape in [
        5.into(),
        [3, 2].into(),
        [2, 3, 2].into(),
        ArrayShape::layered_1d(2, 3),
        ArrayShape::layered_2d(2, 2, 3),
    ] {
        let array = Array::<[u16; 2]>::zeroed(&fixture.device, shape, FLAGS)?;
        assert_eq!(
            fixture.stream.read_array_to_vec(&array)?,
            vec![[0; 2]; array.len()]
        );
        assert_eq!(array.channel_bits()?, [16, 16, 0, 0]);
    }
    let image = Array::<f32>::zeroed_2d(&fixture.device, [2, 2], FLAGS)?;
    assert_eq!(fixture.stream.read_array_to_vec(&image)?, [0.0; 4]);
    Ok(())
}

fn boxes_are_copied_in_texels() -> Result<()> {
    let fixture = Fixture::new()?;
    let (stream, column) = (&fixture.stream, [1, 2, 1]);
    let (mut a, mut b, mut buffer) = (
        fixture.array([1, 2, 3, 4, 5, 6])?,
        fixture.array([0; 6])?,
        fixture.zeros(2)?,
    );
    fixture
        .device
        .write_array(&mut a, [2, 0, 0], &[7, 8], PACKED, column)?;
    stream.copy_array_async(&a, [2, 0, 0], &mut b, [1, 0, 0], column)?;
    stream.copy_array_to_buffer_async(&a, [1, 0, 0], &mut buffer, PACKED, column)?;
    stream.copy_buffer_to_array_async(&buffer, PACKED, &mut b, [2, 0, 0], column)?;
    let mut texels = [9; 6];
    fixture
        .device
        .read_array(&b, [0; 3], &mut texels, PACKED, b.size())?;
    assert_eq!(texels, [0, 7, 2, 0, 8, 5]);
    Ok(())
}

fn rectangles_are_copied_in_texels() -> Result<()> {
    let fixture = Fixture::new()?;
    macro_rules! check {
        ($queue:expr) => {
            let (mut a, mut b, mut row) = (fixture.array([0; 6])?, fixture.array([9; 6])?, [0; 2]);
            $queue.write_array_2d(&mut a, [1, 0], &[1, 2, 3, 4], PACKED, [2, 2])?;
            fixture
                .device
                .copy_array_2d(&a, [2, 0], &mut b, [1, 0], [1, 2])?;
            $queue.read_array_2d(&b, [1, 1], &mut row, PACKED, [2, 1])?;
            assert_eq!(row, [4, 9]);
        };
    }
    check!(fixture.stream);
    check!(fixture.device);
    Ok(())
}

fn rows_are_copied_in_texels() -> Result<()> {
    let fixture = Fixture::new()?;
    let row = || Array::<u32>::zeroed(&fixture.device, 3, FLAGS);
    let (mut a, mut b, mut buffer) = (row()?, row()?, fixture.buffer(&[1, 2, 3])?);
    fixture
        .device
        .copy_buffer_to_array_1d(&buffer, 1.., &mut a, 1)?;
    fixture.device.copy_array_1d(&a, 2.., &mut b, 1)?;
    fixture
        .device
        .copy_array_to_buffer_1d(&b, 1.., &mut buffer, 1)?;
    assert_eq!(fixture.read(&buffer)?, [1, 3, 0]);
    let image = fixture.array([0; 6])?;
    assert_invalid("more than one dimension", || {
        fixture.device.copy_array_1d(&image, ..1, &mut a, 0)
    });
    Ok(())
}

fn levels_halve() -> Result<()> {
    let fixture = Fixture::new()?;
    let mipmaps = |levels| MipmappedArray::<u8>::zeroed(&fixture.device, [4, 2], levels, FLAGS);
    let mut whole = mipmaps(3)?;
    assert_eq!(fixture.stream.read_array_to_vec(&whole.level(1)?)?, [0; 2]);
    assert_invalid("beyond the last", || whole.level(3));
    assert_invalid("does not fit", || mipmaps(0));
    assert_invalid("does not fit", || mipmaps(4));
    Ok(())
}

fn a_raw_array_is_asked_for_its_shape() -> Result<()> {
    let fixture = Fixture::new()?;
    let raw = leak_on_purpose(&[], || fixture.array([0; 6]))?.into_raw();
    // SAFETY: its first owner has given it up, and a failure leaves it ours.
    let (wrong, right) = unsafe {
        (
            Array::<f32>::from_raw(&fixture.device, raw),
            Array::<u32>::from_raw(&fixture.device, raw)?,
        )
    };
    assert_eq!(wrong.unwrap_err().kind(), ErrorKind::InvalidArgument);
    assert_eq!(
        (right.shape(), right.flags()),
        ([3, 2].into(), ArrayFlags::SURFACE_LOAD_STORE)
    );
    Ok(())
}

fn textures_sample_as_asked() -> Result<()> {
    let fixture = Fixture::new()?;
    let sampling = Sampling::new()
        .address_mode(AddressMode::MIRROR)
        .normalized_coordinates();
    let texture = Texture::new(&fixture.array([0; 6])?, sampling)?;
    // SAFETY: the parameter's type is sixteen words.
    let description: [u32; 16] = unsafe { passed("hipCreateTextureObject", "pTexDesc") };
    answer("hipGetTextureObjectTextureDesc", "pTexDesc", description);
    assert_eq!(texture.sampling()?, sampling);
    answer(
        "hipGetTextureObjectResourceDesc",
        "pResDesc",
        TextureSource::LINEAR.as_raw(),
    );
    assert_eq!(texture.source()?, TextureSource::LINEAR);
    Ok(())
}

fn views_that_cannot_work_are_refused() -> Result<()> {
    let fixture = Fixture::new()?;
    let (plain, empty) = (
        Array::<u8>::zeroed_2d(&fixture.device, [1, 1], FLAGS)?,
        fixture.zeros(0)?,
    );
    let unknown = Sampling::new().filter(FilterMode::from_raw(9));
    assert_invalid("SURFACE_LOAD_STORE", || Surface::new(&plain));
    assert_invalid("sampling", || Texture::new(&plain, unknown));
    assert_invalid("is empty", || Texture::from_buffer(&empty, Sampling::new()));
    let mut rows = Pitched::<u32>::zeroed(&fixture.device, [2, 2])?;
    *rows = fixture.zeros(1)?;
    assert_invalid("rows", || Texture::from_pitched(&rows, Sampling::new()));
    Ok(())
}

fn a_shape_is_converted_once() -> Result<()> {
    /// It is not `Copy`, so it cannot give one size to C and another to the bounds checks.
    struct Once(usize);
    impl From<Once> for ArrayShape {
        fn from(once: Once) -> Self {
            once.0.into()
        }
    }
    let fixture = Fixture::new()?;
    assert_eq!(
        Array::<u8>::zeroed(&fixture.device, Once(3), FLAGS)?.size(),
        [3, 1, 1]
    );
    MipmappedArray::<u8>::zeroed(&fixture.device, Once(4), 2, FLAGS).map(drop)
}
