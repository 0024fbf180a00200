//! Device memory of every kind, and the host's ways into it.
//!
//! Buffers, images and pipes are generated handles around a [`Memory`], and this folder adds their
//! state and the constructors that take several calls. [`Svm`] and [`Usm`] are plain addresses.
//! Each has one owner, is initialised before safe code can read it, and has a tracker of its
//! commands.

mod allocation;
mod buffer;
mod image;
mod image_mapping;
mod mapping;
mod pinned;
mod pipe;
mod pixels;
mod split;
mod svm;
mod usm;

pub(crate) use buffer::Elements;
pub(crate) use image::Geometry;
pub use image_mapping::{MappedImage, MappedImageMut};
pub use mapping::{Mapped, MappedMut};
pub use pinned::Pinned;
pub(crate) use pipe::Packets;
pub use pixels::{Color, ImageFormat, ImageShape};
pub use svm::Svm;
pub use usm::Usm;

use super::commands::{Command, Tracked};
use super::prelude::*;
use crate::sys::{
    CL_MEM_ALLOC_HOST_PTR, CL_MEM_HOST_NO_ACCESS, CL_MEM_HOST_READ_ONLY, CL_MEM_HOST_WRITE_ONLY,
    CL_MEM_KERNEL_READ_AND_WRITE, CL_MEM_READ_ONLY, CL_MEM_READ_WRITE, CL_MEM_WRITE_ONLY,
    cl_mem_flags,
};

/// The flags that give no meaning to a host pointer, and leave memory as it is.
pub(crate) const PLAIN_MEM_FLAGS: cl_mem_flags = CL_MEM_READ_WRITE
    | CL_MEM_WRITE_ONLY
    | CL_MEM_READ_ONLY
    | CL_MEM_ALLOC_HOST_PTR
    | CL_MEM_HOST_WRITE_ONLY
    | CL_MEM_HOST_READ_ONLY
    | CL_MEM_HOST_NO_ACCESS
    | CL_MEM_KERNEL_READ_AND_WRITE;

impl<T: Pod> Tracked for Buffer<T> {
    fn tracker(&self) -> &Tracker<Command> {
        &self.base.state
    }

    fn memory(&self) -> Option<&Memory> {
        Some(self)
    }
}

impl Tracked for Image {
    fn tracker(&self) -> &Tracker<Command> {
        &self.base.state
    }

    fn memory(&self) -> Option<&Memory> {
        Some(self)
    }
}
