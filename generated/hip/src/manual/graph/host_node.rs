//! A closure that a graph calls at each launch.

use crate::manual::vocabulary::*;
use crate::sys::hipHostNodeParams;
use callbacks::{Closure, Source};
use runtime::{CALLBACKS, CallbackThread};
use std::sync::{Weak, mpsc};

/// Runs the closures that the runtime waits for. On the thread of the other callbacks, one of those
/// could be ahead and waiting for the same stream.
static BLOCKING: CallbackThread = CallbackThread::new("bindery blocking callbacks");

struct Notice {
    closure: Arc<Closure>,
    device: Device,
    is_blocking: bool,
}

impl Resource for Notice {
    #[inline]
    fn callback(&self) -> Option<Weak<Closure>> {
        (!self.is_blocking).then(|| Arc::downgrade(&self.closure))
    }
}

#[inline]
unsafe extern "C" fn notify(data: *mut c_void) {
    // SAFETY: each graph with this node keeps the notice until its launches have ended.
    let notice = unsafe { &*data.cast::<Notice>() };
    let closure = notice.closure.clone();
    if !notice.is_blocking {
        let source = Source::Closure(Arc::as_ptr(&closure).addr());
        return callbacks::run(notice.device, source, move || closure());
    }
    let (running, ended) = mpsc::channel::<()>();
    BLOCKING.run(move || {
        runtime::contain_panic(move || closure());
        drop(running);
    });
    let _ = ended.recv();
}

/// A host node of one of the two kinds, whose closure lives for as long as `uses` or a copy of it.
#[inline]
pub(super) fn node(
    call: Call,
    device: Device,
    kind: Kind,
    closure: Arc<Closure>,
    uses: &mut Uses,
) -> Result<hipHostNodeParams> {
    let is_blocking = kind == Kind::BlockingCallback;
    let notice = Arc::new(Notice {
        closure,
        device,
        is_blocking,
    });
    let data = Arc::as_ptr(&notice).cast_mut().cast();
    uses.add(notice, Access::Read);
    call.ok(if is_blocking { &BLOCKING } else { &CALLBACKS }.start())?;
    callbacks::finish_at_exit();
    Ok(hipHostNodeParams {
        fn_: Some(notify),
        userData: data,
    })
}
