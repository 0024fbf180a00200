use bindery_hip::*;

// Misuse: allocate memory of `String` or `bool`.

fn allocate(stream: &Stream) {
    let _ = stream.allocate::<String>(1);
    let _ = stream.allocate::<bool>(1);
}

fn pinned(_: Pinned<bool>) {}

fn main() {}
