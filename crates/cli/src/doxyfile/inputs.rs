//! The settings that say which files are read, and in which encoding.

use super::settings::{Setting, Settings};
use crate::report::Report;
use anyhow::{Context, Result, bail, ensure};
use bindery_parse::{Encoding, Encodings, Selection};
use std::path::{Path, PathBuf};

/// The folder from which a Doxyfile's paths start.
pub struct Base(PathBuf);

impl Base {
    /// Doxygen starts from the current folder, which is mostly the Doxyfile's own.
    pub fn of(doxyfile: &Path, input: &Setting) -> Self {
        let own = Self(doxyfile.parent().unwrap_or(doxyfile).to_owned());
        let current = Self(PathBuf::new());
        let lacks = |base: &Self| {
            let paths = base.paths(input);
            paths.iter().filter(|path| !path.exists()).count()
        };
        if lacks(&current) < lacks(&own) {
            current
        } else {
            own
        }
    }

    pub fn join(&self, path: &str) -> PathBuf {
        joined(&self.0, path)
    }

    /// Each word of a setting, as a path.
    pub fn paths(&self, setting: &Setting) -> Vec<PathBuf> {
        setting.words().iter().map(|word| self.join(word)).collect()
    }
}

/// A Doxyfile from Windows has backslashes.
fn joined(base: &Path, path: &str) -> PathBuf {
    base.join(path.replace('\\', "/"))
}

pub fn selection(
    doxyfile: &Path,
    base: &Base,
    input: &Setting,
    settings: &mut Settings,
    report: &Report,
) -> Result<Selection> {
    let (exclude, exclude_patterns) = (settings.take("EXCLUDE"), settings.take("EXCLUDE_PATTERNS"));
    let patterns = settings.take("FILE_PATTERNS");
    let symbols = settings.peek("EXCLUDE_SYMBOLS");
    for setting in [&exclude, &exclude_patterns, &patterns]
        .into_iter()
        .chain(symbols)
    {
        if let Some(variable) = &setting.unset_variable {
            report.warning(&format!(
                "{}: {} uses `$({variable})`, which is not set",
                setting.origin, setting.name
            ));
        }
    }
    // INPUT does not always show where paths start, and a wrong guess must not undo an exclusion.
    let excluded = exclude.words().into_iter().map(|word| {
        let folders = [&*base.0, "".as_ref(), doxyfile.parent().unwrap_or(doxyfile)];
        let mut paths = folders.iter().map(|folder| joined(folder, &word));
        paths.find(|path| path.exists())
    });
    let paths = input_paths(base, input)?;
    Ok(Selection {
        main_page: main_page(&settings.take("USE_MDFILE_AS_MAINPAGE"), base, &paths)?,
        paths,
        is_flat: settings.take("RECURSIVE").yes_or_no()? != Some(true),
        patterns: patterns.words(),
        exclude: excluded.flatten().collect(),
        exclude_patterns: exclude_patterns.words(),
        skips_links: settings.take("EXCLUDE_SYMLINKS").yes_or_no()? == Some(true),
        strip: base.paths(&settings.take("STRIP_FROM_PATH")),
        encodings: encodings(settings)?,
        doxyfile: Some(doxyfile.to_owned()),
        visibility: super::hiding::visibility(settings)?,
    })
}

fn input_paths(base: &Base, input: &Setting) -> Result<Vec<PathBuf>> {
    let (words, origin) = (input.words(), &input.origin);
    if let Some(variable) = &input.unset_variable {
        // What is left of such a path would be the whole folder, or the whole disk.
        ensure!(
            !words.is_empty() && !words.iter().any(|word| word == "/"),
            "{origin}: INPUT uses `$({variable})`, which is not set"
        );
    }
    if let Some(missing) = words.iter().find(|word| !base.join(word).exists()) {
        bail!("{origin}: INPUT names `{missing}`, which is not there");
    }
    if words.is_empty() {
        return Ok(vec![base.join(".")]);
    }
    let mut paths = base.paths(input);
    paths.retain(|path| path.is_dir() || !Selection::is_source(path));
    ensure!(
        !paths.is_empty(),
        "{origin}: INPUT names only source files, and Bindery reads headers"
    );
    Ok(paths)
}

fn encodings(settings: &mut Settings) -> Result<Encodings> {
    let usual = settings.take("INPUT_ENCODING").encoding()?;
    let by_glob = settings.take("INPUT_FILE_ENCODING");
    let words = by_glob.words();
    let rules = words.iter().map(|word| {
        let (glob, name) = word
            .split_once('=')
            .with_context(|| format!("`{word}` is not of the form `pattern=encoding`"))?;
        Ok((glob, Encoding::named(name)?))
    });
    let rules = rules.collect::<Result<Vec<_>>>();
    rules
        .and_then(|rules| Encodings::new(usual, &rules))
        .context(by_glob.origin)
}

/// The file that `USE_MDFILE_AS_MAINPAGE` means. Its name alone will do for one among the inputs.
fn main_page(setting: &Setting, base: &Base, inputs: &[PathBuf]) -> Result<Option<PathBuf>> {
    let Some(name) = setting.text() else {
        return Ok(None);
    };
    let tail = joined("".as_ref(), &name);
    let below = inputs.iter().flat_map(|input| {
        let walk = walkdir::WalkDir::new(input).sort_by_file_name();
        walk.into_iter().flatten().map(walkdir::DirEntry::into_path)
    });
    let found = [base.join(&name)]
        .into_iter()
        .chain(inputs.iter().map(|input| input.join(&tail)))
        .chain(below.filter(|path| path.ends_with(&tail)))
        .find(|path| path.exists() && !path.is_dir());
    let origin = &setting.origin;
    found
        .map(Some)
        .with_context(|| format!("{origin}: the main page `{name}` is not there"))
}
