use bindery_hip::*;

// Misuse: start a transfer, forget the guard, drop the source.

fn forget(stream: &Stream, buffer: &mut Buffer<u8>) {
    let source = vec![1];
    std::mem::forget(stream.write_async(buffer, 0, &source[..]));
}

fn main() {}
