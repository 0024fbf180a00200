use bindery_hip::*;

// Misuse: make a second owner from a raw handle.

fn buffer(device: &Device, first: &Buffer<u8>) -> Result<Buffer<u8>> {
    Buffer::from_raw(device, first.as_raw(), first.len())
}

fn stream(device: &Device, first: &Stream) -> Result<Stream> {
    Stream::from_raw(device, first.as_raw())
}

fn main() {}
