//! Open enums, sets of flags and families of info keys.
//!
//! An enum or a set of flags is a struct over C's integer, with a constant for each member, and a
//! macro of the runtime adds its methods. A family of keys is an empty enum whose constants carry
//! the types of their answers. Each type's documentation ends with an example, which is made from
//! its members and calls no C function, so it runs as a doctest without the library.

use crate::source;
use anyhow::{Context, Result, bail};
use bindery_analyse::rust::{doc, is_identifier, requirement, tokens};
use bindery_expand::syntax::{ParamRole, Role, RustName};
use bindery_model::{Abi, Item, Member, Model, Shape, Value, ValueType, Wrapper};
use heck::ToSnakeCase;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

/// The definition of `ty`. `library` is the crate's name in a `use`, which the example needs.
pub(super) fn value_type(model: &Model, ty: &ValueType, library: &str) -> Result<TokenStream> {
    let name = format_ident!("{}", ty.rust);
    let (raw, newtype) = integer(model, ty)?;
    let field = newtype.as_ref().map(|_| quote!(.0));
    let alias = Some(&ty.c_type).filter(|c_type| !c_type.is_empty());
    let alias = alias.map(|c_type| quote!(#[doc(alias = #c_type)]));
    let mut members = TokenStream::new();
    for member in &ty.members {
        let Some(rust) = &member.rust else { continue };
        let item = item_of(model, member)?;
        let (rust, constant, c_name) = (
            format_ident!("{rust}"),
            format_ident!("{}", item.name),
            &item.name,
        );
        let origin = item
            .extension
            .as_ref()
            .map(|name| format!(", from {}", requirement(&model.api, name)));
        let origin = format!("`{c_name}`{}.", origin.unwrap_or_default());
        let doc = doc([&item.rustdoc.text, &origin]);
        let alias = (rust != c_name).then(|| quote!(#[doc(alias = #c_name)]));
        let definition = match ty.shape {
            Shape::Keys => {
                let answer = answer_type(model, item)?;
                quote!(InfoKey<Self, #answer> = unsafe { InfoKey::from_raw(#constant) })
            }
            Shape::Enum | Shape::Flags => quote!(Self = Self(#constant #field)),
        };
        members.extend(quote!(#doc #alias pub const #rust: #definition;));
    }
    let doc = doc([&ty.summary, &example(model, ty, library)?]);
    let (derives, operations) = match ty.shape {
        Shape::Keys => {
            return Ok(quote! {
                #doc
                #alias
                #[derive(Debug)]
                pub enum #name {}
                impl #name { #members }
            });
        }
        Shape::Enum => (quote!(Clone, Copy, PartialEq, Eq, Hash), quote!(open_enum)),
        Shape::Flags => (
            quote!(Clone, Copy, Default, PartialEq, Eq, Hash),
            quote!(flags),
        ),
    };
    let names = ty.members.iter().map(|member| {
        let (text, constant) = (&member.constant, format_ident!("{}", member.constant));
        quote!((#text, #constant #field))
    });
    let conversions = newtype.map(|c_type| quote!(runtime::enum_conversions!(#name, #c_type);));
    Ok(quote! {
        #doc
        #alias
        #[derive(#derives)]
        #[repr(transparent)]
        pub struct #name(#raw);
        impl #name {
            #members
            const NAMES: &[(&str, #raw)] = &[#(#names),*];
        }
        runtime::#operations!(unsafe #name, #raw);
        #conversions
    })
}

fn item_of<'a>(model: &'a Model, member: &Member) -> Result<&'a Item> {
    let item = model.items.iter().find(|item| item.name == member.constant);
    item.context("a member is gone")
}

fn number_of(item: &Item) -> Option<i128> {
    match item.constant.as_ref()?.value {
        Value::Integer(number) => Some(number),
        _ => None,
    }
}

/// A member that an example can show: its path in Rust, and its constant.
type Shown<'a> = (String, &'a Item);

/// A code block that uses the type. It is empty if the type has no member to show.
fn example(model: &Model, ty: &ValueType, library: &str) -> Result<String> {
    let (mut items, mut shown) = (Vec::new(), Vec::new());
    for member in &ty.members {
        let item = item_of(model, member)?;
        items.push(item);
        if let Some(rust) = member.rust.as_ref().filter(|_| !item.is_hidden) {
            shown.push((format!("{}::{rust}", ty.rust), item));
        }
    }
    let code = match ty.shape {
        Shape::Enum => enum_example(&ty.rust, &shown, &items),
        Shape::Flags => flags_example(&ty.rust, &shown),
        Shape::Keys => keys_example(model, &ty.rust, &shown, library),
    };
    let block = |code| format!("```\nuse {library}::{};\n\n{code}\n```", ty.rust);
    Ok(code.map(block).unwrap_or_default())
}

fn enum_example(name: &str, shown: &[Shown<'_>], items: &[&Item]) -> Option<String> {
    let (path, item) = shown.first()?;
    // Where several members have one number, `name` gives that of the first.
    let same_number = |other: &&&Item| number_of(other) == number_of(item);
    let printed = items
        .iter()
        .find(same_number)
        .filter(|first| !first.is_hidden)?;
    Some(format!(
        "let value = {path};\n\
         assert_eq!(value.name(), Some({:?}));\n\
         // Any number converts, so a `match` on this type needs a `_` arm.\n\
         assert_eq!({name}::from_raw(value.as_raw()), value);",
        printed.name
    ))
}

/// Only one flag is set, since a header does not say which flags may be combined.
fn flags_example(name: &str, shown: &[Shown<'_>]) -> Option<String> {
    let bits = |item| number_of(item).filter(|bits| *bits > 0);
    let with_bits = || {
        shown
            .iter()
            .filter_map(|(path, item)| Some((path, bits(item)?)))
    };
    let (set, set_bits) = with_bits().next().or(Some((&shown.first()?.0, 0)))?;
    let unset = with_bits().find(|(_, bits)| set_bits != 0 && bits & set_bits == 0);
    let unset = unset.map(|(path, _)| format!("assert!(!flags.contains({path}));\n"));
    Some(format!(
        "let mut flags = {name}::empty();\n\
         flags |= {set};\n\
         assert!(flags.contains({set}));\n\
         {}assert!((flags - {set}).is_empty());",
        unset.unwrap_or_default()
    ))
}

fn keys_example(model: &Model, name: &str, shown: &[Shown<'_>], library: &str) -> Option<String> {
    // Any other answer may be a type that the example would have to import.
    const IN_PRELUDE: [&str; 6] = ["String", "bool", "i32", "u32", "u64", "usize"];
    let with_plain_answer = shown.iter().find_map(|key| {
        let answer = answer_type(model, key.1).ok()?.to_string();
        IN_PRELUDE
            .contains(&answer.as_str())
            .then_some((key, answer))
    });
    let ((path, item), answer) = with_plain_answer.or(Some((shown.first()?, "_".into())))?;
    if let Some((owner, method)) = plain_query(model, name).filter(|_| answer != "_") {
        let variable = Some(owner.to_snake_case()).filter(|word| is_identifier(word));
        let variable = variable.as_deref().unwrap_or("object");
        return Some(format!(
            "// The key decides the type of the answer.\n\
             fn ask({variable}: &{library}::{owner}) -> Option<{answer}> {{\n    \
                 {variable}.{method}({path}).ok()\n\
             }}"
        ));
    }
    Some(format!(
        "# use bindery_runtime::InfoKey;\n\
         // A query that is given this key returns the second of these types.\n\
         let key: InfoKey<{name}, {answer}> = {path};\n\
         assert_eq!(key.as_raw(), {library}::sys::{});",
        item.name
    ))
}

/// The handle and the name of a safe method that takes nothing but a key of `family`.
fn plain_query(model: &Model, family: &str) -> Option<(String, String)> {
    let handles = &model.binding.wrapping.handles;
    model.bound_functions().find_map(|(item, function)| {
        // The handle, the key, the answer, and the room and the size of that.
        let mut wrappers = item.wrappers.iter().filter(|_| function.params.len() == 5);
        let wrapper = wrappers.find(|wrapper| takes_only_a_key(wrapper, family))?;
        let RustName { owner, name, .. } = syn::parse_str(&wrapper.rust.text).ok()?;
        let owner = owner?.0.to_string();
        // A generic handle's text has its parameters too, so it does not match.
        let is_plain = handles.iter().any(|handle| handle.rust.text == owner);
        (is_plain && !item.is_hidden).then(|| (owner, name.to_string()))
    })
}

fn takes_only_a_key(wrapper: &Wrapper, family: &str) -> bool {
    let is_expected = |text: &str| match text.parse::<ParamRole>().map(|parsed| parsed.role) {
        Ok(Role::This { mutable, .. }) => !mutable,
        Ok(Role::Key(keys)) => quote!(#keys).to_string() == family,
        Ok(Role::Info { .. }) => true,
        _ => false,
    };
    let is_public_and_safe = !wrapper.internal && wrapper.safety.is_none();
    let has_other_inputs = wrapper.call.is_some() || !wrapper.extras.is_empty();
    is_public_and_safe
        && !has_other_inputs
        && wrapper.roles.len() == 3
        && wrapper.roles.values().all(|role| is_expected(&role.text))
}

/// The integer that the type wraps, and the sys crate's newtype over it if C has an enum.
fn integer(model: &Model, ty: &ValueType) -> Result<(TokenStream, Option<TokenStream>)> {
    let first = ty.members.first().context("a type has no member")?;
    let Some(Abi::Constant {
        rust_type, newtype, ..
    }) = &item_of(model, first)?.abi
    else {
        bail!("`{}` is not in the sys crate", first.constant);
    };
    if !newtype {
        let name = if ty.c_type.is_empty() {
            rust_type
        } else {
            &ty.c_type
        };
        return Ok((tokens(name)?, None));
    }
    let inner = model.items.iter().find_map(|item| match &item.abi {
        Some(Abi::Type(bound)) if bound.rust_name == *rust_type => {
            let file = syn::parse_file(&bound.rust_source).ok()?;
            file.items
                .iter()
                .find_map(source::newtype)
                .map(|(_, inner)| quote!(#inner))
        }
        _ => None,
    });
    let inner = inner.with_context(|| format!("`{rust_type}` wraps no integer"))?;
    Ok((inner, Some(tokens(rust_type)?)))
}

/// The overlay's Rust type for the key or for its C type, or else the C type's own value type.
fn answer_type(model: &Model, key: &Item) -> Result<TokenStream> {
    let wrapping = &model.binding.wrapping;
    let single = |c_type: &str| {
        let mut value_types = wrapping
            .value_types
            .iter()
            .filter(|ty| ty.shape != Shape::Keys);
        wrapping
            .answer_types
            .get(c_type)
            .or_else(|| {
                value_types
                    .find(|ty| ty.c_type == c_type)
                    .map(|ty| &ty.rust)
            })
            .cloned()
    };
    let c_type = key
        .answer
        .as_ref()
        .with_context(|| format!("`{}` needs an entry under [answers]", key.name))?;
    let rust = single(&key.name).or_else(|| single(c_type)).or_else(|| {
        let (element, len) = c_type.strip_suffix(']')?.rsplit_once('[')?;
        let element = single(element)?;
        Some(if len.is_empty() {
            format!("Vec<{element}>")
        } else {
            format!("[{element}; {len}]")
        })
    });
    tokens(&rust.with_context(|| {
        format!(
            "`{c_type}`, the answer to `{}`, needs an entry under [answer_types]",
            key.name
        )
    })?)
}
