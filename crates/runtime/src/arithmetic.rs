//! The arithmetic in a role's extent, which must not wrap around in a release build.
//!
//! The expansion sends each operation through one [`Arithmetic`]. That remembers an overflow and
//! lets the expression go on, since no `?` could leave a closure.

use crate::Fault;
use std::cell::Cell;
use std::ops::{Add, Deref, Mul, Sub};

/// A number, or a reference to one.
#[diagnostic::on_unimplemented(
    message = "arithmetic on `{Self}` cannot be checked for overflow",
    label = "move this into a function that checks it"
)]
pub trait Term: Copy {
    /// Floating-point numbers do not wrap around.
    const IS_FLOAT: bool = false;

    /// Its value, if it is an integer that fits.
    fn widen(self) -> Option<i128>;
}

/// A number that an operation gives.
pub trait Outcome: Term {
    /// The number that an expression continues with after an overflow. It is 1, so that a later
    /// division by it cannot panic.
    const ONE: Self;

    /// The same number, if this type has it.
    fn narrow(wide: i128) -> Option<Self>;
}

impl<T: Term> Term for &T {
    const IS_FLOAT: bool = T::IS_FLOAT;

    #[inline]
    fn widen(self) -> Option<i128> {
        (*self).widen()
    }
}

macro_rules! integers {
    ($($integer:ty)*) => {$(
        impl Term for $integer {
            #[inline]
            fn widen(self) -> Option<i128> {
                self.try_into().ok()
            }
        }

        impl Outcome for $integer {
            const ONE: Self = 1;

            #[inline]
            fn narrow(wide: i128) -> Option<Self> {
                wide.try_into().ok()
            }
        }
    )*};
}
integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

macro_rules! floats {
    ($($float:ty)*) => {$(
        impl Term for $float {
            const IS_FLOAT: bool = true;

            fn widen(self) -> Option<i128> {
                None
            }
        }

        impl Outcome for $float {
            const ONE: Self = 1.0;

            fn narrow(_: i128) -> Option<Self> {
                None
            }
        }
    )*};
}
floats!(f32 f64);

/// Whether any operation of one extent has overflowed.
#[derive(Default)]
pub struct Arithmetic(Cell<bool>);

macro_rules! operators {
    ($($(#[$doc:meta])* $name:ident: $operator:ident::$method:ident, $checked:ident;)*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name<L: Term + $operator<R, Output: Outcome>, R: Term>(&self, left: L, right: R) -> L::Output {
            if L::IS_FLOAT {
                return left.$method(right);
            }
            self.apply(i128::$checked, left, right)
        }
    )*};
}

impl Arithmetic {
    /// `as`, which must keep the value.
    #[inline]
    pub fn cast<T: Outcome>(&self, wide: i128) -> T {
        T::narrow(wide).unwrap_or_else(|| {
            self.0.set(true);
            T::ONE
        })
    }

    #[inline]
    fn apply<T: Outcome>(
        &self,
        operation: impl FnOnce(i128, i128) -> Option<i128>,
        left: impl Term,
        right: impl Term,
    ) -> T {
        let operands = left.widen().zip(right.widen());
        let result = operands.and_then(|(left, right)| T::narrow(operation(left, right)?));
        result.unwrap_or_else(|| {
            self.0.set(true);
            T::ONE
        })
    }

    operators! {
        /// `left + right`
        plus: Add::add, checked_add;
        /// `left - right`
        minus: Sub::sub, checked_sub;
        /// `left * right`
        times: Mul::mul, checked_mul;
    }

    /// `left << right`, which must lose no bit.
    #[inline]
    pub fn shifted<T: Outcome>(&self, left: T, right: impl Term) -> T {
        let shift =
            |left: i128, right: i128| left.checked_mul(2_i128.checked_pow(right.try_into().ok()?)?);
        self.apply(shift, left, right)
    }

    /// `base.pow(exponent)`
    #[inline]
    pub fn pow<T: Outcome>(&self, base: T, exponent: u32) -> T {
        self.apply(|base, _| base.checked_pow(exponent), base, exponent)
    }

    /// `number.next_multiple_of(step)`
    #[inline]
    pub fn next_multiple_of<T: Outcome>(&self, number: T, step: T) -> T {
        let round_up = |number: i128, step: i128| {
            number.checked_add((step - number.checked_rem(step)?) % step)
        };
        self.apply(round_up, number, step)
    }

    /// `number.next_power_of_two()`
    #[inline]
    pub fn next_power_of_two<T: Outcome>(&self, number: T) -> T {
        let round_up = |number: i128, _| {
            let power = number.cast_unsigned().checked_next_power_of_two()?;
            power.try_into().ok()
        };
        self.apply(round_up, number, number)
    }

    /// The receiver of a `sum` or a `product`.
    #[inline]
    pub fn terms<I>(&self, terms: I) -> Terms<'_, I> {
        Terms(self, terms)
    }

    /// Returns the extent of the argument `name`.
    ///
    /// # Errors
    /// Fails if any operation has overflowed.
    #[inline]
    pub fn finish(&self, name: &str, extent: usize) -> Result<usize, Fault> {
        if self.0.get() {
            return Err(crate::extent::overflow(name));
        }
        Ok(extent)
    }
}

/// What is summed or multiplied. Unless that is an iterator, its own method is called.
pub struct Terms<'a, I>(&'a Arithmetic, I);

impl<I: Iterator<Item: Term>> Terms<'_, I> {
    /// `terms.sum()`
    #[inline]
    pub fn sum<T: Outcome + std::iter::Sum<I::Item>>(self) -> T {
        let Self(arithmetic, terms) = self;
        if T::IS_FLOAT {
            return terms.sum();
        }
        let zero = std::iter::empty::<I::Item>().sum();
        terms.fold(zero, |all, term| {
            arithmetic.apply(i128::checked_add, all, term)
        })
    }

    /// `terms.product()`
    #[inline]
    pub fn product<T: Outcome + std::iter::Product<I::Item>>(self) -> T {
        let Self(arithmetic, terms) = self;
        if T::IS_FLOAT {
            return terms.product();
        }
        terms.fold(T::ONE, |all, term| {
            arithmetic.apply(i128::checked_mul, all, term)
        })
    }
}

impl<I> Deref for Terms<'_, I> {
    type Target = I;

    fn deref(&self) -> &I {
        &self.1
    }
}

/// An input of a wrapper, and the value that C gets for it. If both are numbers, `number` returns
/// C's value. Otherwise the call derefs to [`Unchanged::number`], which returns the input.
pub struct Passed<'a, T, C>(pub Unchanged<T>, pub &'a C);

/// An input that an extent uses as it is.
pub struct Unchanged<T>(pub T);

impl<T: Outcome, C: Term> Passed<'_, T, C> {
    /// What C gets, in the input's type.
    ///
    /// # Errors
    /// Fails if the input's type cannot hold that number.
    #[inline]
    pub fn number(&self, name: &str) -> Result<T, Fault> {
        if T::IS_FLOAT || C::IS_FLOAT {
            return Ok(self.0.0);
        }
        let number = self.1.widen().and_then(T::narrow);
        number.ok_or_else(|| crate::extent::overflow(name))
    }
}

impl<T, C> Deref for Passed<'_, T, C> {
    type Target = Unchanged<T>;

    fn deref(&self) -> &Unchanged<T> {
        &self.0
    }
}

impl<T: Copy> Unchanged<T> {
    /// Returns the input.
    ///
    /// # Errors
    /// It never fails. The signature is that of [`Passed::number`], for which it stands in.
    #[inline]
    pub fn number(&self, _: &str) -> Result<T, Fault> {
        Ok(self.0)
    }
}
