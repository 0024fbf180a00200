//! Compares a kernel's arguments with the Rust types that will be passed.
//!
//! The driver reports each argument's address space and the name of its type. A built-in type is
//! compared here. A typedef or a struct goes to `named`, which asks the compiler. An image's kind
//! is kept for the launch to check.

use super::arg;
use super::arg::Signature;
use super::expected::{BuiltIn, Expected, Kind};
use super::functions::LaunchFunctions;
use super::named::{self, Named};
use crate::manual::prelude::*;
use runtime::CallError;
use std::marker::PhantomData;

const CALL: Call = Call::new("clCreateKernel");

const IMAGE_TYPES: [(&str, MemObjectType); 8] = [
    ("image1d_t", MemObjectType::IMAGE1D),
    ("image1d_buffer_t", MemObjectType::IMAGE1D_BUFFER),
    ("image1d_array_t", MemObjectType::IMAGE1D_ARRAY),
    ("image2d_t", MemObjectType::IMAGE2D),
    ("image2d_depth_t", MemObjectType::IMAGE2D),
    ("image2d_array_t", MemObjectType::IMAGE2D_ARRAY),
    ("image2d_array_depth_t", MemObjectType::IMAGE2D_ARRAY),
    ("image3d_t", MemObjectType::IMAGE3D),
];

/// The index of each parameter that is an image, with its entry in [`IMAGE_TYPES`].
#[derive(Default)]
pub struct ImageKinds(Vec<(u32, (&'static str, MemObjectType))>);

impl ImageKinds {
    /// Refuses an image of another kind than the parameter `index` has.
    #[inline]
    pub(super) fn admit(&self, index: u32, image: &Image) -> Result<()> {
        let kind = image.shape().kind();
        match self.0.iter().find(|(place, _)| *place == index) {
            Some((_, (c_type, declared))) if *declared != kind => {
                let message =
                    format!("argument {index} is an `{c_type}`, but the image is a {kind}");
                Err(Call::new("clSetKernelArg").error(Fault::Argument(message)))
            }
            _ => Ok(()),
        }
    }
}

/// An argument's kind and the name of its type.
fn declared(kernel: &UntypedKernel, index: u32) -> Result<(Kind, String)> {
    let c_type = kernel.arg_info(index, ArgInfo::TYPE_NAME)?;
    let qualifiers = kernel.arg_info(index, ArgInfo::TYPE_QUALIFIER)?;
    let has_access = kernel.arg_info(index, ArgInfo::ACCESS_QUALIFIER)? != AccessQualifier::NONE;
    let kind = match kernel.arg_info(index, ArgInfo::ADDRESS_QUALIFIER)? {
        _ if qualifiers.contains(TypeQualifiers::PIPE) => Kind::Pipe,
        _ if has_access => Kind::Image,
        _ if c_type == "sampler_t" => Kind::Sampler,
        _ if c_type == "queue_t" => Kind::Queue,
        AddressSpace::GLOBAL | AddressSpace::CONSTANT => Kind::Global,
        AddressSpace::LOCAL => Kind::Local,
        _ => Kind::Value,
    };
    Ok((kind, c_type))
}

/// A Rust type's name without its module paths.
fn short_name(name: &str) -> String {
    let parts = name.split_inclusive(['<', '[', ' ']);
    parts.filter_map(|part| part.rsplit("::").next()).collect()
}

fn refusal(kernel: &UntypedKernel, message: &str) -> Result<Error> {
    let name = kernel.info(KernelInfo::FUNCTION_NAME)?;
    Ok(CALL.error(Fault::Argument(format!("the kernel `{name}` {message}"))))
}

/// The error for an argument that `expected` does not fit, with the reason if there is more to say.
fn mismatch(
    kernel: &UntypedKernel,
    index: u32,
    expected: &Expected,
    reason: Option<String>,
) -> Result<Error> {
    let (kind, c_type) = declared(kernel, index)?;
    // IL may have no names.
    let name = kernel.arg_info(index, ArgInfo::NAME).unwrap_or_default();
    let qualifier = match kind {
        Kind::Global => "global ",
        Kind::Local => "local ",
        Kind::Pipe => "pipe ",
        _ => "",
    };
    let rust = short_name((expected.rust)());
    let reason = reason.map_or_else(String::new, |reason| format!(": {reason}"));
    let parameter = format!("`{qualifier}{c_type} {name}` as argument {index}");
    refusal(
        kernel,
        &format!("takes {parameter}, which `{rust}` does not fit{reason}"),
    )
}

/// Whether source can name the type and ask for its size. An unnamed struct is reported as a phrase.
fn can_be_asked_about(c_type: &str) -> bool {
    let is_plain = |letter: char| letter.is_alphanumeric() || "_ ".contains(letter);
    !["", "void"].contains(&c_type) && c_type.chars().all(is_plain)
}

/// Returns whether every argument's type was known, and the kinds of the images.
fn check(kernel: &UntypedKernel, expected: &[Expected]) -> Result<(bool, ImageKinds)> {
    let count = kernel.info(KernelInfo::NUM_ARGS)?;
    if count as usize != expected.len() {
        let message = format!("takes {count} arguments, not {}", expected.len());
        return Err(refusal(kernel, &message)?);
    }
    let (mut all_known, mut images, mut by_name) = (true, ImageKinds::default(), Vec::new());
    for (index, expected) in (0..).zip(expected) {
        let (kind, c_type) = match declared(kernel, index) {
            Err(error) if error.status() == Some(Status::KERNEL_ARG_INFO_NOT_AVAILABLE) => {
                return Ok((false, images));
            }
            other => other?,
        };
        let element = c_type.trim_end_matches(['*', ' ']);
        let built_in = BuiltIn::named(element);
        // A typedef may hide a sampler or a queue, which are then reported like values.
        let may_be_hidden =
            matches!(expected.kind, Kind::Sampler | Kind::Queue) && built_in.is_none();
        if expected.kind != kind && !(may_be_hidden && kind == Kind::Value) {
            return Err(mismatch(kernel, index, expected, None)?);
        }
        match (kind, built_in) {
            (Kind::Sampler | Kind::Queue, _) => {}
            (Kind::Image, _) => {
                let mut known = IMAGE_TYPES.into_iter();
                let known = known.find(|(name, _)| element.rsplit(' ').next() == Some(name));
                images.0.extend(known.map(|known| (index, known)));
            }
            (_, Some(declared)) if expected.fits(declared) => {
                all_known &= expected.built_in.is_some();
            }
            (_, Some(declared)) => {
                let reason = format!("`{element}` is `{}` in Rust", declared.in_rust());
                return Err(mismatch(kernel, index, expected, Some(reason))?);
            }
            (_, None) => {
                all_known = false;
                let stars = usize::from(matches!(kind, Kind::Global | Kind::Local));
                if can_be_asked_about(element) && c_type.matches('*').count() == stars {
                    let c_type = element.into();
                    by_name.push(Named {
                        index,
                        c_type,
                        expected,
                    });
                }
            }
        }
    }
    if !by_name.is_empty()
        && let Some((index, reason)) = named::find_mismatch(kernel, &by_name)?
    {
        return Err(mismatch(
            kernel,
            index,
            &expected[index as usize],
            Some(reason),
        )?);
    }
    Ok((all_known, images))
}

/// The state of a [`Kernel<S>`]. Making it checks the kernel's arguments against `S`.
pub(crate) struct Checked<S> {
    pub(super) functions: LaunchFunctions,
    pub(super) images: ImageKinds,
    types_too: bool,
    _signature: PhantomData<fn(S) -> S>,
}

impl<S: Signature> Checked<S> {
    pub(crate) fn load(kernel: &UntypedKernel) -> Result<Self> {
        let (types_too, images) = check(kernel, arg::expected::<S>())?;
        Ok(Self {
            functions: LaunchFunctions::load()?,
            images,
            types_too,
            _signature: PhantomData,
        })
    }
}

impl UntypedKernel {
    /// Checks the kernel's arguments against `S`, as [`Program::kernel`] does.
    ///
    /// # Errors
    /// Fails with [`ErrorKind::InvalidArgument`] if the number of arguments or the type of one
    /// differs, and with the driver's status if it cannot report them. [`Error::recover`] then
    /// gives the kernel back.
    pub fn typed<S: Signature>(self) -> Result<Kernel<S>> {
        match Checked::load(&self) {
            Ok(state) => Ok(Kernel { base: self, state }),
            Err(error) => Err(error.with_input(Box::new(self))),
        }
    }
}

impl<S: Signature> Kernel<S> {
    /// Whether every argument's type was checked in full. It was not if the driver reports no types,
    /// or if one is a typedef or a struct: [`arg`](crate::arg#what-is-checked) says what is compared
    /// of those.
    pub fn types_checked(&self) -> bool {
        self.state.types_too
    }
}
