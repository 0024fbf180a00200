//! Joins bindgen's items to libclang's by name. Where the two disagree, that is an error.

mod bindings;
mod bit_fields;

use crate::clang::Input;
use crate::config::ApiConfig;
use crate::declared::{Declared, Detail, Form};
use crate::pattern::any_matches;
use crate::sources::Sources;
use anyhow::{Context, Result, bail, ensure};
use bindery_model::{Abi, Binding, Function, Item, Kind, Param, Type, Value};
use bindings::{Bindings, type_name};
use quote::ToTokens;
use regex::Regex;
use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

pub(crate) fn join(
    config: &ApiConfig,
    input: &Input,
    sources: &Sources,
    declared: &mut [Declared],
) -> Result<Binding> {
    let loading = &config.settings.loading;
    let calling_convention = loading
        .calling_convention
        .clone()
        .unwrap_or_else(|| "C".into());
    let mut bindings = Bindings::generate(input, sources, &calling_convention)?;
    fields(&bindings, declared);
    for Declared { item, detail, .. } in declared.iter_mut() {
        let joined = match detail {
            Detail::Function { params, result } => {
                function(config, &mut bindings, item, params, result)
            }
            Detail::Type { c_name, sized, .. } => definition(&mut bindings, item, c_name, *sized),
            Detail::Unbound { symbol, .. } => {
                bindings.take_function(symbol);
                bindings.take_function(&item.name);
                continue;
            }
            _ => continue,
        };
        let file = &sources.files[item.place.file].name;
        item.abi = joined
            .with_context(|| format!("{file}:{}: cannot bind `{}`", item.place.line, item.name))?;
    }
    if let Some((name, _)) = bindings
        .functions
        .iter()
        .find(|(_, it)| it.variadic.is_none())
    {
        bail!("bindgen found the function `{name}`, but libclang did not");
    }
    part_functions_from_enums(declared);
    macros_and_enumerators(declared);
    if let Some(lookup) = &loading.lookup
        && !declared
            .iter()
            .any(|it| it.item.kind == Kind::Function && it.item.name == *lookup.get_ref())
    {
        return Err(config
            .file
            .error(lookup.span(), "the headers declare no such function"));
    }
    for glob in &loading.exported {
        let mut functions = declared.iter().filter(|it| it.item.kind == Kind::Function);
        if !functions.any(|it| glob.get_ref().matches(&it.item.name)) {
            return Err(config.file.error(glob.span(), "no function matches this"));
        }
    }
    Ok(Binding {
        calling_convention,
        libraries: config.libraries().cloned().collect(),
        lookup: loading.lookup.as_ref().map(|name| name.get_ref().clone()),
        support_source: source(bindings.types.values().flatten()),
        csharp: config.settings.csharp.clone(),
        ..Binding::default()
    })
}

/// An enum's newtype is a function too, in Rust.
fn part_functions_from_enums(declared: &mut [Declared]) {
    let enums = declared.iter().filter(|it| it.item.kind == Kind::Enum);
    let enums: HashSet<_> = enums.map(|it| it.item.name.clone()).collect();
    for Declared { item, .. } in declared {
        if let Some(Abi::Function(function)) = &mut item.abi
            && enums.contains(&item.name)
        {
            function.rust_name.push('_');
        }
    }
}

fn source<'a>(items: impl IntoIterator<Item = &'a syn::Item>) -> String {
    items
        .into_iter()
        .map(|item| item.to_token_stream().to_string())
        .collect::<Vec<_>>()
        .join("\n")
}

/// The name that bindgen gives to something that C calls `name`.
fn rust_name(name: &str) -> String {
    const ALSO_RESERVED: &str = "gen alignof offsetof proc pure sizeof str bool f32 f64 usize isize u128 i128 u64 i64 u32 i32 u16 i16 u8 i8";
    let reserved = syn::parse_str::<syn::Ident>(name).is_err()
        || ALSO_RESERVED.split(' ').any(|word| word == name);
    if reserved {
        format!("{}_", name.replace('$', "_"))
    } else {
        name.to_owned()
    }
}

fn function(
    config: &ApiConfig,
    bindings: &mut Bindings,
    item: &Item,
    params: &[Param],
    result: &Param,
) -> Result<Option<Abi>> {
    let signature = bindings
        .take_function(&item.name)
        .context("bindgen did not find it")?;
    ensure!(
        signature.inputs.len() == params.len(),
        "bindgen and libclang count its parameters differently"
    );
    let text = |tokens: &dyn ToTokens| tokens.to_token_stream().to_string();
    let params: Vec<_> = (signature.inputs.iter().zip(params))
        .filter_map(|(input, param)| match input {
            syn::FnArg::Typed(input) => Some(Param {
                name: text(&input.pat),
                rust_type: text(&input.ty),
                ..param.clone()
            }),
            syn::FnArg::Receiver(_) => None,
        })
        .collect();
    let rust_type = match &signature.output {
        syn::ReturnType::Default => "()".into(),
        // No `Result` can hold `!`.
        syn::ReturnType::Type(_, ty) if matches!(**ty, syn::Type::Never(_)) => "()".into(),
        syn::ReturnType::Type(_, ty) => text(ty),
    };
    if !config.has_library() {
        return Ok(None);
    }
    let libraries = config
        .libraries()
        .filter(|it| item.name.starts_with(&it.prefix));
    let library = libraries
        .max_by_key(|it| it.prefix.len())
        .context("no [[library]] in api.toml has it")?;
    let loading = &config.settings.loading;
    Ok(Some(Abi::Function(Function {
        rust_name: signature.ident.to_string(),
        library: library.name.clone(),
        looked_up: loading.lookup.is_some()
            && item.extension.is_some()
            && !any_matches(&loading.exported, &item.name),
        fingerprint: fingerprint(&params, result),
        result: Param {
            rust_type,
            ..result.clone()
        },
        params,
    })))
}

/// FNV-1a of the signature. Overlays store it, so it must never change.
fn fingerprint(params: &[Param], result: &Param) -> String {
    let words = params
        .iter()
        .chain([result])
        .flat_map(|param| [&param.c_type, &param.name]);
    let bytes = words.flat_map(|word| word.bytes().filter(|byte| *byte != b' ').chain([b',']));
    bindery_model::digest(bytes)
}

/// The typedefs in whose place bindgen writes Rust's own types.
static IN_RUST: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(u?int(8|16|32|64|ptr)|s?size|ptrdiff)_t$").expect("the pattern is valid")
});

fn definition(
    bindings: &mut Bindings,
    item: &Item,
    c_name: &str,
    sized: bool,
) -> Result<Option<Abi>> {
    let mut rust_name = rust_name(&item.name);
    // In `typedef struct a *a`, bindgen leaves the name to the struct.
    let of_pointer = format!("{}_ptr", item.name);
    if item.kind == Kind::Typedef
        && item.declaration.ends_with(&format!(" {0} *{0}", item.name))
        && bindings.types.contains_key(&of_pointer)
    {
        rust_name = of_pointer;
    }
    let Some(items) = bindings.types.remove(&rust_name) else {
        ensure!(
            IN_RUST.is_match(&item.name),
            "bindgen did not find it, or a tag and a typedef of another type share its name"
        );
        return Ok(None);
    };
    Ok(Some(Abi::Type(Type {
        rust_name,
        c_name: c_name.to_owned(),
        rust_source: source(&items),
        sized,
    })))
}

/// Finds each field's way from its outermost struct, through bindgen's stand-ins for unnamed ones.
fn fields(bindings: &Bindings, declared: &mut [Declared]) {
    fn find(bindings: &Bindings, owner: &str, name: &str) -> Option<(String, Option<String>)> {
        bindings.fields(owner).into_iter().find_map(|field| {
            let (ident, ty) = (field.ident.as_ref()?.to_string(), type_name(&field.ty));
            if ident.starts_with("__bindgen_anon_") {
                find(bindings, &ty?, name).map(|(path, ty)| (format!("{ident}.{path}"), ty))
            } else {
                (ident == name).then_some((ident, ty))
            }
        })
    }
    // For each struct and field: the path so far, the Rust type there, and the names given out.
    let mut scopes: HashMap<usize, (String, String, Vec<String>)> = HashMap::new();
    for (index, Declared { item, detail, .. }) in declared.iter_mut().enumerate() {
        if let Detail::Type { .. } = detail {
            scopes.insert(index, (String::new(), rust_name(&item.name), Vec::new()));
        } else if let Detail::Field = detail
            && let Some((prefix, owner, taken)) = item.parent.and_then(|it| scopes.get_mut(&it))
        {
            let mut name = rust_name(&item.name);
            while taken.contains(&name) {
                name.push('_');
            }
            let Some((path, ty)) = find(bindings, owner, &name) else {
                continue;
            };
            taken.push(name);
            let rust_path = format!("{prefix}{path}");
            scopes.extend(ty.map(|ty| (index, (format!("{rust_path}."), ty, Vec::new()))));
            item.abi = Some(Abi::Field { rust_path });
        }
    }
}

fn macros_and_enumerators(declared: &mut [Declared]) {
    let bound: HashSet<_> = declared
        .iter()
        .filter(|it| matches!(it.item.abi, Some(Abi::Function(_) | Abi::Type(_))))
        .map(|it| it.item.name.clone())
        .collect();
    let forms: HashMap<_, _> = declared
        .iter()
        .filter_map(|it| match (&it.detail, &it.item.abi) {
            (Detail::Type { form, .. }, Some(Abi::Type(ty))) => {
                Some((it.item.name.clone(), (*form, ty.rust_name.clone())))
            }
            _ => None,
        })
        .collect();
    let enumerators: HashMap<_, _> = declared
        .iter()
        .filter(|it| it.item.kind == Kind::Enumerator)
        .map(|it| (it.item.name.clone(), it.item.constant.clone()))
        .collect();
    for Declared {
        item,
        detail,
        underlying,
        ..
    } in declared
    {
        if let Detail::Macro(tokens) = detail {
            // `#define X X` only lets `#ifdef` see an enumerator or a function.
            if bound.contains(&item.name) || enumerators.contains_key(&item.name) {
                continue;
            }
            if let [target] = tokens.as_slice() {
                if bound.contains(target) {
                    item.abi = Some(Abi::Alias {
                        target: rust_name(target),
                    });
                } else if let Some(constant) = enumerators.get(target) {
                    item.constant = constant.clone();
                }
            }
        }
        if let Some(constant) = &item.constant {
            let named = constant.c_type.trim_start_matches("enum ");
            let rust_type = match forms.get(named) {
                Some((Form::Plain | Form::Newtype, rust_name)) => Some(rust_name.clone()),
                Some((Form::Unwritable, _)) | None => {
                    built_in_type(&constant.value, &constant.c_type)
                        .or_else(|| built_in_type(&constant.value, underlying))
                }
            };
            let newtype = matches!(forms.get(named), Some((Form::Newtype, _)));
            item.abi = rust_type.map(|rust_type| Abi::Constant {
                rust_name: rust_name(&item.name),
                rust_type,
                newtype,
            });
        }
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
