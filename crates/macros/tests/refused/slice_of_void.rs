#[bindery_macros::wrap]
unsafe extern "C" {
    #[rust(send)]
    safe fn c_send(#[slice(bytes = size)] data: *const std::ffi::c_void, size: usize);
}

fn main() {}
