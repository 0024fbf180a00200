//! Small programs that check their own results, for `injection` to break.

use crate::fixture::{Fixture, PACKED, add_increment, increment};
use bindery_hip::*;

pub fn build_and_launch(fixture: &Fixture) -> Result<()> {
    let (mut buffer, kernel) = (fixture.buffer(&[1])?, fixture.kernel()?);
    increment(&fixture.stream, &kernel, &mut buffer)?;
    let result = fixture.read(&buffer);
    // The launch's contract holds after a failure too.
    crate::driver::run_until_idle();
    assert_eq!(result?, [2]);
    Ok(())
}

pub fn transfer(fixture: &Fixture) -> Result<()> {
    let (other, mut a, mut b) = (
        fixture.other_stream()?,
        fixture.zeros(2)?,
        Buffer::zeroed_on_host(&fixture.device, 2)?,
    );
    let _sent = other.write_async(&mut a, 0, Pinned::from_vec(&fixture.device, vec![1, 2])?)?;
    fixture.stream.copy_async(&a, .., &mut b, 0)?;
    let mut data = [0; 2];
    scope(|scope| other.read_async(&b, 0, scope.lend_mut(&mut data)).map(drop))?;
    assert_eq!((data, &b.map()?[..]), ([1, 2], &[1, 2][..]));
    Ok(())
}

pub fn fill_pooled_memory(fixture: &Fixture) -> Result<()> {
    let mut buffer = fixture
        .stream
        .allocate_from(&MemPool::new(&fixture.device)?, 3)?;
    fixture.stream.fill_async(&mut buffer, .., [1_u8, 2, 3])?;
    assert_eq!(fixture.device.read_to_vec(&buffer)?, [[1, 2, 3]; 3]);
    fixture.stream.free(buffer)
}

pub fn sample(fixture: &Fixture) -> Result<()> {
    let mut whole = MipmappedArray::zeroed(&fixture.device, 2, 2, ArrayFlags::DEFAULT)?;
    let (_texture, mut level) = (
        Texture::from_mipmaps(&whole, Sampling::new())?,
        whole.level(1)?,
    );
    let _sent = fixture
        .stream
        .write_array_async(&mut level, [0; 3], vec![7_u8], PACKED, [1; 3])?;
    assert_eq!(fixture.stream.read_array_to_vec(&level)?, [7]);
    Ok(())
}

pub fn build_a_graph(fixture: &Fixture) -> Result<()> {
    let (mut graph, mut buffer) = (Graph::new(&fixture.device)?, fixture.zeros(1)?);
    let copy = graph.add_copy(&[], &fixture.buffer(&[1])?, .., &mut buffer, 0)?;
    add_increment(&mut graph, &[copy], &fixture.kernel()?, &mut buffer)?;
    let mut exec = graph.instantiate()?;
    fixture.stream.launch_graph_async(&mut exec)?;
    exec.set_copy(copy, &fixture.buffer(&[5])?, .., &mut buffer, 0)?;
    fixture.stream.launch_graph(&mut exec)?;
    assert_eq!(fixture.read(&buffer)?, [6]);
    Ok(())
}

pub fn capture(fixture: &Fixture) -> Result<()> {
    let (mut buffer, kernel) = (fixture.zeros(1)?, fixture.kernel()?);
    let graph = Graph::capture(&fixture.device, |capture| {
        capture.copy_async(&fixture.buffer(&[1])?, .., &mut buffer, 0)?;
        capture.callback(|| ())?;
        increment(capture, &kernel, &mut buffer)
    })?;
    fixture.run(&graph)?;
    assert_eq!(fixture.read(&buffer)?, [2]);
    Ok(())
}
