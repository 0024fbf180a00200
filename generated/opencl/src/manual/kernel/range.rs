//! The work-items of a launch.

use crate::manual::prelude::*;

/// The work-items of a launch, in one to three dimensions. The kernel runs once for each.
///
/// A `usize` or an array converts into a range, and leaves the size of the work-groups to the
/// driver. [`local`](Self::local) chooses it:
///
/// ```
/// # bindery_testkit::opencl_example!(device, context, queue);
/// use bindery_opencl::{Buffer, MemFlags, NdRange, Program};
///
/// let source = "kernel void group_of(global uint *x) { x[get_global_id(0)] = get_group_id(0); }";
/// let mut group_of = Program::build(&context, source, "")?.kernel("group_of")?;
/// let mut x = Buffer::<u32>::zeroed(&queue, MemFlags::READ_WRITE, 6)?;
/// // SAFETY: there is one work-item for each element, and the queue is in order.
/// unsafe { queue.launch(&mut group_of, NdRange::new([6]).local([2]), (&mut x,)) }?;
/// assert_eq!(queue.read_to_vec(&x)?, [0, 0, 1, 1, 2, 2]);
/// # Ok::<(), bindery_opencl::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NdRange<const N: usize> {
    global: [usize; N],
    local: Option<[usize; N]>,
    offset: Option<[usize; N]>,
}

impl<const N: usize> NdRange<N> {
    /// The number of work-items in each dimension.
    #[inline]
    pub const fn new(global: [usize; N]) -> Self {
        const { assert!(1 <= N && N <= 3, "a range has one to three dimensions") };
        Self {
            global,
            local: None,
            offset: None,
        }
    }

    /// Sets the size of a work-group.
    #[inline]
    #[must_use]
    pub const fn local(self, size: [usize; N]) -> Self {
        Self {
            local: Some(size),
            ..self
        }
    }

    /// Sets the first global index, which is otherwise zero.
    #[inline]
    #[must_use]
    pub const fn offset(self, first: [usize; N]) -> Self {
        Self {
            offset: Some(first),
            ..self
        }
    }

    /// Calls `call` with the offset, the global size and the local size as C takes them. The fields
    /// are moved into variables first, so that the compiler need not store those that are `None`.
    #[inline(always)]
    pub(super) fn with_pointers<R>(self, call: impl FnOnce([*const usize; 3]) -> R) -> R {
        let Self {
            global,
            local,
            offset,
        } = self;
        let pointer =
            |sizes: &Option<[usize; N]>| sizes.as_ref().map_or(null(), |sizes| sizes.as_ptr());
        call([pointer(&offset), global.as_ptr(), pointer(&local)])
    }
}

impl<const N: usize> From<[usize; N]> for NdRange<N> {
    #[inline]
    fn from(global: [usize; N]) -> Self {
        Self::new(global)
    }
}

impl From<usize> for NdRange<1> {
    #[inline]
    fn from(global: usize) -> Self {
        Self::new([global])
    }
}
