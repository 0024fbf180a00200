//! Graphs that are ready to launch.

use super::nodes::Nodes;
use crate::manual::vocabulary::*;
use crate::sys::hipGraphNode_t;

/// The other flags need a stream, or let kernels launch the graph untracked.
pub(crate) const PLAIN_INSTANCE_FLAGS: u32 =
    InstantiateFlags::AUTO_FREE_ON_LAUNCH.as_raw() | InstantiateFlags::USE_NODE_PRIORITY.as_raw();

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
    /// Those that it was made with. NVIDIA does not report all of them.
    pub(crate) flags: InstantiateFlags,
}

impl Instance {
    #[inline]
    pub(crate) fn of(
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
    const SPREADS: bool = true;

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
    /// Call it under the graph lock.
    #[inline]
    pub(crate) fn node(&self, call: Call, node: Node, kind: Kind) -> Result<hipGraphNode_t> {
        self.state().graph.node(call, node, kind)?;
        lock(&self.state().nodes.0).find(call, node, kind)
    }

    /// Its device.
    #[inline]
    pub fn device(&self) -> Device {
        self.home().device()
    }
}
