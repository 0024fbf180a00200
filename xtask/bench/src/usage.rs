//! What a program costs, with all that it starts.

use anyhow::Result;
use std::path::Path;
use std::process::Command;
use walkdir::WalkDir;

pub struct Usage {
    /// User and system time.
    pub cpu_seconds: f64,
    pub wall_seconds: f64,
    /// The largest resident size of any one process.
    pub peak_bytes: f64,
}

#[cfg(target_os = "linux")]
pub fn of(command: &mut Command) -> Result<Usage> {
    use anyhow::{Context, ensure};
    use std::io::{Read, Seek};
    let name = command.get_program().display().to_string();
    let mut log = tempfile::tempfile()?;
    command.stdout(log.try_clone()?).stderr(log.try_clone()?);
    let start = std::time::Instant::now();
    #[allow(clippy::zombie_processes, reason = "`wait4` reaps it")]
    let child = command
        .spawn()
        .with_context(|| format!("cannot run {name}"))?;
    // SAFETY: the struct holds only numbers.
    let (mut status, mut usage) = (0, unsafe { std::mem::zeroed::<libc::rusage>() });
    // SAFETY: both pointers are to variables of the right type.
    let waited = unsafe { libc::wait4(child.id().try_into()?, &mut status, 0, &mut usage) };
    let mut printed = String::new();
    log.rewind()
        .and_then(|()| log.read_to_string(&mut printed))?;
    ensure!(waited > 0 && status == 0, "{name} failed:\n{printed}");
    let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
    Ok(Usage {
        cpu_seconds: seconds(usage.ru_utime) + seconds(usage.ru_stime),
        wall_seconds: start.elapsed().as_secs_f64(),
        peak_bytes: usage.ru_maxrss as f64 * 1024.0,
    })
}

#[cfg(not(target_os = "linux"))]
pub fn of(_: &mut Command) -> Result<Usage> {
    anyhow::bail!("the benchmarks run on Linux")
}

/// The size of all the files in a folder.
pub fn bytes_in(folder: &Path) -> Result<f64> {
    let mut bytes = 0;
    for entry in WalkDir::new(folder) {
        let metadata = entry?.metadata()?;
        if metadata.is_file() {
            bytes += metadata.len();
        }
    }
    Ok(bytes as f64)
}
