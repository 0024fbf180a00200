//! Making a graph by recording what is queued on a stream.

use super::nodes::Nodes;
use super::nodes::Table;
use super::notice;
use crate::manual::vocabulary::*;
use crate::sys::{
    hipGraphNode_t, hipStreamCaptureModeRelaxed, hipStreamCaptureStatusActive,
    hipStreamCaptureStatusNone, hipStreamNonBlocking, hipStreamSetCaptureDependencies,
};
use std::fmt;
use std::ops::Deref;
use std::sync::MutexGuard;

/// Gathers what a capture uses. A clone of the stream may outlive it, and then finds `None`.
pub(crate) struct Recorder(Mutex<Option<Box<dyn Recording>>>);

/// Hides the table's type, so that a program which never captures compiles none of it.
trait Recording: Send {
    fn uses(&mut self) -> &mut Uses;
    fn table(&mut self) -> &mut Table;
}

impl Recording for Table {
    #[inline]
    fn uses(&mut self) -> &mut Uses {
        &mut self.shared
    }

    #[inline]
    fn table(&mut self) -> &mut Table {
        self
    }
}

impl Recorder {
    /// Keeps what a command uses. It must be recorded before the result is dropped.
    pub(crate) fn keep(&self, call: Call, uses: &Uses) -> Result<MutexGuard<'static, ()>> {
        let guard = graph_lock();
        CaptureGuard::note_progress();
        match &mut *lock(&self.0) {
            Some(recording) => recording.uses().extend(uses),
            None => {
                return Err(refusal(
                    call,
                    "self",
                    "is the stream of a capture that has ended",
                ));
            }
        }
        Ok(guard)
    }
}

/// A [`Stream`] that records a graph and runs nothing. It derefs to the stream.
///
/// It records launches, fills, and copies within memory that devices can reach. The forms that
/// block return at once, and the events of the others cannot be waited for. Everything else is an
/// error: a graph can keep no borrowed host memory, so copy from a buffer
/// [on the host](Buffer::zeroed_on_host). On AMD, such a buffer or a [`Managed`] one can only be in
/// launches and in [`copy`](Stream::copy).
pub struct Capture {
    stream: Stream,
    _capture_guard: CaptureGuard,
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
        let (pass, _entered) = (CaptureGuard::capture(), device.home().make_current()?);
        let mut raw = null_mut();
        let state = StreamState {
            recorder: Some(Recorder(Mutex::new(None))),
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
        let capture = Self {
            stream,
            _capture_guard: pass,
            used: Uses::default(),
        };
        *capture.recording() = Some(Box::new(Table::default()));
        Ok(capture)
    }

    #[inline]
    fn recording(&self) -> MutexGuard<'_, Option<Box<dyn Recording>>> {
        lock(
            &self
                .stream
                .state()
                .recorder
                .as_ref()
                .expect("a capture's stream has a recorder")
                .0,
        )
    }

    #[inline]
    fn with_table<R>(&self, change: impl FnOnce(&mut Table) -> R) -> R {
        change(
            self.recording()
                .as_mut()
                .expect("a capture ends with its value")
                .table(),
        )
    }

    #[inline]
    fn end(&mut self) -> Result<Graph> {
        let (home, mut raw) = (self.stream.home().device().home(), null_mut());
        // The capture must end even if the device cannot be made current.
        let (_entered, guard) = (home.make_current(), graph_lock());
        let mut table = self.with_table(std::mem::take);
        *self.recording() = None;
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
    fn frontier(&self) -> Result<Vec<hipGraphNode_t>> {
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

    /// The nodes that the next command would wait for: after one command, its own. They are
    /// valid in the finished graph, say to [change a launch](GraphExec::set_launch).
    #[doc(alias = "hipStreamGetCaptureInfo_v2")]
    #[inline]
    pub fn last_nodes(&self) -> Result<Vec<Node>> {
        let (_entered, _lock) = (self.stream.home().make_current()?, graph_lock());
        let nodes = self.frontier()?.into_iter();
        Ok(self.with_table(|table| nodes.map(|raw| table.adopt(raw)).collect()))
    }

    /// Has the next command wait for these nodes alone. Go back to earlier
    /// [`last_nodes`](Self::last_nodes) to start a branch, and name the ends of several to join them.
    #[doc(alias = "hipStreamUpdateCaptureDependencies")]
    #[inline]
    pub fn continue_after(&self, nodes: &[Node]) -> Result<()> {
        const CALL: Call = Call::new("hipStreamUpdateCaptureDependencies");
        let (_entered, _lock) = (self.stream.home().make_current()?, graph_lock());
        // A spoilt capture has freed its nodes.
        self.frontier()?;
        let nodes = self.with_table(|table| table.find_all(CALL, nodes))?;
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
    #[doc(alias = "hipLaunchHostFunc")]
    pub fn callback(&self, callback: impl Fn() + Send + Sync + 'static) -> Result<()> {
        self.host_node(Kind::Callback, Arc::new(callback))
    }

    /// Records a call of `callback` that later commands wait for, and that must not call HIP, as
    /// [`Graph::add_blocking_callback`] would add it.
    pub fn blocking_callback(&self, callback: impl Fn() + Send + Sync + 'static) -> Result<()> {
        self.host_node(Kind::BlockingCallback, Arc::new(callback))
    }

    #[inline]
    fn host_node(&self, kind: Kind, closure: Arc<callbacks::Closure>) -> Result<()> {
        let mut uses = Uses::default();
        let node = notice::node(
            Call::new("hipLaunchHostFunc"),
            self.device(),
            kind,
            closure,
            &mut uses,
        )?;
        let (_entered, _lock) = (self.stream.home().make_current()?, graph_lock());
        self.with_table(|table| table.shared.extend(&uses));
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
        if self.recording().is_some() {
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
