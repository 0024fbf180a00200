#[bindery_macros::wrap]
unsafe extern "C" {
    #[rust(run)]
    #[retruns(status)]
    safe fn c_run() -> i32;
}

fn main() {}
