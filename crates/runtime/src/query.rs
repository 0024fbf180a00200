//! Queries that ask for the size first and the data second.

use crate::{Call, CallError, Fault};
use std::ffi::{CStr, c_char, c_void};
use std::marker::PhantomData;
use std::{fmt, mem, ptr};

/// A key of the info queries of `Family`, whose answer is a `T`.
pub struct InfoKey<Family, T>(u32, PhantomData<fn() -> (Family, T)>);

impl<Family, T> InfoKey<Family, T> {
    /// A key that the crate does not list.
    ///
    /// # Safety
    /// For this key, the driver only writes, and what it writes is the C form of a `T`: a 32-bit
    /// integer for a `bool`, characters for a `String`, pointers to C strings for a `Vec<String>`,
    /// the elements of any other `Vec`, and otherwise the value itself.
    pub const unsafe fn from_raw(raw: u32) -> Self {
        Self(raw, PhantomData)
    }

    /// The key's number.
    pub const fn as_raw(self) -> u32 {
        self.0
    }
}

impl<Family, T> Clone for InfoKey<Family, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<Family, T> Copy for InfoKey<Family, T> {}

impl<Family, T> fmt::Debug for InfoKey<Family, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "InfoKey({:#x})", self.0)
    }
}

/// A type that C may fill with anything.
///
/// # Safety
/// Every bit pattern is a valid value.
pub unsafe trait Bits: Copy {}

/// Makes types [`Bits`], and an [`Answer`] as they are. `unsafe` vouches for each of them.
#[macro_export]
macro_rules! bits {
    (unsafe $($ty:ty),*) => {$(
        #[doc(hidden)]
        // SAFETY: the macro's caller vouches for it.
        unsafe impl $crate::Bits for $ty {}

        #[doc(hidden)]
        impl<H, E> $crate::Answer<H, E> for $ty {
            #[inline(always)]
            unsafe fn read(_: $crate::Call<E>, _: H, ask: impl $crate::Ask<E>) -> Result<Self, E> {
                $crate::read_bits(ask)
            }
        }
    )*};
}

bits!(unsafe i8, i16, i32, i64, isize, u8, u16, u32, u64, usize, f32, f64);
// SAFETY: a thin raw pointer may hold any address.
unsafe impl<T> Bits for *mut T {}
// SAFETY: an array has nothing but its elements.
unsafe impl<T: Bits, const N: usize> Bits for [T; N] {}

/// An info query. It takes the room at the pointer in bytes, the pointer, and where to put the
/// size that the answer needs. Either pointer may be null. Only [`Answer::read`] gets one, and
/// must give it pointers that have their room.
pub trait Ask<E>: FnMut(usize, *mut c_void, *mut usize) -> Result<(), E> {}

impl<E, F: FnMut(usize, *mut c_void, *mut usize) -> Result<(), E>> Ask<E> for F {}

/// What an info query can answer with. `H` is what handles inherit from the one that was asked.
pub trait Answer<H, E>: Sized {
    /// Asks, and converts the answer.
    ///
    /// # Safety
    /// `ask` keeps to the room that it is given, and writes the C form of `Self`.
    unsafe fn read(call: Call<E>, home: H, ask: impl Ask<E>) -> Result<Self, E>;
}

/// Asks once, with room for one `T`. A blanket [`Answer`] for all [`Bits`] would keep other
/// crates from answering with lists of their handles.
#[inline(always)]
pub fn read_bits<T: Bits, E>(mut ask: impl Ask<E>) -> Result<T, E> {
    // SAFETY: zero is one of the bit patterns.
    let mut value: T = unsafe { mem::zeroed() };
    ask(size_of::<T>(), (&raw mut value).cast(), ptr::null_mut())?;
    Ok(value)
}

impl<T, H, E> Answer<H, E> for *mut T {
    #[inline(always)]
    unsafe fn read(_: Call<E>, _: H, ask: impl Ask<E>) -> Result<Self, E> {
        read_bits(ask)
    }
}

impl<T: Bits, const N: usize, H, E> Answer<H, E> for [T; N] {
    #[inline(always)]
    unsafe fn read(_: Call<E>, _: H, ask: impl Ask<E>) -> Result<Self, E> {
        read_bits(ask)
    }
}

impl<H, E> Answer<H, E> for bool {
    #[inline(always)]
    unsafe fn read(call: Call<E>, home: H, ask: impl Ask<E>) -> Result<bool, E> {
        // SAFETY: the C form is a 32-bit integer.
        Ok(unsafe { u32::read(call, home, ask) }? != 0)
    }
}

impl<T: Bits, H, E: CallError> Answer<H, E> for Vec<T> {
    unsafe fn read(call: Call<E>, _: H, mut ask: impl Ask<E>) -> Result<Vec<T>, E> {
        let element = size_of::<T>().max(1);
        // SAFETY: zero is one of the bit patterns.
        unsafe {
            list(call, |room: usize, values: *mut T, count| {
                let mut bytes = 0;
                ask(room * size_of::<T>(), values.cast(), &raw mut bytes)?;
                *count = bytes / element;
                Ok(())
            })
        }
    }
}

/// The text up to the first NUL. Bytes that are not UTF-8 become U+FFFD.
impl<H, E: CallError> Answer<H, E> for String {
    unsafe fn read(call: Call<E>, home: H, ask: impl Ask<E>) -> Result<String, E> {
        // SAFETY: the C form is a list of bytes.
        let bytes = unsafe { Vec::<u8>::read(call, home, ask) }?;
        Ok(into_text(bytes))
    }
}

/// A list of pointers to strings that the driver keeps.
impl<H, E: CallError> Answer<H, E> for Vec<String> {
    unsafe fn read(call: Call<E>, home: H, ask: impl Ask<E>) -> Result<Self, E> {
        // SAFETY: the C form is a list of pointers.
        let pointers = unsafe { Vec::<*mut c_char>::read(call, home, ask) }?;
        let texts = pointers.into_iter().filter(|text| !text.is_null());
        // SAFETY: each points to a C string.
        let texts = texts.map(|text| unsafe { CStr::from_ptr(text) });
        Ok(texts.map(|text| text.to_string_lossy().into()).collect())
    }
}

/// The text of a C string in a buffer that may or may not hold its NUL.
pub fn text_of(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    String::from_utf8_lossy(bytes.split(|byte| *byte == 0).next().unwrap_or_default())
}

/// Like [`text_of`], but UTF-8 stays in its buffer: there may be no room for a second one.
fn into_text(mut bytes: Vec<u8>) -> String {
    let end = bytes.iter().position(|byte| *byte == 0);
    bytes.truncate(end.unwrap_or(bytes.len()));
    String::from_utf8(bytes).unwrap_or_else(|error| text_of(error.as_bytes()).into_owned())
}

/// A count that C gives in a type of its own.
#[inline]
pub fn count(count: impl TryInto<usize>) -> Result<usize, Fault> {
    (count.try_into()).map_err(|_| Fault::Answer("the answer is not a count".into()))
}

/// A copy of a string that C keeps, or `None` for null.
///
/// # Safety
/// `text` is null or a C string.
#[inline]
pub unsafe fn copy_of_text(text: *const c_char) -> Option<String> {
    // SAFETY: by the contract.
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_string_lossy().into())
}

/// Zeroed room for C to write text or bytes into. One more byte follows it, since libraries
/// differ in whether a size counts the NUL.
pub struct Written {
    buffer: Vec<u8>,
    start: usize,
    room: usize,
}

impl Written {
    /// Room for this many bytes.
    #[inline]
    pub fn new(bytes: usize) -> Result<Self, Fault> {
        Self::of::<u8>(bytes)
    }

    /// The same where C writes whole `T`s, at their alignment.
    #[inline]
    pub fn of<T>(room: usize) -> Result<Self, Fault> {
        let size = room.saturating_add(size_of::<T>().max(1) + align_of::<T>() - 1);
        let mut buffer = Vec::<u8>::new();
        let reserved = buffer.try_reserve_exact(size);
        reserved.map_err(|_| Fault::Answer("the answer has an impossible size".into()))?;
        buffer.resize(size, 0);
        let start = buffer.as_ptr().addr().wrapping_neg() % align_of::<T>();
        Ok(Self {
            buffer,
            start,
            room,
        })
    }

    /// The number of bytes that C may write.
    #[inline]
    pub fn room(&self) -> usize {
        self.room
    }

    /// Where C writes.
    #[inline]
    pub fn as_mut_ptr(&mut self) -> *mut u8 {
        self.buffer.as_mut_ptr().wrapping_add(self.start)
    }

    fn into_bytes(mut self, len: usize) -> Vec<u8> {
        self.buffer.drain(..self.start);
        self.buffer.truncate(len);
        self.buffer
    }
}

impl From<Written> for String {
    #[inline]
    fn from(written: Written) -> Self {
        let len = written.room + 1;
        into_text(written.into_bytes(len))
    }
}

impl From<Written> for Vec<u8> {
    #[inline]
    fn from(written: Written) -> Self {
        let len = written.room;
        written.into_bytes(len)
    }
}

/// Asks how many there are, and then for that many. `ask` gets the room in elements, the
/// pointer, which is null the first time, and where to put the count.
///
/// # Safety
/// All zeros is a valid `T`.
pub unsafe fn list<T, N, E>(
    call: Call<E>,
    mut ask: impl FnMut(N, *mut T, &mut N) -> Result<(), E>,
) -> Result<Vec<T>, E>
where
    N: Copy + Default + TryInto<usize>,
    E: CallError,
{
    let absurd = || call.error(Fault::Answer("the answer has an impossible size".into()));
    let mut count = N::default();
    ask(N::default(), ptr::null_mut(), &mut count)?;
    let room = count.try_into().map_err(|_| absurd())?;
    let mut values = Vec::new();
    if room > 0 {
        values.try_reserve_exact(room).map_err(|_| absurd())?;
        // SAFETY: there is that much room, and zeros are a `T` by the contract. This compiles
        // to a fraction of `resize`'s code, for each `T` anew.
        unsafe {
            ptr::write_bytes(values.as_mut_ptr(), 0, room);
            values.set_len(room);
        }
        let mut filled = N::default();
        ask(count, values.as_mut_ptr(), &mut filled)?;
        values.truncate(filled.try_into().map_err(|_| absurd())?);
    }
    Ok(values)
}
