//! Passes the end of a command from a driver's callback to the future that waits for it.

use crate::lock;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Waker};

/// What a future shares with a callback: the task to wake, and later the command's status `S`.
#[derive(Debug)]
pub struct Signal<S>(Mutex<State<S>>);

#[derive(Debug)]
enum State<S> {
    Waiting(Waker),
    Ended(S),
}

impl<S: Copy> Signal<S> {
    /// A signal that will wake the task of `waker`.
    #[inline]
    pub fn new(waker: Waker) -> Arc<Self> {
        Arc::new(Self(Mutex::new(State::Waiting(waker))))
    }

    /// Stores the command's status, and wakes the task that polled last.
    #[inline]
    pub fn end(&self, status: S) {
        // The lock is released first, since a waker may poll at once.
        let earlier = std::mem::replace(&mut *lock(&self.0), State::Ended(status));
        if let State::Waiting(waker) = earlier {
            waker.wake();
        }
    }

    /// Returns the status if the command has ended, and otherwise notes which task to wake.
    #[inline]
    pub fn poll(&self, context: &Context<'_>) -> Poll<S> {
        match &mut *lock(&self.0) {
            State::Ended(status) => Poll::Ready(*status),
            State::Waiting(waker) => {
                waker.clone_from(context.waker());
                Poll::Pending
            }
        }
    }
}
