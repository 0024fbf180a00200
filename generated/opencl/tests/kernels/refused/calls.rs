use bindery_opencl::{Buffer, Image, Queue, arg::Local};

bindery_opencl::kernels!("blur.cl");

fn calls(k: &mut Blur, q: &Queue, x: &Buffer<f32>, y: &mut Buffer<f32>, ints: &Buffer<i32>, out: &mut Image) {
    let tile = Local::<f32>::new(8);
    unsafe {
        let _count = k.blur(q, 8, x, y, tile, out);
        let _element = k.blur(q, 8, ints, y, tile, out, 8);
        let _number = k.blur(q, 8, x, y, tile, out, 8.0);
        let _address_space = k.blur(q, 8, x, y, x, out, 8);
        let _written_buffer = k.blur(q, 8, x, x, tile, out, 8);
        let _written_image = k.blur(q, 8, x, y, tile, &*out, 8);
    }
}

fn safely(k: &mut Blur, q: &Queue, x: &Buffer<f32>, y: &mut Buffer<f32>, out: &mut Image) {
    let _ = k.blur(q, 8, x, y, Local::new(8), out, 8);
}

fn main() {}
