#[bindery_macros::wrap]
unsafe extern "C" {
    #[rust(run)]
    #[returns(staus)]
    safe fn c_run() -> i32;
}

fn main() {}
