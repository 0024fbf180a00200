#[bindery_macros::wrap]
unsafe extern "C" {
    #[rust(sum)]
    safe fn c_sum(#[slice(len = count)] values: *const u8, #[fixed(4)] count: usize) -> u8;
}

fn main() {}
