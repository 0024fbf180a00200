use std::ffi::c_void;

#[repr(C)]
struct Piece<T>(*const T, usize);

#[bindery_macros::wrap]
unsafe extern "C" {
    #[rust(any<T: Copy>)]
    safe fn follow(#[slice(T, bytes = size)] all: *const c_void, size: usize);
    #[rust(pieces<T>)]
    safe fn follow(#[slice(Piece<T>, bytes = size)] all: *const c_void, size: usize);
}

fn main() {
    any(&[std::ptr::null::<u8>()]);
}
