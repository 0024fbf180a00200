//! What a command needs of the memory that it uses.
//!
//! Each piece of device memory owns a tracker, which lists its unfinished commands. A new command
//! reaches that list through [`Tracked`], whatever the kind of memory.

use super::Command;
use super::event::outcome;
use crate::manual::prelude::*;
use runtime::{Access, Progress};

/// Memory that a command can use.
pub(crate) trait Tracked {
    fn tracker(&self) -> &Tracker<Command>;

    /// The memory object, unless this is a plain allocation.
    fn memory(&self) -> Option<&Memory> {
        None
    }

    /// Waits for every command on it, and refuses it if it is mapped.
    fn make_idle(&mut self, call: Call) -> Result<()> {
        if !self.tracker().wait_until_done() {
            return outcome(call, Progress::Running);
        }
        call.ok(self.tracker().conflicts(Access::Write, &mut Vec::new()))
    }
}

impl Tracked for Tracker<Command> {
    fn tracker(&self) -> &Tracker<Command> {
        self
    }
}
