//! The types that an array's elements can have.
//!
//! A sealed trait gives each its kind of number and its count of channels. C's channel descriptor is
//! computed from those, so it always agrees with the Rust type.

use crate::manual::prelude::*;
use crate::sys::{
    hipChannelFormatDesc, hipChannelFormatKind, hipChannelFormatKindFloat,
    hipChannelFormatKindSigned, hipChannelFormatKindUnsigned,
};

mod sealed {
    pub trait Format {
        const KIND: super::hipChannelFormatKind;
        const CHANNELS: usize;
    }
}

/// An element of an [`Array`]: an integer of 8, 16 or 32 bits, `f32`, or an array of two or four
/// of those. Its channel descriptor follows from the type.
#[doc(alias = "hipChannelFormatDesc", alias = "hipCreateChannelDesc")]
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be an array's or a texture's element",
    note = "use an integer of 8, 16 or 32 bits, `f32`, or an array of two or four of those"
)]
/// An element of an [`Array`] or a [`Texture`]: an integer of 8, 16 or
/// 32 bits, `f32`, or an array of two or four of those.
///
/// ```no_run
/// use bindery_hip::{Array, ArrayFlags, Device, Result, Texel};
///
/// fn blank_image<T: Texel>(device: &Device) -> Result<Array<T>> {
///     Array::zeroed(device, [640, 480], ArrayFlags::DEFAULT)
/// }
///
/// let device = Device::preferred()?;
/// assert_eq!(blank_image::<[u8; 4]>(&device)?.channel_bits()?, [8, 8, 8, 8]);
/// assert_eq!(blank_image::<f32>(&device)?.channel_bits()?, [32, 0, 0, 0]);
/// # Ok::<(), bindery_hip::Error>(())
/// ```
///
/// The channel descriptor that C asks for follows from the type.
pub trait Texel: Pod + Send + Sync + sealed::Format {}

macro_rules! texels {
    ($($kind:ident: $($channel:ty)*;)*) => {$($(
        texels!($kind, $channel, 1);
        texels!($kind, [$channel; 2], 2);
        texels!($kind, [$channel; 4], 4);
    )*)*};
    ($kind:ident, $texel:ty, $channels:literal) => {
        impl Texel for $texel {}

        impl sealed::Format for $texel {
            const KIND: hipChannelFormatKind = $kind;
            const CHANNELS: usize = $channels;
        }
    };
}
texels! {
    hipChannelFormatKindSigned: i8 i16 i32;
    hipChannelFormatKindUnsigned: u8 u16 u32;
    hipChannelFormatKindFloat: f32;
}

/// The bits in each of the four channels of a descriptor.
#[inline]
pub(crate) fn channel_bits(format: hipChannelFormatDesc) -> [c_int; 4] {
    [format.x, format.y, format.z, format.w]
}

/// The channel descriptor of `T`.
pub(crate) fn format<T: Texel>() -> hipChannelFormatDesc {
    let bits = |channel| match channel < T::CHANNELS {
        true => (8 * size_of::<T>() / T::CHANNELS) as c_int,
        false => 0,
    };
    hipChannelFormatDesc {
        x: bits(0),
        y: bits(1),
        z: bits(2),
        w: bits(3),
        f: T::KIND,
    }
}
