//! How the `bindery` command's time, memory and output grow with its input.

mod headers;

use crate::{Row, folder, usage};
use anyhow::Result;
use headers::Headers;
use std::fs;
use std::path::Path;
use xtask::exec::{self, cargo, succeed};
use xtask::packages::Store;
use xtask::toolchain::Toolchain;

const RUNS: usize = 3;
const DOC: &str = "doc include --out out --name lamp";
const BIND: &str = "bind include --out out --name lamp --library c";

/// A name, the command's arguments, what makes the headers, and their two sizes.
type Case = (&'static str, &'static str, fn(usize) -> Headers, [usize; 2]);

const CASES: [Case; 8] = [
    ("doc_c", DOC, headers::c_declarations, [10_000, 100_000]),
    ("doc_cpp", DOC, headers::cpp_declarations, [10_000, 100_000]),
    ("bind", BIND, headers::c_declarations, [10_000, 100_000]),
    (
        "bind_headers",
        BIND,
        headers::one_function_each,
        [300, 3_000],
    ),
    ("bind_fields", BIND, headers::fields, [1_000, 10_000]),
    ("doc_topics", DOC, headers::topics, [200, 2_000]),
    (
        "doc_comparisons",
        DOC,
        headers::comparisons,
        [10_000, 50_000],
    ),
    ("doc_diamonds", DOC, headers::diamonds, [10, 100]),
];

/// The unit of each figure of a run, and that of its ratio between the sizes.
const UNITS: [(&str, &str); 4] = [
    ("cpu_s", "cpu_ratio"),
    ("wall_s", "wall_ratio"),
    ("peak_memory_bytes", "memory_ratio"),
    ("bytes", "bytes_ratio"),
];

pub fn run(store: &Store, toolchain: &Toolchain) -> Result<Vec<Row>> {
    toolchain.provide(store)?;
    succeed(&mut cargo("build --locked -p bindery"))?;
    let mut rows = Vec::new();
    for (case, args, make, sizes) in CASES {
        let scratch = tempfile::tempdir_in(folder())?;
        let projects = sizes.map(|count| scratch.path().join(count.to_string()));
        for (project, count) in projects.iter().zip(sizes) {
            fs::create_dir_all(project.join("include"))?;
            for (name, text) in make(count) {
                fs::write(project.join("include").join(name), text)?;
            }
        }
        // The sizes take turns, since a shared machine's speed drifts.
        let mut runs = [Vec::new(), Vec::new()];
        for _ in 0..RUNS {
            for (project, runs) in projects.iter().zip(&mut runs) {
                runs.push(measure(project, args)?);
            }
        }
        let medians = runs.map(|mut runs| {
            runs.sort_by(|a, b| a[0].total_cmp(&b[0]));
            runs[RUNS / 2]
        });
        for (count, figures) in sizes.iter().zip(medians) {
            for (figure, (unit, _)) in figures.into_iter().zip(UNITS) {
                rows.push(Row::new(
                    &format!("{case}_{count}"),
                    "bindery",
                    figure,
                    unit,
                ));
            }
        }
        for (index, (_, unit)) in UNITS.into_iter().enumerate() {
            let ratio = medians[1][index] / medians[0][index];
            rows.push(Row::new(case, "bindery", ratio, unit));
        }
    }
    Ok(rows)
}

/// Runs the command once, and returns a figure for each of [`UNITS`].
fn measure(project: &Path, args: &str) -> Result<[f64; 4]> {
    let mut command = exec::command(std::env::current_exe()?.with_file_name("bindery"));
    let usage = usage::of(command.args(args.split(' ')).current_dir(project))?;
    let bytes = usage::bytes_in(&project.join("out"))?;
    fs::remove_dir_all(project.join("out"))?;
    Ok([
        usage.cpu_seconds,
        usage.wall_seconds,
        usage.peak_bytes,
        bytes,
    ])
}
