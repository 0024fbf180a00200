//! The one error type.

use super::prelude::*;
use crate::sys::{hipError_t, hiprtcResult};
use crate::{CompilerStatus, Status};
use runtime::{CallError, Recoverable, StatusError};
use std::any::Any;
use std::fmt;

/// A result with this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, and in which C function. `Display` and `Debug` both say so in words.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Inner>);

#[derive(Clone, PartialEq, Eq)]
struct Inner {
    call: &'static str,
    cause: Cause,
    build_log: Option<String>,
    input: Recoverable,
}

#[derive(Clone, PartialEq, Eq)]
enum Cause {
    Status(Status),
    Compiler(CompilerStatus),
    Fault(Fault),
}

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The runtime reported a failure, which [`Error::status`] has.
    Status,
    /// The compiler reported a failure, which [`Error::compiler_status`] has.
    Compiler,
    /// Neither ROCm nor CUDA could be opened, in a version that this crate knows.
    NoLibrary,
    /// The runtime or the device lacks the function, or what was asked of it.
    Unsupported,
    /// An argument was refused before it reached the runtime.
    InvalidArgument,
    /// The runtime's answer makes no sense.
    BadAnswer,
    /// The host has no memory left for what the call must allocate.
    OutOfMemory,
}

impl Error {
    #[cold]
    #[inline(never)]
    fn new(call: &'static str, cause: Cause) -> Self {
        Self(Box::new(Inner {
            call,
            cause,
            build_log: None,
            input: Recoverable::default(),
        }))
    }

    pub(crate) fn with_build_log(mut self, log: String) -> Self {
        self.0.build_log = (!log.is_empty()).then_some(log);
        self
    }

    /// Takes back what the failed call took by ownership, if it is a `T`: the host memory of a
    /// transfer, or the vector or buffer that was to become something else. Until then it lives as
    /// long as this error and its clones.
    ///
    /// ```no_run
    /// # use bindery_hip::*;
    /// # fn upload(stream: &Stream, buffer: &mut Buffer<f32>, samples: Vec<f32>) -> Vec<f32> {
    /// match stream.write_async(buffer, 0, samples).and_then(Pending::wait) {
    ///     Ok(samples) => samples,
    ///     Err(error) => error.recover().unwrap_or_default(),
    /// }
    /// # }
    /// ```
    ///
    /// Host memory does not come back if the driver cannot confirm that it has stopped using it.
    pub fn recover<T: Any>(&self) -> Option<T> {
        self.0.input.take()
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        match &self.0.cause {
            Cause::Status(Status::NOT_SUPPORTED | Status::UNSUPPORTED_LIMIT) => {
                ErrorKind::Unsupported
            }
            Cause::Status(_) => ErrorKind::Status,
            Cause::Compiler(_) => ErrorKind::Compiler,
            Cause::Fault(Fault::Load(error)) if !error.library_found() => ErrorKind::NoLibrary,
            Cause::Fault(Fault::Load(_) | Fault::Unsupported(_)) => ErrorKind::Unsupported,
            Cause::Fault(Fault::Argument(_)) => ErrorKind::InvalidArgument,
            Cause::Fault(Fault::OutOfMemory(_)) => ErrorKind::OutOfMemory,
            Cause::Fault(_) => ErrorKind::BadAnswer,
        }
    }

    /// The status of the call or of its command, if the runtime reported one.
    pub fn status(&self) -> Option<Status> {
        match self.0.cause {
            Cause::Status(status) => Some(status),
            _ => None,
        }
    }

    /// The status of the call, if hiprtc reported one.
    pub fn compiler_status(&self) -> Option<CompilerStatus> {
        match self.0.cause {
            Cause::Compiler(status) => Some(status),
            _ => None,
        }
    }

    /// The C function that failed or was not called.
    pub fn call(&self) -> &'static str {
        self.0.call
    }

    /// What the compiler said, after a failed build.
    pub fn build_log(&self) -> Option<&str> {
        self.0.build_log.as_deref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let call = self.0.call;
        let (name, number) = match &self.0.cause {
            Cause::Status(status) => (status.name(), status.as_raw()),
            Cause::Compiler(status) => (status.name(), status.as_raw()),
            Cause::Fault(fault) => return write!(f, "{call}: {fault}"),
        };
        match name {
            Some(name) => write!(f, "{call} failed with {name} ({number})"),
            None => write!(f, "{call} failed with the unknown status {number}"),
        }?;
        self.build_log().map_or(Ok(()), |log| write!(f, "\n{log}"))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

#[doc(hidden)]
impl CallError for Error {
    fn from_fault(call: &'static str, fault: Fault) -> Self {
        Self::new(call, Cause::Fault(fault))
    }

    fn with_input(mut self, input: Box<dyn Any + Send>) -> Self {
        self.0.input = Recoverable::new(input);
        self
    }
}

#[doc(hidden)]
impl StatusError<hipError_t> for Error {
    #[inline(always)]
    fn check(call: &'static str, status: hipError_t) -> Result<()> {
        match status.0 {
            0 => Ok(()),
            _ => Err(Self::new(call, Cause::Status(status.into()))),
        }
    }
}

#[doc(hidden)]
impl StatusError<hiprtcResult> for Error {
    #[inline]
    fn check(call: &'static str, status: hiprtcResult) -> Result<()> {
        match status.0 {
            0 => Ok(()),
            _ => Err(Self::new(call, Cause::Compiler(status.into()))),
        }
    }
}
