//! The value of an attribute of a stream or of a graph's kernel node. C has one union for all
//! attributes, of which the wrappers use two members.

use crate::SyncPolicy;
use crate::sys::hipLaunchAttributeValue;

/// Room for C to write a `hipLaunchAttributeValue`. Both members that are read have 32 bits and
/// start the union, so a struct of numbers can stand for it and be read safely.
#[repr(C, align(8))]
pub(crate) struct Answer {
    first_word: u32,
    _rest: [u32; 15],
}

impl Answer {
    #[inline]
    pub(crate) fn priority(self) -> i32 {
        self.first_word.cast_signed()
    }

    #[inline]
    pub(crate) fn sync_policy(self) -> SyncPolicy {
        SyncPolicy::from_raw(self.first_word)
    }
}

/// The union with its member `priority` set, and the rest of its bytes zero.
#[inline]
pub(crate) fn priority(priority: i32) -> hipLaunchAttributeValue {
    let mut value = hipLaunchAttributeValue::default();
    value.priority = priority;
    value
}

/// The union with its member `syncPolicy` set, and the rest of its bytes zero.
#[inline]
pub(crate) fn sync_policy(policy: SyncPolicy) -> hipLaunchAttributeValue {
    let mut value = hipLaunchAttributeValue::default();
    value.syncPolicy = policy.into();
    value
}
