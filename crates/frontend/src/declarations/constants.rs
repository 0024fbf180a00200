//! Has the compiler evaluate and type each macro. bindgen drops those with casts, and guesses types.
//!
//! The headers are parsed again, followed by four variables for each macro, which are its probes.
//! libclang evaluates their initialisers. A macro whose first probe has an error is no constant.

use super::declared::{Declared, Detail};
use super::macros::{MOST_TOKENS, Macros};
use super::unbound::reasons;
use crate::clang::{Cursor, Evaluated, Input, Type};
use anyhow::Result;
use bindery_model::{Constant, Kind, Value};
use clang_sys::*;
use std::collections::{HashMap, HashSet};

/// A macro that uses one of these has no value of its own, and could leak a local path.
const PER_USE: [&str; 8] = [
    "__FILE__",
    "__FILE_NAME__",
    "__BASE_FILE__",
    "__LINE__",
    "__COUNTER__",
    "__DATE__",
    "__TIME__",
    "__TIMESTAMP__",
];

/// The prefix of a variable that is declared only if the headers undefine the macro of its name.
const UNDEFINED: &str = "bindery_undefined_";

/// Gives each macro that is a constant expression its value, and the type that C gives it.
/// `macros` loses those that the headers undefine again.
pub fn evaluate(input: &Input, macros: &mut Macros<'_>, declared: &mut [Declared]) -> Result<()> {
    let own = [
        "-ferror-limit=0".into(),
        "-w".into(),
        format!("-fbracket-depth={MOST_TOKENS}"),
    ];
    let args = [&input.args[..], &own].concat();
    let names = declared.iter().map(|declared| &declared.item);
    let names = names.filter(|item| item.kind != Kind::Field && macros.has(&item.name));
    let undefined: String = names
        .map(|item| format!("\n#ifndef {0}\nint {UNDEFINED}{0};\n#endif", item.name))
        .collect();
    if undefined.is_empty() {
        return Ok(());
    }
    let items = declared.iter().map(|declared| &declared.item);
    let enumerators = items.filter(|item| item.kind == Kind::Enumerator);
    let enumerators: HashSet<_> = enumerators.map(|item| item.name.clone()).collect();
    let mut candidates = Vec::new();
    for declared in declared {
        // Such names are the implementation's own, and their values vary with the compiler. But an
        // enumerator of such a name is bound, and so is a macro that takes its place.
        let name = &declared.item.name;
        if name.starts_with("__") && !enumerators.contains(name)
            || !matches!(&declared.detail, Detail::Macro(tokens) if may_be_expression(tokens))
        {
            continue;
        }
        if macros.is_too_long(&declared.item.name) {
            declared.obstacle = Some(reasons::TOKEN_LIMIT);
        } else {
            candidates.push(declared);
        }
    }
    let mut done = 0;
    for undef_tests in std::iter::once(&*undefined).chain(std::iter::repeat("")) {
        let rest = &mut candidates[done..];
        done += probe((input, &args), undef_tests, macros, rest)?.max(1);
        if done >= candidates.len() {
            break;
        }
    }
    Ok(())
}

/// Returns how many of `candidates` the compiler got through. One that opens a bracket by way of
/// another macro swallows the probes after it. `undef_tests` go before them.
fn probe(
    (input, args): (&Input, &[String]),
    undef_tests: &str,
    macros: &mut Macros<'_>,
    candidates: &mut [&mut Declared],
) -> Result<usize> {
    const LINES_EACH: usize = 4;
    let text = &[&input.text, undef_tests.as_bytes()].concat()[..];
    let mut probes = PER_USE.map(|name| format!("\n#undef {name}")).concat();
    let first_line = bindery_ctext::line_of(text, text.len()) + PER_USE.len() + 1;
    for (index, name) in candidates
        .iter()
        .map(|declared| expression(declared))
        .enumerate()
    {
        probes += &format!(
            "\nstatic __auto_type bindery_value_{index} = {name};\
             \nstatic __UINTPTR_TYPE__ bindery_address_{index} = (__UINTPTR_TYPE__)({name});\
             \nstatic __SIZE_TYPE__ bindery_size_{index} = sizeof({name});\
             \nstatic _Bool bindery_is_true_{index} = ({name});"
        );
    }
    let unit = input.parse_with(&[text, probes.as_bytes(), b"\n"].concat(), args)?;
    let failed: HashSet<_> = unit
        .errors()
        .iter()
        .filter_map(|error| Some(error.main_file_line? as usize))
        .collect();
    let variables = unit
        .top_level()
        .iter()
        .copied()
        .filter(|cursor| cursor.kind() == CXCursor_VarDecl);
    let variables: HashMap<_, _> = variables
        .map(|variable| (variable.name(), variable))
        .collect();
    for name in variables
        .keys()
        .filter_map(|name| name.strip_prefix(UNDEFINED))
    {
        macros.undefine(name);
    }
    for (index, declared) in candidates.iter_mut().enumerate() {
        let variable = |role| variables.get(&format!("bindery_{role}_{index}")).copied();
        let Some(value) = variable("value") else {
            return Ok(index);
        };
        if !failed.contains(&(first_line + index * LINES_EACH)) {
            let number = |role| match variable(role)?.evaluate()? {
                Evaluated::Integer(number) => u64::try_from(number).ok(),
                _ => None,
            };
            declared.item.constant = constant(value, ["address", "size", "is_true"].map(number));
            // Written out, a pointer to a function can be of any length.
            let underlying = Some(value.ty().canonical()).filter(|ty| !ty.is_pointer());
            declared.underlying = underlying.map(Type::spelling).unwrap_or_default();
        }
    }
    Ok(candidates.len())
}

/// libclang does not evaluate a string in brackets.
fn expression(declared: &Declared) -> &str {
    match &declared.detail {
        Detail::Macro(tokens)
            if tokens.len() == 3 && tokens[0] == "(" && tokens[1].starts_with('"') =>
        {
            &tokens[1]
        }
        _ => &declared.item.name,
    }
}

/// Keeps out bodies that would derail the probes after them, each at the cost of another parse.
fn may_be_expression(tokens: &[String]) -> bool {
    let mut depth = 0;
    for token in tokens {
        match token.as_str() {
            "(" | "[" => depth += 1,
            ")" | "]" if depth > 0 => depth -= 1,
            "," if depth > 0 => {}
            ")" | "]" | "," | ";" | "{" | "}" | "_Pragma" => return false,
            _ => {}
        }
    }
    !tokens.is_empty() && depth == 0
}

fn constant(variable: Cursor<'_>, [address, size, is_true]: [Option<u64>; 3]) -> Option<Constant> {
    let ty = variable.ty().canonical();
    let value = match (variable.evaluate(), ty.kind()) {
        (Some(Evaluated::Integer(value)), _) => Value::Integer(value),
        (Some(Evaluated::Float(value)), CXType_Float) => {
            Value::Float(format!("{:?}", value as f32))
        }
        // libclang gives a `double`, and so no number for what is too large or too small for one.
        (Some(Evaluated::Float(value)), _)
            if ty.size() > Some(8) && !value.is_normal() && is_true != Some(0) =>
        {
            return None;
        }
        (Some(Evaluated::Float(value)), _) => Value::Float(format!("{value:?}")),
        (Some(Evaluated::Text(text)), _) if ty.spelling() == "char *" => {
            // libclang cuts a string at its first NUL.
            return (size? == text.len() as u64 + 1).then(|| Constant {
                value: Value::Text(text),
                c_type: "const char *".into(),
            });
        }
        (None, CXType_Pointer) => Value::Address(address?),
        _ => return None,
    };
    Some(Constant {
        value,
        c_type: variable.ty().spelling(),
    })
}
