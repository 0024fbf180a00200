//! Graphs: work that is described once and launched often. HIP's nodes keep nothing alive and
//! check little, so each graph has a table of its own.

mod capture;
mod edit;
mod instance;
mod nodes;
mod notice;
mod removal;

pub use capture::Capture;
pub(crate) use capture::Recorder;
pub(crate) use edit::Edit;
pub(crate) use instance::{Instance, PLAIN_INSTANCE_FLAGS};
pub use nodes::Node;
pub(crate) use nodes::{Kind, Nodes};

use super::vocabulary::*;
use std::sync::MutexGuard;

/// AMD runs such a node when the graph is instantiated or changed, and not when it is launched.
pub(crate) const HOST_OPERANDS: &str = "fills and rectangles of host or managed memory in a graph";

/// Graphs have no locks of their own, and AMD numbers the nodes of all from one plain counter.
///
/// No resource may be dropped under this lock: that can wait for a capture, which needs it.
#[inline]
pub(crate) fn graph_lock() -> MutexGuard<'static, ()> {
    static GRAPHS: Mutex<()> = Mutex::new(());
    lock(&GRAPHS)
}
