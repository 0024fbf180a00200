//! The names under which the crates look for the C library at run time.

use crate::report::Report;
use anyhow::Result;
use bindery_model::Library;
use std::process::Command;

/// `given` is a name as for the linker's `-l`, or a file's name or path.
pub fn describe(api: &str, given: &str, report: &Report) -> Result<Library> {
    let env = format!("BINDERY_{}_LIBRARY", api.to_uppercase().replace('-', "_"));
    let is_path = given.contains(std::path::is_separator);
    let is_file = given.contains(".so.")
        || [".so", ".dll", ".dylib"]
            .iter()
            .any(|it| given.ends_with(it));
    let [linux, windows, macos] = if is_path {
        let path = std::path::absolute(given)?;
        [0; 3].map(|_| vec![path.display().to_string()])
    } else if is_file {
        [0; 3].map(|_| vec![given.to_owned()])
    } else {
        let stem = given
            .strip_prefix("lib")
            .filter(|it| !it.is_empty())
            .unwrap_or(given);
        let plain = format!("lib{stem}.so");
        let installed = installed(&plain);
        if installed.as_ref().is_some_and(Vec::is_empty) {
            report.note(&format!("this machine has no {plain}. `--library` names the library, and so does {env} at run time"));
        }
        let mut linux = installed.unwrap_or_default();
        linux.retain(|it| *it != plain);
        linux.push(plain);
        [
            linux,
            vec![format!("{stem}.dll"), format!("lib{stem}.dll")],
            vec![format!("lib{stem}.dylib")],
        ]
    };
    Ok(Library {
        name: api.into(),
        env,
        prefix: String::new(),
        linux,
        windows,
        macos,
    })
}

/// The names with a version, newest first: the plain one comes only with a development package.
fn installed(plain: &str) -> Option<Vec<String>> {
    let listed = Command::new("/sbin/ldconfig").arg("-p").output().ok()?;
    let listed = String::from_utf8(listed.stdout)
        .ok()
        .filter(|it| !it.is_empty())?;
    let names = listed.lines().filter_map(|it| it.split_whitespace().next());
    let mut names: Vec<_> = names
        .filter(|it| it.starts_with(plain))
        .map(str::to_owned)
        .collect();
    names.dedup();
    Some(names)
}
