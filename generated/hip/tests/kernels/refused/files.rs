use bindery_hip::kernels;

kernels!("files.hip");
kernels!("generic.hip"; fn of_bodies = generic::<Body>);

fn main() {}
