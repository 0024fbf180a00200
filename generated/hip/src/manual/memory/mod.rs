//! Linear memory of every kind, and the host's ways into it.

mod block;
mod buffer;
pub(crate) mod descriptors;
pub(crate) mod fill;
mod fill_rect;
mod managed;
mod mapping;
mod pinned;
mod pitched;
mod pool;
pub(crate) mod rect;
mod reserved;

pub(crate) use block::Origin;
pub use buffer::Buffer;
pub use descriptors::PointerInfo;
pub use managed::Managed;
pub use mapping::{Mapped, MappedMut};
pub(crate) use pinned::PLAIN_HOST_FLAGS;
pub use pinned::Pinned;
pub use pitched::Pitched;
pub(crate) use rect::Side;
pub(crate) use reserved::Reserved;

/// Lets a type with a field `buffer` stand for that. It could be swapped for another, so nothing
/// may rely on its kind or its length.
macro_rules! stands_for_buffer {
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
use stands_for_buffer;
