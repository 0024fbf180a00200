//! Closures are freed once, and run away from the driver's thread.

use bindery_runtime::{CALLBACKS, Callback, CallbackThread};
use std::sync::mpsc::{TryRecvError, channel};
use std::thread;
use std::time::Duration;

/// Hands a closure to C, which calls back at once.
fn fire<F: FnOnce() + Send + 'static>(closure: F) {
    let callback = Callback::new(&CALLBACKS, closure).unwrap();
    let data = callback.data();
    callback.taken();
    // SAFETY: the data is from a callback that was taken, and comes here once.
    unsafe { Callback::<F>::fire(data, |closure| closure()) };
}

#[test]
fn a_closure_that_c_refuses_is_freed_unrun() {
    let (sender, receiver) = channel();
    drop(Callback::new(&CALLBACKS, move || sender.send(())).unwrap());
    assert_eq!(receiver.try_recv(), Err(TryRecvError::Disconnected));
}

#[test]
fn closures_run_in_order_on_another_thread_despite_a_panic() {
    let (sender, receiver) = channel();
    let caller = thread::current().id();
    for index in 0..3 {
        let sender = sender.clone();
        fire(move || {
            sender
                .send((index, thread::current().id() == caller))
                .unwrap();
            if index == 1 {
                std::panic::resume_unwind(Box::new("in a callback"));
            }
        });
    }
    drop(sender);
    assert_eq!(
        Vec::from_iter(receiver),
        [(0, false), (1, false), (2, false)]
    );
}

#[test]
fn closing_a_lane_runs_the_queued_jobs_and_no_later_one() {
    static THREAD: CallbackThread = CallbackThread::new("closed");
    let (sender, receiver) = channel();
    let queue = |number: u8| {
        let sender = sender.clone();
        THREAD.run(move || sender.send((number, THREAD.is_current())).unwrap());
    };
    THREAD.start().unwrap();
    THREAD.run(|| thread::sleep(Duration::from_millis(20)));
    queue(1);
    THREAD.close(Duration::from_secs(600));
    queue(2);
    assert_eq!(Vec::from_iter(receiver.try_iter()), [(1, true)]);
    assert!(!THREAD.is_current());
}

#[test]
fn closing_a_lane_gives_up_on_a_job_that_blocks() {
    static THREAD: CallbackThread = CallbackThread::new("blocked");
    let (release, released) = channel::<()>();
    THREAD.start().unwrap();
    THREAD.run(move || released.recv().unwrap());
    THREAD.close(Duration::from_millis(1));
    release.send(()).expect("the job is still waiting");
}
