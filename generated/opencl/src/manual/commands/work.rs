//! One command on its way into a queue.
//!
//! The wrappers of the role `event` drive a [`Work`]. They name the memory that the command reads
//! and writes, pass `waits` and `event` to C, and end with `wait`, `defer` or `hold`. A command
//! that is still running by then is recorded in the tracker of each piece of memory.

use super::event::{Command, outcome};
use super::{Pending, Tracked};
use crate::manual::prelude::*;
use crate::sys::{cl_event, cl_uint, clEnqueueMarkerWithWaitList};
use runtime::{Access, Completion, Held, Progress};
use std::sync::Arc;

pub(crate) struct Work<'a> {
    queue: &'a Queue,
    call: Call,
    operands: Vec<(&'a Tracker<Command>, Access)>,
    /// The earlier commands on the operands that this one must wait for.
    conflicts: Vec<Command>,
    wait_list: Vec<cl_event>,
    blocks: bool,
    event: cl_event,
}

impl<'a> Work<'a> {
    pub(crate) fn begin(queue: &'a Queue, call: Call) -> Self {
        Self {
            queue,
            call,
            operands: Vec::new(),
            conflicts: Vec::new(),
            wait_list: Vec::new(),
            blocks: false,
            event: null_mut(),
        }
    }

    pub(crate) fn reads(&mut self, memory: &'a impl Tracked) -> Result<()> {
        self.uses(memory.tracker(), Access::Read)
    }

    /// The caller has the memory borrowed mutably.
    pub(crate) fn writes(&mut self, memory: &'a impl Tracked) -> Result<()> {
        self.uses(memory.tracker(), Access::Write)
    }

    fn uses(&mut self, tracker: &'a Tracker<Command>, access: Access) -> Result<()> {
        self.operands.push((tracker, access));
        self.call.ok(tracker.conflicts(access, &mut self.conflicts))
    }

    /// The wait list, which lasts as long as this value.
    pub(crate) fn waits(&mut self) -> Result<(cl_uint, *const cl_event)> {
        self.wait_list.clone_from(&self.queue.state.raw);
        self.wait_list
            .extend(self.conflicts.iter().map(|command| command.0.as_raw()));
        let count = self
            .call
            .ok(runtime::length("events", self.wait_list.len()))?;
        Ok((count, runtime::null_if_empty(&self.wait_list)))
    }

    /// Notes that the call blocks.
    pub(crate) fn blocks(&mut self) {
        self.blocks = true;
    }

    /// Where C puts the event. A blocking read has ended when it returns and needs none; a blocking
    /// write has only let go of the host memory by then.
    pub(crate) fn event(&mut self) -> *mut cl_event {
        if self.blocks
            && self
                .operands
                .iter()
                .all(|(_, access)| *access == Access::Read)
        {
            null_mut()
        } else {
            &raw mut self.event
        }
    }

    /// Queues a marker in place of a command of no bytes, which drivers refuse.
    pub(crate) fn nothing(&mut self) -> Result<()> {
        const CALL: Call = Call::new("clEnqueueMarkerWithWaitList");
        self.blocks = false;
        let (count, events) = self.waits()?;
        // SAFETY: the queue and the events are live and of one context.
        CALL.check(CALL.ok(unsafe {
            clEnqueueMarkerWithWaitList(self.queue.as_raw(), count, events, &raw mut self.event)
        })?)
    }

    /// Takes the event. This cannot fail, since the command is already queued: the driver would
    /// refuse to speak of a null event, which then counts as running.
    fn command(&self) -> Command {
        Command(Arc::new(Event {
            raw: self.event,
            home: self.queue.home(),
            kept: (self.queue.kept.as_ref()).map(|parents| parents.0.clone()),
        }))
    }

    /// Has later commands on the operands wait for this one.
    fn track(&self, command: Command) -> Command {
        for (tracker, access) in &self.operands {
            tracker.record(command.clone(), *access);
        }
        command
    }

    pub(crate) fn wait(mut self) -> Result<()> {
        if self.event().is_null() {
            return Ok(());
        }
        let command = self.command();
        let progress = command.wait_until_done();
        if progress == Progress::Running {
            self.track(command);
        }
        outcome(self.call, progress)
    }

    /// Flushes, so that the command starts and other queues may wait for it.
    pub(crate) fn defer(self) -> Result<Event> {
        let command = self.track(self.command());
        self.queue.flush()?;
        Arc::try_unwrap(command.0).or_else(|shared| shared.retained())
    }

    pub(crate) fn hold<T: Pod, H: HostMemory<T>>(self, host: H) -> Result<Pending<H>> {
        let mut held = Held::new(self.track(self.command()), host);
        if let Err(error) = self.queue.flush() {
            let host = held.release().and_then(|(_, host)| host.into_any());
            return Err(runtime::give_back(error, host));
        }
        Ok(Pending {
            held,
            call: self.call,
        })
    }
}
