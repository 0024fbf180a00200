//! Works out how far each function is wrapped, from the overlay and from the hand-written core.

use crate::signatures::{Signatures, without_bodies};
use crate::source::tokens;
use anyhow::{Context, Result, ensure};
use bindery_expand::{RustName, split_at_commas};
use bindery_model::counterpart::Portability;
use bindery_model::{Abi, Coverage, Handle, Model, Status};
use quote::ToTokens;
use std::collections::HashMap;
use std::path::Path;
use walkdir::WalkDir;

/// Each public caller of each C function.
#[derive(Default)]
struct Callers(HashMap<String, Vec<Coverage>>);

impl Callers {
    fn add(&mut self, function: &str, rust: String, contract: Option<&str>, manual: bool) {
        let status = if contract.is_some() {
            Status::Unsafe
        } else {
            Status::Safe
        };
        let reason = contract
            .unwrap_or_default()
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        self.0
            .entry(function.to_owned())
            .or_default()
            .push(Coverage {
                status,
                manual,
                rust,
                reason,
                signatures: Vec::new(),
            });
    }

    fn add_handle(&mut self, handle: &Handle) -> Result<()> {
        let name = handle.name();
        let role = split_at_commas(tokens(&handle.role.text)?);
        let is_clone = role.iter().any(|entry| entry[0].to_string() == "clone");
        for entry in &role {
            let function = entry.get(2).map(ToString::to_string).unwrap_or_default();
            match entry[0].to_string().as_str() {
                "release" => self.add(&function, format!("{name}::drop"), None, false),
                "retain" if is_clone => self.add(&function, format!("{name}::clone"), None, false),
                "retain" => self.add(
                    &function,
                    format!("{name}::from_borrowed_raw"),
                    Some("It makes a second owner."),
                    false,
                ),
                _ => {}
            }
        }
        Ok(())
    }

    /// A public function, or a type for its `Drop`, names what it calls in `#[doc(alias)]`.
    fn add_manual(&mut self, file: &syn::File) {
        let mut add = |attributes: &[syn::Attribute],
                       visibility: &syn::Visibility,
                       path: String,
                       safety: &syn::Safety| {
            if !matches!(visibility, syn::Visibility::Public(_)) {
                return;
            }
            let (doc, aliases) = documentation(attributes);
            let contract = doc
                .split("# Safety")
                .nth(1)
                .and_then(|rest| rest.split("\n #").next());
            let contract =
                matches!(safety, syn::Safety::Unsafe(_)).then(|| contract.unwrap_or_default());
            aliases
                .iter()
                .for_each(|alias| self.add(alias, path.clone(), contract, true));
        };
        for item in &file.items {
            match item {
                syn::Item::Fn(it) => {
                    add(&it.attrs, &it.vis, it.sig.ident.to_string(), &it.sig.safety)
                }
                syn::Item::Struct(it) => add(
                    &it.attrs,
                    &it.vis,
                    format!("{}::drop", it.ident),
                    &syn::Safety::Default,
                ),
                syn::Item::Impl(block) => {
                    let owner = block
                        .self_ty
                        .to_token_stream()
                        .into_iter()
                        .next()
                        .map(|it| it.to_string())
                        .unwrap_or_default();
                    for item in &block.items {
                        if let syn::ImplItem::Fn(it) = item {
                            add(
                                &it.attrs,
                                &it.vis,
                                format!("{owner}::{}", it.sig.ident),
                                &it.sig.safety,
                            );
                        }
                    }
                }
                _ => {}
            }
        }
    }
}

/// An item's documentation and its aliases.
pub(crate) fn documentation(attributes: &[syn::Attribute]) -> (String, Vec<String>) {
    let (mut doc, mut aliases) = (String::new(), Vec::new());
    let last_string = |tokens: proc_macro2::TokenStream| {
        syn::parse2::<syn::LitStr>(tokens.into_iter().last()?.into())
            .ok()
            .map(|it| it.value())
    };
    for attribute in attributes.iter().filter(|it| it.path().is_ident("doc")) {
        match &attribute.meta {
            syn::Meta::List(list) => aliases.extend(last_string(list.tokens.clone())),
            line => {
                doc += &format!(
                    "{}\n",
                    last_string(line.to_token_stream()).unwrap_or_default()
                )
            }
        }
    }
    (doc, aliases)
}

/// The Rust files in the folder of the hand-written core, each without its functions' bodies and
/// as its whole text.
pub(crate) fn manual_files(manual: &Path) -> Result<Vec<(syn::File, String)>> {
    let mut files = Vec::new();
    let entries = WalkDir::new(manual).sort_by_file_name().into_iter();
    for entry in entries.filter(|_| manual.exists()) {
        let path = entry?.into_path();
        if path.extension().is_some_and(|extension| extension == "rs") {
            let text = std::fs::read_to_string(&path)?;
            let file = text
                .parse()
                .map_err(syn::Error::from)
                .and_then(|code| syn::parse2(without_bodies(code)))
                .with_context(|| format!("cannot parse {}", path.display()))?;
            files.push((file, text));
        }
    }
    Ok(files)
}

/// Sets the coverage of every bound function. `manual` is the folder of the hand-written core,
/// and `signatures` has those of the generated wrappers.
pub(crate) fn assess(model: &mut Model, manual: &Path, signatures: &mut Signatures) -> Result<()> {
    let mut callers = Callers::default();
    for (item, _) in model.bound_functions() {
        for wrapper in item.wrappers.iter().filter(|wrapper| !wrapper.internal) {
            let RustName { owner, name, .. } = syn::parse_str(&wrapper.rust.text)?;
            let path = owner.map_or(name.to_string(), |(owner, _)| format!("{owner}::{name}"));
            callers.add(&item.name, path, wrapper.safety.as_deref(), false);
        }
    }
    model
        .binding
        .wrapping
        .handles
        .iter()
        .try_for_each(|handle| callers.add_handle(handle))?;
    let mut manual_code = String::new();
    for (file, text) in manual_files(manual)? {
        callers.add_manual(&file);
        signatures.add_file(&file);
        manual_code += &text;
    }

    let lookup = model.binding.lookup.clone();
    for item in &mut model.items {
        let Some(Abi::Function(function)) = &item.abi else {
            continue;
        };
        let mut callers = callers.0.remove(&item.name).unwrap_or_default();
        let is_called = !item.wrappers.is_empty()
            || lookup.as_ref() == Some(&item.name)
            || manual_code.contains(&format!("{}(", function.rust_name))
            || manual_code.contains(&format!("c\"{}\"", item.name));
        // The hand-written code called a wrapper that has been taken away.
        if !is_called && item.review.is_some() {
            callers.retain(|caller| !caller.manual);
        }
        if let Some(caller) = callers.iter().find(|caller| caller.manual) {
            ensure!(
                is_called,
                "`{}` has the alias `{}`, but no hand-written code calls that",
                caller.rust,
                item.name
            );
        }
        let best = callers
            .into_iter()
            .rev()
            .max_by_key(|caller| (caller.status, !caller.manual));
        item.coverage = best.or_else(|| {
            let reason = item
                .coverage
                .take()
                .map_or("It has no reviewed wrapper.".into(), |raw| raw.reason);
            Some(Coverage {
                rust: format!("sys::{}", function.rust_name),
                reason,
                ..Coverage::default()
            })
        });
        if let Some(coverage) = &mut item.coverage {
            coverage.signatures = signatures.of(&item.name, function, coverage.status)?;
        }
    }
    Ok(())
}

/// The text of `coverage.tsv`.
pub(crate) fn table(model: &Model) -> String {
    let rows = model.items.iter().filter_map(|item| {
        let Coverage {
            status,
            manual,
            rust,
            reason,
            ..
        } = item.coverage.as_ref().filter(|_| item.abi.is_some())?;
        let status = match status {
            Status::Safe => "safe",
            Status::Unsafe => "unsafe",
            Status::Raw => "raw",
        };
        let by = if *manual { "manual" } else { "generated" };
        Some(format!(
            "{}\t{status}\t{by}\t{rust}\t{}{}\n",
            item.name,
            reason.replace(['\t', '\n'], " "),
            item.portability
                .as_ref()
                .map(portability_cell)
                .unwrap_or_default()
        ))
    });
    let counterpart = model.binding.counterpart.as_ref();
    let vendor = counterpart.map(|it| format!("\t{}", it.vendor.to_lowercase()));
    format!(
        "function\tstatus\tby\trust\treason{}\n{}",
        vendor.unwrap_or_default(),
        rows.collect::<String>()
    )
}

fn portability_cell(Portability { through, limit, .. }: &Portability) -> String {
    let answer = if through.is_empty() { "no" } else { "yes" };
    let colon = if limit.is_empty() { "" } else { ": " };
    format!("\t{answer}{colon}{limit}")
}
