//! What the rules on addresses and names must still let through. `tests/refused` has the rest.

use bindery_macros::ValidAddresses;
use std::cell::Cell;
use std::ffi::{CStr, CString, c_char, c_void};
use std::io::IoSlice;
use std::rc::Rc;

#[repr(C)]
struct Pair<T>(T, T);

#[repr(C)]
struct Point {
    x: u8,
    y: u8,
}

#[repr(C)]
struct Piece(*const c_void, usize);

/// It owns what it points to.
struct Owned(*mut c_char);

impl Drop for Owned {
    fn drop(&mut self) {
        // SAFETY: it came from `into_raw`.
        drop(unsafe { CString::from_raw(self.0) });
    }
}

#[derive(Clone, Copy)]
struct Literal(*const c_char);

// SAFETY: each one in this file is a string literal.
unsafe impl ValidAddresses for Literal {}

/// It is not `Sync`, and yet has no pointer.
#[repr(C)]
struct Counter(Cell<u8>);

#[repr(C)]
struct Borrowed(&'static u8, usize);

struct Library(*const c_char);

#[bindery_macros::wrap]
unsafe extern "C" {
    #[handle(raw = *mut c_char)]
    type Word;

    #[rust(of_c_str)]
    safe fn strlen(#[typed(&CStr, by = text.as_ptr())] text: *const c_char) -> usize;
    #[rust(of_owned)]
    safe fn strlen(#[typed(&Owned, by = text.0)] text: *const c_char) -> usize;
    #[rust(of_counted)]
    safe fn strlen(#[fixed(all.as_ptr())] text: *const c_char, #[extra] all: Rc<CStr>) -> usize;
    #[rust(of_literal)]
    safe fn strlen(#[typed(Literal, by = text.0)] text: *const c_char) -> usize;
    #[rust(of_word)]
    #[on(word: Option<&Word>)]
    safe fn strlen(
        #[fixed(word.map_or(c"".as_ptr(), |word| word.as_raw()))] text: *const c_char,
    ) -> usize;
    #[rust(of_bytes<U: Copy, T: AsRef<[U]>>)]
    #[on(all: T)]
    safe fn address_size(
        #[fixed(all.as_ref().as_ptr().cast())] start: *const c_void,
        size: usize,
    ) -> usize;
    #[rust(Library::name_length)]
    #[on(&self)]
    safe fn strlen(#[fixed(self.0)] text: *const c_char) -> usize;

    #[rust(size_of_points)]
    safe fn address_size(#[slice(Point, bytes = size)] all: *const c_void, size: usize) -> usize;
    #[rust(size_of_pairs<T: Copy>)]
    safe fn address_size(#[slice(Pair<T>, bytes = size)] all: *const c_void, size: usize) -> usize;
    #[rust(count_pieces)]
    safe fn address_count(#[slice(IoSlice<'_>, len = n)] all: *const Piece, n: usize) -> usize;
    #[rust(count_elided)]
    safe fn address_count(#[slice(IoSlice, len = n)] all: *const Piece, n: usize) -> usize;
    #[rust(count_borrowed)]
    safe fn address_count(#[slice(Borrowed, len = n)] all: *const Piece, n: usize) -> usize;
    #[rust(size_of_counters)]
    safe fn address_size(#[slice(Counter, bytes = size)] all: *const c_void, size: usize) -> usize;
    #[rust(with_cookie)]
    safe fn address_size(
        #[typed(usize, by = all as *const c_void)] all: *const c_void,
        size: usize,
    ) -> usize;

    // The input is converted before the output takes its name.
    #[rust(doubled)]
    safe fn address_double(
        #[typed(u8)]
        #[name(count)]
        n: usize,
        #[out] count: *mut usize,
    );
    #[rust(under_a_fixed_name)]
    safe fn address_echo(
        #[fixed(1)] n: u8,
        #[out] copy: *mut u8,
        #[extra]
        #[typed(u8)]
        #[name(n)]
        #[check(CALL.ok(Ok::<_, bindery_macros::Fault>(n_raw)))]
        other: u8,
    ) -> u8;
    #[rust(through_result)]
    safe fn address_echo(
        #[typed(u8)]
        #[name(result)]
        n: u8,
        #[out(u8, by = copy + result)] copy: *mut u8,
    ) -> u8;
}

mod c {
    use super::c_void;

    #[unsafe(no_mangle)]
    extern "C" fn address_size(_: *const c_void, size: usize) -> usize {
        size
    }

    #[unsafe(no_mangle)]
    extern "C" fn address_count(_: *const c_void, count: usize) -> usize {
        count
    }

    #[unsafe(no_mangle)]
    extern "C" fn address_double(number: usize, count: &mut usize) {
        *count = 2 * number;
    }

    #[unsafe(no_mangle)]
    extern "C" fn address_echo(number: u8, copy: &mut u8) -> u8 {
        *copy = number;
        100
    }
}

#[test]
fn owners_borrows_and_handles_are_inputs() {
    let lengths = [
        of_c_str(c"a"),
        of_owned(&Owned(c"ab".to_owned().into_raw())),
        of_counted(c"abc".into()),
        of_literal(Literal(c"abcd".as_ptr())),
        Library(c"abcde".as_ptr()).name_length(),
        of_word(None),
    ];
    assert_eq!(lengths, [1, 2, 3, 4, 5, 0]);
}

#[test]
fn plain_structs_need_no_trait() {
    assert_eq!(size_of_points(&[Point { x: 1, y: 2 }]), 2);
    assert_eq!(size_of_pairs(&[Pair(1_u32, 2)]), 8);
    assert_eq!(count_pieces(&[IoSlice::new(b"a")]), 1);
    assert_eq!(count_elided(&[IoSlice::new(b"a")]), 1);
    assert_eq!(count_borrowed(&[Borrowed(&7, 1)]), 1);
    assert_eq!(size_of_counters(&[Counter(Cell::new(0))]), 1);
}

#[test]
fn a_number_may_travel_as_a_void_pointer() {
    assert_eq!(with_cookie(5, 2), 2);
}

#[test]
fn an_input_may_have_the_name_of_a_variable_that_does_not_hide_it() {
    assert_eq!((doubled(4), through_result(3)), (8, (100, 6)));
    assert_eq!(under_a_fixed_name(9), Ok((100, 1)));
}

#[test]
fn a_bound_may_lend_another_generic() {
    assert_eq!(of_bytes([1_u8, 2], 2), 2);
}

#[test]
fn an_unsafe_function_is_an_address_in_each_portable_abi() {
    use bindery_runtime::{Lacks as _, Probe};
    let found = [
        Probe::<unsafe fn()>::IS_ADDRESS,
        Probe::<unsafe extern "C-unwind" fn(u8) -> u8>::IS_ADDRESS,
        Probe::<unsafe extern "system" fn()>::IS_ADDRESS,
        Probe::<Option<unsafe extern "system-unwind" fn(u8, u8)>>::IS_ADDRESS,
        Probe::<extern "system" fn()>::IS_ADDRESS,
    ];
    assert_eq!(found, [true, true, true, true, false]);
}
