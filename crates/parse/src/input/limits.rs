//! Limits on a file and on a header's text, far above real ones. Past them, libclang would take minutes or crash.

use anyhow::{Context, Result, bail, ensure};
use bindery_ctext::lexer::{self, Kind};
use bindery_ctext::line_of;
use std::path::Path;

const MOST_MEGABYTES: u64 = 32;
/// clang recurses once for each operator of a chain.
const MOST_OPERATORS: usize = 10_000;
/// The limit on nested brackets, which clang keeps.
pub(crate) const NESTING: &str = "-fbracket-depth=256";

/// The stack on which libclang can read anything within the limits.
pub const STACK_BYTES: usize = 256 << 20;

/// Refuses a file that is too large, and a FIFO, a device or a socket, which may never end.
pub(crate) fn check_file(path: &Path) -> Result<()> {
    let shown = path.display();
    let about = path
        .metadata()
        .with_context(|| format!("cannot read {shown}"))?;
    ensure!(about.is_file(), "{shown} is not a regular file");
    ensure!(
        about.len() <= MOST_MEGABYTES << 20,
        "{shown} is larger than the limit of {MOST_MEGABYTES} MiB for a file"
    );
    Ok(())
}

/// Every input is read through this.
pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>> {
    check_file(path)?;
    std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// A header's text with its comments blanked, if it is within the limits.
pub(crate) fn code_of(path: &Path, bytes: &[u8]) -> Result<Vec<u8>> {
    let shown = path.display();
    let (mut code, mut bare) = (bytes.to_vec(), bytes.to_vec());
    for (kind, range) in lexer::tokens(bytes) {
        if kind == Kind::Comment {
            code[range.clone()].fill(b' ');
        }
        if matches!(kind, Kind::Comment | Kind::Literal) {
            bare[range].fill(b' ');
        }
    }
    let mut operators = 0;
    for (at, byte) in bare.iter().enumerate() {
        match byte {
            b';' | b',' | b'{' | b'}' | b'#' => operators = 0,
            _ => operators += usize::from(b"*&!~-+<>?:.|^/%=[".contains(byte)),
        }
        if operators > MOST_OPERATORS {
            let line = line_of(bytes, at);
            bail!(
                "{shown}:{line}: an expression or a type passes the limit of {MOST_OPERATORS} operators"
            );
        }
    }
    Ok(code)
}

/// Refuses what an editor would not show as C.
pub(crate) fn check_text(path: &Path, code: &[u8]) -> Result<()> {
    let shown = path.display();
    ensure!(
        !code.starts_with(b"\xff\xfe") && !code.starts_with(b"\xfe\xff"),
        "{shown} is in UTF-16 or UTF-32, which clang does not read: save it as UTF-8"
    );
    ensure!(
        !code.contains(&0),
        "{shown} is a binary file, or in UTF-16: it has a NUL byte"
    );
    Ok(())
}
