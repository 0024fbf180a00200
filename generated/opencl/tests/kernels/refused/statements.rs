use bindery_opencl::kernels;

kernels!("blur.cl"; type raal = f32);
kernels!("blur.cl"; skip blurr);
kernels!("blur.cl"; fn soften = blurr);
kernels!("blur.cl"; fn build = blur);
kernels!("blur.cl"; fn blur_f32 = blur::<f32>);
kernels!("blur.cl"; let real = f32);

fn main() {}
