use bindery_hip::*;

fn buffer(first: Buffer<u8>) -> Buffer<u8> {
    first.clone()
}

fn instance(first: GraphExec) -> GraphExec {
    first.clone()
}

fn main() {}
