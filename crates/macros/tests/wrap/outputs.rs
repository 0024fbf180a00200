//! The roles of what C gives back, over a `sys` module and with an error type of its own.

use bindery_macros::{Answer, CallError, Fault, InfoKey, StatusError};
use std::ffi::c_void;

const NOT_FOUND: u8 = 4;

#[derive(Debug, PartialEq)]
enum Failure {
    Status(&'static str, u8),
    Fault(&'static str, Fault),
}

impl CallError for Failure {
    fn from_fault(call: &'static str, fault: Fault) -> Self {
        Self::Fault(call, fault)
    }
}

impl StatusError<u8> for Failure {
    fn check(call: &'static str, status: u8) -> Result<(), Self> {
        if status == 0 {
            Ok(())
        } else {
            Err(Self::Status(call, status))
        }
    }
}

trait Info: Answer<(), Failure> {}
impl<T: Answer<(), Failure>> Info for T {}

enum LampInfo {}
// SAFETY: `sys::describe` answers each key with this type.
const KEYS: (InfoKey<LampInfo, String>, InfoKey<LampInfo, u32>) =
    unsafe { (InfoKey::from_raw(1), InfoKey::from_raw(2)) };

#[bindery_macros::wrap(sys = sys, error = Failure)]
unsafe extern "C" {
    #[rust(divide)]
    #[returns(status)]
    safe fn divide(a: u32, b: u32, #[out] whole: *mut u32, #[out(u64)] rest: *mut u32) -> u8;
    #[rust(halve)]
    #[returns(typed(f64))]
    safe fn halve(value: u32, #[status] error: *mut u8) -> u32;
    #[rust(count_up)]
    #[returns(status)]
    safe fn count_up(
        last: u32,
        room: u32,
        #[list(u64, room = room, count = count, none = [NOT_FOUND])] values: *mut u32,
        count: *mut u32,
    ) -> u8;
    #[rust(describe)]
    #[returns(status)]
    safe fn describe(
        #[key(LampInfo)] name: u32,
        room: usize,
        #[info(Info, room = room, size = size)] value: *mut c_void,
        size: *mut usize,
    ) -> u8;
    #[rust(absent)]
    safe fn absent();
}

mod sys {
    use super::{NOT_FOUND, c_void};
    use bindery_macros::runtime::{LoadError, Slot};

    pub unsafe fn divide(a: u32, b: u32, whole: *mut u32, rest: *mut u32) -> Result<u8, LoadError> {
        if b == 0 {
            return Ok(1);
        }
        // SAFETY: the roles promise two variables.
        unsafe { (*whole, *rest) = (a / b, a % b) };
        Ok(0)
    }

    pub unsafe fn halve(value: u32, error: *mut u8) -> Result<u32, LoadError> {
        // SAFETY: the role promises a variable.
        unsafe { *error = (value % 2) as u8 };
        Ok(value / 2)
    }

    pub unsafe fn count_up(
        last: u32,
        room: u32,
        values: *mut u32,
        count: *mut u32,
    ) -> Result<u8, LoadError> {
        match last {
            0 => return Ok(NOT_FOUND),
            100.. => return Ok(9),
            _ => {}
        }
        // SAFETY: the role promises a variable, and `room` values.
        unsafe {
            *count = last;
            (0..room.min(last)).for_each(|index| *values.add(index as usize) = index + 1);
        }
        Ok(0)
    }

    pub unsafe fn describe(
        key: u32,
        room: usize,
        value: *mut c_void,
        size: *mut usize,
    ) -> Result<u8, LoadError> {
        let answer: &[u8] = if key == 1 {
            b"desk\0"
        } else {
            &60_u32.to_ne_bytes()
        };
        // SAFETY: the role promises that each pointer is null or has its room.
        unsafe {
            if !value.is_null() {
                value
                    .cast::<u8>()
                    .copy_from(answer.as_ptr(), room.min(answer.len()));
            }
            if !size.is_null() {
                *size = answer.len();
            }
        }
        Ok(0)
    }

    pub unsafe fn absent() -> Result<(), LoadError> {
        Slot::new()
            .looked_up(c"absent", &|| Ok(std::ptr::null_mut()))
            .map(drop)
    }
}

#[test]
fn outputs_are_returned_in_order_unless_the_status_fails() {
    assert_eq!(divide(7, 2), Ok((3_u32, 1_u64)));
    assert_eq!(divide(7, 0), Err(Failure::Status("divide", 1)));
}

#[test]
fn the_status_may_be_a_parameter() {
    assert_eq!(
        [halve(6), halve(7)],
        [Ok(3.0), Err(Failure::Status("halve", 1))]
    );
}

#[test]
fn a_list_is_counted_then_fetched_and_some_statuses_mean_none() {
    assert_eq!(
        [count_up(3), count_up(0)],
        [Ok(vec![1_u64, 2, 3]), Ok(vec![])]
    );
    assert_eq!(count_up(100), Err(Failure::Status("count_up", 9)));
}

#[test]
fn the_key_chooses_the_answer_s_type() {
    assert_eq!(
        (describe(KEYS.0), describe(KEYS.1)),
        (Ok("desk".into()), Ok(60))
    );
}

#[test]
fn a_function_that_does_not_load_is_a_fault() {
    assert!(matches!(
        absent(),
        Err(Failure::Fault("absent", Fault::Load(_)))
    ));
}
