//! The length of a buffer, and the constructors that take more than one call.
//!
//! A buffer that takes over a vector uses that as its storage. The vector moves into the buffer's
//! release callback, so it is freed only after the driver has freed the buffer.

use super::PLAIN_MEM_FLAGS;
use super::split::Origin;
use crate::manual::prelude::*;
use crate::sys::{CL_MEM_USE_HOST_PTR, clCreateBuffer};
use runtime::CallError;
use std::marker::PhantomData;
use std::sync::{Arc, Mutex};

/// The length of a buffer of `T`, and what it was split from.
pub(crate) struct Elements<T> {
    pub(super) len: usize,
    pub(super) origin: Origin,
    _element: PhantomData<T>,
}

impl<T> Elements<T> {
    pub(crate) fn load(memory: &Memory) -> Result<Self> {
        let refuse = |fault| Err(Call::new("clGetMemObjectInfo").error(fault));
        if memory.info(MemInfo::TYPE)? != MemObjectType::BUFFER {
            return refuse(Fault::argument("raw", "is not a buffer"));
        }
        match memory.info(MemInfo::SIZE)?.checked_div(size_of::<T>()) {
            Some(len) => Ok(Self {
                len,
                origin: Origin::default(),
                _element: PhantomData,
            }),
            None => refuse(Fault::argument("T", "has no size")),
        }
    }
}

#[allow(clippy::len_without_is_empty, reason = "OpenCL has no empty buffers")]
impl<T: Pod> Buffer<T> {
    /// The number of elements.
    #[inline]
    pub fn len(&self) -> usize {
        self.state.len
    }

    /// Makes a buffer of `len` zeros in a queue's context. The queue does the zeroing.
    ///
    /// # Errors
    /// Fails with [`ErrorKind::InvalidArgument`] if the size in bytes overflows, or if `flags` has
    /// a bit that [`MemFlags`] does not name. Fails with the driver's status if the buffer would be
    /// empty, or cannot be allocated or filled.
    pub fn zeroed(queue: &Queue, flags: MemFlags, len: usize) -> Result<Self> {
        let bytes = Call::new("clCreateBuffer").ok(runtime::bytes_of::<T>("len", len))?;
        // SAFETY: it is filled before anything else can reach it.
        let mut buffer =
            unsafe { Buffer::<u8>::uninit(&queue.home().borrow_context(), flags, bytes) }?;
        queue.fill(&mut buffer, .., 0)?;
        Self::refine(buffer.base)
    }

    /// Makes a buffer that takes over a vector, so that a device which shares the host's memory
    /// needs no copy. The vector is freed with the buffer.
    ///
    /// Drivers assume the alignment of [`DeviceInfo::MEM_BASE_ADDR_ALIGN`], often 128 bytes. A
    /// vector without it is copied, so give the elements that alignment to be sure.
    ///
    /// # Errors
    /// Fails with [`ErrorKind::InvalidArgument`] if `flags` has a bit that [`MemFlags`] does not
    /// name, and with the driver's status if the vector is empty or the buffer cannot be made.
    /// [`Error::recover`] then gives the vector back.
    #[doc(alias = "CL_MEM_USE_HOST_PTR")]
    pub fn from_vec(context: &Context, flags: MemFlags, data: Vec<T>) -> Result<Self>
    where
        T: Send,
    {
        let storage = Arc::new(Mutex::new(data));
        Self::over_vec(context, flags, &storage).map_err(|error| {
            error.with_input(Box::new(std::mem::take(&mut *runtime::lock(&storage))))
        })
    }

    /// After a failure, the driver has let go of the vector.
    fn over_vec(context: &Context, flags: MemFlags, storage: &Arc<Mutex<Vec<T>>>) -> Result<Self>
    where
        T: Send,
    {
        const CALL: Call = Call::new("clCreateBuffer");
        let mut data = runtime::lock(storage);
        let (address, bytes) = (data.as_mut_ptr(), size_of_val(data.as_slice()));
        let mut is_aligned = bytes > 0;
        for device in context.info(ContextInfo::DEVICES)? {
            let bits = device.info(DeviceInfo::MEM_BASE_ADDR_ALIGN)?;
            is_aligned &= address.addr().is_multiple_of(bits as usize / 8);
        }
        if !is_aligned {
            return Self::from_slice(context, flags, &data);
        }
        let flags = CALL.ok(runtime::only_flags(
            "flags",
            flags.as_raw(),
            PLAIN_MEM_FLAGS,
        ))?;
        let mut status = 0;
        // SAFETY: only the driver reaches the elements from here on, and they outlive the buffer.
        let raw = CALL.ok(unsafe {
            clCreateBuffer(
                context.as_raw(),
                flags | CL_MEM_USE_HOST_PTR,
                bytes,
                address.cast(),
                &mut status,
            )
        })?;
        CALL.check(status)?;
        // SAFETY: the buffer is new and initialised.
        let buffer = unsafe { Self::from_raw(context, raw) }?;
        let kept = storage.clone();
        buffer.on_release(move || drop(kept))?;
        Ok(buffer)
    }

    /// Puts this buffer into the error of the call that took it.
    pub(super) fn return_in(self, error: Error) -> Error {
        // SAFETY: a `Buffer<u8>` is `Send`.
        error.with_input(unsafe { runtime::owner_of_pod(self) })
    }
}

impl Queue {
    /// Copies a whole buffer into a new vector.
    ///
    /// # Errors
    /// Fails with [`ErrorKind::OutOfMemory`] if the host has no room for the vector, and otherwise
    /// as [`Self::read`] does.
    pub fn read_to_vec<T: Pod>(&self, buffer: &Buffer<T>) -> Result<Vec<T>> {
        const CALL: Call = Call::new("clEnqueueReadBuffer");
        let mut data = CALL.ok(runtime::zeroed_vec("buffer", buffer.len()))?;
        self.read(buffer, 0, &mut data)?;
        Ok(data)
    }
}
