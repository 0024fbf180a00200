//! `kernels!`, and what its expansion calls.
//!
//! The macro reads a kernel's signature without a preprocessor, so it can be wrong. Before compiling,
//! this appends a `static_assert` for each parameter to the source, and the real compiler confirms
//! that the launchers pass what the kernels take.

use super::arg::Arg;
use super::arg::sealed::{Element, Shape};
use crate::Program;
use crate::manual::prelude::*;
use std::any::TypeId;
use std::path::Path;

#[doc = include_str!("kernels.md")]
#[macro_export]
macro_rules! kernels {
    ($($input:tt)*) => {
        $crate::__kernels::hip_kernels! { $crate, $($input)* }
    };
}

pub use bindery_macros::hip_kernels;
pub use bindery_macros::kernel_fields::fields;

/// A launcher's argument: its name, what the kernel must take for it, and its Rust type.
pub struct Parameter(&'static str, Shape, &'static str);

pub fn parameter<A: Arg>(name: &'static str) -> Parameter {
    const { assert!(size_of::<A>() > 0, "no kernel has a parameter of no bytes") };
    Parameter(name, A::shape(), std::any::type_name::<A>())
}

/// The size and the class of number, as `confirm.hip` takes them. 0 stands for any.
fn element(element: Option<Element>) -> String {
    macro_rules! among {
        ($id:expr, $($ty:ty)*) => { [$(TypeId::of::<$ty>()),*].contains($id) };
    }
    let class = match &element {
        Some(Element(id, _)) if among!(id, i8 i16 i32 i64 isize) => 1,
        Some(Element(id, _)) if among!(id, u8 u16 u32 u64 usize bool) => 2,
        Some(Element(id, _)) if among!(id, f32 f64) => 3,
        _ => 0,
    };
    format!("{}, {class}", element.map_or(0, |Element(_, size)| size))
}

/// Source that only compiles after the kernels if they take what their launchers pass.
fn confirmation(kernels: &[(&str, &[Parameter])], fields: &[&str]) -> String {
    // The empty line ends a last line that ends with a backslash.
    let mut text = String::from("\n\n#line 1 \"the types of the Rust launchers\"\n");
    text += include_str!("confirm.hip");
    text += &fields.concat();
    for (kernel, parameters) in kernels {
        let (list, count) = (
            format!("decltype(bindery_parameters(&{kernel}))"),
            parameters.len(),
        );
        text += &format!(
            "static_assert({list}::bindery_count == {count}, \"the launcher of {kernel} passes {count} arguments\");\n"
        );
        for (index, Parameter(name, shape, rust)) in parameters.iter().enumerate() {
            let declared = format!("bindery_nth<{index}, {list}>::bindery_type");
            let test = match *shape {
                Shape::Value(value) => {
                    format!("bindery_value<{declared}, {}>", element(Some(value)))
                }
                Shape::Pointer(to, writable) => {
                    format!("bindery_pointer<{declared}, {writable}, {}>", element(to))
                }
                Shape::Handle(c_type) => format!("bindery_same<{declared}, {c_type}>"),
            };
            let rust: String = rust
                .split_inclusive(['<', '[', ' ', '&'])
                .filter_map(|path| path.rsplit("::").next())
                .collect();
            let message = format!("the launcher of {kernel} passes {rust} for {name}");
            let message = message.replace(['"', '\\'], "'");
            text += &format!("static_assert({test}::bindery_fits, \"{message}\");\n");
        }
    }
    text
}

/// Compiles a file's source with the assertions about its kernels and the fields of their structs.
///
/// # Errors
/// Fails as [`Program::compile`] does. A false assertion is an error of the compiler.
pub fn compile(
    file: &str,
    source: &str,
    (kernels, fields): (&[(&str, &[Parameter])], &[&str]),
    architecture: &str,
    options: &[&str],
) -> Result<Program> {
    let name = Path::new(file)
        .file_name()
        .unwrap_or_default()
        .to_string_lossy();
    let name = name.replace(|sign: char| !sign.is_alphanumeric() && sign != '.', "_");
    let mut program = Program::with_headers(
        &name,
        &(source.to_owned() + &confirmation(kernels, fields)),
        &[],
    )?;
    for (index, (kernel, _)) in kernels.iter().enumerate() {
        // Two launchers may share a kernel.
        if kernels[..index]
            .iter()
            .all(|(earlier, _)| earlier != kernel)
        {
            program.add_name_expression(kernel)?;
        }
    }
    program.compile(architecture, options).map(|()| program)
}
