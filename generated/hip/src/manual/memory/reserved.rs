//! Addresses that are reserved before memory is behind them.
//!
//! An `AddressRange` knows its size and nothing of what is mapped in it. So every offset is checked
//! against the size, and the rest is left to the contracts of its `unsafe` methods.

use super::{Allocation, Buffer};
use crate::AddressRange;
use crate::manual::commands::Resource;
use crate::manual::prelude::*;

/// The size of an address range in bytes.
pub(crate) struct Reserved(pub(crate) usize);

impl Resource for Reserved {}

impl AddressRange {
    /// The size in bytes.
    #[inline]
    pub fn bytes(&self) -> usize {
        self.state().0
    }

    /// The address at `offset`, if `bytes` from there lie within the range. AMD would follow a null
    /// pointer for an address outside it.
    #[inline]
    pub(crate) fn at(&self, call: Call, offset: usize, bytes: usize) -> Result<*mut c_void> {
        let offset = call.ok(runtime::span::<u8>("self", self.bytes(), offset, bytes))?;
        Ok(self.as_raw().wrapping_byte_add(offset))
    }

    /// Makes a buffer of `len` elements that starts `offset` bytes into the range. The buffer keeps
    /// the range reserved.
    ///
    /// # Errors
    /// Fails if the elements do not lie within the range, if `T` has no size, or if their address
    /// is not aligned for `T`.
    ///
    /// # Safety
    /// For as long as the buffer or anything that uses it lives, these addresses are mapped, and
    /// the range's device can read and write them. No other buffer has the same memory, and it is
    /// written before it is read.
    pub unsafe fn buffer<T: Pod>(&self, offset: usize, len: usize) -> Result<Buffer<T>> {
        const CALL: Call = Call::new("AddressRange::buffer");
        let bytes = CALL.ok(runtime::bytes_of::<T>("len", len))?;
        let address = self.at(CALL, offset, bytes)?;
        let allocation = Allocation::part_of::<T>(CALL, bytes, &self.shared);
        // SAFETY: the elements lie within the range, and the caller promises that they are mapped
        // and that each is written before it is read.
        unsafe { Buffer::assemble(address, self.home(), allocation) }
    }
}
