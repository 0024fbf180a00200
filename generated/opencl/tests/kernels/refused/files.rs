use bindery_opencl::kernels;

kernels!("files.cl");
kernels!("made.cl");
kernels!("empty.cl");
kernels!("absent.cl");
kernels!("utf16.cl");
kernels!("3d.cl");

fn main() {}
