//! The C# project: P/Invoke declarations of every type, constant and function.

mod constants;
mod functions;
mod passing;
mod records;
mod support;
#[cfg(test)]
mod tests;
mod text;
mod types;

use crate::Output;
use crate::source::topic_of;
use anyhow::{Context, Result};
use bindery_model::{Abi, CSHARP, CSharp, Model, OtherName};
use heck::ToUpperCamelCase;
use passing::Roles;
use std::collections::BTreeMap;
use std::path::Path;
use types::Types;

/// Where a declaration goes.
#[derive(Clone, Copy, PartialEq)]
enum Scope {
    Namespace,
    /// The static class of exported functions and plain constants.
    Class,
    /// The class of the functions that are looked up.
    Extensions,
}

/// What C# makes of one item.
struct Declaration {
    scope: Scope,
    /// Its name from the namespace on.
    name: String,
    /// The whole source, or nothing if another declaration holds it.
    code: String,
    /// What the site shows of it.
    shown: String,
}

/// If the API asks for a project, adds it to `output`, under `folder`, and tells each item its
/// C# name and declaration.
pub(crate) fn project(model: &mut Model, folder: &Path, output: &mut Output) -> Result<()> {
    let Some(config) = model.binding.csharp.clone() else {
        return Ok(());
    };
    let context = || format!("in the C# project of {}", model.api.name);
    let types = Types::of(model, &config).with_context(context)?;
    let declarations = declarations(&types).with_context(context)?;
    let mut files = support::files(&types).with_context(context)?;
    let mut topics = BTreeMap::<_, Vec<_>>::new();
    for (index, declaration) in declarations.iter().filter(|it| !it.1.code.is_empty()) {
        let topic = topics.entry(topic_of(model, &model.items[*index]).to_upper_camel_case());
        topic.or_default().push(declaration);
    }
    let topics = topics.iter();
    files.extend(topics.map(|(name, all)| (format!("{name}.cs"), file(&config, all))));
    let folder = folder.join(&config.folder);
    output.folder(folder.join("auto"), files);
    output.file(
        folder.join(format!("{}.csproj", config.namespace)),
        support::project_file(model),
    );

    for (index, Declaration { name, shown, .. }) in declarations {
        let item = &mut model.items[index];
        if !item.csharp.is_empty() {
            item.csharp.push('\n');
        }
        item.csharp += &shown;
        let language = CSHARP.to_owned();
        item.other_names.push(OtherName { language, name });
    }
    Ok(())
}

/// Each with the index of its item.
fn declarations(types: &Types) -> Result<Vec<(usize, Declaration)>> {
    let model = types.model;
    let roles = Roles::of(model)?;
    let mut all = Vec::new();
    for (index, item) in model.items.iter().enumerate() {
        let declared = match &item.abi {
            Some(Abi::Type(ty)) => constants::enums(types, item, ty).and_then(|mut enums| {
                enums.extend(records::declaration(types, item, ty)?);
                Ok(enums)
            }),
            Some(Abi::Constant { rust_type, .. }) => {
                constants::constant(types, item, rust_type).map(|it| vec![it])
            }
            Some(Abi::Function(function)) => {
                functions::function(types, &roles, item, function).map(|it| vec![it])
            }
            _ => continue,
        };
        let declared = declared.with_context(|| format!("cannot declare `{}`", item.name))?;
        all.extend(declared.into_iter().map(|it| (index, it)));
    }
    Ok(all)
}

fn file(config: &CSharp, declarations: &[&Declaration]) -> String {
    let code = |scope| {
        let inside = declarations.iter().filter(|it| it.scope == scope);
        inside.map(|it| &*it.code).collect::<Vec<_>>().join("\n")
    };
    let class = |head: String, scope| match code(scope) {
        members if members.is_empty() => members,
        members => text::block(&head, &members),
    };
    let name = &config.class;
    let mut parts = vec![
        code(Scope::Namespace),
        class(
            format!("public static unsafe partial class {name}"),
            Scope::Class,
        ),
        class(
            format!("public sealed unsafe partial class {name}Extensions"),
            Scope::Extensions,
        ),
    ];
    parts.retain(|part| !part.is_empty());
    support::source(config, &parts.join("\n"))
}
