//! Checks of plain arguments.

use bindery_runtime::{CStrings, Property, c_string, length, null_if_empty, only_flags};

#[test]
fn a_nul_in_a_string_is_refused_with_its_place() {
    assert_eq!(
        c_string("name", "ab\0").unwrap_err().to_string(),
        "`name` has a NUL at byte 2"
    );
    assert!(CStrings::new("sources", &["fine", "\0"]).is_err());
}

#[test]
fn an_empty_list_is_null() {
    assert!(null_if_empty::<u8>(&[]).is_null() && !null_if_empty(&[1]).is_null());
    assert!(CStrings::new("sources", &[]).unwrap().as_ptr().is_null());
}

#[test]
fn a_length_is_never_cut() {
    assert_eq!(length::<u8>("data", 255), Ok(255));
    assert_eq!(
        length::<u8>("data", 256).unwrap_err().to_string(),
        "`data` is too large"
    );
}

#[test]
fn forbidden_flags_are_named() {
    assert_eq!(only_flags("flags", 0b101_u32, 0b111), Ok(0b101));
    let fault = only_flags("flags", 0x19_u32, 0b111).unwrap_err();
    assert_eq!(fault.to_string(), "`flags` may not have the bits 0x18 here");
}

#[test]
fn properties_cannot_end_their_list_early() {
    let mut list = Vec::new();
    true.append(1, &mut list).unwrap();
    None::<u32>.append(2, &mut list).unwrap();
    [5_u32, 6].append(3, &mut list).unwrap();
    assert!([5_u32, 0, 6].append(4, &mut list).is_err());
    assert_eq!(list, [1, 1, 3, 5, 6, 0]);
}
