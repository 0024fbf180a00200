//! Memory that is allocated and freed in the order of a stream.
//!
//! Such memory is only valid from its stream's point of allocation on. The zeroing that follows on
//! the same stream is tracked like any transfer, so a transfer on another stream waits for both.

use super::{Allocation, Buffer, Origin};
use crate::manual::commands::Work;
use crate::manual::prelude::*;
use crate::sys::hipMemPool_t;
use crate::{MemPool, Stream};
use runtime::Shared;

impl MemPool {
    /// Wraps a device's default pool, which dropping the result does not destroy. The call that
    /// asks for it need not make the device current, so it has no home to pass.
    ///
    /// # Safety
    /// `raw` is the default pool of `device`.
    #[inline]
    pub(crate) unsafe fn assemble_default(
        raw: hipMemPool_t,
        (): (),
        device: &Device,
    ) -> Result<Self> {
        let raw = Call::new("hipDeviceGetDefaultMemPool").ok(runtime::non_null(raw))?;
        // SAFETY: that pool lives as long as the device, and is never destroyed.
        Ok(Self::from_shared(unsafe {
            Shared::new(raw, device.home(), (), None)
        }))
    }

    /// Leaks one owner of the pool, so that it is never destroyed.
    #[inline]
    pub(crate) fn keep_forever(&self) {
        std::mem::forget(self.clone());
    }

    #[inline]
    pub(crate) fn has_handle(&self, raw: hipMemPool_t) -> bool {
        self.as_raw() == raw
    }

    #[inline]
    pub(crate) fn device_number(&self) -> c_int {
        self.home().device().as_raw()
    }
}

/// What `Buffer::assemble_pooled` must know about an address that C has returned.
pub(crate) struct PoolAllocation<'a> {
    allocation: Allocation,
    /// The stream that the allocation was queued on.
    stream: &'a Stream,
}

impl<'a> PoolAllocation<'a> {
    #[inline]
    pub(crate) fn new(call: Call, len: usize, stream: &'a Stream) -> Self {
        let allocation = Allocation::uninit(call, len, Origin::Pool);
        Self { allocation, stream }
    }
}

impl<T: Pod> Buffer<T> {
    /// Takes over an allocation from a pool, and queues its zeroing. A failure frees it.
    ///
    /// # Safety
    /// `address` has room for the allocation's elements, and came from a pool through its stream.
    pub(crate) unsafe fn assemble_pooled(
        address: *mut c_void,
        home: Home,
        PoolAllocation { allocation, stream }: PoolAllocation<'_>,
    ) -> Result<Self> {
        // SAFETY: the caller promises the room and the origin, and every read waits for the zeroing.
        let mut buffer = unsafe { Self::assemble(address, home, allocation) }?;
        stream.zero_async(&mut buffer, ..)?;
        Ok(buffer)
    }
}

impl Stream {
    /// Gives a buffer from [`allocate`](Self::allocate) back to its pool, without waiting.
    ///
    /// The pool gets the memory once the work that is queued on this stream has ended, and the
    /// buffer's transfers on other streams too. A buffer that is not from a pool is simply dropped,
    /// and so is one that a graph or a texture still uses.
    ///
    /// # Errors
    /// Fails if the buffer belongs to another device. For a buffer that goes back to its pool, it
    /// also fails as [any transfer](Buffer#when-a-transfer-fails) can, and a capture cannot record
    /// it. [`Error::recover`] gives the buffer back.
    #[doc(alias = "hipFreeAsync")]
    pub fn free<T: Pod>(&self, mut buffer: Buffer<T>) -> Result<()> {
        self.queue_free(&mut buffer).map_err(|error| {
            // SAFETY: apart from the type of its elements, a `Buffer` is `Send`.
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
