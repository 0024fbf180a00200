#[bindery_macros::wrap]
unsafe extern "C" {
    #[rust(get)]
    safe fn c_get(#[out] value: *mut std::ffi::c_void);
}

fn main() {}
