use bindery_hip::*;

fn lend(stream: &Stream, buffer: &mut Buffer<u8>) -> Result<()> {
    scope(|scope| {
        let source = vec![1];
        stream.write_async(buffer, 0, scope.lend(&source)).map(drop)
    })
}

fn main() {}
