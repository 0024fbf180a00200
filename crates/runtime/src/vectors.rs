//! The vector types of kernel languages, such as `float4`, with their alignment.

/// Defines vectors. Each line has a name, a number type, the lanes, and the alignment in bytes,
/// which divides the size. `+ 1` adds an unused lane, and `unsafe` vouches for numbers that are `Pod`.
#[macro_export]
macro_rules! vectors {
    (unsafe $($name:ident: $scalar:ty, $lanes:literal $(+ $unused:literal)?, $align:literal;)*) => {$(
        #[doc = concat!(
            "A kernel's vector of ", $lanes, " `", stringify!($scalar), "`s, aligned to ", $align, " bytes."
        )]
        #[doc = ""]
        #[doc = "```"]
        #[doc = concat!("use ", env!("CARGO_CRATE_NAME"), "::", stringify!($name), ";")]
        #[doc = ""]
        #[doc = concat!("let mut vector = ", stringify!($name), "::new([1_", stringify!($scalar), "; ", $lanes, "]);")]
        #[doc = concat!("vector[0] += 2_", stringify!($scalar), ";")]
        #[doc = concat!("assert_eq!((vector[0], vector.len()), (3_", stringify!($scalar), ", ", $lanes, "));")]
        #[doc = "```"]
        #[derive(Clone, Copy, Default)]
        #[repr(C, align($align))]
        pub struct $name(pub [$scalar; $lanes] $(, [$scalar; $unused])?);

        const _: () = assert!(size_of::<$name>() == size_of::<$scalar>() * ($lanes $(+ $unused)?));
        // SAFETY: it has only numbers.
        unsafe impl ::bytemuck::Zeroable for $name {}
        // SAFETY: it has only numbers, and by the assertion above no padding.
        unsafe impl ::bytemuck::Pod for $name {}

        impl $name {
            /// The vector of these lanes.
            #[inline]
            pub const fn new(lanes: [$scalar; $lanes]) -> Self {
                Self(lanes $(, [0_u8 as $scalar; $unused])?)
            }
        }

        impl From<[$scalar; $lanes]> for $name {
            #[inline]
            fn from(lanes: [$scalar; $lanes]) -> Self {
                Self::new(lanes)
            }
        }

        impl From<$name> for [$scalar; $lanes] {
            #[inline]
            fn from(vector: $name) -> Self {
                vector.0
            }
        }

        impl ::core::ops::Deref for $name {
            type Target = [$scalar; $lanes];

            #[inline]
            fn deref(&self) -> &Self::Target {
                &self.0
            }
        }

        impl ::core::ops::DerefMut for $name {
            #[inline]
            fn deref_mut(&mut self) -> &mut Self::Target {
                &mut self.0
            }
        }

        impl PartialEq for $name {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                self.0 == other.0
            }
        }

        impl ::core::fmt::Debug for $name {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                self.0.fmt(f)
            }
        }
    )*};
}
