//! Reads a user's files: headers, pages, settings and hand-written Rust.
//!
//! Only a regular file of a stated size is read, so that no input can make a run wait for ever or
//! take all memory. Each error names the file, and keeps the kind of its cause.

use std::fs;
use std::io::{Error, Result};
use std::path::Path;

const MOST_MEGABYTES: u64 = 32;

/// Refuses a file that is too large, and a FIFO, a device or a socket, which may never end.
pub fn check_file(path: &Path) -> Result<()> {
    let about = path.metadata().map_err(|cause| unreadable(path, cause))?;
    let fault = if !about.is_file() {
        "is not a regular file".into()
    } else if about.len() > MOST_MEGABYTES << 20 {
        format!("is larger than the limit of {MOST_MEGABYTES} MiB for a file")
    } else {
        return Ok(());
    };
    Err(Error::other(format!("{} {fault}", path.display())))
}

/// The bytes of a file that passes [`check_file`].
pub fn read_file(path: &Path) -> Result<Vec<u8>> {
    check_file(path)?;
    fs::read(path).map_err(|cause| unreadable(path, cause))
}

/// The same for a file that must be in UTF-8.
pub fn read_text(path: &Path) -> Result<String> {
    String::from_utf8(read_file(path)?).map_err(|cause| unreadable(path, Error::other(cause)))
}

fn unreadable(path: &Path, cause: Error) -> Error {
    let message = format!("cannot read {}: {cause}", path.display());
    Error::new(cause.kind(), message)
}
