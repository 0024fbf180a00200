//! What Linux shows of this process: its memory, its CPU time and its limits.

use super::special_files::SpecialFiles;
use std::fs;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

const INTERVAL: Duration = Duration::from_millis(50);
/// A process that waits takes no CPU time. On the clock it may take this many times the limit.
const CLOCK_FACTOR: u32 = 20;
const LIKELY_CAUSE: &str = "Look for a macro or a template that expands without bound";

/// Returns the cause as soon as a limit is passed, or `None` once `ended` is disconnected.
pub fn watch(
    mebibytes: u64,
    seconds: u64,
    mut files: SpecialFiles,
    ended: &Receiver<()>,
) -> Option<String> {
    let time_limit = Duration::from_secs(seconds);
    let mut pass = bindery_parse::passes_begun();
    let (mut cpu_at_start, mut on_clock) = (cpu_time(), Duration::ZERO);
    while ended.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
        // Counting the intervals leaves out the time for which the process was stopped.
        on_clock += INTERVAL;
        if pass != bindery_parse::passes_begun() {
            pass = bindery_parse::passes_begun();
            (cpu_at_start, on_clock) = (cpu_time(), Duration::ZERO);
        }
        if let Some(path) = files.in_use() {
            return Some(format!(
                "{} is not a regular file, and libclang might never reach its end",
                path.display()
            ));
        }
        if resident_mebibytes().is_some_and(|taken| taken > mebibytes) {
            return Some(format!(
                "reading the headers passed the limit of {mebibytes} MiB of memory. {LIKELY_CAUSE}, or raise `--memory-limit`"
            ));
        }
        if cpu_time() - cpu_at_start > time_limit || on_clock / CLOCK_FACTOR > time_limit {
            return Some(format!(
                "reading the headers passed the limit of {seconds} s of time. {LIKELY_CAUSE}, or raise `--time-limit`"
            ));
        }
    }
    None
}

fn cpu_time() -> Duration {
    // SAFETY: zeros are a valid `timespec`, and the call writes only there.
    let time = unsafe {
        let mut time: libc::timespec = std::mem::zeroed();
        libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, &mut time);
        time
    };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

fn resident_mebibytes() -> Option<u64> {
    Some(number_after("VmRSS:", "/proc/self/status")? >> 10)
}

/// In bytes, unless it is unlimited.
pub fn address_space_limit() -> Option<usize> {
    // This must not allocate, since `allocator` asks before the first allocation.
    let mut limit = libc::rlimit {
        rlim_cur: 0,
        rlim_max: 0,
    };
    // SAFETY: the pointer is to a live `rlimit`.
    let is_known = unsafe { libc::getrlimit(libc::RLIMIT_AS, &mut limit) } == 0;
    let bytes = (is_known && limit.rlim_cur != libc::RLIM_INFINITY).then_some(limit.rlim_cur)?;
    bytes.try_into().ok()
}

fn number_after(label: &str, path: &str) -> Option<u64> {
    let text = fs::read_to_string(path).ok()?;
    let (_, rest) = text.split_once(label)?;
    rest.split_whitespace().next()?.parse().ok()
}
