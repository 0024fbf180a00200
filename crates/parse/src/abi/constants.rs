//! Binds the constants, and the macros that stand for a function or a type.
//!
//! A name means in Rust what it means to a C program that has included the headers. So where a macro
//! takes the name of an enumerator or a type, the macro wins. Rust has one namespace for functions,
//! constants and the constructors of enums: of those, the enum keeps its name.

use super::definitions::Definitions;
use super::names::rust_name;
use super::ty::{Form, Number, Shared};
use bindery_frontend::declarations::macros::{Macros, Meaning};
use bindery_frontend::declarations::unbound::reasons;
use bindery_frontend::declarations::{Declared, Detail};
use bindery_model::{Abi, Constant, Kind, Type, Value};
use clang_sys::*;
use quote::{format_ident, quote};
use std::collections::HashMap;

/// A Rust type in which a constant can be written, and whether it is an enum's newtype.
type ConstantType = (String, bool);

/// Makes the types give way whose names a macro has for other types.
pub(super) fn reserve_type_aliases(
    definitions: &mut Definitions<'_>,
    macros: &Macros<'_>,
    declared: &[Declared],
) {
    let names = definitions.names();
    for item in declared
        .iter()
        .map(|declared| &declared.item)
        .filter(|item| item.kind == Kind::Macro)
    {
        if names.is_type(&item.name)
            && matches!(macros.meaning(&item.name), Meaning::Name(other) if names.is_type(&other))
        {
            names.taken_by_macros.insert(rust_name(&item.name));
        }
    }
}

/// `types` has the type of each item that declares one.
pub(super) fn bind(
    definitions: &mut Definitions<'_>,
    macros: &Macros<'_>,
    types: &HashMap<usize, Shared<'_>>,
    declared: &mut [Declared],
) {
    let is_char_unsigned = definitions.records.types.target.is_char_unsigned;
    let mut taken = std::mem::take(&mut definitions.constructors);
    let names = definitions.names();
    let (mut by_index, mut by_c_name) = (HashMap::new(), HashMap::new());
    let (mut bound_types, mut functions, mut enumerators) =
        (HashMap::new(), HashMap::new(), HashMap::new());
    for (index, Declared { item, .. }) in declared.iter_mut().enumerate() {
        match &mut item.abi {
            Some(Abi::Function(function)) => {
                function.rust_name = names.value(&item.name, &mut taken);
                functions.insert(item.name.clone(), function.rust_name.clone());
            }
            Some(Abi::Type(ty)) => {
                let written = types
                    .get(&index)
                    .and_then(is_newtype)
                    .map(|newtype| (ty.rust_name.clone(), newtype));
                by_index.insert(index, written.clone());
                by_c_name.insert(ty.c_name.clone(), written.clone());
                // An overlay names an enum without its keyword, and a macro's type may have one.
                by_c_name
                    .entry(item.name.clone())
                    .or_insert(written.clone());
                if item.kind == Kind::Enum {
                    by_c_name
                        .entry(format!("enum {}", item.name))
                        .or_insert(written);
                }
                if ty.c_name == item.name || !bound_types.contains_key(&item.name) {
                    bound_types.insert(item.name.clone(), ty.rust_name.clone());
                }
            }
            _ => {}
        }
        if let (Kind::Enumerator, Some(constant)) = (item.kind, &item.constant) {
            enumerators.insert(item.name.clone(), (constant.clone(), item.parent));
        }
    }
    let macro_values: HashMap<_, _> = (declared.iter().map(|declared| &declared.item))
        .filter(|item| item.kind == Kind::Macro)
        .filter_map(|item| Some((item.name.clone(), item.constant.clone()?.value)))
        .collect();
    // `#define X X` only lets `#ifdef` see an enumerator, and a macro may repeat its value.
    let keeps_its_name = |name: &str, constant: &Constant| {
        macro_values.get(name) == Some(&constant.value) || macros.meaning(name) == Meaning::Itself
    };

    for Declared {
        item,
        detail,
        underlying,
        obstacle,
        ..
    } in declared
    {
        let mut owner = item.parent;
        match (item.kind, detail, enumerators.get(&item.name)) {
            (Kind::Enumerator, _, Some((constant, _))) if !keeps_its_name(&item.name, constant) => {
                // A macro with a value is bound in its place.
                *obstacle = (!macro_values.contains_key(&item.name)).then_some(reasons::SHADOWED);
                continue;
            }
            (Kind::Macro, _, Some((constant, _))) if keeps_its_name(&item.name, constant) => {
                continue;
            }
            (Kind::Macro, Detail::Macro(tokens), _) => {
                if let [target] = tokens.as_slice()
                    && let Some((constant, parent)) = enumerators.get(target)
                    && item
                        .constant
                        .as_ref()
                        .is_none_or(|own| own.value == constant.value)
                    && macros.meaning(&item.name) != Meaning::Itself
                    && keeps_its_name(target, constant)
                {
                    (item.constant, owner) = (Some(constant.clone()), *parent);
                } else if let Meaning::Name(target) = macros.meaning(&item.name) {
                    let name = rust_name(&item.name);
                    if names.taken_by_macros.contains(&name) {
                        item.abi = bound_types
                            .get(&target)
                            .map(|target| type_alias(&item.name, name, target));
                        *obstacle = item.abi.is_none().then_some(reasons::NO_VALUE);
                    } else if !functions.contains_key(&item.name) && !names.is_given(&name) {
                        let target = functions.get(&target).or(bound_types.get(&target));
                        item.abi = target.cloned().map(|target| Abi::Alias { target });
                    }
                }
            }
            _ => {}
        }
        let Some(Constant { value, c_type }) =
            item.constant.as_ref().filter(|_| item.abi.is_none())
        else {
            continue;
        };
        let own = match owner {
            Some(owner) => by_index.get(&owner),
            None => by_c_name.get(c_type),
        };
        let built_in = |c_type| Some((built_in_type(value, c_type)?, false));
        // `c_char` cannot hold every `char` of headers that were read with the other sign.
        let is_char = c_type == "char" || underlying == "char";
        let exact_char = match value {
            Value::Integer(128..) if is_char && !is_char_unsigned => built_in("unsigned char"),
            Value::Integer(..0) if is_char && is_char_unsigned => built_in("signed char"),
            _ => None,
        };
        let written: Option<ConstantType> = exact_char
            .or_else(|| own.cloned().flatten())
            .or_else(|| built_in(c_type))
            .or_else(|| built_in(underlying));
        *obstacle = written.is_none().then_some(reasons::UNTYPED);
        item.abi = written.map(|(rust_type, newtype)| Abi::Constant {
            rust_name: names.value(&item.name, &mut taken),
            rust_type,
            newtype,
        });
    }
}

fn type_alias(c_name: &str, rust_name: String, target: &str) -> Abi {
    let (name, target) = (format_ident!("{rust_name}"), format_ident!("{target}"));
    let rust_source = quote!(pub type #name = #target;).to_string();
    Abi::Type(Type {
        rust_name,
        c_name: c_name.into(),
        rust_source,
        sized: false,
    })
}

/// Whether a constant of the type is written as an enum's newtype, or as a plain number or address.
/// Nothing if it is neither: no number is a `bool`, a function pointer or a `long double`.
fn is_newtype(ty: &Shared<'_>) -> Option<bool> {
    if !std::ptr::eq(ty.unwrapped(), &**ty) {
        return None;
    }
    match &ty.bare().form {
        Form::Tag(tag) if tag.kind() == CXCursor_EnumDecl => Some(true),
        // libclang gives only 64 bits of a value.
        Form::Number(_, Number::Signed | Number::Unsigned | Number::Float)
            if ty.size <= Some(8) =>
        {
            Some(false)
        }
        Form::Pointer { to, .. } if !matches!(to.bare().form, Form::Function(_)) => Some(false),
        _ => None,
    }
}

/// The Rust type of a constant whose C type the API does not define.
fn built_in_type(value: &Value, c_type: &str) -> Option<String> {
    let ffi = |name| Some(format!("::core::ffi::{name}"));
    let plain = |name: &str| Some(name.to_owned());
    match (value, c_type) {
        (Value::Text(_), _) => plain("&::core::ffi::CStr"),
        (Value::Address(_), _) => plain("*mut ::core::ffi::c_void"),
        (_, "float") => plain("f32"),
        (Value::Float(_), _) => plain("f64"),
        (_, "size_t" | "uintptr_t") => plain("usize"),
        (_, "ptrdiff_t" | "intptr_t" | "ssize_t") => plain("isize"),
        (_, "_Bool" | "bool") => plain("u8"),
        (_, "char") => ffi("c_char"),
        (_, "signed char" | "int8_t") => ffi("c_schar"),
        (_, "unsigned char" | "uint8_t") => ffi("c_uchar"),
        (_, "short" | "int16_t") => ffi("c_short"),
        (_, "unsigned short" | "uint16_t") => ffi("c_ushort"),
        (_, "int" | "int32_t") => ffi("c_int"),
        (_, "unsigned int" | "uint32_t") => ffi("c_uint"),
        (_, "long") => ffi("c_long"),
        (_, "unsigned long") => ffi("c_ulong"),
        (_, "long long" | "int64_t") => ffi("c_longlong"),
        (_, "unsigned long long" | "uint64_t") => ffi("c_ulonglong"),
        _ => None,
    }
}
