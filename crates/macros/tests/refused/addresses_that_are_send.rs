use std::ffi::{c_char, c_int};

type Names = Vec<*const c_char>;
type Hook = Option<unsafe extern "C" fn(c_int)>;

struct Sent(*const c_char);

unsafe impl Send for Sent {}

#[repr(C)]
struct Piece(*const u8, usize);

#[repr(C)]
struct Words(usize, usize);

#[bindery_macros::wrap]
unsafe extern "C" {
    #[rust(first_name)]
    safe fn strlen(#[typed(Names, by = text[0])] text: *const c_char) -> usize;
    #[rust(sent)]
    safe fn strlen(#[typed(Sent, by = text.0)] text: *const c_char) -> usize;
    #[rust(hook)]
    safe fn set_hook(#[value(Hook)] hook: *const Hook);
    #[rust(words)]
    safe fn writev(fd: c_int, #[slice(Words, len = n)] pieces: *const Piece, n: c_int) -> isize;
}

fn main() {}
