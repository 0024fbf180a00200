//! The project's file, and the code that loads the libraries and marshals strings.

use bindery_analyse::csharp::Project;
use bindery_analyse::csharp::text::{doc, string, xml};
use bindery_model::{CSharp, Model};

/// A whole file, in the project's namespace.
pub(super) fn source(config: &CSharp, code: &str) -> String {
    let head = include_str!("templates/Head.cs").replace("$NAMESPACE", &config.namespace);
    format!("{head}\n{code}")
}

pub(super) fn project_file(model: &Model) -> String {
    include_str!("templates/Project.csproj")
        .replace("$VERSION", env!("CARGO_PKG_VERSION"))
        .replace("$TITLE", &xml(&model.api.title))
}

/// The files of `auto/Support`.
pub(super) fn files(model: &Model, project: &Project) -> Vec<(String, String)> {
    let config = &project.config;
    let libraries = model.binding.libraries.iter().map(|library| {
        let lists = [&library.windows, &library.macos, &library.linux].map(|names| {
            let names: Vec<_> = names.iter().map(|name| string(name)).collect();
            names.join(", ")
        });
        let (name, variable) = (string(&library.name), string(&library.env));
        let [windows, macos, other] = lists;
        format!(
            "            {name} => Load(\n                {variable},\n                \
             windows: [{windows}],\n                macOS: [{macos}],\n                \
             other: [{other}]),\n"
        )
    });
    let summary = format!("The functions and constants of {}.", model.api.title);
    let mut files = vec![
        (
            "Loading",
            doc("summary", &summary)
                + &include_str!("templates/Loading.cs")
                    .replace("$CLASS", &config.class)
                    .replace("$LIBRARIES\n", &libraries.collect::<String>()),
        ),
        ("CName", include_str!("templates/CName.cs").into()),
        (
            "Utf8Strings",
            include_str!("templates/Utf8Strings.cs").into(),
        ),
    ];
    if let Some(lookup) = &project.lookup {
        let code = include_str!("templates/Extensions.cs")
            .replace("$CLASS", &config.class)
            .replace("$LOOKUP", &lookup.function)
            .replace("$TYPE", &lookup.owner_type)
            .replace("$OWNER", &lookup.owner);
        files.push(("Extensions", code));
    }
    let files = files.iter();
    let files = files.map(|(name, code)| (format!("Support/{name}.cs"), source(config, code)));
    files.collect()
}
