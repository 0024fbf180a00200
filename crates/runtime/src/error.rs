//! How a wrapper turns what went wrong into its crate's error type.

use crate::{LoadError, Recoverable};
use std::any::Any;
use std::ffi::c_int;
use std::fmt;
use std::marker::PhantomData;

/// A failure that a wrapper finds itself, as opposed to a status from C.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// The library or the function is missing.
    Load(LoadError),
    /// The driver lacks this version, extension or feature, so it was not called.
    Unsupported(&'static str),
    /// An argument was refused before the call.
    Argument(String),
    /// The driver's answer makes no sense.
    Answer(String),
    /// The host has no room for an allocation of this many bytes.
    OutOfMemory(usize),
}

impl Fault {
    /// Refuses the argument `name`. The reason continues a sentence that starts with that name.
    #[cold]
    pub fn argument(name: &str, reason: impl fmt::Display) -> Self {
        Self::Argument(format!("`{name}` {reason}"))
    }
}

impl From<LoadError> for Fault {
    fn from(error: LoadError) -> Self {
        Self::Load(error)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Load(error) => error.fmt(f),
            Self::Unsupported(feature) => write!(f, "the driver does not support {feature}"),
            Self::Argument(message) | Self::Answer(message) => f.write_str(message),
            Self::OutOfMemory(bytes) => write!(f, "the host has no memory left for {bytes} bytes"),
        }
    }
}

/// The error type of a set of wrappers.
pub trait CallError: Sized {
    /// The error for a fault in or before the C function `call`.
    fn from_fault(call: &'static str, fault: Fault) -> Self;

    /// Keeps a value that the failed call took by ownership, so that the caller can have it back.
    /// By default the value is dropped.
    #[must_use]
    fn with_input(self, input: Box<dyn Any + Send>) -> Self {
        drop(input);
        self
    }
}

/// An error type that knows which status codes of type `S` mean success.
pub trait StatusError<S>: CallError {
    /// `Ok` for success.
    fn check(call: &'static str, status: S) -> Result<(), Self>;
}

/// The name of a C function, for the errors of type `E` that come from calling it.
pub struct Call<E>(&'static str, PhantomData<fn() -> E>);

impl<E> Clone for Call<E> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<E> Copy for Call<E> {}

impl<E: CallError> Call<E> {
    /// Names a call.
    pub const fn new(name: &'static str) -> Self {
        Self(name, PhantomData)
    }

    /// The error for a fault.
    #[cold]
    #[inline(never)]
    pub fn error(self, fault: impl Into<Fault>) -> E {
        E::from_fault(self.0, fault.into())
    }

    /// Blames a fault on this call.
    #[inline(always)]
    pub fn ok<T>(self, result: Result<T, impl Into<Fault>>) -> Result<T, E> {
        match result {
            Ok(value) => Ok(value),
            Err(fault) => Err(self.error(fault)),
        }
    }

    /// Checks the call's status.
    #[inline(always)]
    pub fn check<S>(self, status: S) -> Result<(), E>
    where
        E: StatusError<S>,
    {
        E::check(self.0, status)
    }
}

/// The error of wrappers that name no type of their own. A status of 0 is success.
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    call: &'static str,
    cause: Result<c_int, Fault>,
    input: Recoverable,
}

impl Error {
    /// Takes back the host memory that the failed call took by ownership, if it is a `T`.
    pub fn recover<T: Any>(&self) -> Option<T> {
        self.input.take()
    }

    /// The C function's status, if it returned one.
    pub fn status(&self) -> Option<c_int> {
        self.cause.as_ref().ok().copied()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.cause {
            Ok(status) => write!(f, "{} failed with status {status}", self.call),
            Err(fault) => write!(f, "{}: {fault}", self.call),
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { call, cause, .. } = self;
        (f.debug_struct("Error").field("call", call))
            .field("cause", cause)
            .finish()
    }
}

impl std::error::Error for Error {}

impl CallError for Error {
    fn from_fault(call: &'static str, fault: Fault) -> Self {
        Self {
            call,
            cause: Err(fault),
            input: Recoverable::default(),
        }
    }

    fn with_input(mut self, input: Box<dyn Any + Send>) -> Self {
        self.input = Recoverable::new(input);
        self
    }
}

impl StatusError<c_int> for Error {
    fn check(call: &'static str, status: c_int) -> Result<(), Self> {
        if status == 0 {
            Ok(())
        } else {
            Err(Self {
                call,
                cause: Ok(status),
                input: Recoverable::default(),
            })
        }
    }
}
