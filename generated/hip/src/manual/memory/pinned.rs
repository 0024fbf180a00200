//! Host memory that devices can copy to and from at full speed.

use crate::manual::vocabulary::*;
use crate::sys::{hipHostMallocPortable, hipHostRegisterMapped, hipHostRegisterPortable};
use std::fmt;
use std::mem::ManuallyDrop;
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;

/// The flags that leave the memory as coherent as any other.
pub(crate) const PLAIN_HOST_FLAGS: u32 = HostFlags::PORTABLE.as_raw()
    | HostFlags::MAPPED.as_raw()
    | HostFlags::NUMA_USER.as_raw()
    | HostFlags::COHERENT.as_raw();

/// A slice in page-locked host memory. Transfers to and from it are faster than with a `Vec`, and
/// can overlap with kernels.
#[doc(alias = "hipHostFree")]
#[doc(alias = "hipHostUnregister")]
pub struct Pinned<T: Pod> {
    /// Null if there is nothing to free.
    address: *mut c_void,
    len: usize,
    home: Home,
    /// The vector whose elements these are, unless the runtime allocated them.
    registered: Option<ManuallyDrop<Vec<T>>>,
}

// SAFETY: it owns its elements as a `Vec` does, and the runtime frees them from any thread.
unsafe impl<T: Pod + Send> Send for Pinned<T> {}
// SAFETY: as above.
unsafe impl<T: Pod + Sync> Sync for Pinned<T> {}

impl<T: Pod> Pinned<T> {
    /// Takes over a new allocation, and has `initialise` write it.
    ///
    /// # Safety
    /// `address` is from `hipHostMalloc`, with room for `len` elements. `initialise` writes all.
    unsafe fn own(
        address: *mut c_void,
        len: usize,
        home: Home,
        initialise: impl FnOnce(*mut T),
    ) -> Result<Self> {
        const CALL: Call = Call::new("hipHostMalloc");
        let pinned = Self {
            address,
            len,
            home,
            registered: None,
        };
        let aligned = address.cast::<T>().is_aligned();
        require(
            CALL,
            aligned,
            "T",
            "needs more alignment than the runtime gives",
        )?;
        if len * size_of::<T>() > 0 {
            initialise(CALL.ok(runtime::non_null(address))?.cast());
        }
        Ok(pinned)
    }

    /// # Safety
    /// `address` is from `hipHostMalloc`, with room for `len` elements.
    pub(crate) unsafe fn fresh(address: *mut c_void, len: usize, home: Home) -> Result<Self> {
        // SAFETY: by the contract, and zeros are a `T`.
        unsafe { Self::own(address, len, home, |start| start.write_bytes(0, len)) }
    }

    /// Allocates a copy of `data`. Any device can use it.
    pub fn from_slice(device: &Device, data: &[T]) -> Result<Self> {
        let _entered = device.home().make_current()?;
        let (mut address, len) = (null_mut(), data.len());
        // SAFETY: the new memory has room for `data`, and is written whole.
        unsafe {
            checked!(hipHostMalloc(
                &mut address,
                size_of_val(data),
                hipHostMallocPortable
            ))?;
            Self::own(address, len, device.home(), |start| {
                start.copy_from_nonoverlapping(data.as_ptr(), len)
            })
        }
    }

    /// Locks a vector's pages where they are. NVIDIA refuses a page that is locked already, which
    /// small vectors may share. After a failure, [`Error::recover`] gives the vector back.
    #[doc(alias = "hipHostRegister")]
    pub fn from_vec(device: &Device, mut data: Vec<T>) -> Result<Self> {
        Self::register(device, &mut data)
            .map_err(|error| runtime::give_back(error, data.into_any()))
    }

    /// Takes the elements only if it succeeds.
    fn register(device: &Device, data: &mut Vec<T>) -> Result<Self> {
        let (address, bytes) = (data.as_mut_ptr().cast(), size_of_val(data.as_slice()));
        if bytes == 0 {
            return Self::from_slice(device, data);
        }
        let _entered = device.home().make_current()?;
        let flags = hipHostRegisterPortable | hipHostRegisterMapped;
        // SAFETY: the vector is not touched again until its elements are unregistered.
        unsafe { checked!(hipHostRegister(address, bytes, flags)) }?;
        Ok(Self {
            address,
            len: data.len(),
            home: device.home(),
            registered: Some(ManuallyDrop::new(std::mem::take(data))),
        })
    }

    /// Unlocks the pages of [`from_vec`](Self::from_vec) and gives the vector back. Other pinned
    /// memory is copied, which aborts if the host has no room, as cloning a `Vec` does.
    pub fn into_vec(mut self) -> Vec<T> {
        self.unregister().unwrap_or_else(|| self.to_vec())
    }

    /// Like [`into_vec`](Self::into_vec), but a lack of room for the copy is an error, from which
    /// [`Error::recover`] gives the pinned memory back.
    pub fn try_into_vec(mut self) -> Result<Vec<T>> {
        if let Some(data) = self.unregister() {
            return Ok(data);
        }
        match Call::new("Pinned::try_into_vec").ok(runtime::zeroed_vec("self", self.len)) {
            Ok(mut copy) => {
                copy.copy_from_slice(&self);
                Ok(copy)
            }
            Err(error) => Err(runtime::give_back(error, self.into_any())),
        }
    }

    fn unregister(&mut self) -> Option<Vec<T>> {
        self.registered.as_ref()?;
        let _entered = self.home.make_current().ok()?;
        // SAFETY: this is the address that was registered, and a transfer would own `self`.
        unsafe { checked!(hipHostUnregister(self.address)) }.ok()?;
        (self.address, self.len) = (null_mut(), 0);
        self.registered.take().map(ManuallyDrop::into_inner)
    }

    pub(crate) fn as_raw(&self) -> *mut c_void {
        self.address
    }

    pub(crate) fn home(&self) -> Home {
        self.home
    }

    fn slice(&self) -> NonNull<[T]> {
        let start = NonNull::new(self.address.cast()).unwrap_or(NonNull::dangling());
        NonNull::slice_from_raw_parts(start, self.len)
    }
}

impl<T: Pod> Drop for Pinned<T> {
    fn drop(&mut self) {
        if self.registered.is_some() {
            // A vector that stays locked is leaked.
            self.unregister();
        } else if !self.address.is_null()
            && let Ok(_entered) = self.home.make_current()
        {
            // SAFETY: this is the allocation's start, and a transfer would own `self`.
            let _ = unsafe { checked!(hipHostFree(self.address)) };
        }
    }
}

impl<T: Pod> Deref for Pinned<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        // SAFETY: the elements are aligned and initialised, and a transfer would own `self`.
        unsafe { self.slice().as_ref() }
    }
}

impl<T: Pod> DerefMut for Pinned<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`.
        unsafe { self.slice().as_mut() }
    }
}

impl<T: Pod + fmt::Debug> fmt::Debug for Pinned<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

// SAFETY: the elements do not move with this value, and are freed only when it is dropped.
unsafe impl<T: Pod> HostMemory<T> for Pinned<T> {
    fn elements(&self) -> *const [T] {
        self.slice().as_ptr()
    }

    fn into_any(self) -> Option<runtime::Input> {
        // SAFETY: a `Pinned<u8>` is `Send`.
        Some(unsafe { runtime::owner_of_pod(self) })
    }
}

// SAFETY: only this value reaches the elements.
unsafe impl<T: Pod> HostMemoryMut<T> for Pinned<T> {
    fn elements_mut(&mut self) -> *mut [T] {
        self.slice().as_ptr()
    }
}
