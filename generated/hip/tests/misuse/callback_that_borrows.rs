use bindery_hip::*;

fn once(stream: &Stream, borrowed: &u8) -> Result<()> {
    stream.on_complete(move |_| println!("{borrowed}"))
}

fn at_each_launch(graph: &mut Graph, borrowed: &u8) -> Result<Node> {
    graph.add_callback(&[], move || println!("{borrowed}"))
}

fn main() {}
