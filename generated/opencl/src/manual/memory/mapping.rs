//! Device memory that the host uses in place.

use crate::manual::vocabulary::*;
use crate::sys::{
    CL_MAP_READ, CL_MAP_WRITE, CL_TRUE, cl_event, cl_map_flags, cl_mem, cl_uint,
    clEnqueueMapBuffer, clEnqueueSVMUnmap, clEnqueueUnmapMemObject,
};
use std::fmt;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut, RangeBounds};
use std::ptr::NonNull;

/// What must be told when a mapping ends.
#[derive(Clone, Copy)]
pub(super) enum Mapper {
    Memory(cl_mem),
    Svm,
}

/// A live mapping. While it lasts, or if it is forgotten, no command can use the memory.
pub(super) struct Mapping<'a> {
    queue: &'a Queue,
    tracker: &'a Tracker<Command>,
    address: *mut c_void,
    /// `None` once there is nothing to unmap.
    mapper: Option<Mapper>,
}

// SAFETY: a queue takes commands from any thread, and the addresses are the whole process's.
unsafe impl Send for Mapping<'_> {}
// SAFETY: a shared reference only reads the address.
unsafe impl Sync for Mapping<'_> {}

impl<'a> Mapping<'a> {
    /// Maps after all of the memory's commands. `map` gets the wait list, and blocks.
    ///
    /// The memory is borrowed mutably also for reading: the tracker knows of one mapping at most.
    pub(super) fn new(
        queue: &'a Queue,
        call: Call,
        memory: &'a mut impl Tracked,
        mapper: Mapper,
        map: impl FnOnce(cl_uint, *const cl_event) -> Result<*mut c_void>,
    ) -> Result<Self> {
        let mut work = Work::begin(queue, call);
        work.writes(&*memory)?;
        let (count, events) = work.waits()?;
        let address = call.ok(runtime::non_null(map(count, events)?))?;
        let tracker = memory.tracker();
        tracker.set_mapped(true);
        Ok(Self {
            queue,
            tracker,
            address,
            mapper: Some(mapper),
        })
    }

    /// The first element, unless the driver's address does not suit a `T`.
    pub(super) fn start<T>(&self, call: Call) -> Result<NonNull<T>> {
        super::allocation::aligned(call, self.address)
    }

    /// Unmaps and waits for that, so that every queue sees what the host wrote.
    pub(super) fn end(&mut self) -> Result<()> {
        let Some(mapper) = self.mapper.take() else {
            return Ok(());
        };
        let call = Call::new(match mapper {
            Mapper::Memory(_) => "clEnqueueUnmapMemObject",
            Mapper::Svm => "clEnqueueSVMUnmap",
        });
        let (queue, mut work) = (self.queue.as_raw(), Work::begin(self.queue, call));
        // SAFETY: this is the mapping's own address, and no slice of it is left.
        call.check(call.ok(unsafe {
            match mapper {
                Mapper::Memory(raw) => {
                    clEnqueueUnmapMemObject(queue, raw, self.address, 0, null(), work.event())
                }
                Mapper::Svm => clEnqueueSVMUnmap(queue, self.address, 0, null(), work.event()),
            }
        })?)?;
        work.wait()?;
        self.tracker.set_mapped(false);
        Ok(())
    }
}

impl Drop for Mapping<'_> {
    fn drop(&mut self) {
        // After a failure the memory stays marked, and its next use says so.
        let _ = self.end();
    }
}

/// Part of a [`Buffer`] or an [`Svm`] as a slice to read. Dropping it unmaps, and waits for that.
pub struct Mapped<'a, T> {
    /// `None` for no elements, which drivers refuse to map.
    mapping: Option<Mapping<'a>>,
    elements: NonNull<[T]>,
    _borrow: PhantomData<&'a mut [T]>,
}

// SAFETY: it stands for a `&mut [T]`.
unsafe impl<T: Send> Send for Mapped<'_, T> {}
// SAFETY: it stands for a `&mut [T]`.
unsafe impl<T: Sync> Sync for Mapped<'_, T> {}

impl<'a, T> Mapped<'a, T> {
    /// # Safety
    /// `map` maps `bytes` of initialised elements.
    pub(super) unsafe fn new(
        call: Call,
        bytes: usize,
        map: impl FnOnce() -> Result<Mapping<'a>>,
    ) -> Result<Self> {
        let mapping = (bytes > 0).then(map).transpose()?;
        let start = mapping
            .as_ref()
            .map_or(Ok(NonNull::dangling()), |it| it.start(call))?;
        let elements = NonNull::slice_from_raw_parts(start, bytes / size_of::<T>());
        Ok(Self {
            mapping,
            elements,
            _borrow: PhantomData,
        })
    }

    /// Unmaps as dropping does, but reports a failure.
    #[doc(alias = "clEnqueueUnmapMemObject")]
    #[doc(alias = "clEnqueueSVMUnmap")]
    pub fn unmap(mut self) -> Result<()> {
        self.mapping.as_mut().map_or(Ok(()), Mapping::end)
    }
}

impl<T> Deref for Mapped<'_, T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        // SAFETY: the elements are mapped, aligned and initialised, and no command can use them.
        unsafe { self.elements.as_ref() }
    }
}

impl<T: fmt::Debug> fmt::Debug for Mapped<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

/// Part of a [`Buffer`] or an [`Svm`] as a slice to change. Dropping it unmaps, and waits for that.
#[derive(Debug)]
pub struct MappedMut<'a, T>(pub(super) Mapped<'a, T>);

impl<T> MappedMut<'_, T> {
    /// Unmaps as dropping does, but reports a failure.
    pub fn unmap(self) -> Result<()> {
        self.0.unmap()
    }
}

impl<T> Deref for MappedMut<'_, T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> DerefMut for MappedMut<'_, T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as for `Mapped`, and the elements are mapped for writing.
        unsafe { self.0.elements.as_mut() }
    }
}

pub(super) const READ_WRITE: cl_map_flags = CL_MAP_READ | CL_MAP_WRITE;

impl Queue {
    /// Lets the host read a range of a buffer in place, once its commands have ended.
    #[doc(alias = "clEnqueueMapBuffer")]
    pub fn map<'a, T: Pod>(
        &'a self,
        buffer: &'a mut Buffer<T>,
        range: impl RangeBounds<usize>,
    ) -> Result<Mapped<'a, T>> {
        self.map_for(CL_MAP_READ, buffer, range)
    }

    /// Lets the host change a range of a buffer in place, once its commands have ended.
    pub fn map_mut<'a, T: Pod>(
        &'a self,
        buffer: &'a mut Buffer<T>,
        range: impl RangeBounds<usize>,
    ) -> Result<MappedMut<'a, T>> {
        self.map_for(READ_WRITE, buffer, range).map(MappedMut)
    }

    fn map_for<'a, T: Pod>(
        &'a self,
        flags: cl_map_flags,
        buffer: &'a mut Buffer<T>,
        range: impl RangeBounds<usize>,
    ) -> Result<Mapped<'a, T>> {
        CALL.ok(self.home().admit(buffer.home()))?;
        let (offset, bytes) = CALL.ok(runtime::range::<T>("buffer", buffer.len(), range))?;
        let raw = buffer.as_raw();
        // SAFETY: the range is within the buffer, which is initialised.
        unsafe {
            Mapped::new(CALL, bytes, || {
                Mapping::new(self, CALL, buffer, Mapper::Memory(raw), |count, events| {
                    self.map_bytes(raw, flags, (offset, bytes), (count, events))
                })
            })
        }
    }

    /// # Safety
    /// The range is within the buffer, and the wait list is whole.
    pub(super) unsafe fn map_bytes(
        &self,
        buffer: cl_mem,
        flags: cl_map_flags,
        (offset, bytes): (usize, usize),
        (count, events): (cl_uint, *const cl_event),
    ) -> Result<*mut c_void> {
        let mut status = 0;
        // SAFETY: by the contract.
        let address = CALL.ok(unsafe {
            clEnqueueMapBuffer(
                self.as_raw(),
                buffer,
                CL_TRUE,
                flags,
                offset,
                bytes,
                count,
                events,
                null_mut(),
                &mut status,
            )
        })?;
        CALL.check(status).map(|()| address)
    }
}

pub(super) const CALL: Call = Call::new("clEnqueueMapBuffer");
