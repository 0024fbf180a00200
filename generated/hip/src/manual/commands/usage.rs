//! Who is using a resource, such as a buffer or an event.
//!
//! A graph shares what it uses with the value that the program holds, so a borrow alone cannot keep
//! their commands apart. Each resource therefore has a [`Usage`], which lists its unfinished commands
//! and the host's mappings. A new command gathers its resources in [`Uses`], and holds a [`Claim`] on
//! them from when it looks for conflicts until it is listed itself.

use super::progress::outcome;
use super::{Command, callbacks};
use crate::Stream;
use crate::manual::prelude::*;
use runtime::{Completion, Shared, Tracker};
use std::sync::{Condvar, PoisonError, Weak};

/// What commands and graphs keep alive.
pub(crate) trait Resource: Send + Sync {
    /// `None` if uses of it need no order.
    fn usage(&self) -> Option<&Usage> {
        None
    }

    /// The closure, if this is a callback that the runtime does not wait for.
    fn callback(&self) -> Option<Weak<callbacks::Closure>> {
        None
    }
}

/// A reference that keeps a resource alive.
pub(crate) type Kept = Arc<dyn Resource>;

impl Resource for () {}

impl Resource for Usage {
    #[inline]
    fn usage(&self) -> Option<&Usage> {
        Some(self)
    }
}

impl Resource for Option<Kept> {
    #[inline]
    fn usage(&self) -> Option<&Usage> {
        self.as_ref()?.usage()
    }
}

impl<R: Copy, S: Resource> Resource for Shared<R, Home, S> {
    fn usage(&self) -> Option<&Usage> {
        self.state().usage()
    }
}

/// A value that a command can read or write.
pub(crate) trait Tracked {
    /// Whether it is an instance of a graph, whose work may run on streams of the runtime's own.
    const IS_GRAPH: bool = false;

    /// Adds the resources that a command on this value uses.
    fn add_to(&self, uses: &mut Uses, access: Access);

    /// Whether the host can reach it.
    fn is_mappable(&self) -> bool {
        false
    }

    /// A stream that a command on it must go through, in place of the caller's.
    fn substitute_stream(&self) -> Option<&Stream> {
        None
    }
}

/// Any number of readers, or one writer.
#[derive(Default)]
struct Count {
    readers: usize,
    writers: usize,
}

impl Count {
    fn allows(&self, access: Access) -> bool {
        self.writers == 0 && (access == Access::Read || self.readers == 0)
    }

    fn of(&mut self, access: Access) -> &mut usize {
        match access {
            Access::Read => &mut self.readers,
            Access::Write => &mut self.writers,
        }
    }
}

#[derive(Default)]
struct Users {
    /// The threads that are between finding their conflicts and recording their command.
    claims: Count,
    /// The host's views.
    mappings: Count,
    /// A command that nothing can wait for may still be using it.
    is_abandoned: bool,
}

/// The users of one resource.
#[derive(Default)]
pub(crate) struct Usage {
    users: Mutex<Users>,
    released: Condvar,
    commands: Tracker<Command>,
}

impl Usage {
    fn claim(&self, access: Access) -> Result<(), Fault> {
        let mut users = lock(&self.users);
        while !users.claims.allows(access) {
            users = self
                .released
                .wait(users)
                .unwrap_or_else(PoisonError::into_inner);
        }
        if users.is_abandoned {
            return Err(Fault::Answer(
                "an earlier command on it may still be running".into(),
            ));
        }
        if !users.mappings.allows(access) {
            return Err(Fault::Argument("the memory is still mapped".into()));
        }
        *users.claims.of(access) += 1;
        Ok(())
    }

    fn release(&self, access: Access) {
        *lock(&self.users).claims.of(access) -= 1;
        self.released.notify_all();
    }

    /// Waits for every command. Returns whether all are known to have ended.
    pub(crate) fn wait_until_done(&self) -> bool {
        self.commands.wait_until_done() && !lock(&self.users).is_abandoned
    }

    /// Bars the commands that would conflict with the host, and waits for the earlier ones.
    #[inline]
    pub(crate) fn map(&self, call: Call, access: Access) -> Result<()> {
        call.ok(self.claim(access))?;
        *lock(&self.users).mappings.of(access) += 1;
        self.release(access);
        let mut earlier = Vec::new();
        let found = call.ok(self.commands.conflicts(access, &mut earlier));
        let waited = found.and_then(|()| {
            earlier
                .iter()
                .try_for_each(|command| outcome(call, command.wait_until_done()))
        });
        waited.inspect_err(|_| self.unmap(access))
    }

    #[inline]
    pub(crate) fn unmap(&self, access: Access) {
        *lock(&self.users).mappings.of(access) -= 1;
    }
}

impl Home {
    /// A handle's `before` that first waits for the commands that use it. `None` leaks the handle.
    #[inline]
    pub(crate) fn wait_for_commands(self, state: &impl Resource) -> Option<Entered> {
        state
            .usage()
            .is_none_or(Usage::wait_until_done)
            .then(|| self.make_current().ok())?
    }
}

/// The resources of a command or a graph, each with whether it is read or written.
#[derive(Clone, Default)]
pub struct Uses(Vec<(Kept, Access)>);

impl Uses {
    pub(crate) fn add(&mut self, resource: Kept, access: Access) {
        self.0.push((resource, access));
    }

    #[inline]
    pub(crate) fn extend(&mut self, other: &Self) {
        self.0.extend_from_slice(&other.0);
    }

    #[inline]
    pub(super) fn callbacks(&self) -> impl Iterator<Item = Weak<callbacks::Closure>> {
        self.0
            .iter()
            .filter_map(|(resource, _)| resource.callback())
    }

    /// Leaves one entry for each resource.
    #[inline]
    pub(crate) fn compact(&mut self) {
        merge(&mut self.0, |resource| Arc::as_ptr(resource).addr());
    }

    /// Keeps out other threads whose accesses conflict with these, until the result is dropped.
    pub(crate) fn claim(&self) -> Result<Claim, Fault> {
        let mut wanted = self.0.clone();
        wanted.retain(|(resource, _)| resource.usage().is_some());
        // Resources are claimed in order of address, so that two claims never wait for each other.
        merge(&mut wanted, |resource| {
            std::ptr::from_ref(usage(resource)).addr()
        });
        let mut claim = Claim(Vec::with_capacity(wanted.len()));
        for (resource, access) in wanted {
            usage(&resource).claim(access)?;
            claim.0.push((resource, access));
        }
        Ok(claim)
    }

    /// Leaks the resources and bars their use, since a command may never let go of them.
    pub(super) fn abandon(&mut self) {
        for (resource, _) in std::mem::take(&mut self.0) {
            if let Some(usage) = resource.usage() {
                lock(&usage.users).is_abandoned = true;
            }
            std::mem::forget(resource);
        }
    }
}

fn usage(resource: &Kept) -> &Usage {
    resource
        .usage()
        .expect("only resources with a usage are claimed")
}

/// Sorts by `key`, and keeps the strongest access of each. The standard sort is slow to compile.
fn merge(entries: &mut Vec<(Kept, Access)>, key: fn(&Kept) -> usize) {
    for (resource, access) in std::mem::take(entries) {
        match entries.binary_search_by_key(&key(&resource), |(entry, _)| key(entry)) {
            Ok(index) if access == Access::Write => entries[index].1 = access,
            Ok(_) => {}
            Err(index) => entries.insert(index, (resource, access)),
        }
    }
}

/// The right to queue a command on some resources.
pub(crate) struct Claim(Vec<(Kept, Access)>);

impl Claim {
    /// The unfinished commands that a new one must wait for.
    pub(super) fn conflicts(&self) -> Result<Vec<Command>, Fault> {
        let mut conflicts = Vec::new();
        for (resource, access) in &self.0 {
            usage(resource)
                .commands
                .conflicts(*access, &mut conflicts)?;
        }
        Ok(conflicts)
    }

    /// Has later commands wait for this one.
    #[inline]
    pub(super) fn record(&self, command: &Command) {
        for (resource, access) in &self.0 {
            usage(resource).commands.record(command.clone(), *access);
        }
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        for (resource, access) in &self.0 {
            usage(resource).release(*access);
        }
    }
}
