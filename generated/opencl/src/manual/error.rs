//! The one error type.

use super::vocabulary::*;
use crate::sys::{CL_SUCCESS, cl_int};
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
    /// What the call was about, such as "argument 2".
    subject: Option<String>,
    build_log: Option<String>,
    input: Recoverable,
}

#[derive(Clone, PartialEq, Eq)]
enum Cause {
    Status(Status),
    Fault(Fault),
}

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The driver reported a failure, which [`Error::status`] has.
    Status,
    /// No OpenCL library could be opened.
    NoLibrary,
    /// The driver lacks the function, or the version, extension or feature that it belongs to.
    Unsupported,
    /// An argument was refused before it reached the driver.
    InvalidArgument,
    /// The driver's answer makes no sense.
    BadAnswer,
    /// The host has no memory left for what the call must allocate.
    OutOfMemory,
}

impl Error {
    fn new(call: &'static str, cause: Cause) -> Self {
        Self(Box::new(Inner {
            call,
            cause,
            subject: None,
            build_log: None,
            input: Recoverable::default(),
        }))
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn from_status(call: &'static str, status: cl_int) -> Self {
        Self::new(call, Cause::Status(status.into()))
    }

    pub(crate) fn about(mut self, subject: String) -> Self {
        self.0.subject = Some(subject);
        self
    }

    pub(crate) fn with_build_log(mut self, log: Option<String>) -> Self {
        self.0.build_log = log.filter(|log| !log.is_empty());
        self
    }

    /// Takes back what the failed call took by ownership, if it is a `T`: the host memory of a
    /// transfer, or the vector or buffer that was to become something else. Until then it lives as
    /// long as this error and its clones.
    ///
    /// ```no_run
    /// # use bindery_opencl::*;
    /// # fn upload(queue: &Queue, buffer: &mut Buffer<f32>, samples: Vec<f32>) -> Vec<f32> {
    /// match queue.write_async(buffer, 0, samples).and_then(Pending::wait) {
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
            Cause::Status(_) => ErrorKind::Status,
            Cause::Fault(Fault::Load(error)) if !error.library_found() => ErrorKind::NoLibrary,
            Cause::Fault(Fault::Load(_) | Fault::Unsupported(_)) => ErrorKind::Unsupported,
            Cause::Fault(Fault::Argument(_)) => ErrorKind::InvalidArgument,
            Cause::Fault(Fault::OutOfMemory(_)) => ErrorKind::OutOfMemory,
            Cause::Fault(_) => ErrorKind::BadAnswer,
        }
    }

    /// The status of the call or of its command, if the driver reported one.
    pub fn status(&self) -> Option<Status> {
        match self.0.cause {
            Cause::Status(status) => Some(status),
            Cause::Fault(_) => None,
        }
    }

    /// The C function that failed or was not called.
    pub fn call(&self) -> &'static str {
        self.0.call
    }

    /// What the compiler or the linker said, after a failed build.
    pub fn build_log(&self) -> Option<&str> {
        self.0.build_log.as_deref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.call)?;
        if let Some(subject) = &self.0.subject {
            write!(f, " ({subject})")?;
        }
        match &self.0.cause {
            Cause::Status(status) => match status.name() {
                Some(name) => write!(f, " failed with {name} ({})", status.as_raw()),
                None => write!(f, " failed with the unknown status {}", status.as_raw()),
            },
            Cause::Fault(Fault::Unsupported(version)) if version.starts_with(char::is_numeric) => {
                write!(f, ": the driver does not support OpenCL {version}")
            }
            Cause::Fault(fault) => write!(f, ": {fault}"),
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
impl StatusError<cl_int> for Error {
    #[inline(always)]
    fn check(call: &'static str, status: cl_int) -> Result<()> {
        match status {
            CL_SUCCESS => Ok(()),
            _ => Err(Self::from_status(call, status)),
        }
    }
}
