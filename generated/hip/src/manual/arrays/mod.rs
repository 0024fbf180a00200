//! Arrays, which a device lays out for its texture units, and the kernels' views of them.

mod array;
mod shape;
mod texel;
mod texture;

pub(crate) use array::Texels;
pub use shape::ArrayShape;
pub use texel::Texel;
pub(crate) use texel::format;
pub use texture::Sampling;
pub(crate) use texture::{View, of_array, of_buffer, of_mipmaps, of_pitched};
