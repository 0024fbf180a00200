use bindery_hip::*;

fn peek(stream: &Stream, buffer: &Buffer<u8>, pinned: Pinned<u8>) -> Result<u8> {
    let _pending = stream.read_async(buffer, 0, pinned)?;
    Ok(pinned[0])
}

fn main() {}
