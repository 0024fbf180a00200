//! A digest of a file's content that survives what tools do to it unasked: git changes line ends,
//! and rustfmt lays out Rust anew.

use sha2::{Digest as _, Sha256};
use std::borrow::Cow;
use std::path::Path;

pub(crate) type Digest = u64;

pub(crate) fn of(path: &Path, content: &[u8]) -> Digest {
    let hash = match path.extension().is_some_and(|extension| extension == "rs") {
        true => Sha256::digest(without_layout(content)),
        false => Sha256::digest(with_unix_line_ends(content)),
    };
    Digest::from_be_bytes(std::array::from_fn(|index| hash[index]))
}

pub(crate) fn with_unix_line_ends(content: &[u8]) -> Cow<'_, [u8]> {
    if !content.contains(&b'\r') {
        return content.into();
    }
    let mut unix = Vec::with_capacity(content.len());
    for &byte in content {
        if byte == b'\n' && unix.last() == Some(&b'\r') {
            unix.pop();
        }
        unix.push(byte);
    }
    unix.into()
}

/// Rust without the spaces and signs that rustfmt adds and drops. It also sorts imports, with their
/// attributes and the names in them, so the order of their letters does not count.
fn without_layout(source: &[u8]) -> Vec<u8> {
    let (mut code, mut imports) = (Vec::with_capacity(source.len()), Vec::new());
    for statement in source.split(|byte| *byte == b';') {
        let part = if is_import(statement) {
            &mut imports
        } else {
            &mut code
        };
        part.extend(statement.iter().filter(|byte| !is_layout(byte)));
    }
    imports.sort_unstable();
    code.extend(imports);
    code
}

fn is_layout(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r' | b'\n' | b',' | b'{' | b'}')
}

fn is_import(statement: &[u8]) -> bool {
    let is_in_path = |byte: &u8| byte.is_ascii_alphanumeric() || b"_:*".contains(byte);
    let words = statement.rsplit(is_layout);
    let mut paths = words.take_while(|word| word.iter().all(is_in_path));
    paths.any(|word| word == b"use" || word == b"mod")
}
