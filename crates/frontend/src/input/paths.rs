//! What a path tells before its file is read: its plain form, and whether it names a header.

use std::path::{Component, Path, PathBuf};

/// `.dox` holds only comments.
const EITHER: [&str; 3] = ["h", "inc", "dox"];
const CPP: [&str; 11] = [
    "hpp", "hh", "hxx", "h++", "cuh", "inl", "ipp", "tpp", "txx", "tcc", "ixx",
];

/// The absolute path without `.` and `..`, which libclang keeps from `#include "../x.h"`.
pub fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in std::path::absolute(path)
        .as_deref()
        .unwrap_or(path)
        .components()
    {
        match part {
            Component::ParentDir => {
                // Above a link is what is above its target.
                if plain.is_symlink() {
                    plain = plain.canonicalize().unwrap_or(plain);
                }
                plain.pop();
            }
            _ => plain.push(part),
        }
    }
    plain
}

/// The path as an `#include` or a glob spells it, with `/` on every system.
pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let own = path.extension().unwrap_or_default();
    extensions
        .iter()
        .any(|extension| own.eq_ignore_ascii_case(extension))
}

pub fn has_header_name(path: &Path) -> bool {
    has_extension(path, &EITHER) || has_extension(path, &CPP)
}

/// The C++ library and those in its manner have headers without an extension.
pub fn is_cpp_file(path: &Path) -> bool {
    has_extension(path, &CPP) || path.extension().is_none()
}
