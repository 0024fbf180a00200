use bindery_hip::{Buffer, Grid, Stream, Surface, Texture};

bindery_hip::kernels!("blur.hip");

fn calls(k: &Blur, s: &Stream, g: Grid, x: &Buffer<f32>, y: &mut Buffer<f32>, image: &Texture, surface: &Surface) {
    unsafe {
        let _count = k.blur(s, g, x, y, [0.0; 3]);
        let _vector = k.blur(s, g, x, y, [0.0; 4], image);
        let _written_buffer = k.blur(s, g, x, x, [0.0; 3], image);
        let _host_memory = k.blur(s, g, &[0.0_f32; 4], y, [0.0; 3], image);
        let _object = k.blur(s, g, x, y, [0.0; 3], surface);
    }
}

fn main() {}
