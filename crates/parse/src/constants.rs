//! Has the compiler evaluate and type each macro. bindgen drops those with casts, and guesses types.

use crate::clang::{Cursor, Evaluated, Input};
use crate::declared::{Declared, Detail};
use anyhow::Result;
use bindery_model::{Constant, Value};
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

/// A macro that expands to more is not evaluated: thirty that each double the last would take hours.
const MOST_TOKENS: usize = 4000;

/// Gives each macro that is a constant expression its value, and the type that C gives it.
pub(crate) fn evaluate(input: &Input, declared: &mut [Declared]) -> Result<()> {
    let own = [
        "-ferror-limit=0".into(),
        "-w".into(),
        format!("-fbracket-depth={MOST_TOKENS}"),
    ];
    let args = [&input.args[..], &own].concat();
    let too_long = too_long(declared);
    let is_candidate = |Declared { item, detail, .. }: &&mut Declared| {
        // Such names are the implementation's own, and their values vary with the compiler.
        !item.name.starts_with("__")
            && !too_long.contains(&item.name)
            && matches!(detail, Detail::Macro(tokens) if may_be_expression(tokens))
    };
    let mut macros: Vec<_> = declared.iter_mut().filter(is_candidate).collect();
    let mut done = 0;
    while done < macros.len() {
        done += probe(input, &args, &mut macros[done..])?.max(1);
    }
    Ok(())
}

fn too_long(declared: &[Declared]) -> HashSet<String> {
    type Sizes<'a> = HashMap<&'a String, usize>;
    fn size<'a>(
        name: &'a String,
        bodies: &HashMap<&String, &'a Vec<String>>,
        sizes: &mut Sizes<'a>,
    ) -> usize {
        let Some(tokens) = bodies.get(name) else {
            return 1;
        };
        if !sizes.contains_key(name) {
            // Inside itself, a macro is not expanded.
            sizes.insert(name, 1);
            let total: usize = tokens.iter().map(|it| size(it, bodies, sizes)).sum();
            sizes.insert(name, (total + 1).min(MOST_TOKENS + 1));
        }
        sizes[name]
    }
    let macros = declared.iter().filter_map(|it| match &it.detail {
        Detail::Macro(tokens) => Some((&it.item.name, tokens)),
        _ => None,
    });
    let (bodies, mut sizes) = (macros.clone().collect(), Sizes::new());
    let long = macros.filter(|(name, _)| size(name, &bodies, &mut sizes) > MOST_TOKENS);
    long.map(|(name, _)| name.clone()).collect()
}

/// Returns how many of `macros` the compiler got through. One that opens a bracket by way of
/// another macro swallows the probes after it.
fn probe(input: &Input, args: &[String], macros: &mut [&mut Declared]) -> Result<usize> {
    const LINES_EACH: usize = 3;
    let text = &input.text[..];
    let mut probes = PER_USE.map(|name| format!("\n#undef {name}")).concat();
    let first_line = text.iter().filter(|byte| **byte == b'\n').count() + PER_USE.len() + 2;
    for (index, name) in macros.iter().map(|it| expression(it)).enumerate() {
        probes += &format!(
            "\nstatic __auto_type bindery_value_{index} = {name};\
             \nstatic __UINTPTR_TYPE__ bindery_address_{index} = (__UINTPTR_TYPE__)({name});\
             \nstatic __SIZE_TYPE__ bindery_size_{index} = sizeof({name});"
        );
    }
    let unit = input.parse_with(&[text, probes.as_bytes(), b"\n"].concat(), args)?;
    let failed: HashSet<_> = unit
        .errors()
        .iter()
        .filter_map(|error| Some(error.main_file_line? as usize))
        .collect();
    let variables = unit
        .root()
        .children()
        .into_iter()
        .filter(|it| it.kind() == CXCursor_VarDecl);
    let variables: HashMap<_, _> = variables
        .map(|variable| (variable.name(), variable))
        .collect();
    for (index, declared) in macros.iter_mut().enumerate() {
        let variable = |role| variables.get(&format!("bindery_{role}_{index}")).copied();
        let Some(value) = variable("value") else {
            return Ok(index);
        };
        if !failed.contains(&(first_line + index * LINES_EACH)) {
            let number = |role| match variable(role)?.evaluate()? {
                Evaluated::Integer(number) => u64::try_from(number).ok(),
                _ => None,
            };
            declared.item.constant = constant(value, number("address"), number("size"));
            declared.underlying = value.ty().canonical().spelling();
        }
    }
    Ok(macros.len())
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

fn constant(variable: Cursor<'_>, address: Option<u64>, size: Option<u64>) -> Option<Constant> {
    let ty = variable.ty().canonical();
    let value = match (variable.evaluate(), ty.kind()) {
        (Some(Evaluated::Integer(value)), _) => Value::Integer(value),
        (Some(Evaluated::Float(value)), CXType_Float) => {
            Value::Float(format!("{:?}", value as f32))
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
