//! The types that an array's elements can have.

use crate::manual::vocabulary::*;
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
