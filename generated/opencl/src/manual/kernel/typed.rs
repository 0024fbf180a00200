//! `kernels!`, and what its expansion calls.
//!
//! The macro reads the kernels' signatures without a preprocessor. So the expansion appends a
//! [`confirmation`] to the source, which makes the device's compiler fail if it reads them
//! otherwise.

use super::arg::KernelType;
use super::arg::Signature;
use crate::manual::prelude::*;

#[doc = include_str!("kernels.md")]
#[macro_export]
macro_rules! kernels {
    ($($input:tt)*) => {
        $crate::__kernels::opencl_kernels! { $crate, $($input)* }
    };
}

pub use bindery_macros::kernel_fields::fields;
pub use bindery_macros::opencl_kernels;

/// What a type that the user stated must be like: its name in the source, its size, and whether
/// it is a floating-point number, if it is a scalar.
pub struct Stated(&'static str, usize, Option<bool>);

pub fn stated<T: KernelType>(name: &'static str) -> Stated {
    // A `u16` also stands for `half`.
    let scalar = T::BUILT_IN.filter(|(scalar, lanes)| *lanes == 1 && *scalar != "ushort");
    Stated(
        name,
        size_of::<T>(),
        scalar.map(|(scalar, _)| scalar == "float" || scalar == "double"),
    )
}

/// Source that only compiles after the kernels if they are as they were read.
pub fn confirmation(prototypes: &str, stated: &[Stated], fields: &[&str]) -> String {
    // The empty line ends a last line that ends with a backslash.
    let mut text = format!("\n\n#line 1 \"the types of the Rust launchers\"\n{prototypes}");
    text += &fields.concat();
    for (index, Stated(name, size, is_float)) in stated.iter().enumerate() {
        let label = name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
        let assert = |claim, test| {
            format!("typedef char in_rust_{label}_{claim}_{index}[{test} ? 1 : -1];\n")
        };
        text += &assert(
            format!("has_{size}_bytes"),
            format!("sizeof({name}) == {size}"),
        );
        if let Some(is_float) = is_float {
            // The class of an integer is 1, and that of a floating-point number 8.
            let (claim, other) = if *is_float {
                ("is_a_float", 1)
            } else {
                ("is_an_integer", 8)
            };
            let test = format!("__builtin_classify_type(*({name} *)0) != {other}");
            text += &format!("#ifdef __clang__\n{}#endif\n", assert(claim.into(), test));
        }
    }
    text
}

pub fn kernel<S: Signature>(program: &Program, name: &str) -> Result<Kernel<S>> {
    program
        .kernel(name)
        .map_err(|error| error.about(name.into()))
}
