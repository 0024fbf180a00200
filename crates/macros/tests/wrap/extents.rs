//! An extent is true of the call as C gets it, and none of its arithmetic wraps around.

use bindery_macros::Error;
use std::ffi::c_void;

type Len = usize;

struct Words(usize);

#[derive(Clone, Copy)]
enum Count {
    Two = 2,
}

#[repr(C, align(256))]
struct Stamp([u8; 256]);

struct Hold<T>(Vec<T>);

impl<T> Hold<T> {
    fn len(&self) -> usize {
        self.0.len()
    }

    fn as_raw(&self) -> *mut c_void {
        self.0.as_ptr().cast_mut().cast()
    }
}

impl Words {
    /// It has the name of an iterator's method.
    fn product(&self) -> usize {
        self.0
    }
}

fn sides(count: usize, size: usize) -> impl Iterator<Item = usize> {
    [count, size].into_iter()
}

macro_rules! four {
    () => {
        4
    };
}

/// Declares wrappers of `extent_clear`, each from its extent and the roles of the size.
macro_rules! wrap_clear {
    ($size:ident; $($(#[$($call:tt)*])* $name:ident($($covers:tt)*): $(#[$($role:tt)*])+;)*) => {
        mod clear {
            use super::*;

            #[bindery_macros::wrap]
            unsafe extern "C" {$(
                #[rust($name)]
                $(#[$($call)*])*
                pub(super) safe fn extent_clear(
                    #[slice(u32, covers = $($covers)*)] words: *mut c_void,
                    $(#[$($role)*])+ $size: usize,
                );
            )*}
        }
        use clear::{$($name),*};
    };
}

wrap_clear! {
    size;
    clear_words(size): #[typed(usize, by = size.saturating_mul(4))];
    clear_by_alias(size + 0): #[typed(Len, by = size.saturating_mul(4))];
    clear_at_least_eight(size): #[typed(usize, add = 8)];
    clear_repeating_by(size.saturating_mul(4)): #[typed(usize, by = size.saturating_mul(4))];
    clear_renamed(len * 4): #[typed(usize, by = len * 4)] #[name(len)];
    clear_by_struct(size.0 * four!()): #[typed(Words, by = size.0 * 4)];
    clear_by_enum(size as usize): #[typed(Count, by = size as usize * 4)];
    #[on(size: usize)] clear_by_fixed(size.max(1)): #[fixed(size.saturating_mul(4))];
    #[on(size: usize)] clear_by_built(size): #[built(size.saturating_mul(4))];
}

#[bindery_macros::wrap]
unsafe extern "C" {
    #[rust(clear_by_own_product)]
    safe fn extent_clear(
        #[slice(u32, covers = Words(size).product())] words: *mut c_void,
        size: usize,
    );
    #[rust(low_bytes)]
    safe fn extent_stamp(#[written(Vec<u8>, bytes = 3)] stamp: *mut Stamp);
    #[rust(count_words)]
    safe fn extent_ignore(
        #[slice(u32, covers = size)] words: *mut c_void,
        #[typed(usize, by = size / 4)] size: usize,
    ) -> usize;
    #[rust(cleared)]
    safe fn extent_clear(
        #[written(Vec<u8>, bytes = size)] words: *mut c_void,
        #[typed(usize, by = size.saturating_mul(4))] size: usize,
    );
    #[rust(measure)]
    safe fn extent_ignore(
        #[device(&Hold<u32>, bytes = size)] hold: *mut c_void,
        #[typed(u8, by = usize::from(size) * 4)] size: usize,
    ) -> usize;

    #[rust(in_closure)]
    safe fn extent_table(
        #[slice(covers = [count, size].iter().fold(1, |all, factor| all * factor))] all: *mut u8,
        count: usize,
        size: usize,
    );
    #[rust(in_moving_closure)]
    safe fn extent_table(
        #[slice(covers = Some(count).map_or(0, move |count| count * size))] all: *mut u8,
        count: usize,
        size: usize,
    );
    #[rust(by_product)]
    safe fn extent_table(
        #[slice(covers = [count, size].iter().product::<usize>())] all: *mut u8,
        count: usize,
        size: usize,
    );
    #[rust(by_sum)]
    safe fn extent_table(
        #[slice(covers = (0..count).map(|_| size).sum())] all: *mut u8,
        count: usize,
        size: usize,
    );
    #[rust(by_assignment)]
    safe fn extent_table(
        #[slice(covers = { let mut all = count; all *= size; all })] all: *mut u8,
        count: usize,
        size: usize,
    );
    #[rust(by_shift)]
    safe fn extent_table(
        #[slice(covers = size << count.ilog2())] all: *mut u8,
        count: usize,
        size: usize,
    );
    #[rust(by_cast)]
    safe fn extent_table(
        #[slice(covers = count * size as u16 as usize * Count::Two as usize / 2)] all: *mut u8,
        count: usize,
        size: usize,
    );
    #[rust(by_own_iterator)]
    safe fn extent_table(
        #[slice(covers = sides(count, size).product())] all: *mut u8,
        count: usize,
        size: usize,
    );
    #[rust(by_named_iterator)]
    safe fn extent_table(
        #[slice(covers = { let both = sides(count, size); both.product() })] all: *mut u8,
        count: usize,
        size: usize,
    );
    #[rust(by_given_iterator)]
    #[on(dims: impl Iterator<Item = usize>)]
    safe fn extent_table(#[slice(covers = dims.product())] all: *mut u8, count: usize, size: usize);
    #[rust(by_generic_iterator<I: ExactSizeIterator<Item = usize>>)]
    #[on(parts: I)]
    safe fn extent_table(#[slice(covers = parts.sum())] all: *mut u8, count: usize, size: usize);
    #[rust(by_given_range)]
    #[on(dims: std::ops::Range<usize>)]
    safe fn extent_table(#[slice(covers = dims.product())] all: *mut u8, count: usize, size: usize);
    #[rust(by_trait_function)]
    safe fn extent_table(
        #[slice(covers = sides(count, size).fold(1, std::ops::Mul::mul))] all: *mut u8,
        count: usize,
        size: usize,
    );
    #[rust(by_called_power)]
    safe fn extent_table(
        #[slice(covers = usize::pow(size, 3).max(count))] all: *mut u8,
        count: usize,
        size: usize,
    );
    #[rust(by_power)]
    safe fn extent_table(
        #[slice(covers = size.pow(count.ilog2()).next_multiple_of(8))] all: *mut u8,
        count: usize,
        size: usize,
    );
}

mod c {
    use super::{Stamp, c_void};

    #[unsafe(no_mangle)]
    extern "C" fn extent_stamp(stamp: &mut Stamp) {
        let is_aligned = std::ptr::from_mut(stamp).addr().is_multiple_of(256);
        stamp.0.fill(is_aligned.into());
    }

    #[unsafe(no_mangle)]
    unsafe extern "C" fn extent_clear(words: *mut u8, size: usize) {
        // SAFETY: the roles promise that many bytes.
        unsafe { words.write_bytes(0, size) }
    }

    #[unsafe(no_mangle)]
    extern "C" fn extent_ignore(_: *mut c_void, size: usize) -> usize {
        size
    }

    #[unsafe(no_mangle)]
    extern "C" fn extent_table(_: *mut u8, _: usize, _: usize) {}
}

#[test]
fn an_extent_sees_the_number_that_c_gets() {
    type Clear = fn(&mut [u32], usize) -> Result<(), Error>;
    let by_struct: Clear = |words, len| clear_by_struct(words, Words(len));
    let by_fixed: Clear = |words, len| clear_by_fixed(len, words);
    let by_built: Clear = |words, len| clear_by_built(len, words);
    for clear in [
        clear_words,
        clear_by_alias,
        clear_repeating_by,
        clear_renamed,
        by_struct,
        by_fixed,
        by_built,
    ] {
        let mut words = [7; 8];
        assert_eq!(
            clear(&mut words[..2], 8).unwrap_err().to_string(),
            "extent_clear: `words` has 8 bytes, but the call needs 32"
        );
        clear(&mut words[..2], 2).unwrap();
        assert_eq!(words, [0, 0, 7, 7, 7, 7, 7, 7]);
    }
}

#[test]
fn the_larger_of_the_input_and_the_passed_number_counts() {
    assert!(clear_by_enum(&mut [7; 8][..1], Count::Two).is_err());
    assert_eq!(clear_by_enum(&mut [7; 2], Count::Two), Ok(()));
    assert_eq!(count_words(&mut [0; 2], 8), Ok(2));
    assert!(count_words(&mut [0; 2], 12).is_err());
}

#[test]
fn added_bits_room_and_device_memory_count_too() {
    assert!(clear_at_least_eight(&mut [7; 8][..1], 4).is_err());
    assert_eq!(cleared(3), Ok(vec![0; 12]));
    let hold = Hold(vec![0; 4]);
    assert_eq!(measure(&hold, 1, 3), Ok(12));
    assert!(measure(&hold, 2, 3).is_err() && measure(&hold, 5, 0).is_err());
}

#[test]
fn no_form_of_arithmetic_wraps_around() {
    for table in [
        in_closure,
        in_moving_closure,
        by_product,
        by_sum,
        by_assignment,
        by_shift,
        by_cast,
        by_power,
        by_own_iterator,
        by_named_iterator,
        by_trait_function,
        by_called_power,
    ] {
        assert_eq!(
            table(&mut [0; 8], 4, 1 << (usize::BITS - 2))
                .unwrap_err()
                .to_string(),
            "extent_table: `all` has an extent that overflows"
        );
        assert_eq!(table(&mut [0; 8], 4, 2), Ok(()));
        assert!(table(&mut [0; 7], 4, 2).is_err());
    }
}

#[test]
fn an_input_that_is_an_iterator_does_not_wrap_around() {
    let half = 1 << (usize::BITS - 1);
    for result in [
        by_given_iterator(sides(2, half), &mut [0; 8], 0, 0),
        by_generic_iterator([half, half].into_iter(), &mut [0; 8], 0, 0),
        by_given_range(1..100, &mut [0; 8], 0, 0),
    ] {
        assert_eq!(
            result.unwrap_err().to_string(),
            "extent_table: `all` has an extent that overflows"
        );
    }
    assert_eq!(by_given_iterator(sides(4, 2), &mut [0; 8], 4, 2), Ok(()));
    assert!(by_given_iterator(sides(4, 2), &mut [0; 7], 4, 2).is_err());
}

#[test]
fn a_method_named_product_is_still_called() {
    assert!(clear_by_own_product(&mut [0; 2], 9).is_err());
    assert_eq!(clear_by_own_product(&mut [0; 2], 8), Ok(()));
}

#[test]
fn written_room_holds_a_whole_aligned_pointee() {
    assert_eq!(low_bytes(), Ok(vec![1; 3]));
}
