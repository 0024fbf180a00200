//! Sub-buffers, which only come from splitting a buffer in two, and only go by joining those two.
//!
//! So no two buffers that a program can use overlap, and each element keeps one owner. The buffer
//! that was split is kept, out of use, by both of its parts.

use crate::manual::commands::Tracked;
use crate::manual::prelude::*;
use crate::sys::{CL_BUFFER_CREATE_TYPE_REGION, cl_buffer_region, clCreateSubBuffer};
use std::sync::Arc;

const SPLIT: Call = Call::new("clCreateSubBuffer");

/// A buffer that is out of use while its two parts exist. It must outlive them: Intel's runtime
/// forgets a released parent, and NVIDIA's crashes if a sub-buffer goes before one inside it.
pub(super) struct Whole {
    memory: Memory,
    origin: Origin,
}

/// What a buffer was split from, if anything.
#[derive(Default)]
pub(super) struct Origin(Option<Arc<Whole>>);

/// Each split of a part makes the chain of wholes longer, so a drop must not recurse along it.
impl Drop for Origin {
    fn drop(&mut self) {
        while let Some(mut whole) = self.0.take().and_then(Arc::into_inner) {
            self.0 = whole.origin.0.take();
        }
    }
}

impl<T: Pod> Buffer<T> {
    /// Keeps the elements before `at`, and returns the rest as a buffer of its own. Both are then
    /// sub-buffers of the same memory; nothing is copied. It waits for the buffer's transfers.
    ///
    /// In bytes, `at` is a multiple of [`DeviceInfo::MEM_BASE_ADDR_ALIGN`], which counts bits.
    ///
    /// # Errors
    /// Fails with [`ErrorKind::InvalidArgument`] if a part would be empty, or the buffer is still
    /// mapped. Fails with the driver's status if `at` is not aligned or a part cannot be made, and
    /// with [`ErrorKind::BadAnswer`] if the end of a transfer cannot be confirmed. The buffer then
    /// stays whole.
    #[doc(alias = "clCreateSubBuffer")]
    pub fn split_off(&mut self, at: usize) -> Result<Self> {
        if at == 0 || at >= self.len() {
            return Err(SPLIT.error(Fault::argument("at", "leaves one part empty")));
        }
        self.make_idle(SPLIT)?;
        if self.state.origin.0.is_none() {
            self.move_to_device()?;
        }
        // SAFETY: the parts are disjoint, and take the place of their only owner.
        let (front, mut back) = unsafe { (self.part(0, at)?, self.part(at, self.len() - at)?) };
        let Self { base, state } = std::mem::replace(self, front);
        let whole = Arc::new(Whole {
            memory: base,
            origin: state.origin,
        });
        (self.state.origin.0, back.state.origin.0) = (Some(whole.clone()), Some(whole));
        Ok(back)
    }

    /// Undoes [`Self::split_off`]: this buffer and `back` are the two parts that one call left. It
    /// waits for the transfers of both.
    ///
    /// # Errors
    /// Fails with [`ErrorKind::InvalidArgument`] if the two are not the parts of one split, or one
    /// is still mapped, and with [`ErrorKind::BadAnswer`] if the end of a transfer cannot be
    /// confirmed. This buffer is then as it was, and [`Error::recover`] returns `back`.
    pub fn unsplit(&mut self, mut back: Self) -> Result<()> {
        if let Err(error) = self.prepare_to_join(&mut back) {
            return Err(back.return_in(error));
        }
        self.state.len += back.len();
        drop(back);
        let whole = self.state.origin.0.take().and_then(Arc::into_inner);
        let Whole { memory, origin } = whole.expect("a split has two parts");
        (self.base, self.state.origin) = (memory, origin);
        Ok(())
    }

    fn prepare_to_join(&mut self, back: &mut Self) -> Result<()> {
        let wholes = self
            .state
            .origin
            .0
            .as_ref()
            .zip(back.state.origin.0.as_ref());
        if !wholes.is_some_and(|(own, other)| Arc::ptr_eq(own, other)) {
            return Err(SPLIT.error(Fault::argument(
                "back",
                "is not the other part of one split",
            )));
        }
        self.make_idle(SPLIT)?;
        back.make_idle(SPLIT)
    }

    /// NVIDIA's driver loses what is written to the parts of a buffer that was never on the device.
    fn move_to_device(&mut self) -> Result<()> {
        let context = self.home().borrow_context();
        let devices = context.info(ContextInfo::DEVICES)?;
        let device = SPLIT.ok(runtime::first("context", &devices))?;
        Queue::new(&context, device)?.migrate(self, MigrationFlags::default())
    }

    /// # Safety
    /// The range is within this buffer, and the result will be the only owner of its elements.
    unsafe fn part(&self, start: usize, len: usize) -> Result<Self> {
        // A sub-buffer cannot have sub-buffers itself.
        let parent = self.info(MemInfo::ASSOCIATED_MEMOBJECT)?;
        let (parent, offset) = match parent.is_null() {
            true => (self.as_raw(), 0),
            false => (parent, self.info(MemInfo::OFFSET)?),
        };
        let region = cl_buffer_region {
            origin: offset + start * size_of::<T>(),
            size: len * size_of::<T>(),
        };
        let (region, mut status) = ((&raw const region).cast(), 0);
        // SAFETY: by the contract. A sub-buffer inherits its parent's flags.
        unsafe {
            let raw = SPLIT.ok(clCreateSubBuffer(
                parent,
                0,
                CL_BUFFER_CREATE_TYPE_REGION,
                region,
                &mut status,
            ))?;
            SPLIT.check(status)?;
            Self::adopt(raw, self.home())
        }
    }
}
