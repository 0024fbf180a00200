#[bindery_macros::wrap]
unsafe extern "C" {
    #[rust(sum)]
    safe fn c_sum(#[slice(len = count, bites = count)] values: *const u8, count: usize) -> u8;
}

fn main() {}
