//! What users have stored in format 1 opens whole.
//!
//! `cases/format-1` holds an API as the release at dc6beed read it, and the `model.json` that the
//! release made of it. Never regenerate or edit those files.

use crate::fixture::{Folder, files_in};
use crate::site::Site;
use bindery_model::Model;
use serde_json::Value;
use std::path::Path;

crate::trials![
    a_model_loses_no_value,
    an_api_keeps_its_pages_and_its_reviews
];

const MODEL: &str = include_str!("../cases/format-1/model.json");

/// Asserts that `new` has each value of `old` in the same place. It may have further keys.
fn assert_holds(new: &Value, old: &Value, place: &str) {
    match (new, old) {
        (_, Value::Object(fields)) => {
            for (key, value) in fields {
                assert_holds(&new[key], value, &format!("{place}.{key}"));
            }
        }
        (Value::Array(new), Value::Array(old)) if new.len() == old.len() => {
            for (new, old) in new.iter().zip(old) {
                assert_holds(new, old, place);
            }
        }
        _ => assert_eq!(new, old, "at {place}"),
    }
}

fn a_model_loses_no_value() {
    let model: Model = serde_json::from_str(MODEL).unwrap();
    let stored = serde_json::from_str(MODEL).unwrap();
    assert_holds(&serde_json::to_value(model).unwrap(), &stored, "model");
}

fn an_api_keeps_its_pages_and_its_reviews() {
    let folder = Folder::new();
    let case = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/format-1");
    for (name, content) in files_in(&case) {
        folder.write(&format!("api/{name}"), content);
    }
    folder.run("doc api/api.toml --out site").exits(0);
    let site = Site::read(&folder.path("site"));
    let stored: Model = serde_json::from_str(MODEL).unwrap();
    assert_eq!(site.model.items.len(), stored.items.len());
    for old in &stored.items {
        let new = site.item(&old.qualified_name);
        assert_eq!((&new.url, &new.brief), (&old.url, &old.brief));
    }

    folder.run("bind api/api.toml --out crates").exits(0);
    let wrappers = folder.read("crates/lamp/src/auto/expanded/lamps.rs");
    assert!(
        wrappers.contains("pub fn dim(&self, levels: &["),
        "{wrappers}"
    );
}
