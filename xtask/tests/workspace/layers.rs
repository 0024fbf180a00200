//! Within a crate, no folder takes part in a cycle of imports with the modules beside it.

use crate::modules::{Crate, Names};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// For each module, the siblings that it or its children use, with one such use.
type Uses = BTreeMap<Names, BTreeMap<Names, String>>;

fn uses_between_siblings(read: &Crate) -> Uses {
    let mut uses = Uses::new();
    // Generated wrappers and their hand-written helpers are two halves of the same types.
    let is_written_by_hand = |names: &&Names| names.first().is_none_or(|name| name != "auto");
    for user in read.modules.keys().filter(is_written_by_hand) {
        for (used, path) in read.used_by(user) {
            if let Some(level) = user.iter().zip(&used).position(|(a, b)| a != b) {
                let reason = format!("{} uses {path}", user.join("/"));
                let siblings = uses.entry(user[..=level].to_vec()).or_default();
                siblings.insert(used[..=level].to_vec(), reason);
            }
        }
    }
    uses
}

/// The uses that lead from `start` back to it, if any do.
fn cycle_through(start: &Names, uses: &Uses) -> Option<String> {
    let (mut seen, mut waiting) = (BTreeSet::new(), vec![(start, String::new())]);
    while let Some((module, way)) = waiting.pop() {
        for (next, reason) in uses.get(module).into_iter().flatten() {
            let way = format!("{way}\n  {reason}");
            if next == start {
                return Some(way);
            }
            if seen.insert(next) {
                waiting.insert(0, (next, way));
            }
        }
    }
    None
}

fn cycles(root: &Path) -> Vec<String> {
    let read = Crate::read(root);
    let uses = uses_between_siblings(&read);
    let folders = read.modules.iter().filter(|(_, module)| module.is_folder);
    folders
        .filter_map(|(names, _)| cycle_through(names, &uses))
        .map(|way| format!("{}:{way}", root.display()))
        .collect()
}

#[test]
fn no_folder_is_in_a_cycle_of_imports() {
    let metadata = xtask::exec::cargo("metadata --locked --no-deps --format-version 1").output();
    let metadata: serde_json::Value = serde_json::from_slice(&metadata.unwrap().stdout).unwrap();
    let packages = metadata["packages"].as_array().unwrap().iter();
    let roots: Vec<_> = packages
        .flat_map(|package| package["targets"].as_array().unwrap())
        .map(|target| Path::new(target["src_path"].as_str().unwrap()))
        .filter(|root| root.parent().unwrap().ends_with("src"))
        .collect();
    assert!(roots.contains(&&*xtask::root().join("crates/parse/src/lib.rs")));
    let found: Vec<_> = roots.into_iter().flat_map(cycles).collect();
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn a_cycle_is_found_however_it_is_spelt() {
    for (back, count) in [
        ("", 0),
        ("#[cfg(test)] mod tests { use crate::lamp::Lamp; }", 0),
        ("use crate::lamp::Lamp;", 2),
        ("use super::{lamp::{self as other}};", 2),
        ("use crate::Lamp;", 2),
        ("use crate::*; fn light(_: Lamp) {}", 2),
        ("fn light() { assert!(crate::Lamp::is_lit()); }", 2),
    ] {
        let folder = tempfile::tempdir().unwrap();
        for (name, source) in [
            ("lib.rs", "mod lamp; mod wire; pub use lamp::*;"),
            ("lamp/mod.rs", "mod plug; pub struct Lamp;"),
            ("lamp/plug.rs", "use crate::wire::Wire;"),
            ("wire/mod.rs", &format!("pub struct Wire; {back}")),
        ] {
            let file = folder.path().join(name);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, source).unwrap();
        }
        assert_eq!(cycles(&folder.path().join("lib.rs")).len(), count, "{back}");
    }
}
