//! Launch latency and pinned bandwidth: each crate beside the same program in C.

use crate::opencl::{compile_c, release_build};
use crate::{Row, folder, printed, sources};
use anyhow::Result;
use std::path::PathBuf;
use std::process::Command;
use xtask::exec::succeed;
use xtask::packages::Store;

pub fn opencl(store: &Store) -> Result<Vec<Row>> {
    compile_c(store)?;
    compare([folder().join("gpu-c"), release_build("gpu")?])
}

pub fn hip() -> Result<Vec<Row>> {
    let (ours, theirs) = (release_build("hip")?, folder().join("hip-c"));
    let mut nvcc = Command::new("nvcc");
    nvcc.args(["-O2", "-arch=native", "-o"]).arg(&theirs);
    succeed(nvcc.arg(sources().join("hip/gpu.cu")))?;
    compare([theirs, ours])
}

fn compare(programs: [PathBuf; 2]) -> Result<Vec<Row>> {
    let script = sources().join("gpu.sh");
    let medians = printed(Command::new("sh").arg(script).args(programs))?;
    let rows = medians.lines().filter_map(|line| {
        let [subject, case, value, unit] = line.split(' ').collect::<Vec<_>>().try_into().ok()?;
        Some(Row::new(case, subject, value.parse().ok()?, unit))
    });
    Ok(rows.collect())
}
