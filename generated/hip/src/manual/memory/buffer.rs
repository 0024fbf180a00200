//! Typed linear memory.
//!
//! A buffer adds an element type and a length to a `Block`. Its allocators and transfers are
//! generated from the overlay. This file has the constructor that all of those end in.

use super::block::{Allocation, Block, Origin};
use super::host::check_alignment;
use crate::Stream;
use crate::manual::commands::{Kept, Tracked, Usage, Uses};
use crate::manual::prelude::*;
use std::fmt;
use std::marker::PhantomData;

/// A run of `T` elements in memory that a device can reach.
///
/// ```no_run
/// use bindery_hip::{Buffer, Device, Stream};
///
/// let device = Device::preferred()?;
/// let stream = Stream::new(&device)?;
///
/// let samples = Buffer::from_slice(&device, &[1.0_f32, 2.0, 3.0])?;
/// let mut padded = Buffer::<f32>::zeroed(&device, 5)?;
/// stream.copy(&samples, .., &mut padded, 1)?;
/// assert_eq!(stream.read_to_vec(&padded)?, [0.0, 1.0, 2.0, 3.0, 0.0]);
/// # Ok::<(), bindery_hip::Error>(())
/// ```
///
/// A [`Stream`] or a [`Device`] reads, writes, copies and fills a buffer. Offsets and ranges count
/// elements. If the buffer is [on the host](Self::zeroed_on_host) or [`Managed`],
/// the host can also [`map`](Self::map) it. Dropping a buffer waits for the transfers on it.
///
/// # When a transfer fails
///
/// Every read, write, copy and fill of a buffer or an [`Array`] can fail in these ways:
///
/// | [`ErrorKind`] | Cause |
/// |---|---|
/// | `InvalidArgument` | The range or the box does not lie within the memory |
/// | `InvalidArgument` | The memory belongs to another device, and the method is not a `_peer` copy |
/// | `InvalidArgument` | A [`Mapped`] or [`MappedMut`] that conflicts with the transfer was forgotten |
/// | `InvalidArgument` | It is made during a [`Capture`] that cannot record it |
/// | `Unsupported` | On AMD, a capture is to record a fill or a rectangle of host or managed memory |
/// | `BadAnswer` | The runtime cannot confirm the end of this command, or of an earlier one on the memory |
/// | `Status` | The runtime reports a failure, which may be that of an earlier kernel |
#[doc(alias = "hipFree")]
#[doc(alias = "hipIpcCloseMemHandle")]
#[doc(alias = "hipDeviceptr_t")]
pub struct Buffer<T: Pod> {
    pub(super) block: Arc<Block>,
    len: usize,
    _element: PhantomData<T>,
}

impl<T: Pod> Buffer<T> {
    /// Takes over memory, and zeroes it if `allocation` says so. A failure frees the memory.
    ///
    /// # Safety
    /// `address` has room for the allocation's elements, and came from where its origin says.
    /// Unless it is zeroed here, each element is initialised before it is read.
    pub(crate) unsafe fn assemble(
        address: *mut c_void,
        home: Home,
        allocation: Allocation,
    ) -> Result<Self> {
        let (call, len) = (allocation.call, allocation.len);
        let block = Arc::new(Block {
            address,
            home,
            origin: allocation.origin,
            usage: Usage::default(),
        });
        require(call, size_of::<T>() > 0, "T", "has no size")?;
        check_alignment::<T>(call, address)?;
        if len > 0 {
            call.ok(runtime::non_null(address))?;
        }
        let mut buffer = Self {
            block,
            len,
            _element: PhantomData,
        };
        if allocation.needs_zeroing {
            Stream::for_one_call(home)?.zero(&mut buffer, ..)?;
        }
        Ok(buffer)
    }

    /// Allocates a copy of `data` on a device.
    ///
    /// # Errors
    /// Fails if the device has no room, if `T` has no size or needs more alignment than the runtime
    /// gives, or if the runtime reports that the copy failed.
    pub fn from_slice(device: &Device, data: &[T]) -> Result<Self> {
        // SAFETY: it is written whole before anything else can reach it.
        let mut buffer = unsafe { Self::uninit(device, data.len()) }?;
        buffer.initialise(data)?;
        Ok(buffer)
    }

    /// Writes the first contents of a new buffer, and waits for that.
    pub(super) fn initialise(&mut self, data: &[T]) -> Result<()> {
        Stream::for_one_call(self.home())?.write(self, 0, data)
    }

    /// Takes over device memory that other code has allocated.
    ///
    /// # Errors
    /// Fails if `T` has no size, if `raw` is not aligned for `T`, or if `raw` is null and `len` is
    /// not zero. The memory is then freed.
    ///
    /// # Safety
    /// `raw` is from `hipMalloc` on that device, and holds `len` initialised elements. No other
    /// code frees it, or uses it in a way that this type's own methods would not allow.
    pub unsafe fn from_raw(device: &Device, raw: *mut c_void, len: usize) -> Result<Self> {
        let allocation = Allocation::uninit(Call::new("Buffer::from_raw"), len, Origin::Device);
        // SAFETY: the caller promises that this describes the memory, and that it is initialised.
        unsafe { Self::assemble(raw, device.home(), allocation) }
    }

    /// The address on the device, which is null for an empty buffer.
    #[inline(always)]
    pub fn as_raw(&self) -> *mut c_void {
        self.block.address
    }

    /// Gives up the memory, and returns its address. Commands on it may still be running.
    ///
    /// Free it with `hipFree`, or with `hipHostFree` if it is on the host. Memory that came from an
    /// import, a module or an address range still belongs to that. Its owner is leaked, so that the
    /// address stays valid.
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

    /// The device that it was allocated for.
    pub fn device(&self) -> Device {
        self.home().device()
    }

    pub(crate) fn home(&self) -> Home {
        self.block.home
    }

    pub(crate) fn device_number(&self) -> c_int {
        self.device().as_raw()
    }

    pub(crate) fn bytes(&self) -> usize {
        self.len * size_of::<T>()
    }

    pub(crate) fn is_on_host(&self) -> bool {
        matches!(self.block.origin, Origin::Host)
    }

    /// A further owner of the memory, for a command, a graph or a texture.
    pub(crate) fn kept(&self) -> Kept {
        self.block.clone()
    }

    /// A new vector of the buffer's length, which `read` has filled.
    fn to_vec_by(&self, read: impl FnOnce(&mut [T]) -> Result<()>) -> Result<Vec<T>> {
        let mut data = Call::new("read_to_vec").ok(runtime::zeroed_vec("buffer", self.len))?;
        read(&mut data)?;
        Ok(data)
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
    ///
    /// # Errors
    /// Fails if the host has no room for the vector, or as [any transfer](Buffer#when-a-transfer-fails)
    /// can.
    pub fn read_to_vec<T: Pod>(&self, buffer: &Buffer<T>) -> Result<Vec<T>> {
        buffer.to_vec_by(|data| self.read(buffer, 0, data))
    }
}

impl Device {
    /// Copies a whole buffer into a new vector.
    ///
    /// # Errors
    /// Fails if the host has no room for the vector, or as [any transfer](Buffer#when-a-transfer-fails)
    /// can.
    pub fn read_to_vec<T: Pod>(&self, buffer: &Buffer<T>) -> Result<Vec<T>> {
        buffer.to_vec_by(|data| self.read(buffer, 0, data))
    }
}
