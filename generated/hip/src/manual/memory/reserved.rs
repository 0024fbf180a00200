//! Addresses that are reserved before memory is behind them.

use crate::manual::vocabulary::*;

/// The size of an address range in bytes.
pub(crate) struct Reserved(pub(crate) usize);

impl Resource for Reserved {}

impl AddressRange {
    /// The size in bytes.
    #[inline]
    pub fn bytes(&self) -> usize {
        self.state().0
    }

    /// Refuses a span that leaves the range. AMD would follow a null pointer for it.
    #[inline]
    pub(crate) fn at(&self, call: Call, offset: usize, bytes: usize) -> Result<*mut c_void> {
        let offset = call.ok(runtime::span::<u8>("self", self.bytes(), offset, bytes))?;
        Ok(self.as_raw().wrapping_byte_add(offset))
    }

    /// A buffer of `len` elements, `offset` bytes into the range, which it keeps reserved.
    ///
    /// # Safety
    /// For as long as the buffer or anything that uses it lives, these addresses are mapped, and
    /// the range's device can read and write them. No other buffer has the same memory, and it is
    /// written before it is read.
    pub unsafe fn buffer<T: Pod>(&self, offset: usize, len: usize) -> Result<Buffer<T>> {
        const CALL: Call = Call::new("AddressRange::buffer");
        let address = self.at(CALL, offset, CALL.ok(runtime::bytes_of::<T>("len", len))?)?;
        // SAFETY: by the contract.
        unsafe {
            Buffer::own(
                CALL,
                address,
                len,
                self.home(),
                Origin::Part(self.shared.clone()),
            )
        }
    }
}
