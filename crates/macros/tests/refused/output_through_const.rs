#[bindery_macros::wrap]
unsafe extern "C" {
    #[rust(get)]
    safe fn c_get(#[out] value: *const u8);
}

fn main() {}
