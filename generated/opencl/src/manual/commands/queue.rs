//! A queue's properties, and wait lists.
//!
//! [`Queue::after`] returns a copy of the queue's value that carries a list of events. Every
//! command reads that list from its queue, so no command needs a parameter for one.

use crate::manual::prelude::*;
use crate::sys::{
    CL_QUEUE_ON_DEVICE, CL_QUEUE_ON_DEVICE_DEFAULT, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE,
    CL_QUEUE_PROFILING_ENABLE, cl_command_queue_properties, cl_event, cl_uint,
};
use std::marker::PhantomData;
use std::mem::ManuallyDrop;
use std::ops::Deref;

/// The properties that a [`Queue`] may have. The other bits are for a [`DeviceQueue`], or are
/// vendors' modes that weaken a queue's order.
pub(crate) const HOST_QUEUE_PROPERTIES: cl_command_queue_properties =
    CL_QUEUE_PROFILING_ENABLE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;

/// The properties of a [`DeviceQueue`], which OpenCL requires to be out of order.
pub(crate) const DEVICE_QUEUE_PROPERTIES: cl_command_queue_properties =
    CL_QUEUE_ON_DEVICE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;

/// The properties of the [`DeviceQueue`] that kernels use when they name none.
pub(crate) const DEFAULT_DEVICE_QUEUE_PROPERTIES: cl_command_queue_properties =
    DEVICE_QUEUE_PROPERTIES | CL_QUEUE_ON_DEVICE_DEFAULT;

/// The events that a view's commands wait for.
#[derive(Default)]
pub(crate) struct WaitList {
    /// As C takes them, so that a launch has nothing to work out.
    pub(crate) count: cl_uint,
    pub(crate) pointer: *const cl_event,
    pub(super) raw: Vec<cl_event>,
}

// SAFETY: `pointer` leads into `raw`, neither changes, and any thread may use an event.
unsafe impl Send for WaitList {}
// SAFETY: as above.
unsafe impl Sync for WaitList {}

/// A view of a [`Queue`] whose commands wait for some events. [`Queue::after`] makes it, and it
/// derefs to the queue.
///
/// ```
/// # bindery_testkit::opencl_example!(device, context, queue);
/// use bindery_opencl::{Buffer, MemFlags, Queue};
///
/// let other = Queue::new(&context, &device)?;
/// let earlier = other.marker()?;
///
/// let mut buffer = Buffer::<u8>::zeroed(&queue, MemFlags::READ_WRITE, 2)?;
/// let view = queue.after([&earlier])?;
/// view.fill(&mut buffer, .., 9)?;
/// assert!(earlier.is_complete()?);
/// # Ok::<(), bindery_opencl::Error>(())
/// ```
#[derive(Debug)]
pub struct After<'a> {
    /// Releasing a queue flushes it, so this one has no reference of its own.
    view: ManuallyDrop<Queue>,
    _borrows: PhantomData<(&'a Queue, &'a Event)>,
}

impl Queue {
    /// A view of this queue whose commands start only when `events` have ended.
    ///
    /// ```no_run
    /// # use bindery_opencl::*;
    /// # fn order(first: &Queue, second: &Queue, buffer: &mut Buffer<u8>) -> Result<()> {
    /// let earlier = first.marker()?;
    /// second.after([&earlier])?.fill(buffer, .., 0)?;
    /// # Ok(()) }
    /// ```
    ///
    /// A clone of the view is the plain queue again.
    ///
    /// # Errors
    /// Fails with [`ErrorKind::InvalidArgument`] if an event is of another context.
    #[doc(alias = "event_wait_list")]
    pub fn after<'a>(&'a self, events: impl IntoIterator<Item = &'a Event>) -> Result<After<'a>> {
        const CALL: Call = Call::new("Queue::after");
        let mut raw = self.state.raw.clone();
        for event in events {
            CALL.ok(self.home().admit(event.home()))?;
            raw.push(event.as_raw());
        }
        let state = WaitList {
            count: CALL.ok(runtime::length("events", raw.len()))?,
            pointer: runtime::null_if_empty(&raw),
            raw,
        };
        Ok(After {
            view: ManuallyDrop::new(Self {
                raw: self.raw,
                home: self.home,
                state,
                kept: self.kept.clone(),
            }),
            _borrows: PhantomData,
        })
    }

    /// The queue's context.
    ///
    /// # Errors
    /// Fails with the driver's status if it cannot answer the query.
    #[inline]
    pub fn context(&self) -> Result<Context> {
        self.info(QueueInfo::CONTEXT)
    }

    /// The queue's device.
    ///
    /// # Errors
    /// Fails with the driver's status if it cannot answer the query.
    #[inline]
    pub fn device(&self) -> Result<Device> {
        self.info(QueueInfo::DEVICE)
    }
}

impl Deref for After<'_> {
    type Target = Queue;

    #[inline]
    fn deref(&self) -> &Queue {
        &self.view
    }
}

impl Drop for After<'_> {
    #[inline]
    fn drop(&mut self) {
        (self.view.state, self.view.kept) = Default::default();
    }
}
