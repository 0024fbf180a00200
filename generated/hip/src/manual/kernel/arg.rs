//! The types of kernel arguments. A launch takes a tuple of them.
//!
//! | In HIP | In Rust |
//! |---|---|
//! | `float`, `unsigned`, `long long`, `size_t`, `bool`… | `f32`, `u32`, `i64`, `usize`, `bool`… |
//! | `float4`, `int2`, `float3`… | [`Float4`], [`Int2`], [`Float3`]…, or `[f32; 4]`, `[i32; 2]`, `[f32; 3]`… |
//! | `__half` | `u16`, as its bits |
//! | a struct | a [`KernelType`] of yours |
//! | `const T *` | `&`[`Buffer`], `&`[`Managed`] or `&`[`Pitched`]; `None::<&Buffer<T>>`; `*const T` |
//! | `T *` | the same with `&mut`; `*mut T` |
//! | `hipTextureObject_t` | `&`[`Texture`] |
//! | `hipSurfaceObject_t` | `&mut `[`Surface`], or `&` if the kernel only reads |
//!
//! HIP cannot say what a kernel's parameters are, so a tuple is not checked against them.
//! The launchers of `kernels!`, with the feature `macros`, are.

use crate::manual::commands::{Tracked, Uses};
use crate::manual::memory::{Buffer, Managed, Pitched};
use crate::manual::prelude::*;
use crate::sys::{hipSurfaceObject_t, hipTextureObject_t};
use crate::{Surface, Texture};

/// A type that a kernel takes by value. Implement it for your own `#[repr(C)]` structs. Give a
/// field that is a vector a type such as [`Float2`], which is aligned as it is in HIP.
///
/// ```
/// use bindery_hip::bytemuck::{Pod, Zeroable};
/// use bindery_hip::{Float2, arg::KernelType};
///
/// // struct Wind { float2 direction; float speed; unsigned seed; };
/// #[derive(Clone, Copy, Pod, Zeroable)]
/// #[repr(C)]
/// struct Wind {
///     direction: Float2,
///     speed: f32,
///     seed: u32,
/// }
///
/// impl KernelType for Wind {}
/// ```
pub trait KernelType: Pod {}

macro_rules! built_in {
    ($($rust:ty)*) => {$(impl KernelType for $rust {})*};
}
built_in!(i8 u8 i16 u16 i32 u32 i64 u64 isize usize f32 f64);

impl<T: KernelType, const N: usize> KernelType for [T; N] where Self: Pod {}

pub(crate) mod sealed {
    use super::*;

    /// A type and its size.
    #[derive(Clone, Copy)]
    pub struct Element(pub std::any::TypeId, pub usize);

    impl Element {
        pub fn of<T: 'static>() -> Self {
            Self(std::any::TypeId::of::<T>(), size_of::<T>())
        }
    }

    /// What a kernel must take for an argument, which `kernels!` has the compiler confirm.
    pub enum Shape {
        Value(Element),
        /// A pointer to this element, or with `None` to any, and whether the kernel may write there.
        Pointer(Option<Element>, bool),
        Handle(&'static str),
    }

    pub trait Value {
        /// The bytes that the kernel gets. It has no padding.
        type Raw: Copy;

        fn raw(&self) -> Self::Raw;

        fn shape() -> Shape;

        /// Adds what a graph must keep for it.
        fn keep(&self, _: &mut Uses) {}
    }

    pub trait Tuple {
        const SIZES: &'static [usize];

        /// Lends the address of each value.
        fn lend<R>(&self, call: impl FnOnce(&mut [*mut c_void]) -> R) -> R;

        fn keep(&self, uses: &mut Uses);
    }
}
use sealed::{Element, Shape, Tuple, Value};

/// A value for one of a kernel's parameters. The [module](self) lists them.
///
/// ```no_run
/// use bindery_hip::{Grid, Kernel, Result, Stream, arg::Arg};
///
/// /// # Safety
/// /// The kernel has this one parameter, and the rest of the contract of `Stream::launch` holds.
/// unsafe fn run_once(stream: &Stream, kernel: &Kernel, argument: impl Arg) -> Result<()> {
///     // SAFETY: by the contract.
///     unsafe { stream.launch(kernel, Grid::new(1, 1), (argument,)) }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a kernel's argument",
    note = "pass memory by reference, and implement `KernelType` for a struct"
)]
pub trait Arg: Value {}

impl<T: Value> Arg for T {}

/// The arguments of a launch: a tuple of up to 24 [`Arg`]s.
///
/// ```no_run
/// use bindery_hip::{Grid, Kernel, Result, Stream, arg::Args};
/// use std::time::Duration;
///
/// /// # Safety
/// /// As for `Stream::launch`.
/// unsafe fn time(stream: &Stream, kernel: &Kernel, grid: Grid, args: impl Args) -> Result<Duration> {
///     let start = stream.timestamp()?;
///     // SAFETY: by the contract.
///     unsafe { stream.launch(kernel, grid, args) }?;
///     let end = stream.timestamp()?;
///     end.wait()?;
///     end.elapsed_since(&start)
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a tuple of kernel arguments",
    note = "one argument is written `(x,)`, and memory is passed by reference"
)]
pub trait Args: Tuple {}

macro_rules! by_value {
    ($([$($generics:tt)*] $ty:ty => $shape:expr;)*) => {$(
        impl<$($generics)*> Value for $ty {
            type Raw = Self;

            #[inline(always)]
            fn raw(&self) -> Self {
                *self
            }

            #[inline]
            fn shape() -> Shape {
                $shape
            }
        }
    )*};
}
by_value! {
    [T: KernelType] T => Shape::Value(Element::of::<T>());
    [] bool => Shape::Value(Element::of::<bool>());
    [T] *const T => Shape::Pointer(None, false);
    [T] *mut T => Shape::Pointer(None, true);
}

macro_rules! by_reference {
    ($([$($generics:tt)*] $ty:ty => $raw:ty, $shape:expr;)*) => {$(
        by_reference!([$($generics)*] &$ty, $raw, $shape, Access::Read);
        by_reference!([$($generics)*] &mut $ty, $raw, $shape, Access::Write);
    )*};
    ([$($generics:tt)*] $ty:ty, $raw:ty, $shape:expr, $access:expr) => {
        impl<$($generics)*> Value for $ty {
            type Raw = $raw;

            #[inline(always)]
            fn raw(&self) -> $raw {
                self.as_raw()
            }

            #[inline]
            fn shape() -> Shape {
                $shape($access)
            }

            #[inline]
            fn keep(&self, uses: &mut Uses) {
                self.add_to(uses, $access);
            }
        }

        /// `None` is null.
        impl<$($generics)*> Value for Option<$ty> {
            type Raw = $raw;

            #[inline(always)]
            fn raw(&self) -> $raw {
                self.as_ref().map_or(null_mut(), Value::raw)
            }

            #[inline]
            fn shape() -> Shape {
                $shape($access)
            }

            #[inline]
            fn keep(&self, uses: &mut Uses) {
                self.iter().for_each(|value| value.keep(uses));
            }
        }
    };
}
by_reference! {
    [T: Pod] Buffer<T> => *mut c_void, pointer::<T>;
    [T: Pod] Managed<T> => *mut c_void, pointer::<T>;
    [T: Pod] Pitched<T> => *mut c_void, pointer::<T>;
    [] Texture => hipTextureObject_t, |_| Shape::Handle("hipTextureObject_t");
    [] Surface => hipSurfaceObject_t, |_| Shape::Handle("hipSurfaceObject_t");
}

fn pointer<T: Pod>(access: Access) -> Shape {
    Shape::Pointer(Some(Element::of::<T>()), access == Access::Write)
}

impl Tracked for Texture {
    #[inline]
    fn add_to(&self, uses: &mut Uses, _: Access) {
        uses.add(self.shared.clone(), Access::Read);
    }
}

impl Tracked for Surface {
    #[inline]
    fn add_to(&self, uses: &mut Uses, access: Access) {
        uses.add(self.shared.clone(), access);
    }
}

macro_rules! tuples {
    () => {
        tuples!(@one);
    };
    ($first:ident $($rest:ident)*) => {
        tuples!(@one $first $($rest)*);
        tuples!($($rest)*);
    };
    (@one $($name:ident)*) => {
        impl<$($name: Arg),*> Args for ($($name,)*) {}

        #[allow(non_snake_case, unused_variables)]
        impl<$($name: Arg),*> Tuple for ($($name,)*) {
            const SIZES: &'static [usize] = &[$(size_of::<$name::Raw>()),*];

            #[inline(always)]
            fn lend<Out>(&self, call: impl FnOnce(&mut [*mut c_void]) -> Out) -> Out {
                let ($($name,)*) = self;
                $(let mut $name = $name.raw();)*
                call(&mut [$((&raw mut $name).cast()),*])
            }

            #[inline]
            fn keep(&self, uses: &mut Uses) {
                let ($($name,)*) = self;
                $($name.keep(uses);)*
            }
        }
    };
}
tuples!(A B C D E F G H I J K L M N O P Q R S T U V W X);
