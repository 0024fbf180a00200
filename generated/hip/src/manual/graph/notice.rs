//! A closure that a graph calls at each launch.

use crate::manual::vocabulary::*;
use crate::sys::hipHostNodeParams;

struct Notice(Arc<dyn Fn() + Send + Sync>);

impl Resource for Notice {}

#[inline]
unsafe extern "C" fn notify(data: *mut c_void) {
    // SAFETY: each graph with this node keeps the notice until its launches have ended.
    let closure = unsafe { &*data.cast::<Notice>() }.0.clone();
    runtime::CALLBACKS.run(move || closure());
}

/// A host node, whose closure lives for as long as `uses` or a copy of it does.
#[inline]
pub(super) fn node(
    call: Call,
    closure: Arc<dyn Fn() + Send + Sync>,
    uses: &mut Uses,
) -> Result<hipHostNodeParams> {
    let notice = Arc::new(Notice(closure));
    let data = Arc::as_ptr(&notice).cast_mut().cast();
    uses.add(notice, Access::Read);
    call.ok(runtime::CALLBACKS.start())?;
    Ok(hipHostNodeParams {
        fn_: Some(notify),
        userData: data,
    })
}
