//! One command on its way into a stream.
//!
//! A wrapper with `#[command]` begins a [`Work`], names the memory that it reads and writes, and calls
//! `ready` before the C function. It ends with `wait`, `defer` or `hold`. If it fails in between,
//! dropping the work waits for whatever C has queued.

use super::callbacks::{CallbackWait, Cutoff};
use super::progress::{outcome, wait_until_done};
use super::usage::{Claim, Tracked, Uses};
use super::{Command, HOST_OPERANDS, Pending};
use crate::manual::prelude::*;
use crate::sys::{hipStream_t, hipStreamSynchronize};
use crate::{Event, Stream};
use runtime::{Held, HostMemory, Progress};
use std::sync::MutexGuard;

/// Where a command goes: a stream, or a device for its default stream.
pub(crate) trait Queue {
    fn target(&self) -> (Home, Option<&Stream>);
}

impl Queue for Stream {
    #[inline]
    fn target(&self) -> (Home, Option<&Stream>) {
        (self.home(), Some(self))
    }
}

impl Queue for Device {
    #[inline]
    fn target(&self) -> (Home, Option<&Stream>) {
        (self.home(), None)
    }
}

pub(crate) struct Work<'a> {
    home: Home,
    stream: Option<&'a Stream>,
    call: Call,
    uses: Uses,
    recordable: bool,
    is_linear_copy: bool,
    has_mappable: bool,
    substitute_stream: Option<Stream>,
    /// The command has host memory that this value cannot leak.
    lends: bool,
    /// The command launches or uploads a graph, whose work may run on the runtime's own streams.
    is_graph: bool,
    /// C may have queued something that nothing tracks yet.
    started: bool,
    claim: Option<Claim>,
    _recording: Option<MutexGuard<'static, ()>>,
    _capture_guard: Option<CaptureGuard>,
    _entered: Option<Entered>,
}

/// Begins a command that both vendors record in a capture.
pub(crate) enum Recordable {}

impl Recordable {
    #[inline]
    pub(crate) fn begin(queue: &dyn Queue, call: Call) -> Work<'_> {
        let mut work = Work::begin(queue, call);
        work.recordable = true;
        work
    }
}

/// Begins a copy in one dimension, which both vendors record with any kind of memory.
pub(crate) enum LinearCopy {}

impl LinearCopy {
    #[inline]
    pub(crate) fn begin(queue: &dyn Queue, call: Call) -> Work<'_> {
        let mut work = Recordable::begin(queue, call);
        work.is_linear_copy = true;
        work
    }
}

impl<'a> Work<'a> {
    pub(crate) fn begin(queue: &'a dyn Queue, call: Call) -> Self {
        let (home, stream) = queue.target();
        Self {
            home,
            stream,
            call,
            uses: Uses::default(),
            recordable: false,
            is_linear_copy: false,
            has_mappable: false,
            substitute_stream: None,
            lends: false,
            is_graph: false,
            started: false,
            claim: None,
            _recording: None,
            _capture_guard: None,
            _entered: None,
        }
    }

    pub(crate) fn reads(&mut self, memory: &impl Tracked) -> Result<()> {
        memory.add_to(&mut self.uses, Access::Read);
        self.has_mappable |= memory.is_mappable();
        Ok(())
    }

    pub(crate) fn writes<O: Tracked>(&mut self, memory: &O) -> Result<()> {
        memory.add_to(&mut self.uses, Access::Write);
        self.has_mappable |= memory.is_mappable();
        self.is_graph |= O::IS_GRAPH;
        self.substitute_stream = memory.substitute_stream().cloned();
        Ok(())
    }

    /// Notes that the command uses host memory. A capture cannot record that, since the graph would
    /// use the memory at every launch, long after the borrow.
    #[inline]
    pub(crate) fn lends(&mut self) -> Result<()> {
        (self.lends, self.recordable) = (true, false);
        Ok(())
    }

    /// The raw stream, which is null for the default stream.
    #[inline]
    pub(crate) fn stream(&self) -> hipStream_t {
        self.stream.map_or(null_mut(), Stream::as_raw)
    }

    /// Has the stream wait for the earlier commands that this one conflicts with.
    pub(crate) fn ready(&mut self) -> Result<()> {
        let recorder = self
            .stream
            .and_then(|stream| stream.state().recorder.as_ref());
        if let Some(recorder) = recorder.filter(|_| self.recordable) {
            not_on_amd(
                self.call,
                self.has_mappable && !self.is_linear_copy,
                HOST_OPERANDS,
            )?;
            self._entered = Some(self.home.make_current()?);
            self._recording = Some(recorder.keep(self.call, &self.uses)?);
            return Ok(());
        }
        self._entered = Some(self.home.enter(self.call)?);
        if self.stream.is_none() {
            self._capture_guard = Some(CaptureGuard::whole_device(self.call)?);
        }
        let claim = self.call.ok(self.uses.claim())?;
        for Command(event) in self.call.ok(claim.conflicts())? {
            if !event.is_on(self.stream()) {
                // SAFETY: both are live, and nothing records the event of a command again.
                unsafe { checked!(hipStreamWaitEvent(self.stream(), event.as_raw(), 0)) }?;
            }
        }
        if let (Some(substitute_stream), Some(stream)) = (&self.substitute_stream, self.stream) {
            substitute_stream.wait_event(&stream.marker()?)?;
        }
        if let Some(stream) = self.graph_stream() {
            stream.state().callbacks.add(self.uses.callbacks());
        }
        (self.claim, self.started) = (Some(claim), true);
        Ok(())
    }

    /// The stream, if the command is a graph's.
    fn graph_stream(&self) -> Option<&'a Stream> {
        self.stream.filter(|_| self.is_graph)
    }

    /// The raw stream for a command on an instance of a graph, which may ask for a substitute.
    #[inline]
    pub(crate) fn stream_or_substitute(&self) -> hipStream_t {
        self.substitute_stream
            .as_ref()
            .map_or(self.stream(), Stream::as_raw)
    }

    fn wait_for_substitute(&self) -> Result<()> {
        match (&self.substitute_stream, self.stream) {
            (Some(substitute_stream), Some(stream)) => {
                stream.wait_event(&substitute_stream.marker()?)
            }
            _ => Ok(()),
        }
    }

    /// A command of no bytes needs no call.
    #[inline]
    pub(crate) fn nothing(&mut self) -> Result<()> {
        Ok(())
    }

    /// Waits for the stream. Even HIP's blocking copies and fills may return early.
    fn finish(&mut self) -> Progress {
        if !std::mem::take(&mut self.started) {
            return Progress::Ended(0);
        }
        let stream = self.stream();
        // SAFETY: the stream is live, and its device is current.
        let progress = wait_until_done(&|| unsafe { hipStreamSynchronize(stream) });
        if progress == Progress::Running {
            if self.lends {
                eprintln!("the runtime cannot confirm the end of a transfer with borrowed memory");
                std::process::abort();
            }
            self.uses.abandon();
        }
        progress
    }

    pub(crate) fn wait(mut self) -> Result<()> {
        self.wait_for_substitute()?;
        let result = outcome(self.call, self.finish());
        let _callbacks = self.graph_stream().map(CallbackWait::on_drop);
        // A callback may use the memory that this has claimed.
        drop(self);
        result
    }

    /// Records an event after the command, and has later commands on its memory wait for that.
    #[inline]
    fn record_end(&mut self) -> Result<Command> {
        let stream = self.stream.expect("the default stream defers nothing");
        self.wait_for_substitute()?;
        let calls_back = self.is_graph && self.uses.callbacks().next().is_some();
        let cutoff = calls_back.then(|| Cutoff::queue(stream)).transpose()?;
        let command = Command(Event::following(stream, cutoff)?);
        if let Some(claim) = &self.claim {
            claim.record(&command);
        }
        self.started = false;
        Ok(command)
    }

    #[inline]
    pub(crate) fn defer(mut self) -> Result<Event> {
        Ok(self.record_end()?.0)
    }

    pub(crate) fn hold<T: Pod, H: HostMemory<T>>(mut self, host: H) -> Result<Pending<H>> {
        let (command, call) = (self.record_end(), self.call);
        // After a failure this waits, and only then may the host memory go.
        drop(self);
        match command {
            Ok(command) => Ok(Pending {
                held: Held::new(command, host),
                call,
            }),
            Err(error) => Err(runtime::give_back(error, host.into_any())),
        }
    }
}

/// Waits for the stream after a call that failed, since that may have queued a part of its work.
impl Drop for Work<'_> {
    fn drop(&mut self) {
        if self.started && self.is_graph && !self.home.device().wait_until_done() {
            self.uses.abandon();
        }
        self.finish();
    }
}
