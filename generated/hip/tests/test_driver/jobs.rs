//! Small programs that check their own results, for `injection` to break.

use crate::rig::{PACKED, Rig, add_increment, increment};
use bindery_hip::*;

pub fn build_and_launch(rig: &Rig) -> Result<()> {
    let (mut buffer, kernel) = (rig.buffer(&[1])?, rig.kernel()?);
    increment(&rig.stream, &kernel, &mut buffer)?;
    let result = rig.read(&buffer);
    // The launch's contract holds after a failure too.
    crate::driver::run_until_idle();
    assert_eq!(result?, [2]);
    Ok(())
}

pub fn transfer(rig: &Rig) -> Result<()> {
    let (other, mut a, mut b) = (
        rig.other_stream()?,
        rig.zeros(2)?,
        Buffer::zeroed_on_host(&rig.device, 2)?,
    );
    let _sent = other.write_async(&mut a, 0, Pinned::from_vec(&rig.device, vec![1, 2])?)?;
    rig.stream.copy_async(&a, .., &mut b, 0)?;
    let mut data = [0; 2];
    scope(|scope| other.read_async(&b, 0, scope.lend_mut(&mut data)).map(drop))?;
    assert_eq!((data, &b.map()?[..]), ([1, 2], &[1, 2][..]));
    Ok(())
}

pub fn fill_pooled_memory(rig: &Rig) -> Result<()> {
    let mut buffer = rig.stream.allocate_from(&MemPool::new(&rig.device)?, 3)?;
    rig.stream.fill_async(&mut buffer, .., [1_u8, 2, 3])?;
    assert_eq!(rig.device.read_to_vec(&buffer)?, [[1, 2, 3]; 3]);
    rig.stream.free(buffer)
}

pub fn sample(rig: &Rig) -> Result<()> {
    let mut whole = MipmappedArray::zeroed(&rig.device, 2, 2, ArrayFlags::DEFAULT)?;
    let (_texture, mut level) = (
        Texture::from_mipmaps(&whole, Sampling::new())?,
        whole.level(1)?,
    );
    let _sent = rig
        .stream
        .write_array_async(&mut level, [0; 3], vec![7_u8], PACKED, [1; 3])?;
    assert_eq!(rig.stream.read_array_to_vec(&level)?, [7]);
    Ok(())
}

pub fn build_a_graph(rig: &Rig) -> Result<()> {
    let (mut graph, mut buffer) = (Graph::new(&rig.device)?, rig.zeros(1)?);
    let copy = graph.add_copy(&[], &rig.buffer(&[1])?, .., &mut buffer, 0)?;
    add_increment(&mut graph, &[copy], &rig.kernel()?, &mut buffer)?;
    let mut exec = graph.instantiate()?;
    rig.stream.launch_graph_async(&mut exec)?;
    exec.set_copy(copy, &rig.buffer(&[5])?, .., &mut buffer, 0)?;
    rig.stream.launch_graph(&mut exec)?;
    assert_eq!(rig.read(&buffer)?, [6]);
    Ok(())
}

pub fn capture(rig: &Rig) -> Result<()> {
    let (mut buffer, kernel) = (rig.zeros(1)?, rig.kernel()?);
    let graph = Graph::capture(&rig.device, |capture| {
        capture.copy_async(&rig.buffer(&[1])?, .., &mut buffer, 0)?;
        capture.callback(|| ())?;
        increment(capture, &kernel, &mut buffer)
    })?;
    rig.run(&graph)?;
    assert_eq!(rig.read(&buffer)?, [2]);
    Ok(())
}
