//! Ends the run with a cause when a header makes libclang take all memory, run for ever, wait for
//! ever or crash.
//!
//! A call into libclang cannot be cancelled. So a second thread watches the process while the
//! headers are read, and exits past a limit. Nothing has been written by then.

#[cfg(target_os = "linux")]
mod allocator;
#[cfg(target_os = "linux")]
mod crashes;
#[cfg(target_os = "linux")]
mod process;
#[cfg(target_os = "linux")]
mod special_files;

use anyhow::Result;

/// The base is for what the headers include, such as the C++ library.
const BASE_MEBIBYTES: u64 = 2048;
const MEBIBYTES_PER_MEBIBYTE: u64 = 128;
const BASE_SECONDS: u64 = 30;
const SECONDS_PER_MEBIBYTE: u64 = 30;

#[derive(clap::Args)]
#[group(skip)]
pub struct Limits {
    /// The memory that reading the headers may take [default: 2048, and 128 for each MiB of them]
    #[arg(long, value_name = "MIB")]
    memory_limit: Option<u64>,
    /// The CPU time that one pass over the headers may take [default: 30, and 30 for each MiB]
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<u64>,
}

impl Limits {
    /// Does `work`, which reads `header_bytes` of headers and whatever they include.
    pub fn enforce<T>(&self, header_bytes: u64, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let allowed = |base, rate| base + header_bytes * rate / (1 << 20);
        let mebibytes = allowed(BASE_MEBIBYTES, MEBIBYTES_PER_MEBIBYTE);
        let seconds = allowed(BASE_SECONDS, SECONDS_PER_MEBIBYTE);
        bindery_parse::load_libclang()?;
        watched(
            self.memory_limit.unwrap_or(mebibytes),
            self.time_limit.unwrap_or(seconds),
            work,
        )
    }
}

#[cfg(not(target_os = "linux"))]
fn watched<T>(_mebibytes: u64, _seconds: u64, work: impl FnOnce() -> T) -> T {
    work()
}

#[cfg(target_os = "linux")]
fn watched<T>(mebibytes: u64, seconds: u64, work: impl FnOnce() -> T) -> T {
    let _crashes = crashes::Handlers::install();
    let files = special_files::SpecialFiles::new();
    let (running, ended) = std::sync::mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            if let Some(cause) = process::watch(mebibytes, seconds, files, &ended) {
                crate::report::line(&format!("error: {cause}"));
                crashes::exit();
            }
        });
        let _running = running;
        work()
    })
}

/// How many threads with this stack fit beside the work. A stack is address space that is hardly
/// touched, so only a limit such as `ulimit -v` makes it scarce.
pub fn most_threads(stack_bytes: usize) -> usize {
    #[cfg(target_os = "linux")]
    if let Some(bytes) = process::address_space_limit() {
        return (bytes / 8 / stack_bytes).max(1);
    }
    usize::MAX / stack_bytes
}
