//! The types of kernel arguments.
//!
//! A launch takes a tuple of values, and a [`Kernel`]'s type names a tuple of parameters. The
//! second is inferred from the first, so you only write it to keep a kernel in a struct.
//!
//! | In OpenCL C | Value | Parameter |
//! |---|---|---|
//! | `float`, `uint`, `long`… | `f32`, `u32`, `i64`… | the same |
//! | `float4`, `int2`… | [`Float4`], [`Int2`]…, or `[f32; 4]`, `[i32; 2]`… | the same |
//! | `float3` | [`Float3`], or `[f32; 4]`, since it takes 16 bytes | the same |
//! | `half` | `u16`, as its bits | the same |
//! | a struct | a [`KernelType`] of yours | the same |
//! | `global T *`, `constant T *` | a reference to a [`Buffer`], [`Svm`] or [`Usm`]; `None::<&Buffer<T>>` | [`Global<T>`] |
//! | `local T *` | [`Local::new(len)`](Local::new) | [`Local<T>`] |
//! | `image2d_t`… | a reference to an [`Image`] | [`Image`] |
//! | `sampler_t` | `&Sampler` | [`Sampler`] |
//! | `pipe T` | a reference to a [`Pipe`] | [`Pipe<T>`] |
//! | `queue_t` | `&DeviceQueue` | [`DeviceQueue`] |
//!
//! # What is checked
//!
//! [`Program::kernel`] compares the number of arguments, and each one's kind and type, with what
//! the driver reports. A pointer may be to vectors on one side and to their scalars on the other,
//! but vectors on both sides have the same number of lanes. An element in Rust may also be several
//! of the kernel's: an array of them, or a struct that is aligned for [`Buffer::from_vec`].
//!
//! A driver reports only the name of a typedef or a struct. For those, [`Program::kernel`] has the
//! source compiled once more, without linking, and the program remembers the answer. A typedef of a
//! number or a vector must then fit as that type would, except for its sign. A struct must have
//! the same size, unless it is in memory that Rust holds as scalars. `kernels!` compares its fields too.
//!
//! That compilation reads included files again, so make kernels before you change those.
//!
//! A launch compares an [`Image`]'s kind with the parameter's. Nothing says which formats a kernel
//! can read.
//!
//! For a program from binaries there is no source to ask about, and Intel's CPU runtime reports no
//! types at all. For one from IL, the number may be all that is checked. [`Kernel::types_checked`]
//! tells.

use super::check::ImageKinds;
use super::expected::{Expected, Kind};
use super::functions::LaunchFunctions;
use crate::manual::memory::{Svm, Usm};
use crate::manual::prelude::*;
use crate::sys::{
    CL_SUCCESS, LoadError, cl_int, cl_kernel, clSetKernelArgMemPointerINTEL,
    clSetKernelArgSVMPointer,
};
use std::marker::PhantomData;

/// A Rust type that has the layout of a type in OpenCL C. Implement it for your own `#[repr(C)]`
/// structs. Give a field that is a vector a type such as [`Float2`], which is aligned as it is
/// there.
///
/// ```
/// # bindery_testkit::opencl_example!(device, context, queue);
/// use bindery_opencl::{Buffer, MemFlags, Program, arg::KernelType};
///
/// #[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
/// #[repr(C)]
/// struct Line {
///     slope: f32,
///     offset: f32,
/// }
///
/// impl KernelType for Line {}
///
/// let source = "typedef struct { float slope, offset; } line;
///     kernel void apply(line l, global float *x) { *x = l.slope * *x + l.offset; }";
/// let mut apply = Program::build(&context, source, "")?.kernel("apply")?;
/// let mut x = Buffer::from_slice(&context, MemFlags::READ_WRITE, &[2.0_f32])?;
/// // SAFETY: the one work-item uses one element, the structs agree, and the queue is in order.
/// unsafe { queue.launch(&mut apply, 1, (Line { slope: 3.0, offset: 1.0 }, &mut x)) }?;
/// assert_eq!(queue.read_to_vec(&x)?, [7.0]);
/// # Ok::<(), bindery_opencl::Error>(())
/// ```
pub trait KernelType: Pod {
    /// The scalar's name in OpenCL C, and how many there are.
    #[doc(hidden)]
    const BUILT_IN: Option<(&'static str, usize)> = None;

    /// For an array of vectors or structs, the size of one of them. Otherwise the type's own size.
    #[doc(hidden)]
    const ITEM_SIZE: usize = size_of::<Self>();
}

macro_rules! built_in {
    ($($rust:ty = $name:literal),*) => {$(
        impl KernelType for $rust {
            const BUILT_IN: Option<(&'static str, usize)> = Some(($name, 1));
        }
    )*};
}
built_in!(
    i8 = "char",
    u8 = "uchar",
    i16 = "short",
    u16 = "ushort",
    i32 = "int",
    u32 = "uint",
    i64 = "long",
    u64 = "ulong",
    f32 = "float",
    f64 = "double"
);

impl<T: KernelType, const N: usize> KernelType for [T; N]
where
    Self: Pod,
{
    const BUILT_IN: Option<(&'static str, usize)> = match T::BUILT_IN {
        Some((scalar, lanes)) => Some((scalar, lanes * N)),
        None => None,
    };

    const ITEM_SIZE: usize = match T::BUILT_IN {
        Some((_, 1)) => size_of::<Self>(),
        _ => T::ITEM_SIZE,
    };
}

/// The parameter for a pointer to global or constant memory. It only appears in a [`Kernel`]'s
/// type, and a launch takes a reference to a buffer for it.
///
/// ```
/// # bindery_testkit::opencl_example!(device, context, queue);
/// use bindery_opencl::{Kernel, Program, arg::Global};
///
/// let program = Program::build(&context, "kernel void clear(global float *x) { *x = 0; }", "")?;
/// let clear: Kernel<(Global<f32>,)> = program.kernel("clear")?;
/// assert!(program.kernel::<(Global<i32>,)>("clear").is_err());
/// # Ok::<(), bindery_opencl::Error>(())
/// ```
#[derive(Debug)]
pub struct Global<T>(PhantomData<T>);

/// Local memory, which the work-items of one work-group share. Each work-group gets it anew and
/// uninitialised.
///
/// ```
/// # bindery_testkit::opencl_example!(device, context, queue);
/// use bindery_opencl::{Buffer, MemFlags, NdRange, Program, arg::Local};
///
/// let source = "kernel void reverse(global int *x, local int *copy) {
///     size_t i = get_local_id(0);
///     copy[i] = x[i];
///     barrier(CLK_LOCAL_MEM_FENCE);
///     x[i] = copy[get_local_size(0) - 1 - i];
/// }";
/// let mut reverse = Program::build(&context, source, "")?.kernel("reverse")?;
/// let mut x = Buffer::from_slice(&context, MemFlags::READ_WRITE, &[1, 2, 3, 4])?;
/// let one_group = NdRange::new([4]).local([4]);
/// // SAFETY: both arrays have an element for each work-item, and the queue is in order.
/// unsafe { queue.launch(&mut reverse, one_group, (&mut x, Local::<i32>::new(4))) }?;
/// assert_eq!(queue.read_to_vec(&x)?, [4, 3, 2, 1]);
/// # Ok::<(), bindery_opencl::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Local<T>(usize, PhantomData<T>);

impl<T> Local<T> {
    /// Room for `len` elements.
    #[inline]
    pub const fn new(len: usize) -> Self {
        Self(len, PhantomData)
    }
}

mod sealed {
    use super::*;

    pub trait Param {
        const EXPECTED: Expected;
    }

    pub trait Signature {
        const EXPECTED: &'static [Expected];
    }

    pub trait Tuple {}

    pub trait Set {
        /// # Safety
        /// The value fits the kernel's argument `I`, and nothing else is using the kernel.
        unsafe fn set<const I: u32>(&self, kernel: Target<'_>) -> Result<()>;
    }
}
use sealed::Set;

type Target<'a> = (cl_kernel, &'a LaunchFunctions, &'a ImageKinds);

/// The type of one of a kernel's parameters. The [module](self) lists them.
///
/// ```
/// use bindery_opencl::{Kernel, Program, Result, arg::Param};
///
/// /// Finds a kernel that has one parameter.
/// fn unary<P: Param>(program: &Program, name: &str) -> Result<Kernel<(P,)>> {
///     program.kernel(name)
/// }
/// ```
pub trait Param: sealed::Param {}

impl<T: sealed::Param> Param for T {}

/// The parameters of a kernel, as a tuple of up to 24 [`Param`]s.
///
/// ```
/// use bindery_opencl::{Context, Kernel, Program, Result, arg::Signature};
///
/// /// Builds source that has one kernel, and checks that against `S`.
/// fn only_kernel<S: Signature>(context: &Context, source: &str) -> Result<Kernel<S>> {
///     Program::build(context, source, "")?.kernels()?.remove(0).typed()
/// }
/// ```
pub trait Signature: sealed::Signature {}

impl<T: sealed::Signature> Signature for T {}

/// A value for one of a kernel's parameters. The [module](self) lists them.
///
/// ```
/// use bindery_opencl::{Kernel, Queue, Result, arg::Arg};
///
/// /// # Safety
/// /// As for `Queue::launch`.
/// unsafe fn run_once<A: Arg>(queue: &Queue, kernel: &mut Kernel<(A::Param,)>, value: A) -> Result<()> {
///     // SAFETY: by the contract.
///     unsafe { queue.launch(kernel, 1, (value,)) }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a kernel's argument",
    note = "pass memory by reference, and numbers as a type of fixed size such as `u32`"
)]
pub trait Arg: Set {
    /// The parameter that it is for.
    type Param: Param;
}

/// The values of a launch, as a tuple of up to 24 [`Arg`]s.
///
/// ```
/// use bindery_opencl::{Kernel, Queue, Result, arg::Args};
///
/// /// # Safety
/// /// As for `Queue::launch`.
/// unsafe fn run_and_wait<A: Args>(
///     queue: &Queue,
///     kernel: &mut Kernel<A::Signature>,
///     len: usize,
///     args: A,
/// ) -> Result<()> {
///     // SAFETY: by the contract.
///     unsafe { queue.launch(kernel, len, args) }?;
///     queue.finish()
/// }
/// ```
pub trait Args: sealed::Tuple {
    /// The parameters that they are for.
    type Signature: Signature;

    /// # Safety
    /// The values fit the kernel, and nothing else is using the kernel.
    #[doc(hidden)]
    unsafe fn set_all(&self, kernel: &mut Kernel<Self::Signature>) -> Result<()>;
}

/// Stands for the element type of a handle that has none.
enum NoElement {}

impl NoElement {
    const BUILT_IN: Option<(&'static str, usize)> = None;
    const ITEM_SIZE: usize = 0;
}

macro_rules! params {
    ($([$($generics:tt)*] $ty:ty => $kind:ident, $element:ty;)*) => {$(
        impl<$($generics)*> sealed::Param for $ty {
            const EXPECTED: Expected = Expected {
                kind: Kind::$kind,
                built_in: <$element>::BUILT_IN,
                size: size_of::<$element>(),
                item_size: <$element>::ITEM_SIZE,
                alignment: align_of::<$element>(),
                rust: std::any::type_name::<Self>,
            };
        }
    )*};
}
params! {
    [T: KernelType] T => Value, T;
    [T: KernelType] Global<T> => Global, T;
    [T: KernelType] Local<T> => Local, T;
    [T: KernelType] Pipe<T> => Pipe, T;
    [] Image => Image, NoElement;
    [] Sampler => Sampler, NoElement;
    [] DeviceQueue => Queue, NoElement;
}

/// The error for the argument `I`. The index is a constant, since the compiler would keep a
/// variable one in a register on the fast path.
#[cold]
#[inline(never)]
fn refused<const I: u32>(call: &'static str, status: cl_int) -> Error {
    Error::from_status(call, status).about(format!("argument {I}"))
}

#[inline(always)]
fn check<const I: u32>(call: &'static str, status: Result<cl_int, LoadError>) -> Result<()> {
    match Call::new(call).ok(status)? {
        CL_SUCCESS => Ok(()),
        status => Err(refused::<I>(call, status)),
    }
}

/// # Safety
/// As for [`Set::set`]. `value` is null or has that many bytes.
#[inline(always)]
unsafe fn set_bytes<const I: u32>(
    (kernel, functions, _): Target<'_>,
    bytes: usize,
    value: *const c_void,
) -> Result<()> {
    // SAFETY: by the contract; the driver copies the value.
    check::<I>(
        "clSetKernelArg",
        Ok(unsafe { (functions.set_arg)(kernel, I, bytes, value) }),
    )
}

/// # Safety
/// As for [`Set::set`].
#[inline(always)]
unsafe fn set_value<const I: u32>(kernel: Target<'_>, value: &impl Copy) -> Result<()> {
    // SAFETY: by the contract.
    unsafe { set_bytes::<I>(kernel, size_of_val(value), std::ptr::from_ref(value).cast()) }
}

macro_rules! args {
    ($([$($generics:tt)*] $ty:ty => $param:ty, |$value:ident, $kernel:ident| $set:expr;)*) => {$(
        impl<$($generics)*> Arg for $ty {
            type Param = $param;
        }

        impl<$($generics)*> Set for $ty {
            #[inline(always)]
            unsafe fn set<const I: u32>(&self, $kernel: Target<'_>) -> Result<()> {
                let $value = self;
                // SAFETY: by the contract. Each handle is live, and passed as its kind must be.
                unsafe { $set }
            }
        }
    )*};
}
args! {
    [T: KernelType] T => T, |value, kernel| {
        // A copy, so that the tuple needs no address.
        set_value::<I>(kernel, &{ *value })
    };
    [T: KernelType] &Buffer<T> => Global<T>, |value, kernel| set_value::<I>(kernel, &value.raw);
    [T: KernelType] &mut Buffer<T> => Global<T>, |value, kernel| (&**value).set::<I>(kernel);
    [T: KernelType] Option<&Buffer<T>> => Global<T>, |value, kernel| {
        set_value::<I>(kernel, &value.map_or(null_mut(), |buffer| buffer.raw))
    };
    [T: KernelType] &Svm<T> => Global<T>, |value, kernel| {
        check::<I>("clSetKernelArgSVMPointer", clSetKernelArgSVMPointer(kernel.0, I, value.as_raw()))
    };
    [T: KernelType] &mut Svm<T> => Global<T>, |value, kernel| (&**value).set::<I>(kernel);
    [T: KernelType] &Usm<T> => Global<T>, |value, kernel| {
        let status = clSetKernelArgMemPointerINTEL(value.home().extensions(), kernel.0, I, value.as_raw());
        check::<I>("clSetKernelArgMemPointerINTEL", status)
    };
    [T: KernelType] &mut Usm<T> => Global<T>, |value, kernel| (&**value).set::<I>(kernel);
    [T: KernelType] Local<T> => Local<T>, |value, kernel| {
        let bytes = Call::new("clSetKernelArg").ok(runtime::bytes_of::<T>("Local", value.0))?;
        set_bytes::<I>(kernel, bytes, null())
    };
    [T: KernelType] &Pipe<T> => Pipe<T>, |value, kernel| set_value::<I>(kernel, &value.raw);
    [T: KernelType] &mut Pipe<T> => Pipe<T>, |value, kernel| (&**value).set::<I>(kernel);
    [] &Image => Image, |value, kernel| {
        kernel.2.admit(I, value)?;
        set_value::<I>(kernel, &value.raw)
    };
    [] &mut Image => Image, |value, kernel| (&**value).set::<I>(kernel);
    [] &Sampler => Sampler, |value, kernel| set_value::<I>(kernel, &value.raw);
    [] &DeviceQueue => DeviceQueue, |value, kernel| set_value::<I>(kernel, &value.raw);
}

/// Implements the traits for the tuple in brackets, and for each longer one.
macro_rules! tuples {
    ([$($name:ident $index:tt)*] $($rest:tt)*) => {
        impl<$($name: Param),*> sealed::Signature for ($($name,)*) {
            const EXPECTED: &'static [Expected] = &[$($name::EXPECTED),*];
        }

        impl<$($name),*> sealed::Tuple for ($($name,)*) {}

        impl<$($name: Arg),*> Args for ($($name,)*) {
            type Signature = ($($name::Param,)*);

            #[inline(always)]
            unsafe fn set_all(&self, kernel: &mut Kernel<Self::Signature>) -> Result<()> {
                let _kernel = (kernel.raw, &kernel.state.functions, &kernel.state.images);
                // SAFETY: by the contract.
                $(if let failed @ Err(_) = unsafe { self.$index.set::<$index>(_kernel) } {
                    return failed;
                })*
                Ok(())
            }
        }

        tuples!(@next [$($name $index)*] $($rest)*);
    };
    (@next [$($done:tt)*] $name:ident $index:tt $($rest:tt)*) => {
        tuples!([$($done)* $name $index] $($rest)*);
    };
    (@next $done:tt) => {};
}
tuples!([] A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9 K 10 L 11 M 12 N 13 O 14 P 15 Q 16 R 17 S 18 T 19 U 20 V 21 W 22 X 23);

pub(super) fn expected<S: Signature>() -> &'static [Expected] {
    S::EXPECTED
}
