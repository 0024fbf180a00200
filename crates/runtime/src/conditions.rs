//! What a wrapper's soundness needs of its types, which only the compiler can see behind a name.
//!
//! Rust cannot list a type's fields, but a raw pointer at any depth keeps a type from being
//! `Send` and `Sync`. [`Probe`] asks for those and for other traits: each of its constants hides
//! the one in [`Lacks`] only if the type has the trait.

use std::ffi::c_void;
use std::marker::PhantomData;
use std::ops::Deref;
use std::panic::RefUnwindSafe;

/// A C type that holds no address, so that a safe wrapper may pass on any value of it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` may hold an address, so a `safe fn` cannot pass it on as it is",
    label = "give this parameter a role, or drop `safe`"
)]
pub trait Number {}

/// Compiles only for a [`Number`].
pub const fn assert_number<T: Number>() {}

/// Compiles only for a type that may move to another thread.
pub const fn assert_send<T: Send>() {}

/// Compiles only for a type that threads may share.
pub const fn assert_sync<T: Sync>() {}

/// Compiles only for a type that is both.
pub const fn assert_send_and_sync<T: Send + Sync>() {}

/// A type that a `safe fn` may take although it holds raw pointers. Every handle is one.
///
/// Implement it for a type of yours whose private fields keep its addresses valid:
///
/// ```
/// # use bindery_runtime::{ValidAddresses};
/// /// A name as C takes it. Safe code can only make one from a string that lives for ever.
/// #[repr(C)]
/// pub struct Name(*const std::ffi::c_char);
///
/// impl Name {
///     pub fn new(text: &'static std::ffi::CStr) -> Self {
///         Self(text.as_ptr())
///     }
/// }
///
/// // SAFETY: the address is always that of a static C string, which the C functions only read.
/// unsafe impl ValidAddresses for Name {}
/// # use bindery_runtime::Lacks as _;
/// # assert!(!bindery_runtime::holds_pointer!(Name));
/// ```
///
/// # Safety
/// In each value that safe code can make, each address is valid for all that the wrapped C
/// functions do with it.
pub unsafe trait ValidAddresses {}

/// A C type that an address can be passed as.
pub trait Address {
    /// What it is declared to point to.
    type Pointee;
}

impl<T> Address for *const T {
    type Pointee = T;
}

impl<T> Address for *mut T {
    type Pointee = T;
}

macro_rules! numbers {
    ($($number:ty)*) => {$(
        impl Number for $number {}

        impl Address for $number {
            type Pointee = ();
        }
    )*};
}
numbers!(bool i8 i16 i32 i64 isize u8 u16 u32 u64 usize f32 f64);

/// Panics, in a constant, unless C may take the address of a `T` as a `P`.
pub const fn assert_stands_for<T, P: Address>(in_size_too: bool) {
    assert!(
        align_of::<T>() >= align_of::<P::Pointee>()
            && (!in_size_too || size_of::<T>() >= size_of::<P::Pointee>()),
        "the role's type is smaller or less aligned than what the parameter points to"
    );
}

/// An address that safe code chooses, alone or in one of the standard containers. An alias can
/// hide these, although they are `Send` or have a destructor.
pub trait AnyAddress {}

impl<T: ?Sized> AnyAddress for *const T {}
impl<T: ?Sized> AnyAddress for *mut T {}
impl<T: ?Sized> AnyAddress for std::ptr::NonNull<T> {}
impl<T> AnyAddress for std::sync::atomic::AtomicPtr<T> {}
impl<T: AnyAddress> AnyAddress for Option<T> {}
impl<T: AnyAddress> AnyAddress for Vec<T> {}
impl<T: AnyAddress> AnyAddress for [T] {}
impl<T: AnyAddress, const N: usize> AnyAddress for [T; N] {}
impl<T: AnyAddress + ?Sized> AnyAddress for &T {}
impl<T: AnyAddress + ?Sized> AnyAddress for Box<T> {}
impl<T: AnyAddress + ?Sized> AnyAddress for std::rc::Rc<T> {}
impl<T: AnyAddress + ?Sized> AnyAddress for std::sync::Arc<T> {}

macro_rules! unsafe_functions {
    ($abi:literal:) => {
        impl<R> AnyAddress for unsafe extern $abi fn() -> R {}
    };
    ($abi:literal: $first:ident $($rest:ident)*) => {
        impl<R, $first, $($rest),*> AnyAddress for unsafe extern $abi fn($first, $($rest),*) -> R {}
        unsafe_functions!($abi: $($rest)*);
    };
    ($($abi:literal)*) => {
        $(unsafe_functions!($abi: A B C D E F G H I J K L);)*
    };
}
// These are the ABIs that every target has.
unsafe_functions!("C" "C-unwind" "system" "system-unwind" "Rust");

/// Tells in constants which traits a type has.
pub struct Probe<T: ?Sized>(PhantomData<T>);

impl<T: ?Sized + Send> Probe<T> {
    /// It is `Send`.
    pub const IS_SEND: bool = true;
}

impl<T: ?Sized + Sync> Probe<T> {
    /// It is `Sync`.
    pub const IS_SYNC: bool = true;
}

impl<T: ?Sized + RefUnwindSafe> Probe<T> {
    /// It has no `Cell`, which is the other thing that keeps a type from being `Sync`.
    pub const HAS_NO_CELL: bool = true;
}

impl<T: ?Sized + AnyAddress> Probe<T> {
    /// It has [`AnyAddress`].
    pub const IS_ADDRESS: bool = true;
}

impl<T: ?Sized + Deref> Probe<T> {
    /// It leads to another value.
    pub const DEREFS: bool = true;
}

impl<T: ?Sized + ValidAddresses> Probe<T> {
    /// It has [`ValidAddresses`].
    pub const IS_VALID: bool = true;
}

impl<T: Copy> Probe<T> {
    /// It is `Copy`.
    pub const IS_COPY: bool = true;
}

impl Probe<c_void> {
    /// It is `void`.
    pub const IS_VOID: bool = true;
}

/// The answers of a [`Probe`] that has none of its own.
pub trait Lacks {
    /// It is not `Send`.
    const IS_SEND: bool = false;
    /// It is not `Sync`.
    const IS_SYNC: bool = false;
    /// It may have a `Cell`.
    const HAS_NO_CELL: bool = false;
    /// It lacks [`AnyAddress`].
    const IS_ADDRESS: bool = false;
    /// It leads to no other value.
    const DEREFS: bool = false;
    /// It lacks [`ValidAddresses`].
    const IS_VALID: bool = false;
    /// It is not `Copy`.
    const IS_COPY: bool = false;
    /// It is not `void`.
    const IS_VOID: bool = false;
}

impl<T: ?Sized> Lacks for Probe<T> {}

/// Whether a type holds a raw pointer, and nothing vouches for that. [`Lacks`] must be in scope.
#[macro_export]
macro_rules! holds_pointer {
    ($ty:ty) => {
        !$crate::Probe::<$ty>::IS_VALID
            && (!$crate::Probe::<$ty>::IS_SEND
                || !$crate::Probe::<$ty>::IS_SYNC && $crate::Probe::<$ty>::HAS_NO_CELL)
    };
}

/// Compiles only if the first type has more than numbers, where the second has a raw pointer.
#[macro_export]
macro_rules! assert_read_as {
    ($ty:ty, $pointee:ty) => {
        const _: () = {
            #[allow(unused_imports)]
            use $crate::Lacks as _;
            // A reference leaves `None` a value to use, which no plain number does. Nothing tells
            // it from a `NonZero`, a `bool` or an enum, so those are the author's promise.
            let may_point = $crate::Probe::<$ty>::IS_VALID
                || $crate::Probe::<$ty>::DEREFS
                || ::core::mem::needs_drop::<$ty>()
                || ::core::mem::size_of::<::core::option::Option<$ty>>()
                    == ::core::mem::size_of::<$ty>();
            if $crate::holds_pointer!($pointee) && !may_point {
                ::core::panic!(
                    "{}",
                    ::core::concat!(
                        "C finds any address in `",
                        ::core::stringify!($ty),
                        "`, so a `safe fn` cannot take it: drop `safe`, or implement \
                    `ValidAddresses`"
                    )
                );
            }
        };
    };
}

/// Compiles only if safe code cannot put an address of its choice into a type. The word says what
/// sees the value: C sees its `bytes`, or an expression sees it as an `input` or a `receiver`.
#[macro_export]
macro_rules! assert_no_address {
    (bytes $ty:ty) => {
        $crate::assert_no_address!($ty, false);
    };
    // A type with a destructor owns what it points to.
    (input $ty:ty) => {
        $crate::assert_no_address!($ty, ::core::mem::needs_drop::<$ty>());
    };
    (receiver $ty:ty) => {
        $crate::assert_no_address!($ty, !$crate::Probe::<$ty>::IS_COPY);
    };
    ($ty:ty, $is_owner:expr) => {
        const _: () = {
            #[allow(unused_imports)]
            use $crate::Lacks as _;
            if $crate::Probe::<$ty>::IS_ADDRESS || $crate::holds_pointer!($ty) && !$is_owner {
                ::core::panic!(
                    "{}",
                    ::core::concat!(
                        "`",
                        ::core::stringify!($ty),
                        "` may hold any address, so a `safe fn` cannot \
                    take it: drop `safe`, or implement `ValidAddresses`"
                    )
                );
            }
        };
    };
}

/// Compiles only if a variable of a type can start as zero, and has room for what C writes to it.
#[macro_export]
macro_rules! assert_complete {
    ($ty:ty) => {
        const _: () = {
            #[allow(unused_imports)]
            use $crate::Lacks as _;
            if ::core::mem::size_of::<$ty>() == 0 || $crate::Probe::<$ty>::IS_VOID {
                ::core::panic!(
                    "{}",
                    ::core::concat!(
                        "`",
                        ::core::stringify!($ty),
                        "` does not say how much C writes: add `into = …`"
                    )
                );
            }
        };
        // SAFETY: this never runs, and the compiler refuses a constant that is not valid.
        const _: $ty = unsafe { ::core::mem::zeroed() };
    };
}
