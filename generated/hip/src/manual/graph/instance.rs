//! Graphs that are ready to launch. An instance copies its graph's table of nodes, so that it keeps
//! their resources alive and a launch can wait for the commands that conflict with them.

use super::nodes::{Kind, Node, Nodes};
use crate::manual::commands::{Resource, Tracked, Usage, Uses};
use crate::manual::prelude::*;
use crate::sys::hipGraphNode_t;
use crate::{Graph, GraphExec, InstantiateFlags, Stream, StreamFlags};

/// The flags that an instance may have. The others need a stream, or let kernels launch the graph untracked.
const SUPPORTED_FLAGS: u32 =
    InstantiateFlags::AUTO_FREE_ON_LAUNCH.as_raw() | InstantiateFlags::USE_NODE_PRIORITY.as_raw();

/// The state of a [`GraphExec`].
pub(crate) struct Instance {
    /// Changes name the nodes of this graph, which must still have them.
    pub(super) graph: Graph,
    /// The graph's table as it was, with the changes since.
    pub(super) nodes: Nodes,
    /// AMD does not order the launches of one instance, which share their arguments.
    pub(super) usage: Usage,
    /// AMD runs branches on streams of its own, and reads past their list if two share a hardware
    /// queue with the launch. A stream of another priority never does.
    substitute_stream: Option<Stream>,
    /// The flags that it was made with. NVIDIA does not report all of them.
    flags: InstantiateFlags,
}

impl Instance {
    #[inline]
    pub(crate) fn new(graph: &Graph, substitute_stream: Option<Stream>) -> Self {
        Self::with_flags(graph, substitute_stream, InstantiateFlags::from_raw(0))
    }

    #[inline]
    pub(crate) fn with_flags(
        graph: &Graph,
        substitute_stream: Option<Stream>,
        flags: InstantiateFlags,
    ) -> Self {
        Self {
            flags,
            substitute_stream,
            graph: Graph::from_shared(graph.shared.clone()),
            nodes: Nodes(Mutex::new(lock(&graph.state().0).clone())),
            usage: Usage::default(),
        }
    }

    /// Refuses flags that are not supported, and returns the others as C takes them.
    #[inline]
    pub(crate) fn check_flags(call: Call, flags: InstantiateFlags) -> Result<u64> {
        let bits = call.ok(runtime::only_flags(
            "flags",
            flags.as_raw(),
            SUPPORTED_FLAGS,
        ))?;
        Ok(bits.into())
    }

    /// The raw handle of a node that is in the instance, and is still in its graph. Call it under
    /// the graph lock.
    #[inline]
    pub(super) fn node(&self, call: Call, node: Node, kind: Kind) -> Result<hipGraphNode_t> {
        self.graph.node(call, node, kind)?;
        lock(&self.nodes.0).find(call, node, kind)
    }
}

impl Graph {
    /// The substitute stream for an instance of the graph as it is now. Call it under the graph lock.
    #[inline]
    pub(crate) fn substitute_stream(&self, call: Call) -> Result<Option<Stream>> {
        // The versions that may ignore priorities give each branch a stream whatever its queue.
        if !on_amd_before(7, 15) || self.is_one_chain(call)? {
            return Ok(None);
        }
        let (_, urgent) = self.device().stream_priorities()?;
        Stream::with_priority(&self.device(), StreamFlags::NON_BLOCKING, urgent).map(Some)
    }
}

impl Resource for Instance {
    #[inline]
    fn usage(&self) -> Option<&Usage> {
        Some(&self.usage)
    }
}

impl Tracked for GraphExec {
    const IS_GRAPH: bool = true;

    #[inline]
    fn add_to(&self, uses: &mut Uses, access: Access) {
        uses.add(self.shared.clone(), access);
        uses.extend(lock(&self.state().nodes.0).all());
    }

    #[inline]
    fn substitute_stream(&self) -> Option<&Stream> {
        self.state().substitute_stream.as_ref()
    }
}

impl GraphExec {
    /// The raw handle of one of the instance's nodes. Call it under the graph lock.
    #[inline]
    pub(crate) fn node(&self, call: Call, node: Node, kind: Kind) -> Result<hipGraphNode_t> {
        self.state().node(call, node, kind)
    }

    /// The flags that the runtime has `reported`, and those that it leaves out.
    #[inline]
    pub(crate) fn all_flags(&self, reported: u64) -> InstantiateFlags {
        InstantiateFlags::from_raw(reported as u32) | self.state().flags
    }

    /// The device that the instance runs on.
    #[inline]
    pub fn device(&self) -> Device {
        self.home().device()
    }
}
