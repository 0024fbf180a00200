//! Text that reads the same however an editor saved it.
//!
//! A byte order mark decides a file's encoding. Without one it is the encoding that the user named,
//! or UTF-8. Nothing is guessed, and bytes that do not fit are reported with their line.

use super::pattern::PathGlobs;
use anyhow::{Context, Result, bail};
use bindery_ctext::files::read_file;
use bindery_ctext::line_of;
use encoding_rs::UTF_8;
use std::path::{Path, PathBuf};

pub const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// What to tell the user after a [`TextFile::loss`] in a header or a page.
pub const STRAY_BYTES_ADVICE: &str = "U+FFFD stands for what does not fit: save the file as UTF-8, or name its encoding in a Doxyfile's INPUT_ENCODING";

/// How a file's bytes stand for characters. The default is UTF-8.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Default for Encoding {
    fn default() -> Self {
        Self(UTF_8)
    }
}

impl Encoding {
    /// The encoding with a name such as `ISO-8859-1`, in any case.
    pub fn named(name: &str) -> Result<Self> {
        // Doxygen takes iconv's names, of which the web's list lacks these.
        let label = match &*name.to_ascii_lowercase() {
            "cp932" => "shift_jis",
            "cp936" => "gbk",
            "cp949" => "euc-kr",
            "cp950" => "big5",
            "latin-1" => "latin1",
            "latin9" | "latin-9" => "iso-8859-15",
            _ => name,
        };
        let found = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        Ok(Self(found.with_context(|| {
            format!("Bindery does not know the encoding `{name}`")
        })?))
    }
}

/// The encoding of each of a project's files.
#[derive(Debug, Default)]
pub struct Encodings {
    usual: Encoding,
    by_glob: Vec<(PathGlobs, Encoding)>,
}

impl Encodings {
    /// `usual` is for the files that none of the globs matches. They match in any case.
    pub fn new(usual: Encoding, by_glob: &[(&str, Encoding)]) -> Result<Self> {
        let by_glob = by_glob.iter().map(|(glob, encoding)| {
            let glob = glob.to_lowercase();
            Ok((PathGlobs::new([format!("*/{glob}"), glob])?, *encoding))
        });
        Ok(Self {
            usual,
            by_glob: by_glob.collect::<Result<_>>()?,
        })
    }

    /// The encoding of one file, unless it has a byte order mark.
    pub fn of(&self, path: &Path) -> Encoding {
        let path = PathBuf::from(path.to_string_lossy().to_lowercase());
        let rule = self.by_glob.iter().find(|(globs, _)| globs.matches(&path));
        rule.map_or(self.usual, |(_, encoding)| *encoding)
    }
}

/// A file, decoded.
#[derive(Clone, Debug)]
pub struct TextFile {
    /// Where it is.
    pub path: PathBuf,
    /// It has no byte order mark, and its lines end in `\n`.
    pub text: String,
    /// The encoding that it was read in.
    encoding: Encoding,
    /// Whether U+FFFD stands for bytes that the encoding does not allow.
    has_stray_bytes: bool,
}

impl TextFile {
    /// Reads a regular file within the limit of size. One that is no text at all is an error.
    pub fn read(path: &Path, encoding: Encoding) -> Result<Self> {
        let file = Self::decode(path, &read_file(path)?, encoding);
        if let Some(at) = file.text.find('\0') {
            bail!(
                "{} has a NUL byte, as a binary file does, or UTF-16 without a byte order mark: save it as plain UTF-8",
                file.place(at)
            );
        }
        Ok(file)
    }

    pub fn decode(path: &Path, bytes: &[u8], encoding: Encoding) -> Self {
        let (text, encoding, has_stray_bytes) = encoding.0.decode(bytes);
        Self {
            path: path.to_owned(),
            text: with_line_feeds(&text),
            encoding: Encoding(encoding),
            has_stray_bytes,
        }
    }

    /// Where in `part` of the text the first bytes are that could not be decoded.
    pub fn stray_bytes_in(&self, part: &str) -> Option<usize> {
        self.has_stray_bytes
            .then(|| part.find(char::REPLACEMENT_CHARACTER))?
    }

    /// The name of the encoding that it was read in.
    pub fn encoding_name(&self) -> &'static str {
        self.encoding.0.name()
    }

    /// The place and the cause, if some bytes could not be decoded.
    pub fn loss(&self) -> Option<String> {
        let place = self.place(self.stray_bytes_in(&self.text)?);
        Some(format!(
            "{place}: this line is not in {}",
            self.encoding_name()
        ))
    }

    /// The same for a header or a page, with what the user can do about it.
    pub fn loss_with_advice(&self) -> Option<String> {
        Some(format!("{}. {STRAY_BYTES_ADVICE}", self.loss()?))
    }

    /// The `file:line` of an offset into the text.
    fn place(&self, offset: usize) -> String {
        let line = line_of(self.text.as_bytes(), offset);
        format!("{}:{line}", self.path.display())
    }

    /// The text, or an error if some bytes could not be decoded.
    pub fn into_whole_text(self) -> Result<String> {
        if let Some(loss) = self.loss() {
            bail!("{loss}: save the file as UTF-8");
        }
        Ok(self.text)
    }
}

/// A header, with its lines ending where clang ends them and its offsets unchanged.
pub fn read_header(path: &Path) -> Result<Vec<u8>> {
    Ok(without_bare_returns(read_file(path)?))
}

fn with_line_feeds(text: &str) -> String {
    if !text.contains('\r') {
        return text.into();
    }
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// A part of a header as libclang read it, which is UTF-8. Stray bytes become U+FFFD.
pub fn decode(bytes: &[u8]) -> String {
    with_line_feeds(&UTF_8.decode_with_bom_removal(bytes).0)
}

/// A header as clang understands it, with its offsets unchanged: a `\r` alone ends a line, and a
/// NUL in a comment is a space.
pub(crate) fn normalized(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes = without_bare_returns(bytes);
    if bytes.contains(&0) {
        let nuls = bytes.iter_mut().filter(|byte| **byte == 0);
        nuls.for_each(|byte| *byte = b' ');
    }
    bytes
}

/// With `\n` for each `\r` that ends a line alone.
fn without_bare_returns(mut bytes: Vec<u8>) -> Vec<u8> {
    if !bytes.contains(&b'\r') {
        return bytes;
    }
    for at in 0..bytes.len() {
        if bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n') {
            bytes[at] = b'\n';
        }
    }
    bytes
}
