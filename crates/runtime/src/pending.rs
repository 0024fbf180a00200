//! Work that a driver has yet to finish, and the memory that it holds until then.
//!
//! Each piece of device memory has a [`Tracker`], which lists its unfinished commands, so that a
//! new command can wait for those that it conflicts with. A transfer's host memory moves into a
//! [`Held`], which gives it back only once the driver confirms that the transfer has ended.

use crate::{CallError, Fault, HostMemory, Input, give_back, lock};
use bytemuck::Pod;
use std::collections::VecDeque;
use std::sync::Mutex;

/// How far a command has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// It may still touch its memory. A driver that cannot say counts as this.
    Running,
    /// It ended with this status, which is 0 for success.
    Ended(i32),
}

/// A driver's token for one command.
///
/// # Safety
/// [`Progress::Ended`] is only reported once the command will touch no memory again, and all that
/// it wrote is visible to the host and to later commands.
pub unsafe trait Completion: Clone + Send + 'static {
    /// Asks without blocking.
    fn progress(&self) -> Progress;
    /// Blocks until the command ends, or the driver fails to wait for it.
    fn wait_until_done(&self) -> Progress;
}

/// What a command does to a piece of device memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Only reads it.
    Read,
    /// May change it.
    Write,
}

/// The unfinished commands on one piece of device memory, so that later ones can wait for them.
///
/// Unlike a borrow, this cannot be forgotten. It relies on a write having the memory to itself
/// from [`Self::conflicts`] to [`Self::record`], which `&mut` ensures.
pub struct Tracker<C>(Mutex<Commands<C>>);

struct Commands<C> {
    commands: VecDeque<(C, Access)>,
    mapped: bool,
}

impl<C> Default for Tracker<C> {
    fn default() -> Self {
        Self(Mutex::new(Commands {
            commands: VecDeque::new(),
            mapped: false,
        }))
    }
}

impl<C: Completion> Tracker<C> {
    /// Adds the commands that a new one must wait for to `waits`.
    ///
    /// # Errors
    /// Fails while the host has the memory mapped.
    pub fn conflicts(&self, access: Access, waits: &mut Vec<C>) -> Result<(), Fault> {
        let mut tracked = lock(&self.0);
        if tracked.mapped {
            return Err(Fault::Argument("the memory is still mapped".into()));
        }
        while tracked
            .commands
            .front()
            .is_some_and(|(oldest, _)| oldest.progress() != Progress::Running)
        {
            tracked.commands.pop_front();
        }
        for (command, earlier) in tracked.commands.iter().rev() {
            if (access, *earlier) == (Access::Read, Access::Read) {
                continue;
            }
            let progress = command.progress();
            if progress == Progress::Running {
                waits.push(command.clone());
            }
            // A write waits for all before it, unless a failure cut it short.
            if *earlier == Access::Write
                && matches!(progress, Progress::Running | Progress::Ended(0))
            {
                break;
            }
        }
        Ok(())
    }

    /// Notes a command that waits for its [`Self::conflicts`].
    pub fn record(&self, command: C, access: Access) {
        lock(&self.0).commands.push_back((command, access));
    }

    /// Notes whether the host has the memory mapped. A forgotten mapping bars all further use.
    pub fn set_mapped(&self, mapped: bool) {
        lock(&self.0).mapped = mapped;
    }

    /// Waits for every command. Returns whether all are known to have ended.
    pub fn wait_until_done(&self) -> bool {
        let mut tracked = lock(&self.0);
        tracked
            .commands
            .retain(|(command, _)| command.wait_until_done() == Progress::Running);
        tracked.commands.is_empty()
    }
}

/// Host memory that a command is using. Dropping it waits for the command.
pub struct Held<C: Completion, H> {
    command: C,
    host: Option<H>,
    /// Whether a scope will wait for the command, so that dropping this value need not.
    scoped: bool,
    into_any: fn(H) -> Option<Input>,
}

impl<C: Completion, H> Held<C, H> {
    /// Keeps `host` out of reach until `command` ends.
    pub fn new<T: Pod>(command: C, host: H) -> Self
    where
        H: HostMemory<T>,
    {
        // From here on, a panic cannot free the memory too early.
        let mut held = Self {
            command,
            host: Some(host),
            scoped: false,
            into_any: H::into_any,
        };
        if let Some(commands) = held.host.as_ref().and_then(H::scope_commands) {
            commands.push(held.command.clone());
            held.scoped = true;
        }
        held
    }

    /// The command.
    pub fn command(&self) -> &C {
        &self.command
    }

    /// Waits, and returns the command's status and the memory. If the driver cannot confirm the
    /// end, the memory is leaked.
    pub fn release(&mut self) -> Option<(i32, H)> {
        let host = std::mem::ManuallyDrop::new(self.host.take()?);
        match self.command.wait_until_done() {
            Progress::Ended(status) => Some((status, std::mem::ManuallyDrop::into_inner(host))),
            Progress::Running => None,
        }
    }

    /// Waits, and returns the memory if `outcome` accepts how the command ended.
    ///
    /// # Errors
    /// Returns the error of `outcome`. That carries the memory, unless the driver may still be
    /// using it.
    pub fn finish<E: CallError>(
        &mut self,
        outcome: impl FnOnce(Progress) -> Result<(), E>,
    ) -> Result<H, E> {
        let (status, host) = self.release().unzip();
        match outcome(status.map_or(Progress::Running, Progress::Ended)) {
            Ok(()) => Ok(host.expect("only a command that has ended succeeds")),
            Err(error) => Err(give_back(error, host.and_then(self.into_any))),
        }
    }
}

impl<C: Completion, H> Drop for Held<C, H> {
    fn drop(&mut self) {
        if !self.scoped {
            self.release();
        }
    }
}

/// Gives a crate's pending transfer `wait` and `.await`.
///
/// `$pending<H>` has the fields `held`, a [`Held`], and `call`, a [`Call`](crate::Call). Its method
/// `event` returns something to print, and `end` a future that is ready when the command has
/// ended. `$future<H>` has that future as `end`, and the transfer as `pending`. `$outcome` turns
/// the call and its [`Progress`] into a result.
#[macro_export]
macro_rules! pending_impls {
    ($pending:ident, $future:ident, $error:ty, $outcome:path) => {
        impl<H> $pending<H> {
            /// Blocks until the transfer has ended, and returns the host memory.
            ///
            /// # Errors
            /// If the transfer failed, the error has its status, and [`Error::recover`] gives the
            /// memory back. If the driver cannot confirm that the transfer has ended, the error is
            /// [`ErrorKind::BadAnswer`], and the memory is leaked.
            pub fn wait(mut self) -> Result<H, $error> {
                self.finish()
            }

            fn finish(&mut self) -> Result<H, $error> {
                self.held.finish(|progress| $outcome(self.call, progress))
            }
        }

        impl<H> ::std::fmt::Debug for $pending<H> {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.debug_tuple(stringify!($pending))
                    .field(self.event())
                    .finish()
            }
        }

        impl<H> IntoFuture for $pending<H> {
            type Output = Result<H, $error>;
            type IntoFuture = $future<H>;

            fn into_future(self) -> $future<H> {
                $future {
                    end: self.end(),
                    pending: self,
                }
            }
        }

        // The elements stay where they are when `H` moves.
        impl<H> Unpin for $future<H> {}

        impl<H> Future for $future<H> {
            type Output = Result<H, $error>;

            fn poll(
                mut self: ::std::pin::Pin<&mut Self>,
                context: &mut ::std::task::Context<'_>,
            ) -> ::std::task::Poll<Self::Output> {
                // `finish` reports a failed transfer, and blocks if the driver would not call back.
                let _ = ::std::task::ready!(::std::pin::Pin::new(&mut self.end).poll(context));
                ::std::task::Poll::Ready(self.pending.finish())
            }
        }

        impl<H> ::std::fmt::Debug for $future<H> {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.debug_tuple(stringify!($future))
                    .field(&self.pending)
                    .finish()
            }
        }
    };
}
