//! Devices and their properties.

use super::commands::is_fatal;
use super::vocabulary::*;
use crate::sys::{self, hipDeviceProp_tR0600, hipMemLocation, hipMemLocationTypeDevice};
use std::ffi::c_char;
use std::fmt;

/// Which runtime the program has loaded, or loads now. `BINDERY_HIP_BACKEND` chooses between
/// `amd` and `nvidia`.
#[inline]
pub fn backend() -> Result<Backend> {
    Call::new("backend").ok(sys::backend())
}

/// A GPU. Its transfers, such as [`read`](Self::read), block and need no [`Stream`].
#[doc(alias = "hipDevice_t")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Device(pub(crate) c_int);

impl Device {
    /// Every device. The list is empty if a runtime is installed but finds none.
    #[inline]
    pub fn all() -> Result<Vec<Self>> {
        let none = [Status::NO_DEVICE, Status::INSUFFICIENT_DRIVER];
        match Self::count() {
            Err(error) if error.status().is_some_and(|it| none.contains(&it)) => Ok(Vec::new()),
            count => (0..count?).map(Self::new).collect(),
        }
    }

    /// The first device. `HIP_VISIBLE_DEVICES` or `CUDA_VISIBLE_DEVICES` says which that is.
    #[inline]
    pub fn preferred() -> Result<Self> {
        Self::count()?;
        Self::new(0)
    }

    /// Its number, as C knows it.
    #[inline(always)]
    pub fn as_raw(&self) -> c_int {
        self.0
    }

    #[inline(always)]
    pub(crate) fn home(&self) -> Home {
        Home::of(self.0)
    }

    #[inline]
    pub(crate) fn location(&self) -> hipMemLocation {
        hipMemLocation {
            type_: hipMemLocationTypeDevice,
            id: self.0,
        }
    }

    /// Waits, and returns whether nothing is known to run on the device.
    #[inline]
    pub(crate) fn wait_until_done(&self) -> bool {
        // Unlike `synchronize`, this waits for no callback, which may be waiting for the caller.
        let wait = || {
            let _entered = self.home().make_current()?;
            let _capture_guard = CaptureGuard::whole_device(Call::new("hipDeviceSynchronize"))?;
            // SAFETY: it takes nothing, and no capture is under way.
            unsafe { checked!(hipDeviceSynchronize()) }
        };
        (wait().err()).is_none_or(|error| error.status().is_some_and(is_fatal))
    }
}

/// What a device says of itself in one call. [`Device::attribute`] has the rest.
#[doc(alias = "hipDeviceProp_t")]
#[derive(Clone)]
pub struct DeviceProperties(Box<hipDeviceProp_tR0600>);

// SAFETY: its two pointers are addresses of registers, which nothing here follows.
unsafe impl Send for DeviceProperties {}
// SAFETY: as above.
unsafe impl Sync for DeviceProperties {}

#[inline]
fn text(chars: &[c_char]) -> String {
    runtime::text_of(bytemuck::cast_slice(chars)).into_owned()
}

impl DeviceProperties {
    #[inline]
    pub(crate) fn new(raw: hipDeviceProp_tR0600) -> Self {
        Self(Box::new(raw))
    }

    /// Every field, as C has it.
    #[inline]
    pub fn as_raw(&self) -> &hipDeviceProp_tR0600 {
        &self.0
    }

    /// The product's name.
    #[inline]
    pub fn name(&self) -> String {
        text(&self.0.name)
    }

    /// What to [compile](Program::compile) for, such as `gfx90a:sramecc+:xnack-` or `sm_90`.
    #[doc(alias = "gcnArchName")]
    #[inline]
    pub fn architecture(&self) -> String {
        text(&self.0.gcnArchName)
    }

    /// The size of its memory in bytes.
    #[inline]
    pub fn total_memory(&self) -> usize {
        self.0.totalGlobalMem
    }

    /// The number of multiprocessors, or compute units.
    #[inline]
    pub fn multiprocessors(&self) -> usize {
        self.0.multiProcessorCount as usize
    }

    /// The number of threads that run in step: 32 or 64.
    #[inline]
    pub fn warp_size(&self) -> usize {
        self.0.warpSize as usize
    }

    /// The most threads that a block can have.
    #[inline]
    pub fn max_threads_per_block(&self) -> usize {
        self.0.maxThreadsPerBlock as usize
    }

    /// The bytes of shared memory that a block can have without asking for more.
    #[inline]
    pub fn shared_memory_per_block(&self) -> usize {
        self.0.sharedMemPerBlock
    }
}

impl fmt::Debug for DeviceProperties {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DeviceProperties")
            .field("name", &self.name())
            .field("architecture", &self.architecture())
            .finish_non_exhaustive()
    }
}
