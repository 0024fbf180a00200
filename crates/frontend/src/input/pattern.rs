//! The patterns in configuration files and on the command line.
//!
//! Both kinds of glob are translated for globset, with the signs escaped that are not special in
//! them. A `*` also matches `/`.

use anyhow::Result;
use globset::{GlobBuilder, GlobSet};
use regex::Regex;
use serde::{Deserialize, Deserializer, de::Error};
use std::path::Path;

/// In globset's syntax, with `*` and `also_special` as the only special signs. A `*` also stands
/// for `/`, so `**` means nothing more.
fn build(text: &str, also_special: &str) -> Result<globset::Glob, globset::Error> {
    let (mut glob, mut previous) = (String::new(), None);
    for sign in text.chars() {
        match sign {
            '*' if previous == Some('*') => {}
            '?' | '[' | '{' | '}' if !also_special.contains(sign) => glob.extend(['[', sign, ']']),
            _ => glob.push(sign),
        }
        previous = Some(sign);
    }
    GlobBuilder::new(&glob)
        .backslash_escape(false)
        .allow_unclosed_class(true)
        .build()
}

/// A whole name in which `*` stands for any text, as in TOML files.
#[derive(Debug)]
pub struct Glob(GlobSet);

impl Glob {
    pub fn new(text: &str) -> Self {
        // A set compares plain names without a regular expression.
        let set = build(text, "").and_then(|glob| GlobSet::new([glob]));
        Self(set.expect("all signs but `*` are escaped"))
    }

    pub fn matches(&self, name: &str) -> bool {
        self.0.is_match(name)
    }
}

/// Globs of whole paths, with `*`, `?` and `[…]`, as in Doxyfiles and `--exclude`.
#[derive(Debug)]
pub struct PathGlobs(GlobSet);

impl PathGlobs {
    pub fn new(texts: impl IntoIterator<Item = String>) -> Result<Self> {
        let mut globs = Vec::new();
        for text in texts {
            let text = text.replace('\\', "/");
            globs.push(build(&text, "?[")?);
            // A file may have brackets in its name.
            if text.contains('[') {
                globs.push(build(&text, "?")?);
            }
        }
        Ok(Self(GlobSet::new(globs)?))
    }

    pub fn matches(&self, path: &Path) -> bool {
        // globset's `?` is one byte, so each longer character also gets one byte to stand for it.
        let narrowed = || {
            path.to_string_lossy()
                .replace(|sign: char| !sign.is_ascii(), "\x7f")
        };
        self.0.is_match(path) || !self.0.is_empty() && self.0.is_match(narrowed())
    }
}

impl<'de> Deserialize<'de> for Glob {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self::new(&String::deserialize(deserializer)?))
    }
}

pub fn any_matches(globs: &[impl AsRef<Glob>], name: &str) -> bool {
    globs.iter().any(|glob| glob.as_ref().matches(name))
}

/// A regular expression.
#[derive(Debug)]
pub struct Pattern(pub Regex);

impl Pattern {
    /// The groups of the first match, joined by dots.
    pub fn capture(&self, text: &str) -> Option<String> {
        let groups = self.0.captures(text)?;
        let parts: Vec<_> = groups
            .iter()
            .skip(1)
            .flatten()
            .map(|part| part.as_str())
            .collect();
        Some(parts.join("."))
    }
}

impl<'de> Deserialize<'de> for Pattern {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Regex::new(&String::deserialize(deserializer)?)
            .map(Self)
            .map_err(D::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::{Glob, PathGlobs};

    #[test]
    fn a_glob_matches_whole_names() {
        let matches = |glob: &str, name| Glob::new(glob).matches(name);
        assert!(matches("ab", "ab") && !matches("ab", "abc"));
        assert!(matches("a*", "a") && matches("*b", "ab") && matches("a*c*e", "abcde"));
        assert!(!matches("ab*ba", "aba") && !matches("a*c*c", "ac"));
        assert!(matches("", "") && !matches("", "a") && matches("*", ""));
    }

    #[test]
    fn in_toml_only_the_star_is_special() {
        let matches = |glob: &str, name| Glob::new(glob).matches(name);
        assert!(matches("a?[0-9]{b,c}\\*", "a?[0-9]{b,c}\\d") && !matches("a?", "ab"));
        assert!(matches("lamp/*", "lamp/deep/a.h") && !matches("**/a.h", "a.h"));
    }

    #[test]
    fn a_glob_of_paths_has_classes_and_no_alternatives() {
        let matches = |glob: &str, path: &str| {
            let globs = PathGlobs::new([glob.to_owned()]).unwrap();
            globs.matches(path.as_ref())
        };
        assert!(matches("*/a[0-9]?.h", "/b/c/a1x.h") && !matches("*/a[!0-9].h", "/a1.h"));
        assert!(matches("tmp_?.h", "tmp_é.h") && matches("é*", "été") && !matches("é*", "à"));
        assert!(matches("a[1].h", "a[1].h") && matches("a[.h", "a[.h"));
        assert!(matches("{a,b}", "{a,b}") && !matches("{a,b}", "a"));
    }
}
