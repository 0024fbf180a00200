//! Finds the kernels that a file defines.
//!
//! One pass over the tokens keeps track of the open namespaces, and reads the signature around each
//! `kernel` or `__global__`. No macro is expanded, so one that makes or names a kernel is only noted.

use crate::Language;
use crate::tokens::{Kind, Token, after_group, items};
use std::collections::HashSet;

/// What may stand before or after a kernel's name with arguments of its own.
const ATTRIBUTES: [&str; 8] = [
    "__attribute__",
    "__attribute",
    "__cluster_dims__",
    "__declspec",
    "__launch_bounds__",
    "__maxnreg__",
    "noexcept",
    "throw",
];

#[derive(Debug)]
pub(crate) struct Kernel {
    pub(crate) name: String,
    /// With its namespaces.
    pub(crate) path: String,
    pub(crate) line: usize,
    /// The names of its template parameters, if it is a template.
    pub(crate) template: Option<Vec<String>>,
    pub(crate) parameters: Vec<Vec<Token>>,
}

#[derive(Debug, Default)]
pub(crate) struct File {
    pub(crate) kernels: Vec<Kernel>,
    /// Every name that a `#define` has.
    pub(crate) macros: HashSet<String>,
    /// Each macro that makes or names a kernel, with the line where it does.
    pub(crate) macro_uses: Vec<(String, usize)>,
}

/// The index after an attribute that starts at `at`, if one does.
pub(crate) fn after_attribute(tokens: &[Token], at: usize) -> Option<usize> {
    let next_is = |text| tokens.get(at + 1).is_some_and(|next| next.is(text));
    match tokens.get(at)? {
        token if token.is("[") && next_is("[") => Some(after_group(tokens, at)),
        token if !ATTRIBUTES.contains(&token.text.as_str()) => None,
        _ if next_is("(") => Some(after_group(tokens, at + 1)),
        _ => Some(at + 1),
    }
}

pub(crate) fn read(language: Language, tokens: &[Token]) -> File {
    let keywords: &[&str] = match language {
        Language::OpenCl => &["kernel", "__kernel", "kernel_exec", "__kernel_exec"],
        Language::Hip => &["__global__"],
    };
    let is_keyword = |token: &Token| keywords.contains(&token.text.as_str());
    let (mut file, mut kernel_macros) = (File::default(), HashSet::new());
    // For each open brace its namespaces, and the same as it was at each open `#if`.
    let (mut scopes, mut saved) = (Vec::<Vec<String>>::new(), Vec::new());
    let mut start = 0;
    for (at, token) in tokens.iter().enumerate() {
        if let Kind::Directive(rest) = &token.kind {
            match rest.as_slice() {
                [define, name, body @ ..] if define.is("define") => {
                    file.macros.insert(name.text.clone());
                    if body
                        .iter()
                        .any(|word| is_keyword(word) || kernel_macros.contains(&word.text))
                    {
                        kernel_macros.insert(name.text.clone());
                    }
                }
                [word, ..] if word.text.starts_with("if") => saved.push(scopes.clone()),
                [word, ..] if word.text.starts_with("el") => {
                    scopes = saved.last().cloned().unwrap_or(scopes)
                }
                [word, ..] if word.is("endif") => drop(saved.pop()),
                _ => {}
            }
        } else if is_keyword(token) {
            file.definition(&tokens[start..at], &tokens[at + 1..], &scopes.concat());
        } else if kernel_macros.contains(&token.text) {
            file.macro_uses.push((token.text.clone(), token.line));
        } else if token.is("{") {
            let names = tokens[start..at]
                .iter()
                .skip_while(|word| !word.is("namespace"))
                .skip(1);
            scopes.push(
                names
                    .filter(|word| word.is_name())
                    .map(|word| word.text.clone())
                    .collect(),
            );
        } else if token.is("}") {
            scopes.pop();
        }
        if [";", "{", "}"].contains(&token.text.as_str()) {
            start = at + 1;
        }
    }
    file
}

impl File {
    /// Reads what surrounds a kernel's keyword. A declaration without a body adds nothing.
    fn definition(&mut self, before: &[Token], after: &[Token], namespaces: &[String]) {
        let mut at = 0;
        let (name, list) = loop {
            if let Some(next) = after_attribute(after, at) {
                at = next;
                continue;
            }
            match &after[at..] {
                [name, open, ..] if name.is_name() && open.is("(") => {
                    let end = after_group(after, at + 1);
                    let mut next = end;
                    while let Some(further) = after_attribute(after, next) {
                        next = further;
                    }
                    if let [dash, angle, void, ..] = &after[next..]
                        && dash.is("-")
                        && angle.is(">")
                        && void.is("void")
                    {
                        next += 3;
                    }
                    match after.get(next).map(|token| token.text.as_str()) {
                        // After a directive, another branch may have another head for the one body.
                        Some("{" | "#") => break (name, &after[at + 2..end - 1]),
                        Some("(") => return self.macro_uses.push((name.text.clone(), name.line)),
                        // It is a macro for some attribute, or one follows.
                        _ => at = end,
                    }
                }
                [word, brace, ..] if word.is_name() && brace.is("{") => {
                    return self.macro_uses.push((word.text.clone(), word.line));
                }
                // The last of these starts the arguments of a specialisation.
                [token, ..] if ![";", "{", "}", "<"].contains(&token.text.as_str()) => at += 1,
                _ => return,
            }
        };
        if self.macros.contains(&name.text) {
            return self.macro_uses.push((name.text.clone(), name.line));
        }
        let qualifiers = after[..at]
            .rchunks_exact(2)
            .take_while(|pair| pair[1].is("::"));
        let mut path: Vec<_> = qualifiers.map(|pair| pair[0].text.as_str()).collect();
        path.extend(namespaces.iter().rev().map(String::as_str));
        path.reverse();
        path.push(&name.text);
        let is_void = matches!(list, [only] if only.is("void"));
        self.kernels.push(Kernel {
            name: name.text.clone(),
            path: path.join("::"),
            line: name.line,
            template: template(before),
            parameters: items(if is_void { &[] } else { list })
                .into_iter()
                .map(<[_]>::to_vec)
                .collect(),
        });
    }
}

fn template(before: &[Token]) -> Option<Vec<String>> {
    let open = 1 + before
        .windows(2)
        .position(|pair| pair[0].is("template") && pair[1].is("<"))?;
    let list = before
        .get(open + 1..after_group(before, open) - 1)
        .unwrap_or_default();
    let name = |item: &[Token]| {
        item.last()
            .map(|last| last.text.clone())
            .unwrap_or_default()
    };
    Some(items(list).into_iter().map(name).collect())
}
