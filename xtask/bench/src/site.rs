//! From headers to site, beside Doxygen. Its settings are in `xtask/bench/doxygen`.

use crate::{Row, folder, tags, usage};
use anyhow::Result;
use bindery_model::Model;
use std::fs;
use std::path::Path;
use std::process::Command;
use xtask::packages::{Set, Store};
use xtask::toolchain::Toolchain;
use xtask::{exec, regen};

/// A run that is shorter than this is made five times, and the median counts.
const SHORT_SECONDS: f64 = 5.0;

/// Runs a command that fills the empty folder `output`.
fn measure(case: &str, subject: &str, output: &Path, command: &mut Command) -> Result<[Row; 4]> {
    let mut runs = Vec::<usage::Usage>::new();
    while runs.len() < 5
        && runs
            .first()
            .is_none_or(|run| run.cpu_seconds < SHORT_SECONDS)
    {
        if output.exists() {
            fs::remove_dir_all(output)?;
        }
        fs::create_dir_all(output)?;
        runs.push(usage::of(command)?);
    }
    runs.sort_by(|a, b| a.cpu_seconds.total_cmp(&b.cpu_seconds));
    let median = &runs[runs.len() / 2];
    Ok([
        Row::new(case, subject, median.cpu_seconds, "cpu_s"),
        Row::new(case, subject, median.wall_seconds, "wall_s"),
        Row::new(case, subject, median.peak_bytes, "peak_memory_bytes"),
        Row::new(case, subject, usage::bytes_in(output)?, "bytes"),
    ])
}

pub fn run(store: &Store, toolchain: &Toolchain) -> Result<Vec<Row>> {
    let pins = include_str!("../../pins/doxygen.txt");
    let doxygen = store
        .provide(&Set::pinned("doxygen", pins))?
        .join("bin/doxygen");
    toolchain.provide(store)?;
    let mut rows = Vec::new();
    for config in regen::configs()?.iter().rev() {
        let (name, headers) = (config.api().name, regen::pinned_headers(config, store)?);
        let [ours, theirs] =
            ["bindery", "doxygen"].map(|subject| folder().join("site").join(&name).join(subject));
        let mut regen = exec::command(std::env::current_exe()?.with_file_name("xtask"));
        regen.args(["regen", &name, "--only-site"]).arg(&ours);
        // This process has chosen the pinned one, and the other is to choose it anew.
        if toolchain.is_pinned() {
            regen.env_remove("LIBCLANG_PATH");
        }
        rows.extend(measure(&name, "bindery", &ours, &mut regen)?);

        // Doxygen reads just the headers that our site lists.
        let model: Model = serde_json::from_slice(&fs::read(ours.join(&name).join("model.json"))?)?;
        let inputs = model
            .files
            .iter()
            .filter(|file| headers.join(&file.path).exists());
        let inputs: String = inputs
            .map(|file| format!("INPUT += \"{}\"\n", file.path))
            .collect();
        drop(model);
        let (settings, tag) = (
            xtask::root().join("xtask/bench/doxygen"),
            theirs.join("doxygen.tag"),
        );
        let doxyfile = theirs.with_extension("doxy");
        let settings =
            ["common", &name].map(|stem| fs::read_to_string(settings.join(format!("{stem}.doxy"))));
        let places = format!(
            "INCLUDE_PATH = .\nOUTPUT_DIRECTORY = \"{}\"\nGENERATE_TAGFILE = \"{}\"\n",
            theirs.display(),
            tag.display()
        );
        fs::write(
            &doxyfile,
            settings.into_iter().collect::<Result<String, _>>()? + &inputs + &places,
        )?;
        rows.extend(measure(
            &name,
            "doxygen",
            &theirs,
            Command::new(&doxygen).arg(doxyfile).current_dir(&headers),
        )?);

        for (kind, percent) in tags::found(&ours.join(&name).join("doxygen.tag"), &tag)? {
            rows.push(Row::new(
                &format!("{name}_{kind}"),
                "bindery",
                percent,
                "percent_of_doxygen",
            ));
        }
    }
    Ok(rows)
}
