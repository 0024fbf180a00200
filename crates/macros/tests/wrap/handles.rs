//! Handles: each reference is released once.

use bindery_macros::Error;
use std::ffi::{c_int, c_void};

type RawLamp = *mut c_void;

/// What a `BrightLamp` knows beyond its `Lamp`.
struct Bright(u32);

impl Bright {
    fn load(lamp: &Lamp) -> Result<Self, Error> {
        Ok(Self(lamp.watts()))
    }
}

#[bindery_macros::wrap]
unsafe extern "C" {
    #[handle(raw = RawLamp, retain = lamp_retain, release = lamp_release, clone)]
    type Lamp;
    #[handle(raw = RawLamp, base = Lamp, state = Bright)]
    type BrightLamp;

    fn lamp_retain(lamp: RawLamp) -> c_int;
    fn lamp_release(lamp: RawLamp);

    #[rust(Lamp::new)]
    #[returns(owned(Self))]
    safe fn lamp_new(watts: u32) -> RawLamp;
    #[rust(BrightLamp::new)]
    #[returns(owned(Self))]
    safe fn lamp_new(#[fixed(100)] watts: u32) -> RawLamp;
    #[rust(Lamp::pair)]
    safe fn lamp_pair(
        a: u32,
        b: u32,
        #[out(Lamp)]
        #[owned]
        first: *mut RawLamp,
        #[out(Lamp)]
        #[owned]
        second: *mut RawLamp,
    );
    #[rust(Lamp::all)]
    #[returns(status)]
    safe fn lamp_all(
        from: u32,
        room: usize,
        #[list(Lamp, room = room, count = count)]
        #[owned]
        lamps: *mut RawLamp,
        count: *mut usize,
    ) -> c_int;
    #[rust(Lamp::watts)]
    safe fn lamp_watts(#[this] lamp: RawLamp) -> u32;
    #[rust(watts_of)]
    safe fn lamp_watts(#[handle(&Lamp)] lamp: RawLamp) -> u32;
    #[rust(watts_if_any)]
    safe fn lamp_watts(
        #[handle(&Lamp)]
        #[optional]
        lamp: RawLamp,
    ) -> u32;
    #[rust(total)]
    safe fn lamp_total(count: u32, #[handles(Lamp, len = count)] lamps: *const RawLamp) -> u32;
    #[rust(Lamp::total)]
    safe fn lamp_total(count: u32, #[this(count = count)] lamps: *const RawLamp) -> u32;
}

/// A lamp's address is its wattage, so one of 0 watts is null.
mod c {
    use super::{RawLamp, c_int};
    use std::cell::RefCell;

    thread_local!(pub static REFERENCES: RefCell<Vec<usize>> = RefCell::default());

    #[unsafe(no_mangle)]
    extern "C" fn lamp_new(watts: u32) -> RawLamp {
        let lamp: RawLamp = std::ptr::without_provenance_mut(watts as usize);
        if !lamp.is_null() {
            lamp_retain(lamp);
        }
        lamp
    }

    #[unsafe(no_mangle)]
    extern "C" fn lamp_retain(lamp: RawLamp) -> c_int {
        REFERENCES.with_borrow_mut(|all| all.push(lamp.addr()));
        0
    }

    #[unsafe(no_mangle)]
    extern "C" fn lamp_release(lamp: RawLamp) {
        REFERENCES.with_borrow_mut(|all| {
            all.remove(
                all.iter()
                    .position(|live| *live == lamp.addr())
                    .expect("released twice"),
            )
        });
    }

    #[unsafe(no_mangle)]
    extern "C" fn lamp_pair(a: u32, b: u32, first: &mut RawLamp, second: &mut RawLamp) {
        (*first, *second) = (lamp_new(a), lamp_new(b));
    }

    #[unsafe(no_mangle)]
    extern "C" fn lamp_all(
        from: u32,
        _: usize,
        lamps: Option<&mut [RawLamp; 2]>,
        count: &mut usize,
    ) -> c_int {
        *count = 2;
        if let Some(lamps) = lamps {
            *lamps = [lamp_new(from), lamp_new(from + 1)];
        }
        0
    }

    #[unsafe(no_mangle)]
    extern "C" fn lamp_watts(lamp: RawLamp) -> u32 {
        lamp.addr() as u32
    }

    #[unsafe(no_mangle)]
    unsafe extern "C" fn lamp_total(count: u32, lamps: *const RawLamp) -> u32 {
        // SAFETY: the role promises `count` lamps.
        (0..count as usize)
            .map(|index| lamp_watts(unsafe { *lamps.add(index) }))
            .sum()
    }
}

fn references() -> Vec<usize> {
    c::REFERENCES.with_borrow(Vec::clone)
}

#[test]
fn a_clone_retains_and_a_drop_releases() {
    let lamp = Lamp::new(40).unwrap();
    let clone = lamp.clone();
    assert_eq!((&clone, references()), (&lamp, vec![40, 40]));
    drop((lamp, clone));
    assert_eq!(references(), [0; 0]);
}

#[test]
fn raw_handles_move_their_reference_or_take_a_new_one() {
    let raw = Lamp::new(40).unwrap().into_raw();
    assert_eq!(references(), [40]);
    // SAFETY: the handle is live, and its one reference goes to the second call.
    let lamps = unsafe { [Lamp::from_borrowed_raw(raw), Lamp::from_raw(raw)] };
    assert_eq!(references(), [40, 40]);
    drop(lamps);
    assert_eq!(references(), [0; 0]);
}

#[test]
fn a_null_handle_is_an_error_and_leaks_none_of_its_fellows() {
    let error = Lamp::new(0).unwrap_err();
    assert_eq!(error.to_string(), "lamp_new: the handle is null");
    assert_eq!(format!("{error:?}"), error.to_string());
    assert!(Lamp::pair(0, 40).is_err() && Lamp::pair(40, 0).is_err() && Lamp::all(0).is_err());
    assert_eq!(references(), [0; 0]);
}

#[test]
fn handles_are_lent_alone_optionally_or_in_lists() {
    let (lamps, (a, b)) = (Lamp::all(7).unwrap(), Lamp::pair(20, 40).unwrap());
    assert_eq!(
        [
            a.watts(),
            watts_of(&b),
            watts_if_any(Some(&a)),
            watts_if_any(None)
        ],
        [20, 40, 20, 0]
    );
    assert_eq!(
        [total(&lamps), total([&a, &b]), total([])],
        [Ok(15), Ok(60), Ok(0)]
    );
    assert_eq!(b.total(), 40);
    assert_eq!(references(), [7, 8, 20, 40]);
}

#[test]
fn a_refinement_loads_its_state_and_lends_its_base() {
    let lamp = BrightLamp::new().unwrap();
    assert_eq!((lamp.state.0, watts_of(&lamp)), (100, 100));
    drop(lamp);
    assert_eq!(references(), [0; 0]);
}
