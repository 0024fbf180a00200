//! The part that a stream plays in a capture. A command on a capturing stream does not run, so it
//! hands the resources that it uses to the stream's [`Recorder`], and the finished graph keeps them.

use super::Uses;
use crate::manual::prelude::*;
use std::sync::MutexGuard;

/// What is unsupported in a graph on AMD, whose runtime runs such a node when the graph is
/// instantiated or changed, and not when it is launched.
pub(crate) const HOST_OPERANDS: &str = "fills and rectangles of host or managed memory in a graph";

/// The one lock for all graphs and captures. Graphs have no locks of their own, and AMD numbers the
/// nodes of all graphs from one plain counter.
///
/// No resource may be dropped under this lock: that can wait for a capture, which needs it.
#[inline]
pub(crate) fn graph_lock() -> MutexGuard<'static, ()> {
    static GRAPHS: Mutex<()> = Mutex::new(());
    lock(&GRAPHS)
}

/// Gathers the resources that a capture uses. It holds `None` once the capture has ended, since a
/// clone of the stream may outlive that.
pub(crate) struct Recorder(Mutex<Option<Uses>>);

impl Recorder {
    #[inline]
    pub(crate) fn new() -> Self {
        Self(Mutex::new(Some(Uses::default())))
    }

    /// Keeps what a command uses, and returns the graph lock. Queue the command while that is held.
    pub(crate) fn keep(&self, call: Call, uses: &Uses) -> Result<MutexGuard<'static, ()>> {
        let guard = graph_lock();
        CaptureGuard::note_progress();
        let reason = "is the stream of a capture that has ended";
        match &mut *lock(&self.0) {
            Some(recorded) => recorded.extend(uses),
            None => return Err(refusal(call, "self", reason)),
        }
        Ok(guard)
    }

    #[inline]
    pub(crate) fn is_recording(&self) -> bool {
        lock(&self.0).is_some()
    }

    /// Refuses all further commands, and returns what the earlier ones use.
    #[inline]
    pub(crate) fn finish(&self) -> Uses {
        lock(&self.0).take().unwrap_or_default()
    }
}
