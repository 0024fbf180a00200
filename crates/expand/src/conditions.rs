//! What a wrapper's soundness needs of its types.
//!
//! A macro sees only a type's name, so each need becomes an assertion for the compiler. The
//! generator knows the types, and decides the same [`Condition`]s before it writes a wrapper.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Path, Type};

/// Something that must hold for a type, or else a wrapper is unsound.
#[derive(Clone, PartialEq)]
pub enum Condition {
    /// It is a number.
    Number(Type),
    /// Safe code cannot put an address of its choice into it.
    NoAddress(Type, Exposure),
    /// C reads the bytes of the first type as the second, and finds no address in a number.
    ReadAs(Type, Box<Type>),
    /// It has a size, unlike `void` or an opaque struct, and zero is a value of it.
    Complete(Type),
    /// C may take the address of the first type as the second, which is a pointer. The first is
    /// as aligned as the pointee and, if the flag is set, as large.
    StandsFor(Type, Box<Type>, bool),
}

/// How a value from safe code can reach C.
#[derive(Clone, Copy, PartialEq)]
pub enum Exposure {
    /// C reads its bytes.
    Bytes,
    /// An expression reads it. A type with a destructor owns what it points to, and passes.
    Input,
    /// An expression reads it as `self`. Unless it is `Copy`, it is the author's own handle.
    Receiver,
}

impl Condition {
    /// The item that compiles only if this holds.
    pub(crate) fn assertion(&self, runtime: &Path) -> TokenStream {
        let (Self::Number(ty)
        | Self::NoAddress(ty, _)
        | Self::ReadAs(ty, _)
        | Self::Complete(ty)
        | Self::StandsFor(ty, ..)) = self;
        // With the path's own span, the compiler would blame the whole block.
        let runtime = runtime.to_token_stream().into_iter().map(|mut token| {
            token.set_span(token.span().located_at(ty.span()));
            token
        });
        let runtime: TokenStream = runtime.collect();
        match self {
            Self::Number(ty) => {
                quote_spanned!(ty.span()=> const _: () = #runtime::assert_number::<#ty>();)
            }
            Self::NoAddress(ty, exposure) => {
                let exposure = match exposure {
                    Exposure::Bytes => quote!(bytes),
                    Exposure::Input => quote!(input),
                    Exposure::Receiver => quote!(receiver),
                };
                quote_spanned!(ty.span()=> #runtime::assert_no_address!(#exposure #ty);)
            }
            Self::ReadAs(ty, pointee) => {
                quote_spanned!(ty.span()=> #runtime::assert_read_as!(#ty, #pointee);)
            }
            Self::Complete(ty) => quote_spanned!(ty.span()=> #runtime::assert_complete!(#ty);),
            Self::StandsFor(ty, pointer, in_size_too) => quote_spanned! {ty.span()=>
                const _: () = #runtime::assert_stands_for::<#ty, #pointer>(#in_size_too);
            },
        }
    }
}
