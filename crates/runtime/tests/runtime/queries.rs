//! Queries that ask twice, against drivers that keep to the rules and drivers that do not.

use bindery_runtime::{Answer, Call, Error, list};
use bytemuck::{bytes_of, cast_slice};
use proptest::prelude::*;
use std::ffi::c_void;

const CALL: Call<Error> = Call::new("query");
const TOO_SMALL: i32 = -30;

/// Reads an answer whose C form is `bytes`.
fn answer<T: Answer<(), Error>>(bytes: &[u8]) -> Result<T, Error> {
    let ask = |room: usize, value: *mut c_void, size: *mut usize| {
        if !value.is_null() {
            CALL.check(if room < bytes.len() { TOO_SMALL } else { 0 })?;
            // SAFETY: the caller has room for this many bytes.
            unsafe { value.cast::<u8>().copy_from(bytes.as_ptr(), bytes.len()) };
        }
        // SAFETY: the pointer is null or the caller's variable.
        if let Some(size) = unsafe { size.as_mut() } {
            *size = bytes.len();
        }
        Ok(())
    };
    // SAFETY: `ask` keeps to its room, and each test gives the C form of its `T`.
    unsafe { T::read(CALL, (), ask) }
}

/// A list of ones, from a driver that gives these counts in turn.
fn counted(counts: &[i64]) -> Result<Vec<u64>, Error> {
    let mut counts = counts.iter();
    let ask = |room: i64, values: *mut u64, count: &mut i64| {
        *count = *counts.next().expect("asked too often");
        for index in 0..room.min(*count) {
            // SAFETY: the index is within the room.
            unsafe { values.add(index as usize).write(1) };
        }
        Ok(())
    };
    // SAFETY: zero is a `u64`.
    unsafe { list(CALL, ask) }
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn lists_and_numbers_arrive_whole(values: Vec<u64>, sizes: [usize; 3]) {
        prop_assert_eq!(answer::<Vec<u64>>(cast_slice(&values))?, values);
        prop_assert_eq!(answer::<[usize; 3]>(bytes_of(&sizes))?, sizes);
    }
}

#[test]
fn text_ends_at_its_first_nul_or_with_its_buffer() {
    for (bytes, text) in [
        (&b"log\0\0"[..], "log"),
        (b"log", "log"),
        (b"\0log", ""),
        (b"", ""),
        (b"caf\xe9\0", "caf\u{fffd}"),
    ] {
        assert_eq!(answer::<String>(bytes).unwrap(), text);
    }
}

#[test]
fn any_number_but_zero_is_true() {
    assert_eq!(
        [0_u32, 1, 256].map(|number| answer(bytes_of(&number)).ok()),
        [Some(false), Some(true), Some(true)]
    );
}

#[test]
fn null_strings_are_skipped() {
    let addresses =
        [c"a".as_ptr(), std::ptr::null(), c"b".as_ptr()].map(|text| text.expose_provenance());
    assert_eq!(
        answer::<Vec<String>>(bytes_of(&addresses)).unwrap(),
        ["a", "b"]
    );
}

#[test]
fn the_driver_s_status_is_kept() {
    let error = answer::<u32>(&[0; 8]).unwrap_err();
    assert_eq!(error.status(), Some(TOO_SMALL));
    assert_eq!(error.to_string(), "query failed with status -30");
}

#[test]
fn a_list_may_be_empty_shrink_or_grow_between_the_calls() {
    assert_eq!(counted(&[0]), Ok(vec![]));
    assert_eq!(counted(&[3, 1]), Ok(vec![1]));
    assert_eq!(counted(&[2, 5]), Ok(vec![1, 1]));
}

#[test]
fn an_impossible_count_is_an_error() {
    for counts in [&[-1][..], &[i64::MAX], &[1, -1]] {
        assert_eq!(
            counted(counts).unwrap_err().to_string(),
            "query: the answer has an impossible size"
        );
    }
}
