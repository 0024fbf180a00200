use bindery_hip::*;

fn overlap(stream: &Stream, mut buffer: Buffer<u8>) -> Result<()> {
    stream.copy(&buffer, ..2, &mut buffer, 1)
}

fn main() {}
