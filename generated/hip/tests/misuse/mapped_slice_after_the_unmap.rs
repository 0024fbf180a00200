use bindery_hip::*;

fn late(buffer: &Buffer<u8>) -> Result<u8> {
    let mapped = buffer.map()?;
    let slice = &mapped[..];
    drop(mapped);
    Ok(slice[0])
}

fn main() {}
