use bindery_hip::*;

fn launch(stream: &Stream, graph: &mut Graph, kernel: &Kernel) {
    let _ = stream.launch(kernel, Grid::new(1, 1), ());
    let _ = graph.add_launch(&[], kernel, Grid::new(1, 1), ());
}

fn load(device: &Device) -> Result<Module> {
    Module::load(device, b"code")
}

fn main() {}
