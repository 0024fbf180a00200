//! Keeps captures apart from the calls that use a whole device or its default stream. Such a call
//! spoils every capture in the process, and on AMD it races with their start and end.

use super::vocabulary::*;
use std::cell::Cell;
use std::marker::PhantomData;
use std::sync::{Condvar, PoisonError};

const CAPTURES: usize = 0;
const WHOLE_DEVICE: usize = 1;

/// How many of each kind are under way. One of the two is always zero.
static INSIDE: Mutex<[usize; 2]> = Mutex::new([0; 2]);
static LEFT: Condvar = Condvar::new();

thread_local! {
    static OWN_CAPTURES: Cell<usize> = const { Cell::new(0) };
}

/// Keeps the other kind out while it lives. It stays on its thread.
pub(crate) struct Pass(usize, PhantomData<*const ()>);

impl Pass {
    fn take(kind: usize) -> Self {
        let mut inside = lock(&INSIDE);
        while inside[1 - kind] > 0 {
            inside = LEFT.wait(inside).unwrap_or_else(PoisonError::into_inner);
        }
        inside[kind] += 1;
        Self(kind, PhantomData)
    }

    #[inline]
    pub(crate) fn capture() -> Self {
        OWN_CAPTURES.set(OWN_CAPTURES.get() + 1);
        Self::take(CAPTURES)
    }

    /// Waits for the other threads' captures.
    pub(crate) fn whole_device(call: Call) -> Result<Self> {
        if OWN_CAPTURES.get() > 0 {
            return Err(Home::not_recordable(call));
        }
        Ok(Self::take(WHOLE_DEVICE))
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        if self.0 == CAPTURES {
            OWN_CAPTURES.set(OWN_CAPTURES.get() - 1);
        }
        lock(&INSIDE)[self.0] -= 1;
        LEFT.notify_all();
    }
}
