//! The methods that read and write a record's bit-fields.
//!
//! They replace bindgen's, which lose the sign, overflow on a field that touches nine bytes, are safe in a
//! union, and may have one name twice.
//!
//! A field `x` has `x`, `set_x`, and `x_raw` and `set_x_raw` for use through a pointer. The getters
//! are named first, so that a field `set_x` keeps its name and the setter of `x` gives way.

use super::definitions::Definitions;
use super::names::{distinct, key, rust_name};
use super::records::{BitField, Holds, Member, Record};
use super::spelling::Spelled;
use super::support::Helper;
use super::ty::{Form, Number};
use bindery_frontend::declarations::unbound::reasons;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};
use std::collections::HashSet;

/// How a field's value is made from its bits, and back.
struct Conversion {
    ty: TokenStream,
    /// The newtype, if the field is an enum.
    newtype: Option<TokenStream>,
    is_bool: bool,
    /// The integer type and its bits, if that can have a sign. `c_char` has one on some targets only,
    /// and the same shifts are right on both kinds.
    signed: Option<(TokenStream, usize)>,
}

impl Conversion {
    fn to_value(&self, bits: &TokenStream, width: usize) -> TokenStream {
        let number = match &self.signed {
            _ if self.is_bool => quote!(#bits != 0),
            Some((integer, all)) if *all > width => {
                let spare = Literal::usize_unsuffixed(all - width);
                quote!((#bits as #integer) << #spare >> #spare)
            }
            _ => quote!(#bits as _),
        };
        match &self.newtype {
            Some(newtype) => quote!(#newtype(#number)),
            None => number,
        }
    }

    fn to_bits(&self, value: &Ident) -> TokenStream {
        let inside = self.newtype.as_ref().map(|_| quote!(.0));
        quote!(#value #inside as u128)
    }
}

impl<'unit> Definitions<'unit> {
    pub(super) fn accessors(&mut self, record: &Record<'unit>) -> TokenStream {
        let runs = record
            .members
            .iter()
            .filter_map(|member| match &member.holds {
                Holds::Bits(fields) if !fields.is_empty() => Some((member, fields)),
                _ => None,
            });
        let mut taken = HashSet::new();
        let all = runs.clone().flat_map(|(_, fields)| fields);
        let getters: Vec<_> = all
            .map(|field| distinct(&mut taken, rust_name(&field.cursor.name())))
            .collect();
        let (mut getters, mut methods) = (getters.into_iter(), TokenStream::new());
        for (member, fields) in runs {
            let (mut params, mut stores) = (TokenStream::new(), TokenStream::new());
            let mut variables = HashSet::new();
            let unit = format_ident!(
                "{}",
                distinct(&mut variables, self.names().variable("unit"))
            );
            for (field, getter) in fields.iter().zip(getters.by_ref()) {
                let conversion = match self.conversion(field) {
                    Ok(conversion) => conversion,
                    Err(reason) => {
                        self.unbound_fields.insert(key(field.cursor), reason);
                        continue;
                    }
                };
                let c_name = field.cursor.name();
                let others = [
                    format!("set_{c_name}"),
                    format!("{c_name}_raw"),
                    format!("set_{c_name}_raw"),
                ];
                let [set, get_raw, set_raw] =
                    others.map(|name| distinct(&mut taken, rust_name(&name)));
                let names = [getter, set, get_raw, set_raw].map(|name| format_ident!("{name}"));
                methods.extend(self.methods(names, (member, field), &conversion, record.is_union));

                let param = format_ident!(
                    "{}",
                    distinct(&mut variables, self.names().variable(&c_name))
                );
                let (ty, bits, place) = (&conversion.ty, conversion.to_bits(&param), place(field));
                params.extend(quote!(#param: #ty,));
                stores.extend(quote!(#unit.set(#place, #bits);));
            }
            if params.is_empty() {
                continue;
            }
            let new = format_ident!("{}", distinct(&mut taken, format!("new{}", member.name)));
            let (storage, size) = (self.support.name(Helper::BitFields), member.size);
            methods.extend(quote! {
                #[inline]
                pub fn #new(#params) -> #storage<[u8; #size]> {
                    let mut #unit = #storage::new([0; #size]);
                    #stores
                    #unit
                }
            });
        }
        methods
    }

    fn conversion(&mut self, field: &BitField<'unit>) -> Spelled<Conversion> {
        let exact = self.records.types.target.exact_char(&field.ty);
        let declared = exact.as_ref().unwrap_or(&field.ty);
        let ty = self.spell(declared.unwrapped())?;
        let (of_enum, newtype) = match declared.bare().form {
            Form::Tag(tag) => (
                Some(self.records.types.integer_of(tag)),
                Some(self.mention(tag)),
            ),
            _ => (None, None),
        };
        let integer = of_enum.as_deref().unwrap_or(declared.bare());
        let (Form::Number(name, number), Some(size)) = (&integer.form, integer.size) else {
            return Err(reasons::UNTYPED);
        };
        let signed = match *number == Number::Signed || *name == "c_char" {
            true => Some((self.spell(integer)?, 8 * size)),
            false => None,
        };
        Ok(Conversion {
            ty,
            newtype,
            is_bool: *number == Number::Bool,
            signed,
        })
    }

    fn methods(
        &mut self,
        [get, set, get_raw, set_raw]: [Ident; 4],
        (member, field): (&Member<'unit>, &BitField<'unit>),
        conversion: &Conversion,
        is_union: bool,
    ) -> TokenStream {
        let [this, value] =
            ["this", "value"].map(|name| format_ident!("{}", self.names().variable(name)));
        let (unit, storage) = (
            format_ident!("{}", member.name),
            self.support.name(Helper::BitFields),
        );
        let (ty, bits, place) = (&conversion.ty, conversion.to_bits(&value), place(field));
        let mut read = conversion.to_value(&quote!(self.#unit.get(#place)), field.width);
        let mut write = quote!(self.#unit.set(#place, #bits));
        let read_raw = quote!(#storage::raw_get(&raw const (*#this).#unit, #place));
        let read_raw = conversion.to_value(&read_raw, field.width);
        // In a union, they may read bytes that were never written.
        let safety = is_union.then(|| quote!(unsafe));
        if is_union {
            (read, write) = (quote!(unsafe { #read }), quote!(unsafe { #write }));
        }
        quote! {
            #[inline]
            pub #safety fn #get(&self) -> #ty { #read }
            #[inline]
            pub #safety fn #set(&mut self, #value: #ty) { #write }
            #[inline]
            pub unsafe fn #get_raw(#this: *const Self) -> #ty { unsafe { #read_raw } }
            #[inline]
            pub unsafe fn #set_raw(#this: *mut Self, #value: #ty) {
                unsafe { #storage::raw_set(&raw mut (*#this).#unit, #place, #bits) }
            }
        }
    }
}

/// The offset and the width, as arguments.
fn place(field: &BitField<'_>) -> TokenStream {
    let [offset, width] = [field.offset, field.width].map(Literal::usize_unsuffixed);
    quote!(#offset, #width)
}
