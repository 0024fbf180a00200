//! Launchers for `bindery-hip`.
//!
//! A pointer becomes a reference to a `Buffer`, which is mutable unless the pointer is to `const`.
//! The generated `compile` passes the Rust type of each parameter on, so that the device's compiler
//! can confirm it.

use crate::launchers::Launcher;
use crate::parameter::Parameter;
use crate::program::{LanguageParts, own};
use proc_macro2::TokenStream;
use quote::quote;
use syn::ext::IdentExt;

/// `None` if the element's type is needed and not known.
pub(crate) fn rust_type(
    krate: &TokenStream,
    parameter: &Parameter,
    element: Option<TokenStream>,
) -> Option<TokenStream> {
    match (parameter.is_pointer, parameter.element.as_str(), element) {
        (true, _, Some(element)) if parameter.is_const => Some(quote!(&#krate::Buffer<#element>)),
        (true, _, Some(element)) => Some(quote!(&mut #krate::Buffer<#element>)),
        (false, "hipTextureObject_t", None) => Some(quote!(&#krate::Texture)),
        (false, "hipSurfaceObject_t", None) => Some(quote!(&mut #krate::Surface)),
        (.., element) => element,
    }
}

pub(crate) fn program(
    krate: &TokenStream,
    file: &str,
    launchers: &[Launcher],
    fields: &[TokenStream],
) -> LanguageParts {
    let signatures = launchers.iter().map(
        |Launcher {
             expression,
             arguments,
             ..
         }| {
            let parameters = arguments.iter().map(|argument| {
                let (name, rust) = (argument.name.unraw().to_string(), &argument.rust);
                quote!(#krate::__kernels::parameter::<#rust>(#name))
            });
            quote!((#expression, &[#(#parameters),*]))
        },
    );
    let (names, expressions): (Vec<_>, Vec<_>) = launchers
        .iter()
        .map(|launcher| (&launcher.name, &launcher.expression))
        .unzip();
    let methods = own! {
        /// Compiles the source with these options for a device and loads it, as `Module::build`
        /// does. It fails if the compiler disagrees with a launcher's types.
        ///
        /// # Safety
        /// As for `Module::build`.
        pub unsafe fn build(device: &#krate::Device, options: &[&str]) -> #krate::Result<Self> {
            let program = Self::compile(&device.properties()?.architecture(), options)?;
            let module = unsafe { #krate::Module::load(device, &program.code()?) }?;
            ::core::result::Result::Ok(Self {
                #(#names: module.kernel(&program.lowered_name(#expressions)?)?,)*
                __module: module,
            })
        }

        /// The first step of `build`, for an architecture such as `gfx90a`. It needs no device, so
        /// a test can check the kernels anywhere.
        pub fn compile(architecture: &str, options: &[&str]) -> #krate::Result<#krate::Program> {
            #krate::__kernels::compile(#file, Self::SOURCE, (&[#(#signatures),*], &[#(#fields),*]), architecture, options)
        }

        /// The module that the kernels are from.
        pub fn module(&self) -> &#krate::Module {
            &self.__module
        }
    };
    LanguageParts {
        fields: quote!(__module: #krate::Module,),
        methods,
        kernel_types: vec![quote!(#krate::Kernel); launchers.len()],
        generics: quote!(),
        inputs: own!(&self, stream: &#krate::Stream, grid: #krate::Grid),
        launch: |kernel, arguments| own!(stream.launch(&self.#kernel, grid, #arguments)),
        contract: "Stream::launch",
    }
}
