//! The examples check their own results. `cargo test` builds them beside this test.

use bindery_testkit::Failed;
use std::path::{Path, PathBuf};
use std::process::Command;

pub fn run_on_each_driver() -> Result<(), Failed> {
    let built = std::env::current_exe()?.with_file_name("../examples");
    let drivers = std::fs::read_dir(std::env::var("OCL_ICD_VENDORS")?)?;
    let drivers = drivers
        .map(|entry| Ok(entry?.path()))
        .collect::<Result<Vec<_>, Failed>>()?;
    let is_driver = |path: &PathBuf| path.extension().is_some_and(|ending| ending == "icd");
    let drivers: Vec<_> = drivers.into_iter().filter(is_driver).collect();
    for source in Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("examples")
        .read_dir()?
    {
        let name = source?.file_name();
        let Some(name) = name.to_str().and_then(|name| name.strip_suffix(".rs")) else {
            continue;
        };
        let example = built.join(name);
        let mut ran = false;
        for driver in &drivers {
            // The loader then sees this driver alone.
            let output = Command::new(&example)
                .env("OCL_ICD_VENDORS", driver)
                .output();
            let output = output.map_err(|error| format!("{}: {error}", example.display()))?;
            assert!(
                output.status.success(),
                "{example:?} on {driver:?}: {output:?}"
            );
            ran |= !output.stdout.is_empty() && !output.stdout.starts_with(b"Skipped");
        }
        assert!(ran, "no driver ran {example:?}");
    }
    Ok(())
}
