//! Finds the FIFO or the device on which libclang is stuck.
//!
//! libclang opens a file before it looks at its kind, and only libclang knows which file an
//! `#include` of a macro means. So this looks at what the process is opening and has open.

use std::collections::HashSet;
use std::ffi::{CStr, OsStr};
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

pub struct SpecialFiles {
    /// The descriptors of those that were open before libclang began.
    inherited: HashSet<PathBuf>,
    at_last_look: Vec<PathBuf>,
}

impl SpecialFiles {
    pub fn new() -> Self {
        Self {
            inherited: descriptors().collect(),
            at_last_look: Vec::new(),
        }
    }

    /// One that was in use at the last call too. A library may use a device for a moment.
    pub fn in_use(&mut self) -> Option<PathBuf> {
        let opening = entries("/proc/self/task").filter_map(|thread| being_opened(&thread));
        let open = descriptors().filter(|descriptor| !self.inherited.contains(descriptor));
        let paths: Vec<_> = (opening.filter(|path| is_special(path)))
            .chain(open.filter_map(|descriptor| path_of(&descriptor)))
            .collect();
        let earlier = std::mem::replace(&mut self.at_last_look, paths);
        (earlier.into_iter()).find(|path| self.at_last_look.contains(path))
    }
}

fn is_special(path: &Path) -> bool {
    (path.metadata()).is_ok_and(|about| !about.is_file() && !about.is_dir())
}

fn entries(folder: &str) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path())
}

fn descriptors() -> impl Iterator<Item = PathBuf> {
    entries("/proc/self/fd").filter(|descriptor| is_special(descriptor))
}

/// A pipe has no path, unless it is the standard input.
fn path_of(descriptor: &Path) -> Option<PathBuf> {
    let target = fs::read_link(descriptor).ok()?;
    if target.is_absolute() {
        return Some(target);
    }
    (fs::read_link("/proc/self/fd/0").ok()? == target).then(|| "/dev/stdin".into())
}

/// The file that a thread waits to open.
fn being_opened(thread: &Path) -> Option<PathBuf> {
    // This has the number of the system call that the thread is in, and then its arguments.
    let call = fs::read_to_string(thread.join("syscall")).ok()?;
    let mut words = call.split(' ');
    if words.next()?.parse() != Ok(libc::SYS_openat) {
        return None;
    }
    let address = u64::from_str_radix(words.nth(1)?.strip_prefix("0x")?, 16).ok()?;
    let mut bytes = [0; libc::PATH_MAX as usize];
    let memory = fs::File::open("/proc/self/mem").ok()?;
    memory.read_at(&mut bytes, address).ok()?;
    let path = CStr::from_bytes_until_nul(&bytes).ok()?;
    Some(OsStr::from_bytes(path.to_bytes()).into())
}
