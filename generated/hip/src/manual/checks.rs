//! The checks around a C call: of its arguments, of the loaded runtime, and of its status. Each
//! takes the [`Call`] that names the C function in the error.

use super::device::backend;
use super::error::{Error, Result};
use crate::sys::{Backend, Vendor};
use bindery_runtime::Fault;

pub(crate) type Call = bindery_runtime::Call<Error>;

/// Calls a function of `sys` that returns a status, and names it in the error if it fails.
macro_rules! checked {
    ($function:ident($($argument:expr),* $(,)?)) => {{
        const CALL: Call = Call::new(stringify!($function));
        match $crate::sys::$function($($argument),*) {
            Ok(status) => CALL.check(status),
            Err(error) => Err(CALL.error(error)),
        }
    }};
}
pub(crate) use checked;

/// Whether the loaded runtime is AMD's.
#[inline]
pub(crate) fn on_amd() -> bool {
    backend().is_ok_and(|loaded| loaded.vendor == Vendor::Amd)
}

/// Whether the loaded runtime is AMD's, and older than this version of HIP.
#[inline]
pub(crate) fn on_amd_before(major: u32, minor: u32) -> bool {
    let is_older = |loaded: Backend| (loaded.major, loaded.minor) < (major, minor);
    on_amd() && backend().is_ok_and(is_older)
}

/// Reports `what` as unsupported if it `applies` and the runtime is AMD's, which would get it wrong.
#[inline]
pub(crate) fn not_on_amd(call: Call, applies: bool, what: &'static str) -> Result<()> {
    if applies && on_amd() {
        return Err(call.error(Fault::Unsupported(what)));
    }
    Ok(())
}

/// The error for an argument that is refused. The reason continues a sentence that starts with the
/// argument's name.
pub(crate) fn refusal(call: Call, name: &str, reason: &str) -> Error {
    call.error(Fault::argument(name, reason))
}

/// Refuses an argument unless `holds`.
#[inline]
pub(crate) fn require(call: Call, holds: bool, name: &str, otherwise: &str) -> Result<()> {
    if holds {
        Ok(())
    } else {
        Err(refusal(call, name, otherwise))
    }
}
