//! Sets a kernel's arguments and queues it, in one call.
//!
//! The types were checked when the kernel was made, so a plain launch only calls C: once for each
//! argument, and once for the kernel. The crate does not record which memory a kernel uses.

use super::NdRange;
use super::arg::Args;
use crate::manual::commands::{Recording, SyncPoint, Work};
use crate::manual::prelude::*;
use crate::sys::{
    cl_event, clCommandNDRangeKernelKHR, clEnqueueNativeKernel, clEnqueueTask,
    clGetKernelSuggestedLocalWorkSizeKHR,
};
use std::sync::{Arc, Mutex};

const ENQUEUE: Call = Call::new("clEnqueueNDRangeKernel");

impl Queue {
    /// Queues a kernel to run once for each point of `range`, and returns at once. It allocates
    /// nothing, makes no event and does not flush.
    ///
    /// # Errors
    /// Fails with [`ErrorKind::InvalidArgument`] if an image is not of its parameter's kind, or the
    /// size of local memory overflows. Fails with the driver's status if it refuses an argument,
    /// which the message names, or the range. A failure of the kernel while it runs is not reported
    /// here.
    ///
    /// # Safety
    /// - The kernel is free of undefined behaviour with these arguments and this range: above
    ///   all, it stays within its memory and has no data race. It leaves that memory initialised.
    /// - The kernel and the arguments are of this queue's context. The arguments have the
    ///   kernel's types where those [could not be checked](crate::arg#what-is-checked), as with
    ///   the fields of structs and the formats of images.
    /// - A launch is not tracked. From its start to its end, nothing else writes, splits or joins
    ///   the memory that it uses, or reads or maps the memory that it writes. Commands on this same
    ///   queue keep to that by themselves if it is in order; order others with [`Self::after`].
    /// - [`Svm`] and [`Usm`] that it uses are kept, and not lent to the host, until it has ended.
    #[doc(alias = "clEnqueueNDRangeKernel")]
    #[doc(alias = "clSetKernelArg")]
    #[doc(alias = "clSetKernelArgSVMPointer")]
    #[doc(alias = "clSetKernelArgMemPointerINTEL")]
    #[inline(always)]
    pub unsafe fn launch<A: Args, const N: usize>(
        &self,
        kernel: &mut Kernel<A::Signature>,
        range: impl Into<NdRange<N>>,
        args: A,
    ) -> Result<()> {
        // SAFETY: by the contract.
        unsafe { self.enqueue(kernel, range.into(), &args, null_mut()) }
    }

    /// Like [`Self::launch`], but flushes and returns the launch's event.
    ///
    /// # Errors
    /// Fails as [`Self::launch`] does, or if the driver cannot flush the queue.
    ///
    /// # Safety
    /// As for [`Self::launch`].
    pub unsafe fn launch_with_event<A: Args, const N: usize>(
        &self,
        kernel: &mut Kernel<A::Signature>,
        range: impl Into<NdRange<N>>,
        args: A,
    ) -> Result<Event> {
        let mut work = Work::begin(self, ENQUEUE);
        // SAFETY: by the contract.
        unsafe { self.enqueue(kernel, range.into(), &args, work.event()) }?;
        work.defer()
    }

    #[inline(always)]
    unsafe fn enqueue<A: Args, const N: usize>(
        &self,
        kernel: &mut Kernel<A::Signature>,
        range: NdRange<N>,
        args: &A,
        event: *mut cl_event,
    ) -> Result<()> {
        // SAFETY: by the contract of `launch`. Each array has `N` entries, and the view borrows
        // the events of its wait list.
        ENQUEUE.check(unsafe {
            args.set_all(kernel)?;
            let (count, events) = (self.state.count, self.state.pointer);
            range.with_pointers(
                #[inline(always)]
                |[offset, global, local]| {
                    (kernel.state.functions.enqueue)(
                        self.raw, kernel.raw, N as u32, offset, global, local, count, events, event,
                    )
                },
            )
        })
    }

    /// Like [`Self::launch_with_event`] for a single work-item.
    ///
    /// # Errors
    /// Fails as [`Self::launch_with_event`] does.
    ///
    /// # Safety
    /// As for [`Self::launch`].
    #[doc(alias = "clEnqueueTask")]
    pub unsafe fn launch_task<A: Args>(
        &self,
        kernel: &mut Kernel<A::Signature>,
        args: A,
    ) -> Result<Event> {
        const CALL: Call = Call::new("clEnqueueTask");
        let mut work = Work::begin(self, CALL);
        let (count, events) = work.waits()?;
        // SAFETY: by the contract.
        CALL.check(CALL.ok(unsafe {
            args.set_all(kernel)?;
            clEnqueueTask(self.raw, kernel.raw, count, events, work.event())
        })?)?;
        work.defer()
    }

    /// The size of work-group that the driver would choose for this launch. Needs
    /// `cl_khr_suggested_local_work_size`.
    ///
    /// # Errors
    /// Fails with [`ErrorKind::Unsupported`] without the extension, and with
    /// [`ErrorKind::InvalidArgument`] if the kernel is of another context. Otherwise it refuses
    /// what [`Self::launch`] does.
    ///
    /// # Safety
    /// The arguments are of this queue's context, and have the kernel's types where those
    /// [could not be checked](crate::arg#what-is-checked).
    #[doc(alias = "clGetKernelSuggestedLocalWorkSizeKHR")]
    pub unsafe fn suggested_local_size<A: Args, const N: usize>(
        &self,
        kernel: &mut Kernel<A::Signature>,
        range: impl Into<NdRange<N>>,
        args: A,
    ) -> Result<[usize; N]> {
        const CALL: Call = Call::new("clGetKernelSuggestedLocalWorkSizeKHR");
        CALL.ok(self.home.require("cl_khr_suggested_local_work_size"))?;
        CALL.ok(self.home.admit(kernel.home))?;
        let (table, mut local) = (self.home.extensions(), [0; N]);
        // SAFETY: by the contract. Each array has `N` entries.
        CALL.check(CALL.ok(unsafe {
            args.set_all(kernel)?;
            range.into().with_pointers(|[offset, global, _]| {
                clGetKernelSuggestedLocalWorkSizeKHR(
                    table,
                    self.raw,
                    kernel.raw,
                    N as u32,
                    offset,
                    global,
                    local.as_mut_ptr(),
                )
            })
        })?)?;
        Ok(local)
    }

    /// Queues a closure as a command, on a device with [`ExecCapabilities::NATIVE_KERNEL`]. A
    /// panic in it is reported and goes no further. If the command fails before it runs, the
    /// closure is dropped.
    ///
    /// # Errors
    /// Fails with the driver's status if the device cannot run host functions, or the command
    /// cannot be queued, flushed or given its callback. It also fails if the callback thread cannot
    /// be started.
    ///
    /// # Safety
    /// The closure runs on the driver's thread, so it neither calls OpenCL nor drops a handle.
    #[doc(alias = "clEnqueueNativeKernel")]
    pub unsafe fn launch_native<F: FnOnce() + Send + 'static>(&self, closure: F) -> Result<Event> {
        const CALL: Call = Call::new("clEnqueueNativeKernel");
        type Slot<F> = Mutex<Option<F>>;
        unsafe extern "system" fn run<F: FnOnce()>(copy: *mut c_void) {
            // SAFETY: the driver calls once, with its copy of the address from below.
            let slot = unsafe { Arc::from_raw(copy.cast::<*const Slot<F>>().read_unaligned()) };
            let closure = runtime::lock(&slot).take();
            runtime::contain_panic(|| closure.into_iter().for_each(|closure| closure()));
        }
        let mut work = Work::begin(self, CALL);
        let (count, events) = work.waits()?;
        let slot: Arc<Slot<F>> = Arc::new(Mutex::new(Some(closure)));
        // This reference is the driver's, until `run` takes it over.
        let mut address = Arc::into_raw(slot.clone());
        let (data, size) = ((&raw mut address).cast(), size_of_val(&address));
        // Called once it is certain that the driver will not call `run` later.
        let free_unless_run = move || {
            if runtime::lock(&slot).take().is_some() {
                // SAFETY: `run` would have taken the closure, so the driver's reference is left.
                unsafe { Arc::decrement_strong_count(Arc::as_ptr(&slot)) };
            }
        };
        // SAFETY: the driver copies `size` bytes from `data`, and the caller vouches for the closure.
        let status = unsafe {
            clEnqueueNativeKernel(
                self.raw,
                Some(run::<F>),
                data,
                size,
                0,
                null(),
                null_mut(),
                count,
                events,
                work.event(),
            )
        };
        if let Err(error) = CALL.ok(status).and_then(|status| CALL.check(status)) {
            free_unless_run();
            return Err(error);
        }
        let event = work.defer()?;
        event.on_status(ExecutionStatus::COMPLETE, move |_| free_unless_run())?;
        Ok(event)
    }
}

impl CommandBuffer {
    /// Records a launch with these arguments.
    ///
    /// # Errors
    /// Fails with [`ErrorKind::InvalidArgument`] if the kernel is of another context, or a sync
    /// point is of another command buffer, and with the driver's status if the recording has ended.
    /// Otherwise it refuses what [`Queue::launch`] does.
    ///
    /// # Safety
    /// The arguments are of this buffer's context and outlive it, and have the kernel's types
    /// where those [could not be checked](crate::arg#what-is-checked).
    #[doc(alias = "clCommandNDRangeKernelKHR")]
    pub unsafe fn launch<A: Args, const N: usize>(
        &self,
        kernel: &mut Kernel<A::Signature>,
        range: impl Into<NdRange<N>>,
        args: A,
    ) -> Result<SyncPoint> {
        const CALL: Call = Call::new("clCommandNDRangeKernelKHR");
        CALL.ok(self.home.admit(kernel.home))?;
        let mut work = Recording::begin(self, CALL);
        let (count, points) = work.waits()?;
        // SAFETY: by the contract. Each array has `N` entries, and the buffer's existence shows
        // that the extension has a known revision.
        CALL.check(CALL.ok(unsafe {
            args.set_all(kernel)?;
            range.into().with_pointers(|[offset, global, local]| {
                clCommandNDRangeKernelKHR(
                    self.home.extensions(),
                    self.raw,
                    null_mut(),
                    null(),
                    kernel.raw,
                    N as u32,
                    offset,
                    global,
                    local,
                    count,
                    points,
                    work.event(),
                    null_mut(),
                )
            })
        })?)?;
        work.defer()
    }
}
