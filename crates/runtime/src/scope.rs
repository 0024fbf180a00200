//! Lends borrowed slices to non-blocking transfers, which all end before the borrow does.
//!
//! A lent slice carries a reference to its scope's list of commands. A transfer that takes the
//! slice adds itself to that list, and the scope waits for the whole list before it returns or
//! unwinds. So forgetting a pending transfer cannot end the borrow early.

use crate::{Completion, HostMemory, HostMemoryMut, Progress, lock};
use bytemuck::Pod;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;
use std::sync::Mutex;

/// The commands that a scope must wait for.
#[derive(Default)]
pub struct ScopeCommands(Mutex<Vec<Box<dyn FnOnce() -> Progress + Send>>>);

impl ScopeCommands {
    pub(crate) fn push(&self, command: impl Completion) {
        lock(&self.0).push(Box::new(move || command.wait_until_done()));
    }

    /// Waits for all, and returns the first status that is not 0.
    #[inline]
    fn wait_for_all(&self) -> i32 {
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

/// Lends borrowed slices to non-blocking transfers. The function `scope` makes one, and waits for
/// all of those transfers before it returns.
///
/// This example uses an OpenCL queue. With HIP, a stream takes its place.
///
/// ```
/// # bindery_testkit::opencl_example!(_device, context, queue);
/// # use bindery_opencl::{Buffer, MemFlags, scope};
/// let buffer = Buffer::from_slice(&context, MemFlags::READ_WRITE, &[1, 2, 3, 4])?;
/// let mut data = [0; 4];
/// let (front, back) = data.split_at_mut(2);
/// scope(|scope| {
///     let _front = queue.read_async(&buffer, 2, scope.lend_mut(front))?;
///     let _back = queue.read_async(&buffer, 0, scope.lend_mut(back))?;
///     Ok(())
/// })?;
/// assert_eq!(data, [3, 4, 1, 2]);
/// # Ok::<(), bindery_opencl::Error>(())
/// ```
pub struct Scope<'scope, 'env: 'scope> {
    commands: ScopeCommands,
    // Invariant, so that neither lifetime can shrink to that of a variable inside the closure.
    _scope: PhantomData<&'scope mut &'scope ()>,
    _env: PhantomData<&'env mut &'env ()>,
}

/// Runs `body`, then waits for the transfers that it started, also if it panics. Returns the
/// first failed transfer's status, or 0, beside the result.
pub fn scope<'env, R>(body: impl for<'scope> FnOnce(&'scope Scope<'scope, 'env>) -> R) -> (i32, R) {
    struct OnUnwind<'a>(&'a ScopeCommands);
    impl Drop for OnUnwind<'_> {
        #[inline]
        fn drop(&mut self) {
            self.0.wait_for_all();
        }
    }
    let scope = Scope {
        commands: ScopeCommands::default(),
        _scope: PhantomData,
        _env: PhantomData,
    };
    let guard = OnUnwind(&scope.commands);
    let result = body(&scope);
    (guard.0.wait_for_all(), result)
}

impl<'scope> Scope<'scope, '_> {
    /// Lends a slice for a transfer to read.
    pub fn lend<T: Pod>(&'scope self, slice: &'scope [T]) -> Lent<'scope, T> {
        Lent {
            slice,
            commands: &self.commands,
        }
    }

    /// Lends a slice for a transfer to write or read.
    pub fn lend_mut<T: Pod>(&'scope self, slice: &'scope mut [T]) -> LentMut<'scope, T> {
        LentMut {
            slice: slice.into(),
            commands: &self.commands,
        }
    }
}

/// A slice that [`Scope::lend`] has lent, for non-blocking transfers to read. It is `Copy`, so
/// several can read it at once.
///
/// ```
/// # bindery_testkit::opencl_example!(_device, _context, queue);
/// # use bindery_opencl::{Buffer, MemFlags, scope};
/// # let mut first = Buffer::<u32>::zeroed(&queue, MemFlags::READ_WRITE, 3)?;
/// # let mut second = Buffer::<u32>::zeroed(&queue, MemFlags::READ_WRITE, 3)?;
/// let data = [1, 2, 3];
/// scope(|scope| {
///     let lent = scope.lend(&data);
///     let _first = queue.write_async(&mut first, 0, lent)?;
///     let _second = queue.write_async(&mut second, 0, lent)?;
///     Ok(())
/// })?;
/// assert_eq!(queue.read_to_vec(&second)?, data);
/// # Ok::<(), bindery_opencl::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Lent<'scope, T> {
    slice: &'scope [T],
    commands: &'scope ScopeCommands,
}

/// A slice that [`Scope::lend_mut`] has lent, for a non-blocking transfer to write or read. It
/// derefs to the slice, once the transfer has given it back.
///
/// ```
/// # bindery_testkit::opencl_example!(_device, context, queue);
/// # use bindery_opencl::{Buffer, MemFlags, scope};
/// # let buffer = Buffer::from_slice(&context, MemFlags::READ_WRITE, &[1, 2, 3])?;
/// let mut data = [0; 3];
/// let sum: i32 = scope(|scope| {
///     let pending = queue.read_async(&buffer, 0, scope.lend_mut(&mut data))?;
///     Ok(pending.wait()?.iter().sum())
/// })?;
/// assert_eq!(sum, 6);
/// # Ok::<(), bindery_opencl::Error>(())
/// ```
pub struct LentMut<'scope, T> {
    /// Not a reference, which would claim that the driver is not writing.
    slice: NonNull<[T]>,
    commands: &'scope ScopeCommands,
}

// SAFETY: it stands for a `&mut [T]`.
unsafe impl<T: Send> Send for LentMut<'_, T> {}
// SAFETY: it stands for a `&mut [T]`.
unsafe impl<T: Sync> Sync for LentMut<'_, T> {}

// SAFETY: the borrow lasts until the scope has waited for the transfer, which `scope_commands`
// tells it of.
unsafe impl<T: Pod> HostMemory<T> for Lent<'_, T> {
    fn elements(&self) -> *const [T] {
        self.slice
    }

    fn scope_commands(&self) -> Option<&ScopeCommands> {
        Some(self.commands)
    }
}

// SAFETY: as for `Lent`.
unsafe impl<T: Pod> HostMemory<T> for LentMut<'_, T> {
    fn elements(&self) -> *const [T] {
        self.slice.as_ptr()
    }

    fn scope_commands(&self) -> Option<&ScopeCommands> {
        Some(self.commands)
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
