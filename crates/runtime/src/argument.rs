//! Checks and conversions of plain arguments.

use crate::Fault;
use std::ffi::{CString, c_char};
use std::fmt::LowerHex;
use std::ops::{BitAnd, Not};

/// A value in a zero-terminated list of keys and values.
///
/// # Safety
/// [`Self::append`] leaves the earlier entries alone, and adds either nothing or the key and
/// what C expects after it.
pub unsafe trait Property {
    /// Adds the key and the value.
    fn append(&self, key: u64, list: &mut Vec<u64>) -> Result<(), Fault>;
}

macro_rules! numbers {
    ($($integer:ty)*) => {$(
        // SAFETY: it adds the key and one value.
        unsafe impl Property for $integer {
            #[inline]
            fn append(&self, key: u64, list: &mut Vec<u64>) -> Result<(), Fault> {
                list.extend([key, *self as u64]);
                Ok(())
            }
        }
    )*};
}
numbers!(bool i8 i16 i32 i64 isize u8 u16 u32 u64 usize);

// SAFETY: it is a number.
unsafe impl Property for std::num::NonZeroU32 {
    fn append(&self, key: u64, list: &mut Vec<u64>) -> Result<(), Fault> {
        self.get().append(key, list)
    }
}

/// `None` leaves the key out.
// SAFETY: it adds nothing, or what `T` does.
unsafe impl<T: Property> Property for Option<T> {
    fn append(&self, key: u64, list: &mut Vec<u64>) -> Result<(), Fault> {
        self.as_ref()
            .map_or(Ok(()), |value| value.append(key, list))
    }
}

/// A list inside the list, which ends with a zero of its own.
// SAFETY: a role with a slice says that C expects a list, and this one has its one zero.
unsafe impl Property for [u32] {
    fn append(&self, key: u64, list: &mut Vec<u64>) -> Result<(), Fault> {
        if self.contains(&0) {
            return Err(Fault::Argument(
                "a zero would end the list of properties early".into(),
            ));
        }
        list.push(key);
        list.extend(self.iter().map(|value| u64::from(*value)));
        list.push(0);
        Ok(())
    }
}

/// Refuses a list with a number that a `C` holds neither as signed nor as unsigned.
#[inline]
pub fn all_fit<C>(name: &str, list: &[u64]) -> Result<(), Fault> {
    let bits = 8 * size_of::<C>();
    let fits = |it: &u64| *it >> bits == 0 || it.cast_signed() >> (bits - 1) == -1;
    if bits >= 64 || list.iter().all(fits) {
        Ok(())
    } else {
        Err(Fault::argument(name, "has a value that is too large"))
    }
}

/// A length in the type that C takes it as.
#[inline]
pub fn length<C: TryFrom<usize>>(name: &str, length: usize) -> Result<C, Fault> {
    C::try_from(length).map_err(|_| Fault::argument(name, "is too large"))
}

/// Refuses a list whose length differs from that of the one it goes with.
#[inline]
pub fn same_length<C: PartialEq>(name: &str, length: C, other: C) -> Result<(), Fault> {
    if length == other {
        Ok(())
    } else {
        Err(Fault::argument(name, "has the wrong length"))
    }
}

/// The first of a list that must have one.
#[inline]
pub fn first<'a, T>(name: &str, list: &'a [T]) -> Result<&'a T, Fault> {
    list.first()
        .ok_or_else(|| Fault::argument(name, "is empty"))
}

/// C wants null, and no dangling address, beside a length of 0.
#[inline]
pub fn null_if_empty<T>(list: &[T]) -> *const T {
    if list.is_empty() {
        std::ptr::null()
    } else {
        list.as_ptr()
    }
}

/// Refuses the flags outside `allowed`.
#[inline]
pub fn only_flags<C>(name: &str, flags: C, allowed: C) -> Result<C, Fault>
where
    C: Copy + PartialEq + BitAnd<Output = C> + Not<Output = C> + LowerHex,
{
    if flags & allowed == flags {
        return Ok(flags);
    }
    let others = flags & !allowed;
    Err(Fault::argument(
        name,
        format_args!("may not have the bits {others:#x} here"),
    ))
}

/// A string for C.
pub fn c_string(name: &str, text: &str) -> Result<CString, Fault> {
    CString::new(crate::concatenate(&[text])?).map_err(|error| {
        Fault::argument(
            name,
            format_args!("has a NUL at byte {}", error.nul_position()),
        )
    })
}

/// A file's name for C. Where names are not bytes, it must be Unicode.
pub fn c_path(name: &str, path: &std::path::Path) -> Result<CString, Fault> {
    if !cfg!(unix) && path.to_str().is_none() {
        return Err(Fault::argument(name, "is not Unicode"));
    }
    CString::new(path.as_os_str().as_encoded_bytes())
        .map_err(|_| Fault::argument(name, "has a NUL"))
}

/// Refuses an open enum's value that has no name.
#[inline]
pub fn known(name: &str, c_name: Option<&str>) -> Result<(), Fault> {
    match c_name {
        Some(_) => Ok(()),
        None => Err(Fault::argument(
            name,
            "is not a value that this crate knows",
        )),
    }
}

/// An array of strings for C.
pub struct CStrings {
    _strings: Vec<CString>,
    pointers: Vec<*const c_char>,
}

impl CStrings {
    /// Copies the strings.
    pub fn new(name: &str, texts: &[&str]) -> Result<Self, Fault> {
        let strings = texts
            .iter()
            .map(|text| c_string(name, text))
            .collect::<Result<Vec<_>, _>>()?;
        Ok(Self {
            pointers: strings.iter().map(|it| it.as_ptr()).collect(),
            _strings: strings,
        })
    }

    /// The array, or null for none. C declares it mutable but only reads it.
    pub fn as_ptr(&self) -> *mut *const c_char {
        null_if_empty(&self.pointers).cast_mut()
    }
}

/// Refuses a null handle from a call that claimed success.
#[inline]
pub fn non_null<T>(raw: *mut T) -> Result<*mut T, Fault> {
    if raw.is_null() {
        Err(Fault::Answer("the handle is null".into()))
    } else {
        Ok(raw)
    }
}
