//! Device memory of every kind, and the host's ways into it.

mod allocation;
mod buffer;
mod image;
mod image_mapping;
mod mapping;
mod pinned;
mod pixels;
mod split;
mod svm;
mod usm;

pub(crate) use buffer::Elements;
pub(crate) use image::Geometry;
pub use image_mapping::{MappedImage, MappedImageMut};
pub use mapping::{Mapped, MappedMut};
pub use pinned::Pinned;
pub use pixels::{Color, ImageFormat, ImageShape};
pub use svm::Svm;
pub use usm::Usm;

use super::info::ask;
use super::vocabulary::*;
use crate::sys::{
    CL_MEM_ALLOC_HOST_PTR, CL_MEM_HOST_NO_ACCESS, CL_MEM_HOST_READ_ONLY, CL_MEM_HOST_WRITE_ONLY,
    CL_MEM_KERNEL_READ_AND_WRITE, CL_MEM_READ_ONLY, CL_MEM_READ_WRITE, CL_MEM_WRITE_ONLY,
    CL_PIPE_PACKET_SIZE, cl_mem_flags, clGetPipeInfo,
};
use runtime::{Access, Progress};
use std::marker::PhantomData;

/// The flags that give no meaning to a host pointer, and leave memory as it is.
pub(crate) const PLAIN_MEM_FLAGS: cl_mem_flags = CL_MEM_READ_WRITE
    | CL_MEM_WRITE_ONLY
    | CL_MEM_READ_ONLY
    | CL_MEM_ALLOC_HOST_PTR
    | CL_MEM_HOST_WRITE_ONLY
    | CL_MEM_HOST_READ_ONLY
    | CL_MEM_HOST_NO_ACCESS
    | CL_MEM_KERNEL_READ_AND_WRITE;

/// Memory that a command can use.
pub(crate) trait Tracked {
    fn tracker(&self) -> &Tracker<Command>;

    /// The memory object, unless this is a plain allocation.
    fn memory(&self) -> Option<&Memory> {
        None
    }

    /// Waits for every command on it, and refuses it if it is mapped.
    fn make_idle(&mut self, call: Call) -> Result<()> {
        if !self.tracker().wait_until_done() {
            return super::commands::outcome(call, Progress::Running);
        }
        call.ok(self.tracker().conflicts(Access::Write, &mut Vec::new()))
    }
}

impl Tracked for Tracker<Command> {
    fn tracker(&self) -> &Tracker<Command> {
        self
    }
}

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

/// Says that a pipe's packets have the size of a `T`.
pub(crate) struct Packets<T>(PhantomData<T>);

impl<T> Packets<T> {
    pub(crate) fn load(pipe: &Memory) -> Result<Self> {
        const CALL: Call = Call::new("clGetPipeInfo");
        CALL.ok(pipe.home().require(Feature::Pipes.name()))?;
        // SAFETY: the memory is live, and the answer is a `cl_uint`.
        let size: u32 = unsafe { ask!(clGetPipeInfo(pipe.as_raw(), CL_PIPE_PACKET_SIZE)) }?;
        if size as usize != size_of::<T>() {
            return Err(CALL.error(Fault::argument(
                "T",
                format_args!("does not have the packets' {size} bytes"),
            )));
        }
        Ok(Self(PhantomData))
    }
}
