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

/// Rust without the spaces and signs that rustfmt adds and drops. It also sorts the names of an
/// import, by rules that vary with the edition, so their order does not count.
fn without_layout(source: &[u8]) -> Vec<u8> {
    let is_layout = |byte: &u8| matches!(byte, b' ' | b'\t' | b'\r' | b'\n' | b',' | b'{' | b'}');
    let mut bare = Vec::with_capacity(source.len());
    for statement in source.split(|byte| *byte == b';') {
        let words = statement.split(is_layout).filter(|word| !word.is_empty());
        let mut words: Vec<_> = words.collect();
        if let Some(start) = words.iter().rposition(|word| *word == b"use") {
            words[start..].sort_unstable();
        }
        words.iter().for_each(|word| bare.extend_from_slice(word));
    }
    bare
}
