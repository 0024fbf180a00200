//! Prints the C# project: the declarations that analysis made, in one file for each topic, and the
//! `support` files that every project has.

mod support;

use bindery_analyse::csharp::{Declaration, Project, Scope, text};
use bindery_analyse::rust::topic_of;
use bindery_model::{CSharp, Model};
use bindery_output::Output;
use heck::ToUpperCamelCase;
use std::collections::BTreeMap;
use std::path::Path;

/// Adds the project to `output`, under `folder`.
pub(crate) fn project(model: &Model, project: &Project, folder: &Path, output: &mut Output) {
    let config = &project.config;
    let mut files = support::files(model, project);
    let mut topics = BTreeMap::<_, Vec<_>>::new();
    for (index, declaration) in &project.declarations {
        if !declaration.code.is_empty() {
            let topic = topic_of(model, &model.items[*index]).to_upper_camel_case();
            topics.entry(topic).or_default().push(declaration);
        }
    }
    let topics = topics.iter();
    files.extend(topics.map(|(name, all)| (format!("{name}.cs"), file(config, all))));
    let folder = folder.join(&config.folder);
    output.folder(folder.join("auto"), files);
    output.file(
        folder.join(format!("{}.csproj", config.namespace)),
        support::project_file(model),
    );
}

fn file(config: &CSharp, declarations: &[&Declaration]) -> String {
    let code = |scope| {
        let inside = declarations
            .iter()
            .filter(|declared| declared.scope == scope);
        inside
            .map(|declared| &*declared.code)
            .collect::<Vec<_>>()
            .join("\n")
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
