//! Linear memory of every kind, and the host's ways into it.
//!
//! A `Buffer` is a typed view of a `Block`, which is one allocation with the record of the commands
//! that use it. `Managed` and `Pitched` wrap a buffer, so every transfer accepts them. `Pinned` is
//! the host's side of a transfer, and is not tracked: a transfer owns or borrows it.
//!
//! A generated wrapper calls C's allocator and passes the address to the type's `assemble`. That
//! makes the owner before it checks anything, so a failure frees the memory.

mod block;
pub(crate) mod box_copy;
mod buffer;
mod default_stream;
pub(crate) mod descriptors;
pub(crate) mod fill;
mod fill_rect;
mod host;
mod managed;
mod mapping;
mod pinned;
mod pitched;
mod pool;
pub(crate) mod rect;
mod reserved;

pub(crate) use block::{Allocation, Origin};
pub use buffer::Buffer;
pub(crate) use default_stream::default_stream_or;
pub use descriptors::PointerInfo;
pub(crate) use host::{PLAIN_HOST_FLAGS, PORTABLE_AND_MAPPED};
pub use managed::Managed;
pub use mapping::{Mapped, MappedMut};
pub use pinned::Pinned;
pub(crate) use pitched::PaddedRows;
pub use pitched::Pitched;
pub(crate) use pool::PoolAllocation;
pub(crate) use reserved::Reserved;

/// Lets a type with a field `buffer` be used wherever a `Buffer` can. Safe code can swap that buffer
/// for another through `DerefMut`, so no unsafe code may rely on its kind or its length.
macro_rules! deref_to_buffer {
    ($name:ident) => {
        impl<T: Pod> std::ops::Deref for $name<T> {
            type Target = Buffer<T>;

            fn deref(&self) -> &Buffer<T> {
                &self.buffer
            }
        }

        impl<T: Pod> std::ops::DerefMut for $name<T> {
            fn deref_mut(&mut self) -> &mut Buffer<T> {
                &mut self.buffer
            }
        }

        impl<T: Pod> From<$name<T>> for Buffer<T> {
            fn from(memory: $name<T>) -> Self {
                memory.buffer
            }
        }

        impl<T: Pod> Tracked for $name<T> {
            fn add_to(&self, uses: &mut Uses, access: Access) {
                self.buffer.add_to(uses, access);
            }

            fn is_mappable(&self) -> bool {
                self.buffer.is_mappable()
            }
        }
    };
}
use deref_to_buffer;
