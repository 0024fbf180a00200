#[repr(C)]
struct Opaque([u8; 0]);

#[bindery_macros::wrap]
unsafe extern "C" {
    #[rust(start)]
    safe fn lamp_start(#[out] state: *mut [u8; 0]);
    #[rust(all)]
    safe fn lamp_list(#[list(count = count)] lamps: *mut Opaque, count: *mut u32);
}

fn main() {}
