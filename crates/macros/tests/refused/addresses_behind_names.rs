use std::ffi::{c_char, c_int, c_void};

type Text = *const c_char;

#[repr(C)]
#[derive(Clone, Copy)]
struct Piece {
    start: *const c_void,
    len: usize,
}

#[repr(C)]
struct Nested([Option<std::ptr::NonNull<c_char>>; 2]);

struct Options {
    text: Text,
}

#[bindery_macros::wrap]
unsafe extern "C" {
    #[rust(extra)]
    safe fn strlen(#[fixed(address)] text: *const c_char, #[extra] address: Text) -> usize;
    #[rust(by_reference)]
    safe fn strlen(#[typed(&[Options], by = text[0].text)] text: *const c_char) -> usize;
    #[rust(Piece::receiver)]
    #[on(self)]
    safe fn strlen(#[fixed(self.start.cast())] text: *const c_char) -> usize;
    #[rust(value)]
    safe fn strsep(#[value(Text)] text: *mut Text, #[str] marks: *const c_char) -> usize;
    #[rust(field)]
    safe fn readv(fd: c_int, #[slice(len = n)] pieces: *const Piece, n: c_int) -> isize;
    #[rust(numbers_for_addresses)]
    safe fn first_of(#[slice(usize, len = n)] all: *const Nested, n: c_int) -> isize;
}

fn main() {}
