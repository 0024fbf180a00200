//! What Bindery's generated code shares at run time: the loader, extents, and the bookkeeping
//! that keeps non-blocking work sound.
//!
//! This crate is internal to Bindery. Use its items through the crates that re-export them.

mod allocation;
mod argument;
mod arithmetic;
mod callback;
mod conditions;
mod error;
mod extent;
mod host;
mod loader;
mod pending;
mod query;
mod recovery;
mod scope;
mod shared;
mod values;
mod vectors;

pub use allocation::*;
pub use argument::*;
pub use arithmetic::*;
pub use callback::*;
pub use conditions::*;
pub use error::*;
pub use extent::*;
pub use host::*;
pub use loader::*;
pub use pending::*;
pub use query::*;
pub use recovery::*;
pub use scope::*;
pub use shared::*;
pub use values::*;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks a mutex whose data is whole at every point where a panic can strike.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(feature = "source")]
pub mod source;
