//! Memory that is allocated and freed in the order of a stream.

use crate::manual::vocabulary::*;
use crate::sys::hipMemPool_t;
use runtime::Shared;

impl MemPool {
    /// # Safety
    /// `raw` is the device's default pool.
    #[inline]
    pub(crate) unsafe fn of_device(call: Call, raw: hipMemPool_t, device: &Device) -> Result<Self> {
        let raw = call.ok(runtime::non_null(raw))?;
        // SAFETY: that pool lives as long as the device, and is never destroyed.
        Ok(Self::from_shared(unsafe {
            Shared::new(raw, device.home(), (), None)
        }))
    }
}

impl<T: Pod> Buffer<T> {
    /// Takes over an allocation that is only valid from this point of `stream` on. Other streams
    /// wait for the zeroing there, and so for that.
    ///
    /// # Safety
    /// `address` has room for `len` elements, and came from a pool through `stream`.
    pub(crate) unsafe fn pooled(
        call: Call,
        address: *mut c_void,
        len: usize,
        stream: &Stream,
    ) -> Result<Self> {
        // SAFETY: by the contract.
        let mut buffer = unsafe { Self::own(call, address, len, stream.home(), Origin::Pool) }?;
        stream.zero_async(&mut buffer, ..)?;
        Ok(buffer)
    }
}

impl Stream {
    /// Gives a buffer from [`allocate`](Self::allocate) back to its pool, after all that is now
    /// queued here and the transfers on it elsewhere, without waiting for those. Any other buffer
    /// is dropped, as is one that a graph or a texture still uses. After a failure,
    /// [`Error::recover`] gives the buffer back.
    #[doc(alias = "hipFreeAsync")]
    pub fn free<T: Pod>(&self, mut buffer: Buffer<T>) -> Result<()> {
        self.queue_free(&mut buffer).map_err(|error| {
            // SAFETY: a `Buffer<u8>` is `Send`.
            runtime::give_back(error, Some(unsafe { runtime::owner_of_pod(buffer) }))
        })
    }

    fn queue_free<T: Pod>(&self, buffer: &mut Buffer<T>) -> Result<()> {
        const CALL: Call = Call::new("hipFreeAsync");
        CALL.ok(self.home().admit(buffer.home()))?;
        let is_alone = Arc::get_mut(&mut buffer.block).is_some();
        if !is_alone || buffer.is_empty() || !matches!(buffer.block.origin, Origin::Pool) {
            return Ok(());
        }
        let mut work = Work::begin(self, CALL);
        work.writes(buffer)?;
        work.ready()?;
        // If the call below fails, the drop still finds the earlier commands to wait for.
        work.defer()?;
        let block = Arc::get_mut(&mut buffer.block).expect("the work has let go of it");
        let _entered = self.home().enter(CALL)?;
        // SAFETY: the memory is from a pool, and the stream has waited for all that uses it.
        unsafe { checked!(hipFreeAsync(block.address, self.as_raw())) }?;
        block.origin = Origin::Gone;
        Ok(())
    }
}
