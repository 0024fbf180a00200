//! The syntax of a Doxyfile: lines of `NAME = value`, with `+=`, `@INCLUDE` and `$(VARIABLE)`.
//!
//! Whoever gives a setting its meaning takes it out by name, so what is left over has none.

use anyhow::{Context, Result, bail, ensure};
use bindery_parse::{Encoding, TextFile};
use regex::{Captures, Regex};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

const DEEPEST_INCLUDE: usize = 10;
const MOST_INCLUDES: usize = 100;

/// One setting. If the Doxyfile lacks it, it has no words.
#[derive(Default)]
pub struct Setting {
    /// In upper case, however it was written.
    pub name: String,
    /// The `file:line` that last changed it.
    pub origin: String,
    /// The first `$(VARIABLE)` in it that the environment lacks.
    pub unset_variable: Option<String>,
    /// The text after each `=` or `+=`.
    parts: Vec<String>,
}

impl Setting {
    /// Spaces and commas part the words, except between quotes or brackets.
    pub fn words(&self) -> Vec<String> {
        static WORD: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#""((?:\\"|[^"])*)"|((?:\([^\s)]*\)|\[[^\s\]]*\]|"[^"]*"|[^\s,])+)"#)
                .expect("the pattern is valid")
        });
        let words = self.parts.iter().flat_map(|part| WORD.captures_iter(part));
        let words = words.map(|word| word.extract::<1>().1[0].replace("\\\"", "\""));
        words.filter(|word| !word.is_empty()).collect()
    }

    /// The text after each `=` or `+=`, for a setting whose words have rules of their own.
    pub fn parts(&self) -> &[String] {
        &self.parts
    }

    /// The whole value without its quotes, unless it is empty.
    pub fn text(&self) -> Option<String> {
        let whole = self.parts.join(" ");
        let bare = whole
            .strip_prefix('"')
            .and_then(|rest| rest.strip_suffix('"'));
        Some(bare.unwrap_or(&whole).trim().replace("\\\"", "\"")).filter(|text| !text.is_empty())
    }

    /// Whether it is YES or NO. It is `None` where Doxygen would take its default.
    pub fn yes_or_no(&self) -> Result<Option<bool>> {
        let Some(text) = self.text() else {
            return Ok(None);
        };
        match &*text.to_uppercase() {
            "YES" | "TRUE" | "1" | "ALL" => Ok(Some(true)),
            "NO" | "FALSE" | "0" | "NONE" => Ok(Some(false)),
            _ => bail!("{}: {} is YES or NO, not `{text}`", self.origin, self.name),
        }
    }

    /// The encoding that it names, or UTF-8.
    pub fn encoding(&self) -> Result<Encoding> {
        let named = self.text().map(|name| Encoding::named(&name)).transpose();
        Ok(named.context(self.origin.clone())?.unwrap_or_default())
    }
}

/// The settings of a Doxyfile and of the files that it includes.
#[derive(Default)]
pub struct Settings {
    by_name: BTreeMap<String, Setting>,
    /// What `DOXYFILE_ENCODING` said last.
    encoding: Encoding,
    /// The value of `@INCLUDE_PATH`.
    include_folders: Vec<String>,
    include_count: usize,
}

impl Settings {
    pub fn read(path: &Path) -> Result<Self> {
        let mut settings = Self::default();
        settings.add_file(path, 0)?;
        settings.take("DOXYFILE_ENCODING");
        settings.take("@INCLUDE_PATH");
        Ok(settings)
    }

    /// Takes out the setting with this name, which is in upper case.
    pub fn take(&mut self, name: &str) -> Setting {
        self.by_name.remove(name).unwrap_or_else(|| Setting {
            name: name.into(),
            ..Setting::default()
        })
    }

    /// The same, without taking it out.
    pub fn peek(&self, name: &str) -> Option<&Setting> {
        self.by_name.get(name)
    }

    /// The settings that nothing has taken, in order of name.
    pub fn into_rest(self) -> impl Iterator<Item = Setting> {
        self.by_name.into_values()
    }

    fn add_file(&mut self, path: &Path, depth: usize) -> Result<()> {
        let file = self.decode(path)?;
        for (line, origin) in logical_lines(&file) {
            ensure!(
                file.stray_bytes_in(&line).is_none(),
                "{origin}: this line is not in {}: save the file as UTF-8, or name its encoding in DOXYFILE_ENCODING",
                file.encoding_name()
            );
            let Some((setting, adds)) = assignment(&line, origin)? else {
                continue;
            };
            if setting.name == "@INCLUDE" {
                self.include(path, &setting, depth)?;
                continue;
            }
            let earlier = self.by_name.entry(setting.name.clone()).or_default();
            if !adds {
                *earlier = Setting::default();
            }
            earlier.parts.extend(setting.parts);
            earlier.unset_variable = earlier.unset_variable.take().or(setting.unset_variable);
            (earlier.name, earlier.origin) = (setting.name, setting.origin);
            if earlier.name == "@INCLUDE_PATH" {
                self.include_folders = earlier.words();
            }
        }
        Ok(())
    }

    /// A file names its own encoding on any of its lines, or has that of the one before it.
    fn decode(&mut self, path: &Path) -> Result<TextFile> {
        let file = TextFile::read(path, Encoding::default())?;
        let settings =
            logical_lines(&file).filter_map(|(line, origin)| assignment(&line, origin).ok()?);
        let named = settings.filter(|(setting, _)| setting.name == "DOXYFILE_ENCODING");
        if let Some((setting, _)) = named.last() {
            self.encoding = setting.encoding()?;
        }
        TextFile::read(path, self.encoding)
    }

    fn include(&mut self, from: &Path, include: &Setting, depth: usize) -> Result<()> {
        let origin = &include.origin;
        self.include_count += 1;
        ensure!(
            depth < DEEPEST_INCLUDE,
            "{origin}: `@INCLUDE` nests more than {DEEPEST_INCLUDE} deep"
        );
        ensure!(
            self.include_count <= MOST_INCLUDES,
            "{origin}: this passes the limit of {MOST_INCLUDES} uses of `@INCLUDE`"
        );
        let name = include.text().unwrap_or_default().replace('\\', "/");
        let in_folders = (self.include_folders.iter())
            .map(|folder| Path::new(&folder.replace('\\', "/")).join(&name));
        let found = [PathBuf::from(&name)]
            .into_iter()
            .chain(in_folders)
            .flat_map(|path| [from.with_file_name(&path), path])
            .find(|path| path.exists() && !path.is_dir());
        let found = found.with_context(|| format!("{origin}: `{name}` is not there"))?;
        self.add_file(&found, depth + 1)
    }
}

/// The lines without their comments and joined where they end in `\`, each with its `file:line`.
fn logical_lines(file: &TextFile) -> impl Iterator<Item = (String, String)> {
    static COMMENT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"^((?:"(?:\\.|[^"\\])*"|[^"])*?)(?:^|\s)#.*$"#).expect("the pattern is valid")
    });
    let lines = file.text.lines();
    let mut lines = lines
        .map(|line| COMMENT.replace(line, "$1").trim().to_owned())
        .zip(1..);
    std::iter::from_fn(move || {
        let (mut line, number) = lines.next()?;
        while line.ends_with('\\') {
            line.pop();
            line.extend([" ".into(), lines.next().unwrap_or_default().0]);
        }
        Some((line, format!("{}:{number}", file.path.display())))
    })
}

/// What a line sets, and whether it does so with `+=`. An empty line sets nothing.
fn assignment(line: &str, origin: String) -> Result<Option<(Setting, bool)>> {
    static LINE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?s)^(@?[A-Za-z]\w*)\s*(\+?)=(.*)$").expect("the pattern is valid")
    });
    static VARIABLE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\$\((\w+)\)").expect("the pattern is valid"));
    let mut unset_variable = None;
    let line = VARIABLE.replace_all(line, |found: &Captures| {
        std::env::var(&found[1]).unwrap_or_else(|_| {
            unset_variable.get_or_insert_with(|| found[1].to_owned());
            String::new()
        })
    });
    let Some((_, [name, plus, value])) = LINE.captures(&line).map(|found| found.extract()) else {
        ensure!(
            line.trim().is_empty(),
            "{origin}: this is no setting of the form `NAME = value`"
        );
        return Ok(None);
    };
    let setting = Setting {
        name: name.to_uppercase(),
        origin,
        unset_variable,
        parts: vec![value.trim().into()],
    };
    Ok(Some((setting, !plus.is_empty())))
}
