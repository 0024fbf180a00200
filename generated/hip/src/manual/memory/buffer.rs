//! Typed linear memory.

use super::block::Block;
use crate::manual::vocabulary::*;
use std::fmt;
use std::marker::PhantomData;

/// A slice of `T` in memory that a device can reach. Dropping it waits for the transfers on it.
///
/// A [`Stream`] or a [`Device`] reads, writes, copies and fills it. If it is
/// [on the host](Self::zeroed_on_host) or [`Managed`], the host can also [`map`](Self::map) it.
#[doc(alias = "hipFree")]
#[doc(alias = "hipIpcCloseMemHandle")]
#[doc(alias = "hipDeviceptr_t")]
pub struct Buffer<T: Pod> {
    pub(super) block: Arc<Block>,
    len: usize,
    _element: PhantomData<T>,
}

impl<T: Pod> Buffer<T> {
    /// Takes over memory, also if this fails.
    ///
    /// # Safety
    /// `address` has room for `len` elements, and came from where `origin` says.
    pub(crate) unsafe fn own(
        call: Call,
        address: *mut c_void,
        len: usize,
        home: Home,
        origin: Origin,
    ) -> Result<Self> {
        let block = Arc::new(Block {
            address,
            home,
            origin,
            usage: Usage::default(),
        });
        require(call, size_of::<T>() > 0, "T", "has no size")?;
        let aligned = address.cast::<T>().is_aligned();
        require(
            call,
            aligned,
            "T",
            "needs more alignment than the runtime gives",
        )?;
        if len > 0 {
            call.ok(runtime::non_null(address))?;
        }
        Ok(Self {
            block,
            len,
            _element: PhantomData,
        })
    }

    /// Takes over a new allocation, and zeroes it.
    ///
    /// # Safety
    /// As for [`Self::own`].
    pub(crate) unsafe fn fresh(
        call: Call,
        address: *mut c_void,
        len: usize,
        home: Home,
        origin: Origin,
    ) -> Result<Self> {
        // SAFETY: by the contract.
        let mut buffer = unsafe { Self::own(call, address, len, home, origin) }?;
        Stream::for_one_call(home)?.zero(&mut buffer, ..)?;
        Ok(buffer)
    }

    /// Allocates a copy of `data` on a device.
    pub fn from_slice(device: &Device, data: &[T]) -> Result<Self> {
        // SAFETY: it is written whole before anything else can reach it.
        let mut buffer = unsafe { Self::uninit(device, data.len()) }?;
        Stream::for_one_call(device.home())?.write(&mut buffer, 0, data)?;
        Ok(buffer)
    }

    /// Takes over device memory, also if this fails.
    ///
    /// # Safety
    /// `raw` is from `hipMalloc` on that device, and holds `len` initialised elements. No other
    /// code frees it, or uses it in a way that this type's own methods would not allow.
    pub unsafe fn from_raw(device: &Device, raw: *mut c_void, len: usize) -> Result<Self> {
        // SAFETY: by the contract.
        unsafe {
            Self::own(
                Call::new("Buffer::from_raw"),
                raw,
                len,
                device.home(),
                Origin::Device,
            )
        }
    }

    /// The address on the device, which is null for an empty buffer.
    #[inline(always)]
    pub fn as_raw(&self) -> *mut c_void {
        self.block.address
    }

    /// Gives up the memory. Commands on it may still be running.
    ///
    /// `hipFree` frees it, or `hipHostFree` if it is on the host. What an import, a module or an
    /// address range lent stays theirs, and those then live for good, so that it stays valid.
    #[must_use = "the memory is now the caller's to free"]
    pub fn into_raw(mut self) -> *mut c_void {
        let address = self.as_raw();
        match Arc::get_mut(&mut self.block) {
            Some(block) => std::mem::forget(std::mem::replace(&mut block.origin, Origin::Gone)),
            // A graph or a texture has it too, and must not free it either.
            None => std::mem::forget(self),
        }
        address
    }

    /// The number of elements.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether it has no element.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Its device.
    pub fn device(&self) -> Device {
        self.home().device()
    }

    pub(crate) fn home(&self) -> Home {
        self.block.home
    }

    pub(crate) fn bytes(&self) -> usize {
        self.len * size_of::<T>()
    }

    pub(crate) fn is_on_host(&self) -> bool {
        matches!(self.block.origin, Origin::Host)
    }

    pub(crate) fn kept(&self) -> Kept {
        self.block.clone()
    }
}

impl<T: Pod> Tracked for Buffer<T> {
    fn add_to(&self, uses: &mut Uses, access: Access) {
        uses.add(self.kept(), access);
    }

    fn is_mappable(&self) -> bool {
        matches!(self.block.origin, Origin::Host | Origin::Managed)
    }
}

impl<T: Pod> fmt::Debug for Buffer<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut buffer = f.debug_struct("Buffer");
        buffer
            .field("address", &self.as_raw())
            .field("len", &self.len)
            .finish()
    }
}

impl Stream {
    /// Copies a whole buffer into a new vector.
    pub fn read_to_vec<T: Pod>(&self, buffer: &Buffer<T>) -> Result<Vec<T>> {
        let mut data = Call::new("read_to_vec").ok(runtime::zeroed_vec("buffer", buffer.len()))?;
        self.read(buffer, 0, &mut data)?;
        Ok(data)
    }
}

impl Device {
    /// Copies a whole buffer into a new vector.
    pub fn read_to_vec<T: Pod>(&self, buffer: &Buffer<T>) -> Result<Vec<T>> {
        let mut data = Call::new("read_to_vec").ok(runtime::zeroed_vec("buffer", buffer.len()))?;
        self.read(buffer, 0, &mut data)?;
        Ok(data)
    }
}
