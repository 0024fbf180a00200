//! Writes the Rust type that a C type must have, or says why there is none. bindgen's type is compared
//! with this one. Each named type that it mentions is defined too.

use super::definitions::Definitions;
use super::numbers::HALF;
use super::support::Helper;
use super::ty::{Form, Length, Signature, Ty};
use bindery_frontend::declarations::unbound::reasons;
use clang_sys::*;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

/// A Rust type, or the reason that there is none.
pub(super) type Spelled<T = TokenStream> = Result<T, &'static str>;

/// A signature in Rust.
pub(super) struct RustSignature {
    pub(super) convention: String,
    pub(super) params: Vec<(String, TokenStream)>,
    /// Nothing for `void`.
    pub(super) result: Option<TokenStream>,
}

impl<'unit> Definitions<'unit> {
    pub(super) fn spell(&mut self, ty: &Ty<'unit>) -> Spelled {
        let lacks = |helper: Helper| !helper.is_emitted(&self.records.bindings);
        Ok(match &ty.form {
            Form::Number(HALF, _) if lacks(Helper::Half) => return Err(reasons::UNTYPED),
            Form::Complex(_) if lacks(Helper::Complex) => return Err(reasons::UNTYPED),
            Form::Void => quote!(::core::ffi::c_void),
            Form::Number(HALF, _) => self.support.name(Helper::Half),
            Form::Number(name, _) => {
                let (module, name) = (
                    name.starts_with("c_").then(|| quote!(::core::ffi::)),
                    format_ident!("{name}"),
                );
                quote!(#module #name)
            }
            // Rust's type of a function is a pointer already.
            Form::Pointer { to, .. } if matches!(to.bare().form, Form::Function(_)) => {
                self.spell(to)?
            }
            Form::Pointer { to, is_const } => {
                let mut pointee = self.spell(to)?;
                if let Form::Overaligned(_, align) = to.form {
                    pointee = self.support.wrap(Helper::Aligned(align), &pointee);
                }
                match is_const {
                    true => quote!(*const #pointee),
                    false => quote!(*mut #pointee),
                }
            }
            Form::Function(signature) => self.callback(signature)?,
            // Only a pointer can lead to rows of a variable length. It is one to their first element.
            Form::Array { of, length, .. } if *length == Length::Variable || of.size.is_none() => {
                self.spell(of)?
            }
            Form::Array { of, length, .. } => {
                let (element, count) = (
                    self.spell(of)?,
                    if let Length::Fixed(count) = length {
                        *count
                    } else {
                        0
                    },
                );
                quote!([#element; #count])
            }
            Form::Vector(of, count) => {
                let element = self.spell(of)?;
                quote!([#element; #count])
            }
            Form::Complex(of) => {
                let element = self.spell(of)?;
                self.support.wrap(Helper::Complex, &element)
            }
            Form::Typedef(typedef, target) => self.alias(*typedef, target)?,
            Form::Tag(tag) => self.mention(*tag),
            Form::Realigned(inner) => {
                let helper = realigning_helper(ty, inner);
                let inner = self.spell(inner)?;
                self.support.wrap(helper, &inner)
            }
            Form::Overaligned(inner, _) => self.spell(inner)?,
            Form::Unsupported { reason, .. } => return Err(reason),
        })
    }

    /// The type of a field, in which an array without elements stands for those after the struct.
    pub(super) fn spell_field(&mut self, ty: &Ty<'unit>) -> Spelled {
        let Form::Array {
            of,
            length: Length::Unknown | Length::Fixed(0),
            ..
        } = &ty.form
        else {
            return self.spell(ty);
        };
        if !Helper::FlexibleArray.is_emitted(&self.records.bindings) {
            return self.spell(ty);
        }
        let element = self.spell(of)?;
        Ok(self.support.wrap(Helper::FlexibleArray, &element))
    }

    /// A type with the layout of one that cannot be spelled: untyped pointers, or bytes.
    pub(super) fn stand_in(&mut self, ty: &Ty<'unit>) -> TokenStream {
        match &ty.form {
            Form::Pointer { .. }
            | Form::Unsupported {
                is_pointer: true, ..
            } => quote!(*mut ::core::ffi::c_void),
            Form::Typedef(_, inner) | Form::Overaligned(inner, _) => self.stand_in(inner),
            Form::Array { of, length, .. } => {
                let (element, count) = (
                    self.stand_in(of),
                    if let Length::Fixed(count) = length {
                        *count
                    } else {
                        0
                    },
                );
                quote!([#element; #count])
            }
            Form::Realigned(inner) => {
                let helper = realigning_helper(ty, inner);
                let inner = self.stand_in(inner);
                self.support.wrap(helper, &inner)
            }
            _ => {
                let size = ty.size.unwrap_or(0);
                self.support
                    .wrap(Helper::Aligned(ty.align), &quote!([u8; #size]))
            }
        }
    }

    fn callback(&mut self, signature: &Signature<'unit>) -> Spelled {
        let RustSignature {
            convention,
            params,
            result,
        } = self.signature(signature)?;
        let params = params.into_iter().map(|(name, ty)| {
            let name = format_ident!("{name}");
            quote!(#name: #ty)
        });
        let params = params.chain(signature.ty.is_variadic().then(|| quote!(...)));
        let result = result.into_iter();
        Ok(
            quote!(::core::option::Option<unsafe extern #convention fn(#(#params),*) #(-> #result)*>),
        )
    }

    pub(super) fn signature(&mut self, signature: &Signature<'unit>) -> Spelled<RustSignature> {
        // A program needs one such as `va_list` to make the argument.
        for typedef in &signature.typedefs {
            let _ = self.spell(typedef);
        }
        let convention = self.convention_of(signature)?;
        let is_system_v = convention == "sysv64"
            || self.records.types.target.is_system_v && convention != "win64";
        // The alignment that a typedef gives makes no difference to a call.
        let mut passed = |ty: &Ty<'unit>| {
            self.records.check_passing(ty, is_system_v)?;
            // A `char` is widened to a register by its sign.
            let exact = self.records.types.target.exact_char(ty);
            self.spell(exact.as_deref().unwrap_or(ty.unwrapped()))
        };
        let params = signature
            .params
            .iter()
            .map(|(name, ty)| Ok((name.clone(), passed(ty)?)));
        let params = params.collect::<Spelled<_>>()?;
        let result = match signature.result.bare().form {
            Form::Void => None,
            _ => Some(passed(&signature.result)?),
        };
        Ok(RustSignature {
            convention,
            params,
            result,
        })
    }

    fn convention_of(&self, signature: &Signature<'unit>) -> Spelled<String> {
        let (ty, target, usual) = (
            signature.ty,
            &self.records.types.target,
            self.convention.as_str(),
        );
        let is_stdcall = usual == "stdcall" || usual == "system" && target.is_windows;
        Ok(match ty.convention() {
            _ if target.is_x86_32 && ty.spelling().contains("regparm") => {
                return Err(reasons::CONVENTION);
            }
            CXCallingConv_C if ty.is_variadic() || is_stdcall && target.is_x86_32 => "C",
            // A header's macro for its convention is empty where the API's is the same as C's.
            CXCallingConv_C => usual,
            CXCallingConv_X86StdCall if is_stdcall => usual,
            CXCallingConv_X86StdCall => "stdcall",
            CXCallingConv_X86FastCall => "fastcall",
            CXCallingConv_X86ThisCall => "thiscall",
            CXCallingConv_Win64 => "win64",
            CXCallingConv_X86_64SysV => "sysv64",
            CXCallingConv_AAPCS => "aapcs",
            _ => return Err(reasons::CONVENTION),
        }
        .into())
    }
}

/// The wrapper that gives `inner` the alignment of `ty`.
fn realigning_helper(ty: &Ty<'_>, inner: &Ty<'_>) -> Helper {
    match ty.align > inner.align {
        true => Helper::Aligned(ty.align),
        false => Helper::Packed(ty.align),
    }
}
