use bindery_hip::*;

// Misuse: queue a write on memory that the host is reading.

fn race(stream: &Stream, buffer: &mut Buffer<u8>) -> Result<u8> {
    let mapped = buffer.map()?;
    stream.fill_async(buffer, .., 1)?;
    Ok(mapped[0])
}

fn main() {}
