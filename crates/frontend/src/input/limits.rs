//! Limits on a header's text, far above what real ones need.
//!
//! Past them, libclang would take minutes or crash, and it cannot be cancelled. So they are checked
//! before it reads a header that the user has named.

use anyhow::{Result, bail, ensure};
use bindery_ctext::lexer::{self, Kind};
use bindery_ctext::line_of;
use std::ops::Range;
use std::path::Path;

/// clang recurses once for each operator of a chain.
const MOST_OPERATORS: usize = 10_000;
/// The limit on nested brackets, which clang keeps.
pub const NESTING: &str = "-fbracket-depth=256";

/// The stack on which libclang can read anything within the limits.
pub const STACK_BYTES: usize = 256 << 20;

/// Refuses a header with a chain of operators that would overflow clang's stack.
pub fn check_operators(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut operators = 0;
    let is_sign = |kind: &Kind| matches!(kind, Kind::Mark | Kind::Directive);
    for (_, range) in lexer::tokens(bytes).filter(|(kind, _)| is_sign(kind)) {
        match bytes[range.start] {
            b';' | b',' | b'{' | b'}' | b'#' => operators = 0,
            sign if b"*&!~-+<>?:.|^/%=[".contains(&sign) => operators += range.len(),
            _ => {}
        }
        if operators > MOST_OPERATORS {
            let (shown, line) = (path.display(), line_of(bytes, range.start));
            bail!(
                "{shown}:{line}: an expression or a type passes the limit of {MOST_OPERATORS} operators"
            );
        }
    }
    Ok(())
}

/// Refuses what an editor would not show as C. A NUL byte in a comment does no harm.
pub fn check_text(path: &Path, bytes: &[u8]) -> Result<()> {
    let shown = path.display();
    ensure!(
        !bytes.starts_with(b"\xff\xfe") && !bytes.starts_with(b"\xfe\xff"),
        "{shown} is in UTF-16 or UTF-32, which clang does not read: save it as UTF-8"
    );
    let has_nul = |range: Range<usize>| bytes[range].contains(&0);
    ensure!(
        !has_nul(0..bytes.len()) || !lexer::code_tokens(bytes).any(|(_, range)| has_nul(range)),
        "{shown} is a binary file, or in UTF-16: it has a NUL byte"
    );
    Ok(())
}
