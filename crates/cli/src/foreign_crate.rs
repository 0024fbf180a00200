//! Keeps `bind` from adding its files to a crate that the user wrote.

use anyhow::{Result, bail};
use std::fs;
use std::path::Path;

/// Fails if `folder` holds a crate that did not start as Bindery's. Other files, such as the
/// headers or an overlay, may be there.
pub fn refuse_foreign_crate(folder: &Path) -> Result<()> {
    let read = |path: &Path| path.is_file().then(|| fs::read(path).unwrap_or_default());
    let manifest = folder.join("Cargo.toml");
    let roots = ["src/lib.rs", "src/main.rs", "lib.rs", "main.rs"].map(|name| folder.join(name));
    let generated = [&manifest, &roots[0], &folder.join("src/auto/mod.rs")].map(|path| read(path));
    if (generated.iter().flatten()).any(|content| bindery_output::is_generated(content)) {
        return Ok(());
    }
    let evidence = match read(&manifest) {
        // A user may commit the manifest, and none of the generated files.
        Some(content) if String::from_utf8_lossy(&content).contains("bindery-runtime") => None,
        Some(_) => Some(&manifest),
        None => roots.iter().find(|path| path.is_file()),
    };
    if let Some(evidence) = evidence {
        bail!(
            "{} is a crate of your own, since Bindery did not write {}: choose another `--out` or `--name`",
            folder.display(),
            evidence.display()
        );
    }
    Ok(())
}
