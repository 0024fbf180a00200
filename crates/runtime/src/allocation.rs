//! Allocations whose size comes from a user or a driver. Where `vec!` would abort, these fail.

use crate::{Fault, bytes_of};
use bytemuck::Pod;
use std::alloc::{Layout, alloc_zeroed};

/// A vector of `len` zeros. As with `vec![0; len]`, fresh pages are not touched.
///
/// # Errors
/// Fails if the size in bytes overflows, or the host has no room for it.
pub fn zeroed_vec<T: Pod>(name: &str, len: usize) -> Result<Vec<T>, Fault> {
    let bytes = bytes_of::<T>(name, len)?;
    if bytes == 0 {
        return Ok(vec![T::zeroed(); len]);
    }
    let layout = Layout::array::<T>(len).map_err(|_| Fault::OutOfMemory(bytes))?;
    // SAFETY: the layout is not empty.
    let start = unsafe { alloc_zeroed(layout) };
    if start.is_null() {
        return Err(Fault::OutOfMemory(bytes));
    }
    // SAFETY: the global allocator gave room for exactly `len` elements, and zeros are a `T`.
    Ok(unsafe { Vec::from_raw_parts(start.cast(), len, len) })
}

/// The pieces as one string, with room to add a NUL.
///
/// # Errors
/// Fails if the host has no room for the string.
#[inline]
pub fn concatenate(pieces: &[&str]) -> Result<String, Fault> {
    let lengths = pieces.iter().map(|piece| piece.len());
    let (bytes, mut text) = (lengths.fold(1, usize::saturating_add), String::new());
    (text.try_reserve_exact(bytes)).map_err(|_| Fault::OutOfMemory(bytes))?;
    text.extend(pieces.iter().copied());
    Ok(text)
}
