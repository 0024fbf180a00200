//! Users' callbacks, and the waits for their end.
//!
//! The runtime only hands a callback to the crate's thread, and then takes it for finished. So each
//! is listed here until it has ended, and a wait for a stream, an event or a device goes on to wait
//! for those that are its own.
//!
//! A callback may be waiting for the very thread that waits. So once the thread of callbacks stands
//! still, a wait leaves out those of streams, and itself runs its graphs' that have not started.

use crate::manual::vocabulary::*;
use crate::sys::{hipError_t, hipStream_t};
use runtime::{CALLBACKS, Callback, WAKERS};
use std::cell::Cell;
use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::{Condvar, MutexGuard, Once, PoisonError, Weak};
use std::time::Instant;

/// How long one callback runs before the thread of callbacks is taken to stand still.
const PATIENCE: Duration = Duration::from_secs(2);
/// How long an exiting process waits for one callback.
const PATIENCE_AT_EXIT: Duration = Duration::from_secs(5);

/// What a graph's node calls at each launch.
pub(crate) type Closure = dyn Fn() + Send + Sync;

/// The callbacks that the runtime has handed over.
struct Due {
    /// How many there have been.
    count: u64,
    /// Those that have not ended, in the order in which they run.
    waiting: VecDeque<Entry>,
    /// When the thread of callbacks last got on, or was given work.
    progress: Option<Instant>,
}

struct Entry {
    number: u64,
    device: Device,
    source: Source,
    /// `None` while it runs.
    job: Option<Box<dyn FnOnce() + Send>>,
}

/// What a callback belongs to, by its address.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Source {
    Stream(usize),
    Closure(usize),
}

static DUE: Mutex<Due> = Mutex::new(Due {
    count: 0,
    waiting: VecDeque::new(),
    progress: None,
});
static ENDED: Condvar = Condvar::new();

thread_local! {
    static IS_CALLING: Cell<bool> = const { Cell::new(false) };
}

/// Whether the caller is a callback. It waits for no other, since those run after it.
pub(super) fn is_inside() -> bool {
    CALLBACKS.is_current() || IS_CALLING.get()
}

impl Due {
    /// Zero if the thread of callbacks stands still.
    fn patience_left(&self) -> Duration {
        PATIENCE.saturating_sub(self.progress.map_or(Duration::ZERO, |time| time.elapsed()))
    }

    fn place_of(&self, number: u64) -> Option<usize> {
        (self
            .waiting
            .binary_search_by_key(&number, |entry| entry.number))
        .ok()
    }
}

/// Runs the callback at this place without the lock, and then takes it off the list.
fn call(mut due: MutexGuard<'static, Due>, place: usize) -> MutexGuard<'static, Due> {
    let (number, job) = (due.waiting[place].number, due.waiting[place].job.take());
    drop(due);
    IS_CALLING.set(true);
    job.into_iter().for_each(runtime::contain_panic);
    IS_CALLING.set(false);
    let mut due = lock(&DUE);
    if let Some(place) = due.place_of(number) {
        due.waiting.remove(place);
    }
    ENDED.notify_all();
    due
}

/// Has the thread of callbacks, which was started, run `job`.
pub(crate) fn run(device: Device, source: Source, job: impl FnOnce() + Send + 'static) {
    let mut due = lock(&DUE);
    if due.waiting.is_empty() {
        due.progress = Some(Instant::now());
    }
    let number = due.count;
    due.count += 1;
    due.waiting.push_back(Entry {
        number,
        device,
        source,
        job: Some(Box::new(job)),
    });
    CALLBACKS.run(move || {
        // A wait may be running this one, or may have done so.
        let is_running = |due: &mut Due| {
            (due.place_of(number)).is_some_and(|place| due.waiting[place].job.is_none())
        };
        let waited = ENDED.wait_while(lock(&DUE), is_running);
        let mut due = waited.unwrap_or_else(PoisonError::into_inner);
        if let Some(place) = due.place_of(number) {
            due.progress = Some(Instant::now());
            call(due, place).progress = Some(Instant::now());
        }
    });
}

/// How many callbacks had been handed over when a stream reached some point. It tells those of a
/// launch from those of the same graph's later launches.
pub(crate) struct Cutoff(Arc<AtomicU64>);

impl Cutoff {
    /// For the point after all that is queued. The stream's device must be current.
    pub(super) fn queue(stream: &Stream) -> Result<Self> {
        unsafe extern "C" fn reached(_: hipStream_t, _: hipError_t, data: *mut c_void) {
            // SAFETY: the runtime calls once, with the data that it took below.
            unsafe { Callback::<Arc<AtomicU64>>::take(data) }.store(lock(&DUE).count, SeqCst);
        }
        let count = Arc::new(AtomicU64::new(u64::MAX));
        let note =
            Call::new("hipStreamAddCallback").ok(Callback::new(&CALLBACKS, count.clone()))?;
        let raw = stream.as_raw();
        // SAFETY: the stream is live, and the data is what `reached` expects.
        unsafe { checked!(hipStreamAddCallback(raw, Some(reached), note.data(), 0)) }?;
        note.taken();
        Ok(Self(count))
    }
}

/// The closures of the graphs that were launched before some point in a stream, by their address.
#[derive(Default)]
pub(crate) struct GraphCallbacks(Mutex<BTreeMap<usize, Weak<Closure>>>);

impl GraphCallbacks {
    #[inline]
    pub(crate) fn add(&self, closures: impl Iterator<Item = Weak<Closure>>) {
        let mut known = lock(&self.0);
        known.retain(|_, closure| closure.strong_count() > 0);
        known.extend(closures.map(|closure| (closure.as_ptr().addr(), closure)));
    }

    #[inline]
    pub(crate) fn add_all(&self, other: &Self) {
        let closures = lock(&other.0).clone();
        self.add(closures.into_values());
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        lock(&self.0).is_empty()
    }

    fn has(&self, source: Source) -> bool {
        matches!(source, Source::Closure(address) if lock(&self.0).contains_key(&address))
    }
}

/// What a wait is for, and so which callbacks it includes.
#[derive(Clone, Copy)]
pub(crate) enum Awaited<'a> {
    Stream(&'a Stream),
    Event(&'a Event),
    Device(Device),
}

impl<'a> Awaited<'a> {
    /// The place of the first of its callbacks whose number is below `end`.
    fn first_in(self, due: &Due, mut end: u64) -> Option<usize> {
        if due.waiting.is_empty() || is_inside() {
            return None;
        }
        if let Self::Event(event) = self
            && let Some(Cutoff(count)) = event.cutoff()
        {
            end = end.min(count.load(SeqCst));
        }
        let stands_still = due.patience_left().is_zero();
        let is_own = |entry: &Entry| match (self, entry.source) {
            (_, Source::Stream(_)) if stands_still => false,
            (Self::Stream(stream), Source::Stream(address)) => address == stream.as_raw().addr(),
            (Self::Stream(stream), source) => stream.state().callbacks.has(source),
            (Self::Event(event), source) => event.callbacks().has(source),
            (Self::Device(device), _) => entry.device == device,
        };
        let mut earlier = due.waiting.iter().take_while(|entry| entry.number < end);
        earlier.position(is_own)
    }

    /// Whether one of its callbacks has been handed over, and has not ended.
    pub(crate) fn has_callbacks_due(self) -> bool {
        self.first_in(&lock(&DUE), u64::MAX).is_some()
    }

    /// Make this before the guards of a call, so that it waits without them: a callback may need
    /// the same.
    #[inline]
    pub(crate) fn callbacks_on_drop(self) -> CallbackWait<'a> {
        CallbackWait(self)
    }
}

/// Waits for the callbacks that are due when it is dropped.
pub(crate) struct CallbackWait<'a>(Awaited<'a>);

impl Drop for CallbackWait<'_> {
    fn drop(&mut self) {
        let mut due = lock(&DUE);
        let end = due.count;
        loop {
            // This comes first, so that with no time left the search finds no stream's callback.
            let left = due.patience_left();
            let Some(place) = self.0.first_in(&due, end) else {
                return;
            };
            due = if left.is_zero() && due.waiting[place].job.is_some() {
                call(due, place)
            } else {
                let time = if left.is_zero() { PATIENCE } else { left };
                let waited = ENDED.wait_timeout(due, time);
                waited.unwrap_or_else(PoisonError::into_inner).0
            };
        }
    }
}

/// Has the process let the due callbacks end, and start no others, before the runtime takes itself
/// apart. Call it once the runtime has started, since exit handlers run in reverse order.
#[inline]
pub(crate) fn finish_at_exit() {
    unsafe extern "C" {
        safe fn atexit(handler: extern "C" fn()) -> c_int;
    }
    extern "C" fn finish() {
        // A callback may be waiting for a future.
        CALLBACKS.close(PATIENCE_AT_EXIT);
        WAKERS.close(PATIENCE_AT_EXIT);
    }
    static REGISTERED: Once = Once::new();
    REGISTERED.call_once(|| _ = atexit(finish));
}
