//! Memory that moves between the host and the devices as they touch it.

use crate::manual::vocabulary::*;

/// A [`Buffer`] whose pages move to whichever of the host and the devices touches them. The host
/// reaches it through [`map`](Buffer::map) and [`map_mut`](Buffer::map_mut).
#[derive(Debug)]
pub struct Managed<T: Pod> {
    pub(crate) buffer: Buffer<T>,
}

super::stands_for_buffer!(Managed);

impl<T: Pod> Managed<T> {
    /// Allocates a copy of `data`.
    pub fn from_slice(device: &Device, data: &[T]) -> Result<Self> {
        // SAFETY: it is written whole before anything else can reach it.
        let mut managed = unsafe { Self::uninit(device, data.len()) }?;
        Stream::for_one_call(device.home())?.write(&mut managed, 0, data)?;
        Ok(managed)
    }
}
