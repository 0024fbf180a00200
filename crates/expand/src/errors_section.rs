//! The `# Errors` section in the documentation of a fallible wrapper.
//!
//! Whatever adds a step that can fail also notes why, in words that name the Rust inputs. This
//! module puts those notes together, and merges them into the declaration's own documentation.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Attribute, Expr, ExprLit, Ident, Lit, Meta};

const HEADING: &str = "# Errors";

/// The ways in which one wrapper can fail.
#[derive(Default)]
pub(crate) struct Failures {
    /// A sentence for each check before the call, with the index of its parameter.
    pub(crate) before: Vec<(usize, String)>,
    /// A clause for each later failure, which reads on from "Returns an error if".
    pub(crate) after: Vec<String>,
    /// Whether the C function has a status.
    pub(crate) has_status: bool,
    /// Whether the C function is loaded at run time.
    pub(crate) is_loaded: bool,
}

impl Failures {
    /// The lines of the section, without its heading. Each paragraph follows an empty line.
    fn lines(mut self, function: &Ident) -> Vec<String> {
        self.before.sort_by_key(|(position, _)| *position);
        let checks = distinct(self.before.into_iter().map(|(_, sentence)| sentence));
        let mut lines = Vec::new();
        if !checks.is_empty() {
            let lead = format!("Returns an error without calling `{function}` in these cases:");
            lines.extend([String::new(), lead, String::new()]);
            lines.extend(checks.iter().map(|sentence| format!("- {sentence}")));
        }
        let later = distinct(self.after).into_iter();
        let mut sentences: Vec<_> = later
            .map(|clause| format!("Returns an error if {clause}."))
            .collect();
        let cause = match (self.is_loaded, self.has_status) {
            (true, true) => Some("cannot be loaded or reports a failure"),
            (true, false) => Some("cannot be loaded"),
            (false, true) => Some("reports a failure"),
            (false, false) => None,
        };
        sentences.extend(
            cause.map(|cause| format!("If `{function}` {cause}, that is returned as the error.")),
        );
        if !sentences.is_empty() {
            lines.push(String::new());
            lines.extend(sentences);
        }
        lines
    }

    /// The wrapper's attributes with the section. It opens an `# Errors` that they already have.
    /// Otherwise it comes before `# Safety`, or last.
    pub(crate) fn document(self, function: &Ident, attributes: &[Attribute]) -> Vec<TokenStream> {
        let mut output: Vec<_> = attributes.iter().map(ToTokens::to_token_stream).collect();
        let mut section = self.lines(function);
        if section.is_empty() {
            return output;
        }
        if let Some((index, mut lines, heading)) = find_heading(attributes, HEADING) {
            if lines
                .get(heading + 1)
                .is_some_and(|next| !next.trim().is_empty())
                || lines.len() == heading + 1
            {
                section.push(String::new());
            }
            lines.splice(heading + 1..heading + 1, indented(section));
            output[index] = doc_attributes(lines);
            return output;
        }
        section.insert(0, HEADING.into());
        if let Some((index, mut lines, heading)) = find_heading(attributes, "# Safety") {
            section.push(String::new());
            lines.splice(heading..heading, indented(section));
            output[index] = doc_attributes(lines);
            return output;
        }
        section.insert(0, String::new());
        // The first paragraph is the summary in rustdoc's lists, so it must not be the heading.
        if !attributes
            .iter()
            .any(|attribute| doc_value(attribute).is_some())
        {
            section.insert(0, format!("Calls `{function}`."));
        }
        output.push(doc_attributes(indented(section)));
        output
    }
}

/// Whether the declaration's own `# Errors` has a row for an error of Rust's, such as
/// "- `Fault::Argument`: …". A row for a status of C's says nothing of the wrapper's checks.
pub(crate) fn gives_reasons(attributes: &[Attribute]) -> bool {
    let Some((index, _, heading)) = find_heading(attributes, HEADING) else {
        return false;
    };
    let lines = attributes[index..].iter().filter_map(doc_lines).flatten();
    let mut section = lines
        .skip(heading + 1)
        .take_while(|line| !line.trim().starts_with("# "));
    section.any(|line| {
        let row = line.trim().strip_prefix("- ");
        let name = row.and_then(|row| {
            row.trim_start_matches('[')
                .strip_prefix('`')?
                .split('`')
                .next()
        });
        name.is_some_and(|name| name.contains("::"))
    })
}

fn distinct(texts: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut kept = Vec::new();
    for text in texts {
        if !kept.contains(&text) {
            kept.push(text);
        }
    }
    kept
}

/// Gives each line the space that follows `///`.
fn indented(lines: Vec<String>) -> impl Iterator<Item = String> {
    lines
        .into_iter()
        .map(|line| format!(" {line}").trim_end().to_owned())
}

fn doc_attributes(lines: impl IntoIterator<Item = String>) -> TokenStream {
    lines
        .into_iter()
        .map(|line| quote!(#[doc = #line]))
        .collect()
}

fn doc_value(attribute: &Attribute) -> Option<&Expr> {
    match &attribute.meta {
        Meta::NameValue(pair) if pair.path.is_ident("doc") => Some(&pair.value),
        _ => None,
    }
}

/// The lines of a doc comment. `None` for any other attribute, and for included text.
fn doc_lines(attribute: &Attribute) -> Option<Vec<String>> {
    match doc_value(attribute)? {
        Expr::Lit(ExprLit {
            lit: Lit::Str(text),
            ..
        }) => Some(text.value().lines().map(str::to_owned).collect()),
        _ => None,
    }
}

/// The index of the attribute that has this heading, its lines, and the heading's index in them.
fn find_heading(attributes: &[Attribute], heading: &str) -> Option<(usize, Vec<String>, usize)> {
    // In an example, a line that starts with `#` is hidden code.
    let mut is_in_example = false;
    attributes
        .iter()
        .enumerate()
        .find_map(|(index, attribute)| {
            let lines = doc_lines(attribute)?;
            let found = lines.iter().map(|line| line.trim()).position(|line| {
                is_in_example ^= line.starts_with("```");
                !is_in_example && line == heading
            })?;
            Some((index, lines, found))
        })
}
