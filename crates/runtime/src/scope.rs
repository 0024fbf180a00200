//! Lends borrowed slices to non-blocking transfers, which all end before the borrow does.

use crate::{Completion, HostMemory, HostMemoryMut, Progress, lock};
use bytemuck::Pod;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;
use std::sync::Mutex;

/// The commands that a scope must wait for.
#[derive(Default)]
pub struct Drain(Mutex<Vec<Box<dyn FnOnce() -> Progress + Send>>>);

impl Drain {
    pub(crate) fn push(&self, command: impl Completion) {
        lock(&self.0).push(Box::new(move || command.wait_until_done()));
    }

    /// Waits for all, and returns the first status that is not 0.
    #[inline]
    fn run(&self) -> i32 {
        let commands = std::mem::take(&mut *lock(&self.0));
        commands
            .into_iter()
            .fold(0, |first, wait_until_done| match wait_until_done() {
                Progress::Ended(status) if first == 0 => status,
                Progress::Ended(_) => first,
                Progress::Running => {
                    // Borrowed memory cannot be leaked, and the driver may yet write to it.
                    eprintln!(
                        "the driver cannot confirm the end of a transfer with borrowed memory"
                    );
                    std::process::abort()
                }
            })
    }
}

/// Lends slices to non-blocking transfers.
pub struct Scope<'scope, 'env: 'scope> {
    drain: Drain,
    // Invariant, so that neither lifetime can shrink to that of a variable inside the closure.
    _scope: PhantomData<&'scope mut &'scope ()>,
    _env: PhantomData<&'env mut &'env ()>,
}

/// Runs `body`, then waits for the transfers that it started, also if it panics. Returns the
/// first failed transfer's status, or 0, beside the result.
pub fn scope<'env, R>(body: impl for<'scope> FnOnce(&'scope Scope<'scope, 'env>) -> R) -> (i32, R) {
    struct OnUnwind<'a>(&'a Drain);
    impl Drop for OnUnwind<'_> {
        #[inline]
        fn drop(&mut self) {
            self.0.run();
        }
    }
    let scope = Scope {
        drain: Drain::default(),
        _scope: PhantomData,
        _env: PhantomData,
    };
    let guard = OnUnwind(&scope.drain);
    let result = body(&scope);
    (guard.0.run(), result)
}

impl<'scope> Scope<'scope, '_> {
    /// Lends a slice for a transfer to read.
    pub fn lend<T: Pod>(&'scope self, slice: &'scope [T]) -> Lent<'scope, T> {
        Lent {
            slice,
            drain: &self.drain,
        }
    }

    /// Lends a slice for a transfer to write or read.
    pub fn lend_mut<T: Pod>(&'scope self, slice: &'scope mut [T]) -> LentMut<'scope, T> {
        LentMut {
            slice: slice.into(),
            drain: &self.drain,
        }
    }
}

/// A shared slice that a [`Scope`] lent.
#[derive(Clone, Copy)]
pub struct Lent<'scope, T> {
    slice: &'scope [T],
    drain: &'scope Drain,
}

/// A mutable slice that a [`Scope`] lent.
pub struct LentMut<'scope, T> {
    /// Not a reference, which would claim that the driver is not writing.
    slice: NonNull<[T]>,
    drain: &'scope Drain,
}

// SAFETY: it stands for a `&mut [T]`.
unsafe impl<T: Send> Send for LentMut<'_, T> {}
// SAFETY: it stands for a `&mut [T]`.
unsafe impl<T: Sync> Sync for LentMut<'_, T> {}

// SAFETY: the borrow lasts until the scope has waited for the transfer, which `drain` tells it of.
unsafe impl<T: Pod> HostMemory<T> for Lent<'_, T> {
    fn elements(&self) -> *const [T] {
        self.slice
    }

    fn drain(&self) -> Option<&Drain> {
        Some(self.drain)
    }
}

// SAFETY: as for `Lent`.
unsafe impl<T: Pod> HostMemory<T> for LentMut<'_, T> {
    fn elements(&self) -> *const [T] {
        self.slice.as_ptr()
    }

    fn drain(&self) -> Option<&Drain> {
        Some(self.drain)
    }
}

// SAFETY: the borrow is exclusive, and this value cannot be copied.
unsafe impl<T: Pod> HostMemoryMut<T> for LentMut<'_, T> {
    fn elements_mut(&mut self) -> *mut [T] {
        self.slice.as_ptr()
    }
}

impl<T> Deref for LentMut<'_, T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        // SAFETY: the borrow is live, and a transfer holds this value for as long as it runs.
        unsafe { self.slice.as_ref() }
    }
}

impl<T> DerefMut for LentMut<'_, T> {
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`, and the borrow is exclusive.
        unsafe { self.slice.as_mut() }
    }
}
