//! Launchers for `bindery-opencl`.
//!
//! A parameter's address space and access qualifier choose its Rust type. The generated `build`
//! compiles the source together with a prototype of each kernel as it was read here, so a misread
//! parameter makes the driver's compiler fail.

use crate::launchers::Launcher;
use crate::parameter::Parameter;
use crate::program::{LanguageParts, own};
use proc_macro2::TokenStream;
use quote::quote;
use syn::visit_mut::VisitMut;

/// `None` if the element's type is needed and not known.
pub(crate) fn rust_type(
    krate: &TokenStream,
    parameter: &Parameter,
    element: Option<TokenStream>,
) -> Option<TokenStream> {
    let name = parameter.element.as_str();
    let is_image = name.starts_with("image") && name.ends_with("_t") && name.contains('d');
    let written = parameter
        .access
        .is_some_and(|access| access != "read_only")
        .then(|| quote!(mut));
    if !parameter.is_pointer && !parameter.is_pipe {
        return match name {
            _ if element.is_some() => element,
            _ if is_image => Some(quote!(&#written #krate::Image)),
            "sampler_t" => Some(quote!(&#krate::Sampler)),
            "queue_t" => Some(quote!(&#krate::DeviceQueue)),
            _ => None,
        };
    }
    let element = element?;
    Some(match parameter.space {
        _ if parameter.is_pipe => quote!(&#written #krate::Pipe<#element>),
        Some("local") => quote!(#krate::arg::Local<#element>),
        space if parameter.is_const || space == Some("constant") => {
            quote!(&#krate::Buffer<#element>)
        }
        _ => quote!(&mut #krate::Buffer<#element>),
    })
}

fn c_name(parameter: &Parameter) -> String {
    let tag = parameter.tag.iter().chain([&parameter.element]);
    tag.cloned().collect::<Vec<_>>().join(" ")
}

/// The kernel as it was read. If that is wrong, it conflicts with the definition.
fn prototype(launcher: &Launcher) -> Option<String> {
    let spell = |parameter: &Parameter| {
        let words = [
            parameter.access,
            parameter.is_pipe.then_some("pipe"),
            parameter.space.filter(|_| parameter.is_pointer),
            parameter.is_const.then_some("const"),
            parameter.is_volatile.then_some("volatile"),
            Some(&c_name(parameter)),
            parameter.is_pointer.then_some("*"),
        ];
        words.into_iter().flatten().collect::<Vec<_>>().join(" ")
    };
    let list: Option<Vec<_>> = launcher
        .arguments
        .iter()
        .map(|argument| argument.read.as_ref().map(spell))
        .collect();
    let list = list.filter(|list| !list.is_empty())?.join(", ");
    Some(format!("__kernel void {}({list});\n", launcher.expression))
}

/// A field's type can have no elided lifetime.
struct StaticLifetimes;

impl VisitMut for StaticLifetimes {
    fn visit_type_reference_mut(&mut self, reference: &mut syn::TypeReference) {
        reference.lifetime = Some(syn::parse_quote!('static));
    }
}

pub(crate) fn program(
    krate: &TokenStream,
    launchers: &[Launcher],
    fields: &[TokenStream],
) -> LanguageParts {
    let kernel_types = launchers.iter().map(|launcher| {
        let mut types: Vec<_> = launcher
            .arguments
            .iter()
            .map(|argument| argument.rust.clone())
            .collect();
        types
            .iter_mut()
            .for_each(|ty| StaticLifetimes.visit_type_mut(ty));
        quote!(#krate::Kernel<(#(<#types as #krate::arg::Arg>::Param,)*)>)
    });
    let prototypes: String = launchers.iter().filter_map(prototype).collect();
    let arguments = launchers.iter().flat_map(|launcher| &launcher.arguments);
    let stated = arguments
        .filter_map(|argument| Some((c_name(argument.read.as_ref()?), argument.stated.as_ref()?)));
    let stated = stated.map(|(name, rust)| quote!(#krate::__kernels::stated::<#rust>(#name)));
    let (names, expressions): (Vec<_>, Vec<_>) = launchers
        .iter()
        .map(|launcher| (&launcher.name, &launcher.expression))
        .unzip();
    let methods = own! {
        /// Builds the source with these options for all of a context's devices, as `Program::build`
        /// does. It fails if their compiler disagrees with a launcher's types.
        pub fn build(context: &#krate::Context, options: &str) -> #krate::Result<Self> {
            let builder = #krate::ProgramBuilder::from_sources(context, &[Self::SOURCE, &Self::__confirmation()])?;
            Self::__of(builder.build(options)?)
        }

        /// The program that the kernels are from.
        pub fn program(&self) -> &#krate::Program {
            &self.__program
        }

        fn __confirmation() -> ::std::string::String {
            #krate::__kernels::confirmation(#prototypes, &[#(#stated),*], &[#(#fields),*])
        }

        fn __of(program: #krate::Program) -> #krate::Result<Self> {
            ::core::result::Result::Ok(Self {
                #(#names: #krate::__kernels::kernel(&program, #expressions)?,)*
                __program: program,
            })
        }
    };
    LanguageParts {
        fields: quote!(__program: #krate::Program,),
        methods,
        kernel_types: kernel_types.collect(),
        generics: quote!(<const DIMENSIONS: usize>),
        inputs: own!(&mut self, queue: &#krate::Queue, range: impl ::core::convert::Into<#krate::NdRange<DIMENSIONS>>),
        launch: |kernel, arguments| own!(queue.launch(&mut self.#kernel, range, #arguments)),
        contract: "Queue::launch",
    }
}
