//! Wait lists. They ride on a view of the queue, so that no command needs a parameter for one.

use crate::manual::vocabulary::*;
use crate::sys::{cl_event, cl_uint};
use std::marker::PhantomData;
use std::mem::ManuallyDrop;
use std::ops::Deref;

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

/// A [`Queue`] whose commands wait for some events. It derefs to the queue.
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
    #[inline]
    pub fn context(&self) -> Result<Context> {
        self.info(QueueInfo::CONTEXT)
    }

    /// The queue's device.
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
