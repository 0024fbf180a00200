//! One C handle with several owners, where C does not count them.
//!
//! A [`Shared`] lives in an `Arc`. When its last owner goes, it releases the handle first, and
//! drops the state afterwards, since C may use the state until then.

use std::mem::ManuallyDrop;
use std::sync::Arc;

/// Releases a handle. It returns false if it could not, and then the state is leaked too.
pub type Release<R, H, S> = unsafe fn(R, H, &S) -> bool;

/// A raw handle `R`, its home `H`, and the state `S` that lives until it has been released.
pub struct Shared<R: Copy, H: Copy, S> {
    raw: R,
    home: H,
    state: ManuallyDrop<S>,
    release: Option<Release<R, H, S>>,
}

// SAFETY: the handle is only a number here, and `new` vouches for its release on any thread.
unsafe impl<R: Copy, H: Copy + Send, S: Send> Send for Shared<R, H, S> {}
// SAFETY: a reference gives nothing but copies and `&S`.
unsafe impl<R: Copy, H: Copy + Sync, S: Sync> Sync for Shared<R, H, S> {}

impl<R: Copy, H: Copy, S> Shared<R, H, S> {
    /// Takes over a handle. Without `release`, something else owns it.
    ///
    /// # Safety
    /// The handle is live for as long as this value is. `release` may then be called with it, on
    /// any thread that the value reaches.
    pub unsafe fn new(raw: R, home: H, state: S, release: Option<Release<R, H, S>>) -> Arc<Self> {
        Arc::new(Self {
            raw,
            home,
            state: ManuallyDrop::new(state),
            release,
        })
    }

    /// The handle.
    #[inline(always)]
    pub fn raw(&self) -> R {
        self.raw
    }

    /// Where it belongs.
    #[inline(always)]
    pub fn home(&self) -> H {
        self.home
    }

    /// What lives as long as it does.
    #[inline(always)]
    pub fn state(&self) -> &S {
        &self.state
    }
}

impl<R: Copy, H: Copy, S> Drop for Shared<R, H, S> {
    fn drop(&mut self) {
        // SAFETY: by the contract of `new`, and this is the only drop of the state.
        unsafe {
            if (self.release).is_none_or(|release| release(self.raw, self.home, &self.state)) {
                ManuallyDrop::drop(&mut self.state);
            }
        }
    }
}
