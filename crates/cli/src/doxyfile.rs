//! The settings of a Doxyfile that describe a project.

use crate::markdown::read_text;
use crate::report::Report;
use anyhow::{Context, Result, bail, ensure};
use bindery_parse::Selection;
use regex::{Captures, Regex};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

const DEEPEST_INCLUDE: usize = 10;

/// Where the site goes if no setting says so. Doxygen's own pages may be in `html`.
const DEFAULT_OUT: &str = "bindery-site";

/// What to document, and how.
#[derive(Default)]
pub struct Project {
    pub name: Option<String>,
    pub brief: Option<String>,
    pub selection: Selection,
    pub clang_args: Vec<String>,
    pub main_page: Option<PathBuf>,
    pub out: Option<PathBuf>,
}

pub fn is_doxyfile(path: &Path) -> bool {
    let name = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let endings = ["doxyfile", ".doxy", ".doxygen", ".cfg", ".conf"];
    name.starts_with("doxyfile") || endings.iter().any(|it| name.ends_with(it))
}

#[derive(Default)]
struct Setting {
    /// The text after each `=` or `+=`.
    parts: Vec<String>,
    /// `file:line`.
    origin: String,
}

impl Setting {
    /// Spaces and commas part the words, except between quotes.
    fn words(&self) -> Vec<String> {
        static WORD: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#""((?:\\"|[^"])*)"|((?:\([^\s)]*\)|"[^"]*"|[^\s,])+)"#)
                .expect("the pattern is valid")
        });
        let words = self.parts.iter().flat_map(|part| WORD.captures_iter(part));
        let words = words.map(|it| it.extract::<1>().1[0].replace("\\\"", "\""));
        words.filter(|it| !it.is_empty()).collect()
    }

    fn text(&self) -> Option<String> {
        let whole = self.parts.join(" ");
        let bare = whole.strip_prefix('"').and_then(|it| it.strip_suffix('"'));
        Some(bare.unwrap_or(&whole).trim().replace("\\\"", "\"")).filter(|it| !it.is_empty())
    }
}

#[derive(Default)]
struct Settings(BTreeMap<String, Setting>);

impl Settings {
    fn read(&mut self, path: &Path, depth: usize) -> Result<()> {
        static LINE: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"^(@?[A-Za-z]\w*)\s*(\+?)=(.*)$").expect("the pattern is valid")
        });
        static VARIABLE: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"\$\((\w+)\)").expect("the pattern is valid"));
        static COMMENT: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"^((?:"[^"]*"|[^"])*?)(?:^|\s)#.*$"#).expect("the pattern is valid")
        });
        let text = read_text(path)?;
        ensure!(
            !text.contains('\0'),
            "{} is a binary file, or in UTF-16: save it as UTF-8",
            path.display()
        );
        let mut lines = text
            .lines()
            .map(|it| COMMENT.replace(it, "$1").trim().to_owned())
            .zip(1..);
        while let Some((mut line, number)) = lines.next() {
            while line.ends_with('\\') {
                line.pop();
                line.extend([" ".into(), lines.next().unwrap_or_default().0]);
            }
            let origin = format!("{}:{number}", path.display());
            let line = VARIABLE.replace_all(&line, |it: &Captures| {
                std::env::var(&it[1]).unwrap_or_default()
            });
            let Some((_, [name, adds, value])) = LINE.captures(&line).map(|it| it.extract()) else {
                ensure!(
                    line.trim().is_empty(),
                    "{origin}: this is no setting of the form `NAME = value`"
                );
                continue;
            };
            if name == "@INCLUDE" {
                ensure!(
                    depth < DEEPEST_INCLUDE,
                    "{origin}: `@INCLUDE` nests more than {DEEPEST_INCLUDE} deep"
                );
                let name = value.trim().trim_matches('"');
                let folders = self
                    .0
                    .get("@INCLUDE_PATH")
                    .map(Setting::words)
                    .unwrap_or_default();
                let names = [name.into()]
                    .into_iter()
                    .chain(folders.iter().map(|it| Path::new(it).join(name)));
                let found = names
                    .flat_map(|it: PathBuf| [path.with_file_name(&it), it])
                    .find(|it| it.is_file());
                self.read(
                    &found.with_context(|| format!("{origin}: `{name}` is not there"))?,
                    depth + 1,
                )?;
                continue;
            }
            let setting = self.0.entry(name.into()).or_default();
            if adds.is_empty() {
                setting.parts.clear();
            }
            setting.parts.push(value.trim().into());
            setting.origin = origin;
        }
        Ok(())
    }

    fn take(&mut self, name: &str) -> Setting {
        self.0.remove(name).unwrap_or_default()
    }
}

impl Project {
    pub fn read(path: &Path, report: &Report) -> Result<Self> {
        let mut settings = Settings::default();
        settings.read(path, 0)?;
        let input = settings.take("INPUT");
        let inputs = input.words();
        // Doxygen starts from the current folder, which is mostly the Doxyfile's own.
        let own = path.parent().unwrap_or(path);
        let lacks = |base: &Path| {
            inputs
                .iter()
                .filter(|it| !joined(base, it).exists())
                .count()
        };
        let base = if lacks("".as_ref()) < lacks(own) {
            "".as_ref()
        } else {
            own
        };
        if let Some(missing) = inputs.iter().find(|it| !joined(base, it).exists()) {
            bail!(
                "{}: INPUT names `{missing}`, which is not there",
                input.origin
            );
        }
        let in_base =
            |words: Vec<String>| words.iter().map(|it| joined(base, it)).collect::<Vec<_>>();
        let mut paths = in_base(if inputs.is_empty() {
            vec![".".into()]
        } else {
            inputs.clone()
        });
        paths.retain(|it| !Selection::is_source(it));
        ensure!(
            !paths.is_empty(),
            "{}: INPUT names only source files, and Bindery reads headers",
            input.origin
        );

        let recursive = settings.take("RECURSIVE");
        let is_flat = match recursive.text().map(|it| it.to_uppercase()).as_deref() {
            Some("YES" | "TRUE" | "1") => false,
            Some("NO" | "FALSE" | "0") | None => true,
            Some(other) => bail!(
                "{}: RECURSIVE is YES or NO, not `{other}`",
                recursive.origin
            ),
        };
        let folders = in_base(settings.take("INCLUDE_PATH").words());
        let folders = folders.iter().map(|it| format!("-I{}", it.display()));
        let macros = settings.take("PREDEFINED").words().into_iter().map(|it| {
            match it.starts_with("__cplusplus") {
                true => "-xc++".into(),
                false => format!("-D{}", it.replacen(":=", "=", 1)),
            }
        });
        let main = settings.take("USE_MDFILE_AS_MAINPAGE");
        let main_page = main.text().map(|name| {
            let folders = [base].into_iter().chain(paths.iter().map(PathBuf::as_path));
            let below = paths
                .iter()
                .flat_map(walkdir::WalkDir::new)
                .flatten()
                .map(|it| it.into_path());
            let mut places = folders
                .map(|it| joined(it, &name))
                .chain(below.filter(|it| it.ends_with(&name)));
            let found = places.find(|it| it.is_file());
            found.with_context(|| format!("{}: the main page `{name}` is not there", main.origin))
        });
        let project = Self {
            name: settings.take("PROJECT_NAME").text(),
            brief: settings.take("PROJECT_BRIEF").text(),
            main_page: main_page.transpose()?,
            clang_args: folders.chain(macros).collect(),
            out: Some(joined(
                base,
                &settings
                    .take("OUTPUT_DIRECTORY")
                    .text()
                    .unwrap_or(DEFAULT_OUT.into()),
            )),
            selection: Selection {
                paths,
                is_flat,
                patterns: settings.take("FILE_PATTERNS").words(),
                exclude: in_base(settings.take("EXCLUDE").words()),
                exclude_patterns: settings.take("EXCLUDE_PATTERNS").words(),
                strip: in_base(settings.take("STRIP_FROM_PATH").words()),
            },
        };
        let others = crate::source::counted(settings.0.len(), "other setting");
        report.note(&format!("left aside {others} of {}", path.display()));
        Ok(project)
    }
}

/// A Doxyfile from Windows has backslashes.
fn joined(base: &Path, path: &str) -> PathBuf {
    base.join(path.replace('\\', "/"))
}
