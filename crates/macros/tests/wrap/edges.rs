//! Sizes, statuses and surroundings at the edge of what the roles take.

use bindery_macros::Layout;
use std::ffi::{c_int, c_void};

// The expansion must not take this for the prelude's.
#[allow(unused_imports)]
use std::io::Result;

const WATTS: u32 = 1;

#[bindery_macros::wrap]
unsafe extern "C" {
    #[cfg(false)]
    #[handle(raw = NoSuchType, release = edge_absent)]
    type Absent;
    #[cfg(false)]
    #[rust(Absent::touch)]
    safe fn edge_absent(#[this] it: NoSuchType);

    #[cfg(false)]
    #[link_name = "absent"]
    fn edge_abs(number: c_int) -> c_int;
    #[cfg(true)]
    #[cfg_attr(true, link_name = "abs")]
    #[rust(low_bits)]
    safe fn edge_abs(#[typed(c_int, allow = 7)] number: c_int) -> c_int;
    #[cfg_attr(true, link_name = "abs")]
    #[rust(magnitude)]
    safe fn edge_abs(number: c_int) -> c_int;
    #[rust(is_one)]
    safe fn edge_echo(#[built(number == 1)] test: bool, #[extra] number: u8) -> bool;

    #[rust(draw)]
    safe fn edge_draw(
        #[written(Vec<u8>, bytes = (width * height) as usize + 1)] pixels: *mut u8,
        width: u32,
        height: u32,
    );
    #[rust(draw_into)]
    safe fn edge_draw(
        #[slice(covers = (width * height) as usize)] pixels: *mut u8,
        width: u32,
        height: u32,
    );
    #[rust(vanishing)]
    #[returns(status)]
    safe fn edge_vanish(#[list(count = count, none = [2])] all: *mut u8, count: *mut u32) -> c_int;
    #[rust(notify)]
    safe fn edge_notify(
        #[callback(data = user, code: u8)] done: Option<
            unsafe extern "C" fn(user: *mut c_void, code: u8),
        >,
        user: *mut c_void,
    );
    #[rust(setting)]
    safe fn edge_setting(#[props(WATTS = watts: i64)] list: *const i32) -> i32;
    #[rust(copy_box)]
    safe fn edge_boxes(
        #[slice(u32)]
        #[pitched(region = size)]
        to: *mut c_void,
        #[slice(u8)]
        #[pitched(region = size)]
        from: *const c_void,
        size: *const usize,
    );
}

mod c {
    use super::{c_int, c_void};

    #[unsafe(no_mangle)]
    unsafe extern "C" fn edge_draw(pixels: *mut u8, width: u32, height: u32) {
        // SAFETY: the roles promise that many bytes.
        unsafe { pixels.write_bytes(1, width as usize * height as usize) }
    }

    #[unsafe(no_mangle)]
    extern "C" fn edge_echo(test: bool) -> bool {
        test
    }

    /// What it counted is gone by the second call.
    #[unsafe(no_mangle)]
    extern "C" fn edge_vanish(all: *mut u8, count: &mut u32) -> c_int {
        *count = 3;
        if all.is_null() { 0 } else { 2 }
    }

    #[unsafe(no_mangle)]
    extern "C" fn edge_notify(done: extern "C" fn(*mut c_void, u8), user: *mut c_void) {
        done(user, 7);
    }

    #[unsafe(no_mangle)]
    extern "C" fn edge_setting(list: &[i32; 3]) -> i32 {
        list[1]
    }

    #[unsafe(no_mangle)]
    extern "C" fn edge_boxes(_: *mut c_void, _: *const c_void, _: *const usize) {}
}

#[test]
fn an_extent_that_overflows_is_an_error() {
    assert_eq!(draw(1, 2), Ok(vec![1, 1, 0]));
    let expected = "edge_draw: `pixels` has an extent that overflows";
    assert_eq!(draw(1 << 16, 1 << 16).unwrap_err().to_string(), expected);
    assert_eq!(
        draw_into(&mut [], 1 << 16, 1 << 16)
            .unwrap_err()
            .to_string(),
        expected
    );
}

#[test]
fn a_list_that_vanishes_is_empty() {
    assert_eq!(vanishing(), Ok(vec![]));
}

#[test]
fn the_user_data_may_come_first() {
    let (sender, codes) = std::sync::mpsc::channel();
    notify(move |code| sender.send(code).unwrap()).unwrap();
    assert_eq!(codes.recv(), Ok(7));
}

#[test]
fn a_property_is_not_cut_short() {
    assert_eq!([setting(5), setting(-5)], [Ok(5), Ok(-5)]);
    assert!(setting((1 << 32) + 5).is_err() && setting(-1 << 40).is_err());
}

#[test]
fn boxes_of_one_region_are_as_wide_in_bytes() {
    let error = copy_box(
        &mut [0; 2],
        Layout::PACKED,
        &[0; 2],
        Layout::PACKED,
        [2, 1, 1],
    );
    assert_eq!(
        error.unwrap_err().to_string(),
        "edge_boxes: `from` has the wrong length"
    );
}

#[test]
fn signed_flags_comparisons_and_conditions_work() {
    assert_eq!(low_bits(5), Ok(5));
    assert!(low_bits(-1).is_err());
    assert_eq!((is_one(1), is_one(2), magnitude(-3)), (true, false, 3));
}
