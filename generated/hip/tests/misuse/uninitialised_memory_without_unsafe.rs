use bindery_hip::*;

fn garbage(device: &Device) -> Result<Buffer<u8>> {
    Buffer::uninit(device, 1)
}

fn main() {}
