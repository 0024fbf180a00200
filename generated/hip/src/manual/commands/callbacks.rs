//! Users' callbacks, and the waits for their end.
//!
//! The runtime only hands a callback to the crate's thread, and then takes it for finished. So each
//! is listed here until it has ended, and a wait for a stream, an event or a device goes on to wait
//! for those that are its own. Another stream's callback may block for as long as it likes.

use crate::manual::vocabulary::*;
use crate::sys::{hipError_t, hipStream_t};
use runtime::{CALLBACKS, Callback, WAKERS};
use std::collections::{BTreeMap, VecDeque};
use std::sync::{Condvar, Once, PoisonError, Weak};

/// How long an exiting process waits for one callback.
const PATIENCE_AT_EXIT: Duration = Duration::from_secs(5);

/// What a graph's node calls at each launch.
pub(crate) type Closure = dyn Fn() + Send + Sync;

/// The callbacks that the runtime has handed over.
struct Due {
    ended: u64,
    /// Those that have not ended, in the order in which they run.
    waiting: VecDeque<(Device, Source)>,
}

/// What a callback belongs to, by its address.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Source {
    Stream(usize),
    Closure(usize),
}

static DUE: Mutex<Due> = Mutex::new(Due {
    ended: 0,
    waiting: VecDeque::new(),
});
static ENDED: Condvar = Condvar::new();

/// Has the thread of callbacks, which was started, run `job`.
pub(crate) fn run(device: Device, source: Source, job: impl FnOnce() + Send + 'static) {
    let mut due = lock(&DUE);
    due.waiting.push_back((device, source));
    CALLBACKS.run(move || {
        runtime::contain_panic(job);
        let mut due = lock(&DUE);
        due.waiting.pop_front();
        due.ended += 1;
        ENDED.notify_all();
    });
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
    /// The place of the last of its callbacks in the list. A callback waits for none, since the
    /// others run after it.
    fn last_in(self, due: &Due) -> Option<usize> {
        let is_own = |&(device, source): &(Device, Source)| match self {
            Self::Stream(stream) => {
                source == Source::Stream(stream.as_raw().addr())
                    || stream.state().callbacks.has(source)
            }
            Self::Event(event) => event.callbacks().has(source),
            Self::Device(own) => device == own,
        };
        (!CALLBACKS.is_current()).then(|| due.waiting.iter().rposition(is_own))?
    }

    /// Whether one of its callbacks has been handed over, and has not ended.
    pub(crate) fn has_callbacks_due(self) -> bool {
        self.last_in(&lock(&DUE)).is_some()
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
        if let Some(last) = self.0.last_in(&due) {
            let target = due.ended + last as u64 + 1;
            while due.ended < target {
                due = ENDED.wait(due).unwrap_or_else(PoisonError::into_inner);
            }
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

impl Stream {
    /// Has a function called when all that is now queued on a stream has ended.
    ///
    /// Callbacks run one after the other on a thread of this crate, so they may block and call HIP.
    /// [`synchronize`](Self::synchronize) waits for them, but later commands do not.
    #[doc(alias = "hipStreamAddCallback")]
    pub fn on_complete<F: FnOnce(Status) + Send + 'static>(&self, callback: F) -> Result<()> {
        const CALL: Call = Call::new("hipStreamAddCallback");
        unsafe extern "C" fn due<F: FnOnce(Status) + Send + 'static>(
            _: hipStream_t,
            status: hipError_t,
            data: *mut c_void,
        ) {
            // SAFETY: the runtime calls once, with the data that it took below.
            let (device, source, callback) = unsafe { Callback::<(Device, Source, F)>::take(data) };
            run(device, source, move || callback(status.into()));
        }
        let _entered = self.home().enter(CALL)?;
        let source = Source::Stream(self.as_raw().addr());
        let callback = CALL.ok(Callback::new(&CALLBACKS, (self.device(), source, callback)))?;
        finish_at_exit();
        // SAFETY: the stream is live, and the data is what `due` expects.
        unsafe {
            checked!(hipStreamAddCallback(
                self.as_raw(),
                Some(due::<F>),
                callback.data(),
                0
            ))
        }?;
        callback.taken();
        Ok(())
    }
}
