//! Allocations that fail instead of aborting.

use bindery_runtime::{Fault, concatenate, zeroed_vec};

#[test]
fn a_vector_is_zeros_and_can_grow() {
    let mut vector = zeroed_vec::<[u16; 3]>("len", 2).unwrap();
    vector.push([1; 3]);
    assert_eq!(vector, [[0; 3], [0; 3], [1; 3]]);
    assert_eq!(zeroed_vec::<u8>("len", 0), Ok(vec![]));
    assert_eq!(zeroed_vec::<()>("len", 2), Ok(vec![(); 2]));
}

#[test]
fn a_vector_beyond_the_address_space_is_a_fault() {
    let bytes = isize::MAX as usize;
    let refused = zeroed_vec::<u8>("len", bytes).err();
    assert_eq!(refused, Some(Fault::OutOfMemory(bytes)));
    let overflow = zeroed_vec::<u64>("len", bytes).err();
    assert!(matches!(overflow, Some(Fault::Argument(_))));
}

#[test]
fn pieces_are_joined_with_room_for_a_nul() {
    let text = concatenate(&["ab", "", "c"]).unwrap();
    assert_eq!((text.as_str(), text.capacity()), ("abc", 4));
}
