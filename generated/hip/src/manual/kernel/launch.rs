//! Launches. The crate does not record which buffers a launch uses, so a launch allocates nothing.
//! Only in a capture are the kernel and its arguments gathered, for the graph to keep.

use super::Grid;
use super::arg::Args;
use crate::manual::commands::Uses;
use crate::manual::prelude::*;
use crate::sys::{hipModuleLaunchCooperativeKernel, hipModuleLaunchKernel};
use crate::{Kernel, Stream};

impl Stream {
    /// Queues a kernel with a tuple of [arguments](arg), and returns at once. A grid without
    /// blocks does nothing.
    ///
    /// In a [capture](Graph::capture), the graph keeps the kernel and the arguments alive.
    ///
    /// # Errors
    /// - [`ErrorKind::InvalidArgument`] if the kernel is of another device, if a size of the grid
    ///   does not fit in 32 bits, or if the stream is that of a capture that has ended.
    /// - The runtime's status if it cannot start the kernel, as when a block has too many threads.
    ///
    /// A fault while the kernel runs is reported by a later call, such as a wait.
    ///
    /// # Safety
    /// - The arguments have the number and the types of the kernel's parameters, and the kernel's
    ///   device can reach their memory.
    /// - With this grid, the kernel stays within its memory, writes none that is passed as `&`,
    ///   and is free of races.
    /// - Until it ends, the memory stays alive, and nothing that conflicts with it uses that
    ///   memory. Later commands on this stream are in order. Other streams and the host must
    ///   first wait, say for a [`marker`](Self::marker).
    /// - In a capture, the first two hold at each launch of the graph, and the third for what raw
    ///   pointers lead to.
    #[doc(alias = "hipModuleLaunchKernel")]
    #[inline(always)]
    pub unsafe fn launch(&self, kernel: &Kernel, grid: Grid, args: impl Args) -> Result<()> {
        const CALL: Call = Call::new("hipModuleLaunchKernel");
        let home = self.home();
        CALL.ok(home.admit(kernel.home()))?;
        let (blocks, threads, shared) = grid.narrow(CALL)?;
        if grid.is_empty() {
            return Ok(());
        }
        let _entered = home.make_current()?;
        let _recording = match &self.state().recorder {
            Some(recorder) => Some(recorder.keep(CALL, &kernel.uses(&args))?),
            None => None,
        };
        // SAFETY: the handles are live, C copies the arguments, and the rest is the contract.
        CALL.check(CALL.ok(args.lend(|values| unsafe {
            hipModuleLaunchKernel(
                kernel.as_raw(),
                blocks.x,
                blocks.y,
                blocks.z,
                threads.x,
                threads.y,
                threads.z,
                shared,
                self.as_raw(),
                values.as_mut_ptr(),
                null_mut(),
            )
        }))?)
    }

    /// Queues a kernel whose blocks all run at once, so that they can wait for each other.
    /// [`Kernel::max_active_blocks`] says how many fit. Otherwise it is like [`launch`](Self::launch).
    ///
    /// # Errors
    /// - [`ErrorKind::InvalidArgument`] if the kernel is of another device, if a size of the grid or
    ///   the number of its blocks does not fit in 32 bits, or on the stream of a capture.
    /// - The runtime's status if it cannot start the kernel, as when the blocks do not fit at once.
    ///
    /// # Safety
    /// As for [`launch`](Self::launch).
    #[doc(alias = "hipModuleLaunchCooperativeKernel")]
    pub unsafe fn launch_cooperative(
        &self,
        kernel: &Kernel,
        grid: Grid,
        args: impl Args,
    ) -> Result<()> {
        const CALL: Call = Call::new("hipModuleLaunchCooperativeKernel");
        CALL.ok(self.home().admit(kernel.home()))?;
        let (blocks, threads, shared) = grid.narrow(CALL)?;
        // AMD counts the blocks in 32 bits.
        let count = grid.blocks().into_iter().fold(1, usize::saturating_mul);
        require(CALL, u32::try_from(count).is_ok(), "grid", "is too large")?;
        let _entered = self.home().enter(CALL)?;
        if grid.is_empty() {
            return Ok(());
        }
        // SAFETY: as in `launch`.
        CALL.check(CALL.ok(args.lend(|values| unsafe {
            hipModuleLaunchCooperativeKernel(
                kernel.as_raw(),
                blocks.x,
                blocks.y,
                blocks.z,
                threads.x,
                threads.y,
                threads.z,
                shared,
                self.as_raw(),
                values.as_mut_ptr(),
            )
        }))?)
    }
}

impl Kernel {
    /// The handle as the `void *` that the calls for a host stub take. They accept a kernel too.
    #[inline]
    pub(crate) fn as_address(&self) -> *const c_void {
        self.as_raw().cast()
    }

    /// The resources that a graph must keep for a launch with these arguments.
    #[cold]
    pub(crate) fn uses(&self, args: &impl Args) -> Uses {
        let mut uses = Uses::default();
        uses.add(self.shared.clone(), Access::Read);
        args.keep(&mut uses);
        uses
    }
}
