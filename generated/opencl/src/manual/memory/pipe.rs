//! The check that makes a memory object a [`Pipe<T>`].

use crate::manual::info::ask;
use crate::manual::prelude::*;
use crate::sys::{CL_PIPE_PACKET_SIZE, clGetPipeInfo};
use std::marker::PhantomData;

/// The state of a [`Pipe<T>`]. Making it checks that the pipe's packets have the size of a `T`.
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
