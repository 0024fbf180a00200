//! Commands on the parts of a split buffer, and on a row that was made from a buffer.

use crate::fixture::{Fixture, Needs, RW, cases};
use crate::images::BYTES;
use bindery_opencl::*;

const IMAGES: Needs = Needs::Feature(Feature::Images);

cases! {
    boxes_are_copied_between_parts,
    a_part_takes_every_other_command,
    pixels_are_copied_to_and_from_parts if IMAGES,
    a_row_from_a_buffer_is_filled_and_copied if IMAGES,
    a_row_from_a_buffer_takes_every_other_command if IMAGES,
    a_part_that_is_refused_comes_back if IMAGES,
}

/// The numbers from 0 to 1023, in two halves.
fn halves(fixture: &Fixture) -> Result<[Buffer<u32>; 2]> {
    let mut front = fixture.buffer(&Vec::from_iter(0..1024))?;
    let back = front.split_off(512)?;
    Ok([front, back])
}

/// Whether the command ran. A PoCL before `version` would crash, and is spared it.
#[track_caller]
fn ran_from_pocl(fixture: &Fixture, version: u32, result: Result<()>) -> Result<bool> {
    if fixture.pocl_version()?.is_some_and(|own| own < version) {
        assert_eq!(result.unwrap_err().kind(), ErrorKind::Unsupported);
        return Ok(false);
    }
    result.map(|()| true)
}

fn boxes_are_copied_between_parts(fixture: &Fixture) -> Result<()> {
    let ([mut front, mut back], mut whole) = (halves(fixture)?, fixture.buffer(&[0; 4])?);
    let (queue, packed, square) = (&fixture.queue, Layout::PACKED, [2, 2, 1]);
    if ran_from_pocl(
        fixture,
        7,
        queue.copy_rect(&back, packed, &mut front, packed, square),
    )? {
        assert_eq!(queue.read_to_vec(&front)?[..5], [512, 513, 514, 515, 4]);
    }
    let started = queue.copy_rect_async(&back, Layout::rows(4), &mut whole, packed, square);
    if ran_from_pocl(fixture, 7, started.map(drop))? {
        assert_eq!(queue.read_to_vec(&whole)?, [512, 513, 516, 517]);
    }
    if ran_from_pocl(
        fixture,
        7,
        queue.copy_rect(&whole, packed, &mut back, packed, square),
    )? {
        assert_eq!(queue.read_to_vec(&back)?[..5], [512, 513, 516, 517, 516]);
    }
    Ok(())
}

fn a_part_takes_every_other_command(fixture: &Fixture) -> Result<()> {
    let ([mut front, mut back], queue) = (halves(fixture)?, &fixture.queue);
    let (packed, pair, mut host) = (Layout::PACKED, [2, 1, 1], [0; 2]);
    queue.migrate(&mut back, MigrationFlags::default())?;
    queue.write_rect(&mut back, packed.at([1, 0, 0]), &[1, 2], packed, pair)?;
    queue.fill(&mut back, 3..4, 3)?;
    queue.map_mut(&mut back, 4..5)?[0] = 4;
    queue.migrate(&mut back, MigrationFlags::HOST)?;
    queue.copy(&back, ..6, &mut front, 1)?;
    queue.read_rect(&back, packed, &mut host, packed, pair)?;
    assert_eq!(host, [512, 1]);
    front.unsplit(back)?;
    let all = queue.read_to_vec(&front)?;
    assert_eq!([&all[1..7], &all[512..518]], [[512, 1, 2, 3, 4, 517]; 2]);
    Ok(())
}

fn pixels_are_copied_to_and_from_parts(fixture: &Fixture) -> Result<()> {
    let ([_front, mut back], queue, square) = (halves(fixture)?, &fixture.queue, [2, 2, 1]);
    let mut image = Image::zeroed(queue, RW, BYTES, ImageShape::new_2d(2, 2))?;
    let there = queue.copy_buffer_to_image(&back, 4, &mut image, [0; 3], square);
    let again = queue.copy_image_to_buffer(&image, [0; 3], &mut back, 0, square);
    if ran_from_pocl(fixture, 7, there)? & ran_from_pocl(fixture, 7, again)? {
        assert_eq!(queue.read_to_vec(&back)?[..4], [516, 517, 518, 519]);
    }
    Ok(())
}

fn row(fixture: &Fixture) -> Result<Image> {
    Image::from_buffer(
        fixture.buffer(&[10_u32, 11, 12, 13])?,
        BYTES,
        ImageShape::new_1d(4),
    )
}

fn a_row_from_a_buffer_is_filled_and_copied(fixture: &Fixture) -> Result<()> {
    let (mut row, mut copy, queue) = (row(fixture)?, fixture.buffer(&[0_u32; 4])?, &fixture.queue);
    let filled = queue.fill_image(&mut row, [1, 0, 0], Color::unsigned([1, 2, 3, 4]), [1; 3]);
    let copied = queue.copy_image_to_buffer(&row, [0; 3], &mut copy, 0, [4, 1, 1]);
    if ran_from_pocl(fixture, 6, filled)? & ran_from_pocl(fixture, 6, copied)? {
        assert_eq!(queue.read_to_vec(&copy)?, [10, 0x0403_0201, 12, 13]);
    }
    Ok(())
}

fn a_row_from_a_buffer_takes_every_other_command(fixture: &Fixture) -> Result<()> {
    let (mut row, queue, one) = (row(fixture)?, &fixture.queue, [1; 3]);
    queue.migrate_image(&mut row, MigrationFlags::default())?;
    queue.write_image(&mut row, [1, 0, 0], &[1_u32], Layout::PACKED, one)?;
    queue.copy_buffer_to_image(&fixture.buffer(&[0, 2_u32])?, 1, &mut row, [2, 0, 0], one)?;
    (queue.map_image_mut::<u32>(&mut row, [3, 0, 0], one)?).row_mut(0, 0)[0] = 3;
    assert_eq!(fixture.pixels::<u32>(&row)?, [10, 1, 2, 3]);

    let mut copy = Image::zeroed(queue, RW, BYTES, ImageShape::new_1d(4))?;
    match queue.copy_image(&row, [0; 3], &mut copy, [0; 3], [4, 1, 1]) {
        Ok(()) => assert_eq!(fixture.pixels::<u32>(&copy)?, [10, 1, 2, 3]),
        // PoCL declines this.
        Err(error) => assert_eq!(error.status(), Some(Status::INVALID_MEM_OBJECT)),
    }
    Ok(())
}

fn a_part_that_is_refused_comes_back(fixture: &Fixture) -> Result<()> {
    let ([mut front, back], [_, unrelated]) = (halves(fixture)?, halves(fixture)?);
    let unrelated: Buffer<u32> = front.unsplit(unrelated).unwrap_err().recover().unwrap();
    assert_eq!(fixture.queue.read_to_vec(&unrelated)?[0], 512);

    match Image::from_buffer(back, BYTES, ImageShape::new_1d(2)) {
        Ok(image) => assert_eq!(fixture.pixels::<u32>(&image)?, [512, 513]),
        // PoCL makes no image of a part.
        Err(error) => {
            front.unsplit(error.recover().unwrap())?;
            assert_eq!(fixture.queue.read_to_vec(&front)?, Vec::from_iter(0..1024));
        }
    }
    Ok(())
}
