//! Paths with `/` between their parts, as those of headers and of pages have on every system.

/// The folder that holds a path, and the path's last part.
pub(crate) fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

pub(crate) fn file_name(path: &str) -> &str {
    split(path).1
}
