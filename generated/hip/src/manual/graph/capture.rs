//! Making a graph by recording what is queued on a stream.
//!
//! A [`Capture`] makes a stream of its own, whose [`Recorder`] gathers the resources of each command.
//! When the capture ends, those go into the new graph's table, with the nodes that the program has
//! asked about.

use super::host_node;
use super::nodes::{Kind, Node, Nodes, Table};
use crate::manual::commands::{Recorder, StreamState, Uses, callbacks, graph_lock};
use crate::manual::prelude::*;
use crate::sys::{
    hipGraphNode_t, hipStreamCaptureModeRelaxed, hipStreamCaptureStatusActive,
    hipStreamCaptureStatusNone, hipStreamNonBlocking, hipStreamSetCaptureDependencies,
};
use crate::{Graph, Stream};
use std::fmt;
use std::ops::Deref;

/// A [`Stream`] that records a graph and runs nothing. [`Graph::capture`] lends one to its closure,
/// and it derefs to the stream.
///
/// ```no_run
/// use bindery_hip::{Buffer, Capture, Device, Graph, Stream};
///
/// let device = Device::preferred()?;
/// let mut left = Buffer::<u32>::zeroed(&device, 2)?;
/// let mut right = Buffer::<u32>::zeroed(&device, 2)?;
///
/// let graph = Graph::capture(&device, |capture: &Capture| {
///     capture.fill(&mut left, .., 1)?;
///     let mut branches = capture.last_nodes()?;
///     // The second fill waits for nothing, so it may run beside the first.
///     capture.continue_after(&[])?;
///     capture.fill(&mut right, .., 2)?;
///     branches.extend(capture.last_nodes()?);
///     // The copy waits for both.
///     capture.continue_after(&branches)?;
///     capture.copy(&left, ..1, &mut right, 0)
/// })?;
/// Stream::new(&device)?.launch_graph(&mut graph.instantiate()?)?;
/// assert_eq!(device.read_to_vec(&right)?, [1, 2]);
/// # Ok::<(), bindery_hip::Error>(())
/// ```
///
/// It records launches, fills, and copies within memory that devices can reach. The forms that
/// block return at once, and the events of the others cannot be waited for. Everything else is an
/// error: a graph can keep no borrowed host memory, so copy from a buffer
/// [on the host](Buffer::zeroed_on_host). On AMD, such a buffer or a [`Managed`] one can only be in
/// launches and in [`copy`](Stream::copy).
pub struct Capture {
    stream: Stream,
    _capture_guard: CaptureGuard,
    /// The nodes that the program has asked about.
    table: Mutex<Table>,
    /// What it recorded, so that a failure to end it drops nothing under the graph lock.
    used: Uses,
}

impl Graph {
    /// Makes a graph of what `record` queues. The graph keeps alive all that it uses.
    ///
    /// ```no_run
    /// # use bindery_hip::*;
    /// # fn replay(device: &Device, stream: &Stream, a: &mut Buffer<u32>, b: &mut Buffer<u32>) -> Result<()> {
    /// let graph = Graph::capture(device, |capture| {
    ///     capture.fill(a, .., 7)?;
    ///     capture.copy(a, .., b, 0)
    /// })?;
    /// let mut exec = graph.instantiate()?;
    /// stream.launch_graph(&mut exec)?;
    /// # Ok(()) }
    /// ```
    ///
    /// [`Device::synchronize`] and a [`Device`]'s own transfers are errors inside `record`. On other
    /// threads the transfers go on. `synchronize` would spoil the capture, so it waits for it, as
    /// do the copies of arrays that a [`Stream`] lacks. That wait ends with an error if nothing is
    /// recorded or compiled for ten seconds, since `record` may be waiting for that thread. A
    /// [`Module`], [`Texture`] or [`Surface`] that is dropped meanwhile is freed afterwards.
    ///
    /// # Errors
    /// Returns the error of `record`, and drops what was recorded. It fails with the runtime's status
    /// if the capture cannot begin, or if a call that bypassed this crate has invalidated it.
    #[doc(alias = "hipStreamBeginCapture")]
    #[doc(alias = "hipStreamEndCapture")]
    pub fn capture(device: &Device, record: impl FnOnce(&Capture) -> Result<()>) -> Result<Self> {
        let mut capture = Capture::begin(device)?;
        record(&capture)?;
        capture.end()
    }
}

impl Capture {
    #[inline]
    fn begin(device: &Device) -> Result<Self> {
        let (capture_guard, _entered) = (CaptureGuard::capture(), device.home().make_current()?);
        let mut raw = null_mut();
        let state = StreamState {
            recorder: Some(Recorder::new()),
            ..StreamState::default()
        };
        // SAFETY: the stream is new, and no other code has it.
        let stream = unsafe {
            checked!(hipStreamCreateWithFlags(&mut raw, hipStreamNonBlocking))?;
            let stream = Stream::assemble(raw, device.home().captured(), state)?;
            let _lock = graph_lock();
            // In the other modes, a capture makes allocations and waits fail everywhere.
            checked!(hipStreamBeginCapture(raw, hipStreamCaptureModeRelaxed))?;
            stream
        };
        Ok(Self {
            stream,
            _capture_guard: capture_guard,
            table: Mutex::default(),
            used: Uses::default(),
        })
    }

    #[inline]
    fn recorder(&self) -> &Recorder {
        let recorder = self.stream.state().recorder.as_ref();
        recorder.expect("a capture's stream has a recorder")
    }

    #[inline]
    fn end(&mut self) -> Result<Graph> {
        let (home, mut raw) = (self.stream.home().device().home(), null_mut());
        // The capture must end even if the device cannot be made current.
        let (_entered, guard) = (home.make_current(), graph_lock());
        let mut table = std::mem::take(&mut *lock(&self.table));
        table.shared = self.recorder().finish();
        self.used.extend(&table.shared);
        // SAFETY: the stream is capturing, and no command can reach it any more.
        let ended = unsafe { checked!(hipStreamEndCapture(self.stream.as_raw(), &mut raw)) };
        drop(guard);
        ended?;
        table.shared.compact();
        // SAFETY: the graph is new, and the table has all that its nodes use.
        unsafe { Graph::assemble(raw, home, Nodes(Mutex::new(table))) }
    }

    /// The handles that the next command would follow. Call it under the graph lock.
    #[inline]
    fn dependencies(&self) -> Result<Vec<hipGraphNode_t>> {
        let (mut status, mut id, mut graph) = (hipStreamCaptureStatusNone, 0, null_mut());
        let (mut nodes, mut count) = (std::ptr::null(), 0);
        let raw = self.stream.as_raw();
        // SAFETY: the stream is live, and each pointer is to one value.
        unsafe {
            checked!(hipStreamGetCaptureInfo_v2(
                raw,
                &mut status,
                &mut id,
                &mut graph,
                &mut nodes,
                &mut count
            ))
        }?;
        if status != hipStreamCaptureStatusActive {
            Call::new("hipStreamGetCaptureInfo_v2").check(sys::hipErrorStreamCaptureInvalidated)?;
        }
        // SAFETY: the array has that many nodes until the next call on the stream, which the
        // lock holds back.
        Ok((0..count)
            .map(|index| unsafe { *nodes.add(index) })
            .collect())
    }

    /// Lists the nodes that the next command would wait for, which are usually those of the last
    /// command. They are valid in the finished graph, say to [change a launch](GraphExec::set_launch).
    ///
    /// # Errors
    /// Fails with [`Status::STREAM_CAPTURE_INVALIDATED`] if the capture has been invalidated.
    #[doc(alias = "hipStreamGetCaptureInfo_v2")]
    #[inline]
    pub fn last_nodes(&self) -> Result<Vec<Node>> {
        let (_entered, _lock) = (self.stream.make_device_current()?, graph_lock());
        let nodes = self.dependencies()?.into_iter();
        let mut table = lock(&self.table);
        Ok(nodes.map(|raw| table.adopt(raw)).collect())
    }

    /// Has the next command wait for these nodes alone. Go back to earlier
    /// [`last_nodes`](Self::last_nodes) to start a branch, and name the ends of several to join them.
    ///
    /// # Errors
    /// Fails with [`ErrorKind::InvalidArgument`] if a node is not of this capture, and with
    /// [`Status::STREAM_CAPTURE_INVALIDATED`] if the capture has been invalidated.
    #[doc(alias = "hipStreamUpdateCaptureDependencies")]
    #[inline]
    pub fn continue_after(&self, nodes: &[Node]) -> Result<()> {
        const CALL: Call = Call::new("hipStreamUpdateCaptureDependencies");
        let (_entered, _lock) = (self.stream.make_device_current()?, graph_lock());
        // This fails if the capture has been invalidated, which frees its nodes.
        self.dependencies()?;
        let nodes = lock(&self.table).find_all(CALL, nodes)?;
        let (array, flags) = (
            runtime::null_if_empty(&nodes).cast_mut(),
            hipStreamSetCaptureDependencies.0,
        );
        // SAFETY: the nodes are of this capture, and C only reads the array.
        unsafe {
            checked!(hipStreamUpdateCaptureDependencies(
                self.stream.as_raw(),
                array,
                nodes.len(),
                flags
            ))
        }
    }

    /// Records a call of `callback`, as [`Graph::add_callback`] would add it.
    ///
    /// # Errors
    /// Fails if the thread that runs callbacks cannot be started, and with the runtime's status if
    /// the capture has been invalidated.
    #[doc(alias = "hipLaunchHostFunc")]
    pub fn callback(&self, callback: impl Fn() + Send + Sync + 'static) -> Result<()> {
        self.record_callback(Kind::Callback, Arc::new(callback))
    }

    /// Records a call of `callback` that later commands wait for, and that must not call HIP, as
    /// [`Graph::add_blocking_callback`] would add it.
    ///
    /// # Errors
    /// Fails if the thread that runs blocking callbacks cannot be started, and with the runtime's
    /// status if the capture has been invalidated.
    pub fn blocking_callback(&self, callback: impl Fn() + Send + Sync + 'static) -> Result<()> {
        self.record_callback(Kind::BlockingCallback, Arc::new(callback))
    }

    #[inline]
    fn record_callback(&self, kind: Kind, closure: Arc<callbacks::Closure>) -> Result<()> {
        const CALL: Call = Call::new("hipLaunchHostFunc");
        let mut uses = Uses::default();
        let node = host_node::params(CALL, self.device(), kind, closure, &mut uses)?;
        let _entered = self.stream.make_device_current()?;
        let _lock = self.recorder().keep(CALL, &uses)?;
        // SAFETY: the stream is capturing, and the graph keeps the data.
        unsafe {
            checked!(hipLaunchHostFunc(
                self.stream.as_raw(),
                node.fn_,
                node.userData
            ))
        }
    }
}

/// After an error or a panic, this ends the capture and drops its graph.
impl Drop for Capture {
    #[inline]
    fn drop(&mut self) {
        if self.recorder().is_recording() {
            let _ = self.end();
        }
    }
}

impl Deref for Capture {
    type Target = Stream;

    #[inline]
    fn deref(&self) -> &Stream {
        &self.stream
    }
}

impl fmt::Debug for Capture {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Capture").field(&self.stream).finish()
    }
}
