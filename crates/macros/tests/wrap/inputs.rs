//! The roles of what C reads.

use bindery_macros::{Call, Error, Fault, Layout};
use std::ffi::{c_char, c_int, c_void};
use std::sync::mpsc::{TryRecvError, channel};

const WATTS: u64 = 10;
const DIMMED: u64 = 11;
const SOCKET: u64 = 12;

struct Colour(u32);

impl From<Colour> for u32 {
    fn from(colour: Colour) -> Self {
        colour.0
    }
}

#[bindery_macros::wrap]
unsafe extern "C" {
    #[rust(text_length)]
    safe fn strlen(#[str] text: *const c_char) -> usize;
    #[rust(abs)]
    #[link_name = "abs"]
    safe fn c_abs(number: c_int) -> c_int;
    #[cfg(false)]
    #[rust(absent)]
    unsafe fn in_absent(number: NoSuchType);
    #[rust(fill_elements)]
    safe fn in_fill(
        #[slice(u32, covers = size)]
        #[name(data)]
        to: *mut c_void,
        byte: u8,
        #[elements(u32)]
        #[name(len)]
        size: usize,
    );
    #[rust(small_abs)]
    #[link_name = "abs"]
    safe fn c_abs(
        #[typed(i16)]
        #[check(below_ten(CALL, number))]
        number: c_int,
    ) -> c_int;
    #[rust(compare)]
    safe fn memcmp(
        #[slice(u16, bytes = size)] a: *const c_void,
        #[slice(u16, bytes = size)] b: *const c_void,
        size: usize,
    ) -> c_int;
    #[rust(fill)]
    safe fn in_fill(
        #[slice(u32, covers = size)]
        #[name(data)]
        to: *mut c_void,
        byte: u8,
        size: usize,
    );
    #[rust(sum)]
    safe fn in_sum(#[slice(const, len = count)] values: *mut i32, count: u8) -> i32;
    #[rust(sum_raw)]
    unsafe fn in_sum(values: *mut i32, count: u8) -> i32;
    #[rust(label_length)]
    safe fn in_label(
        #[str]
        #[optional]
        label: *const c_char,
    ) -> isize;
    #[rust(no_label)]
    safe fn in_label(#[fixed(null)] label: *const c_char) -> isize;
    #[rust(last_length)]
    safe fn in_last(count: u32, #[strs(len = count)] texts: *mut *const c_char) -> isize;
    #[rust(warm_colour)]
    safe fn in_echo(#[typed(Colour, allow = 0b011, add = 0b100)] colour: u32) -> u32;
    #[rust(seven)]
    safe fn in_echo(#[fixed(3 + 4)] colour: u32) -> u32;
    #[rust(colour_at)]
    safe fn in_read(#[typed(Colour)] colour: *const u32) -> u32;
    #[rust(size_of_len<T>)]
    safe fn in_size(
        #[elements(T)]
        #[name(len)]
        size: usize,
    ) -> usize;
    #[rust(byte_sum)]
    safe fn in_bytes(#[value([u8; 3], bytes = size)] value: *const c_void, size: usize) -> u32;
    #[rust(settings)]
    safe fn in_props(
        #[props(WATTS = watts: u32, DIMMED = dimmed: Option<bool>, SOCKET = 27_u32)]
        list: *const isize,
        #[out] copy: *mut [isize; 7],
    );
    #[rust(mark_box)]
    safe fn in_box(
        #[slice(u16)]
        #[pitched(region = region, row = row, slice = slice)]
        data: *mut c_void,
        region: *const usize,
        row: usize,
        slice: usize,
    );
    #[rust(notify)]
    #[returns(status)]
    safe fn in_notify(
        status: c_int,
        #[callback(data = user_data, level: i64)] done: Option<
            unsafe extern "C" fn(other: u8, level: c_int, user_data: *mut c_void),
        >,
        user_data: *mut c_void,
    ) -> c_int;
}

mod c {
    use super::*;
    use std::slice::from_raw_parts;

    #[unsafe(no_mangle)]
    unsafe extern "C" fn in_fill(to: *mut c_void, byte: u8, size: usize) {
        // SAFETY: the role promises `size` bytes.
        unsafe { to.cast::<u8>().write_bytes(byte, size) }
    }

    #[unsafe(no_mangle)]
    unsafe extern "C" fn in_sum(values: *mut i32, count: u8) -> i32 {
        // SAFETY: the role promises `count` values.
        unsafe { from_raw_parts(values, count.into()) }.iter().sum()
    }

    #[unsafe(no_mangle)]
    unsafe extern "C" fn in_label(label: *const c_char) -> isize {
        if label.is_null() {
            return -1;
        }
        // SAFETY: the role promises a C string.
        unsafe { std::ffi::CStr::from_ptr(label) }.count_bytes() as isize
    }

    #[unsafe(no_mangle)]
    unsafe extern "C" fn in_last(count: u32, texts: *mut *const c_char) -> isize {
        // SAFETY: the role promises `count` C strings.
        count
            .checked_sub(1)
            .map_or(-1, |last| unsafe { in_label(*texts.add(last as usize)) })
    }

    #[unsafe(no_mangle)]
    extern "C" fn in_echo(value: u32) -> u32 {
        value
    }

    #[unsafe(no_mangle)]
    extern "C" fn in_read(value: &u32) -> u32 {
        *value
    }

    #[unsafe(no_mangle)]
    extern "C" fn in_size(size: usize) -> usize {
        size
    }

    #[unsafe(no_mangle)]
    unsafe extern "C" fn in_bytes(value: *const u8, size: usize) -> u32 {
        // SAFETY: the role promises `size` bytes.
        unsafe { from_raw_parts(value, size) }
            .iter()
            .map(|byte| u32::from(*byte))
            .sum()
    }

    #[unsafe(no_mangle)]
    unsafe extern "C" fn in_props(list: *const isize, copy: &mut [isize; 7]) {
        // SAFETY: the role promises pairs, and then a zero.
        unsafe {
            let len = (0..).step_by(2).find(|at| *list.add(*at) == 0).unwrap();
            copy[..len].copy_from_slice(from_raw_parts(list, len));
        }
    }

    #[unsafe(no_mangle)]
    unsafe extern "C" fn in_box(data: *mut u8, region: &[usize; 3], row: usize, slice: usize) {
        for (y, z) in (0..region[1]).flat_map(|y| (0..region[2]).map(move |z| (y, z))) {
            // SAFETY: the role promises that the box lies in the slice.
            unsafe { data.add(y * row + z * slice).write_bytes(1, region[0]) };
        }
    }

    #[unsafe(no_mangle)]
    extern "C" fn in_notify(
        status: c_int,
        done: extern "C" fn(u8, c_int, *mut c_void),
        data: *mut c_void,
    ) -> c_int {
        if status == 0 {
            done(1, 42, data);
        }
        status
    }
}

#[track_caller]
fn refusal<T: std::fmt::Debug>(result: Result<T, bindery_macros::Error>) -> String {
    result.unwrap_err().to_string()
}

#[test]
fn strings_gain_a_nul_and_may_hold_none() {
    assert_eq!(text_length("café"), Ok(5));
    assert_eq!(
        refusal(text_length("a\0b")),
        "strlen: `text` has a NUL at byte 1"
    );
    assert_eq!(
        [label_length(Some("ab")), label_length(None)],
        [Ok(2), Ok(-1)]
    );
    assert_eq!(
        [last_length(&["a", "bcd"]), last_length(&[])],
        [Ok(3), Ok(-1)]
    );
    assert_eq!(
        refusal(last_length(&["\0"])),
        "in_last: `texts` has a NUL at byte 0"
    );
}

#[test]
fn a_slice_gives_its_length() {
    assert_eq!([sum(&[1, 2, 4]), sum(&[])], [Ok(7), Ok(0)]);
    assert_eq!(refusal(sum(&[0; 256])), "in_sum: `values` is too large");
}

#[test]
fn slices_that_share_a_size_must_agree() {
    assert_eq!(compare(&[1, 2], &[1, 2]), Ok(0));
    assert_ne!(compare(&[1, 2], &[1, 3]).unwrap(), 0);
    assert_eq!(
        refusal(compare(&[1, 2], &[1])),
        "memcmp: `b` has the wrong length"
    );
}

#[test]
fn a_slice_covers_what_the_call_touches() {
    let mut data = [0; 2];
    assert_eq!(
        refusal(fill(&mut data, 1, 9)),
        "in_fill: `data` has 8 bytes, but the call needs 9"
    );
    fill(&mut data, 0xff, 4).unwrap();
    assert_eq!(data, [u32::MAX, 0]);
}

#[test]
fn a_box_is_checked_before_anything_is_written() {
    let (mut data, layout) = ([0; 9], Layout::rows(3).at([1, 1, 0]));
    assert!(mark_box(&mut data[..8], layout, [2, 2, 1]).is_err());
    assert!(mark_box(&mut data, Layout::rows(usize::MAX), [1, 2, 1]).is_err());
    assert_eq!(data, [0; 9]);
    mark_box(&mut data, layout, [2, 2, 1]).unwrap();
    assert_eq!(data.map(|pixel| pixel / 0x101), [0, 0, 0, 0, 1, 1, 0, 1, 1]);
}

#[test]
fn an_unsafe_function_passes_pointers_on() {
    // SAFETY: there are two values.
    assert_eq!(unsafe { sum_raw([3, 4].as_mut_ptr(), 2) }, 7);
}

#[test]
fn values_are_converted_fixed_or_lent() {
    assert_eq!(warm_colour(Colour(1)), Ok(0b101));
    assert_eq!(
        refusal(warm_colour(Colour(8))),
        "in_echo: `colour` may not have the bits 0x8 here"
    );
    assert_eq!((colour_at(Colour(9)), byte_sum([1, 2, 4])), (9, 7));
    assert_eq!((seven(), no_label()), (7, -1));
}

#[test]
fn elements_become_bytes() {
    assert_eq!(size_of_len::<u64>(3), Ok(24));
    assert_eq!(
        refusal(size_of_len::<u64>(usize::MAX / 4)),
        "in_size: `len` has an extent that overflows"
    );
}

#[test]
fn properties_make_a_terminated_list() {
    assert_eq!(settings(60, Some(false)), Ok([10, 60, 11, 0, 12, 27, 0]));
    assert_eq!(settings(60, None), Ok([10, 60, 12, 27, 0, 0, 0]));
}

#[test]
fn a_callback_runs_once_or_is_freed() {
    let (sender, levels) = channel();
    notify(0, move |level| sender.send(level).unwrap()).unwrap();
    assert_eq!(Vec::from_iter(levels), [42_i64]);

    let (sender, levels) = channel();
    let refused = notify(-3, move |level| sender.send(level).unwrap());
    assert_eq!(refused.unwrap_err().status(), Some(-3));
    assert_eq!(levels.try_recv(), Err(TryRecvError::Disconnected));
}

#[test]
fn a_count_of_elements_is_checked_as_bytes() {
    let mut data = [0_u32; 2];
    assert!(fill_elements(&mut data, 1, 3).is_err());
    fill_elements(&mut data, 1, 1).unwrap();
    assert_eq!(data, [0x0101_0101, 0]);
}

#[test]
fn link_name_lets_a_wrapper_take_the_name_of_its_function() {
    assert_eq!(abs(-3), 3);
}

fn below_ten(call: Call<Error>, number: i16) -> Result<(), Error> {
    call.ok((number < 10)
        .then_some(())
        .ok_or_else(|| Fault::argument("number", "is large")))
}

#[test]
fn a_check_comes_before_the_call() {
    assert_eq!(small_abs(-12), Ok(12));
    assert_eq!(
        small_abs(12).unwrap_err().to_string(),
        "c_abs: `number` is large"
    );
}
