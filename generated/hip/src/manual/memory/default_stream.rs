//! How a `Device`'s transfers stay out of the way of captures.
//!
//! They use the default stream, and any use of that spoils every capture in the process. So each
//! first takes a guard that keeps captures from starting. If one is already under way, the transfer
//! is made by the `Stream` method of the same name, on a stream that is there for that one call.

/// Gives the guard, or else returns from the caller with the result of that method of a stream.
macro_rules! default_stream_or {
    ($call:expr, $device:tt.$method:ident $(, $argument:expr)*) => {
        match CaptureGuard::unless_capturing($call)? {
            Some(guard) => guard,
            None => return Stream::after_default($device.home())?.$method($($argument),*),
        }
    };
}
pub(crate) use default_stream_or;
