type Void = std::ffi::c_void;
type Wide = *const u64;

#[repr(C)]
struct Opaque([u8; 0]);

#[bindery_macros::wrap]
unsafe extern "C" {
    #[rust(whole_part)]
    safe fn modf(number: f64, #[out(into = [u8; 1])] whole: *mut f64) -> f64;
    #[rust(misaligned)]
    safe fn modf(number: f64, #[temporary(into = [u8; 8])] whole: *mut f64) -> f64;
    #[rust(untyped)]
    safe fn fill(#[temporary] all: *mut Void);
    #[rust(unsized_state)]
    safe fn init(#[out] state: *mut Opaque);
    #[rust(never_zero)]
    safe fn tally(#[out(into = std::num::NonZeroU32)] count: *mut u32);
    #[rust(narrow)]
    safe fn read(#[value(u8)] number: Wide);
}

fn main() {}
