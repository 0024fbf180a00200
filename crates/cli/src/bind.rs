//! `bindery bind`: headers in, crates out.
//!
//! The arguments become an `ApiConfig`, unless an `api.toml` is given. The model is then parsed,
//! analysed and printed as crates that build with no checkout of Bindery.

use crate::foreign_crate::refuse_foreign_crate;
use crate::library;
use crate::report::{Report, counted};
use crate::source::{self, Source};
use anyhow::{Result, bail, ensure};
use bindery_analyse::TypeRecord;
use bindery_model::{Api, Kind, Model, Status};
use bindery_parse::{ApiConfig, Parsed, Selection, Unbound};
use clap::error::ErrorKind;
use std::path::{Path, PathBuf};

/// `unbound.tsv` has the rest.
const MOST_LISTED: usize = 30;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  bindery bind /usr/include/zlib.h --out crates --name zlib --library z
  bindery bind include --out crates --name lamp --overlay overlay -- -DLAMP_EXTRAS
  bindery bind api.toml --out crates")]
pub struct Options {
    /// C headers and folders of them; or one api.toml
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The folder for the crates NAME, NAME-sys and NAME-runtime
    #[arg(short, long, value_name = "DIR")]
    out: PathBuf,
    /// The crate's name [default for an api.toml: its own]
    #[arg(long, value_parser = crate_name)]
    name: Option<String>,
    /// The library to load: `z` for libz.so, or a file [default: NAME]
    #[arg(long, value_name = "LIB")]
    library: Option<String>,
    /// A folder of overlay files, which describe safe wrappers
    #[arg(long, value_name = "DIR")]
    overlay: Option<PathBuf>,
    #[command(flatten)]
    source: source::Options,
}

fn crate_name(name: &str) -> Result<String> {
    let is_plain = |letter| matches!(letter, 'a'..='z' | '0'..='9' | '-' | '_');
    ensure!(
        name.starts_with(char::is_alphabetic) && name.chars().all(is_plain),
        "a name has only lower-case letters, digits, `-` and `_`, and starts with a letter"
    );
    Ok(name.into())
}

pub fn run(options: &Options, report: &Report) -> Result<()> {
    crate::refuse_file_as_folder(&options.out)?;
    let (parsed, mut record) = read(options, report)?;
    source::relay(&parsed, report);
    let (unbound, notes) = (unbound_table(&parsed), unbound_notes(&parsed, options));
    let folder = options.out.join(&parsed.model.api.name);
    let analysis = source::analyse(parsed.model, &mut record, Some(&folder), report)?;
    report.during("Writing the crates", || {
        let output = bindery_emit::standalone_crates(&analysis, &options.out, unbound)?;
        for package in bindery_emit::standalone_folders(&analysis.model().api) {
            refuse_foreign_crate(&options.out.join(package))?;
        }
        source::write(&output, &record, report)
    })?;
    notes.iter().for_each(|note| report.note(note));
    report.tell(&summary(analysis.model(), &folder));
    Ok(())
}

fn read(options: &Options, report: &Report) -> Result<(Parsed, TypeRecord)> {
    let source = Source::of(&options.paths)?;
    let library =
        |name: &str| library::describe(name, options.library.as_deref().unwrap_or(name), report);
    let mut config = match (&source, &options.name) {
        (Source::Doxyfile(path), _) => {
            bail!("{} is for `bindery doc`: name the headers", path.display())
        }
        (Source::Headers, Some(name)) => ApiConfig::of_library(library(name)?),
        (Source::Headers, None) => clap::Error::raw(
            ErrorKind::MissingRequiredArgument,
            "`--name NAME` is needed: the crate's name\n",
        )
        .exit(),
        (Source::ApiToml(path), name) => {
            let mut config = ApiConfig::read_file(path)?;
            ensure!(
                config.wrapper().is_some(),
                "{} has no `headers.wrapper`, and only C can be bound",
                path.display()
            );
            if options.library.is_some() || !config.has_library() {
                config.set_library(library(&name.clone().unwrap_or(config.api().name))?);
            }
            config.bind_only();
            config
        }
    };
    if let Some(folder) = &options.overlay {
        ensure!(
            folder.is_dir(),
            "the overlay {} is not a folder",
            folder.display()
        );
        config.set_overlay(folder);
    }
    if let Some(name) = options.name.clone() {
        config.set_api(Api {
            name,
            ..config.api()
        });
    }
    let parsed = report.during("Reading the headers", || match source {
        Source::ApiToml(path) => options.source.read(&config, path),
        _ => {
            let headers = options.source.headers(Selection {
                paths: options.paths.clone(),
                ..Selection::default()
            })?;
            let (args, limits) = (options.source.clang_args(&[])?, &options.source.limits);
            limits.enforce(headers.bytes(), || headers.bind(&config, &args))
        }
    })?;
    let record = TypeRecord::read(config.overlay())?;
    let record = record.with_copy_in(&options.out, &parsed.model.api.name)?;
    Ok((parsed, record))
}

fn unbound_table(parsed: &Parsed) -> String {
    let rows = parsed.unbound.iter().map(|Unbound { item, reason }| {
        let item = &parsed.model.items[*item];
        let (kind, file) = (
            format!("{:?}", item.kind).to_lowercase(),
            &parsed.model.files[item.place.file].path,
        );
        format!(
            "{}\t{kind}\t{file}:{}\t{reason}\n",
            item.qualified_name, item.place.line
        )
    });
    format!("name\tkind\tplace\treason\n{}", rows.collect::<String>())
}

fn unbound_notes(parsed: &Parsed, options: &Options) -> Vec<String> {
    let model = &parsed.model;
    let functions = parsed
        .unbound
        .iter()
        .filter_map(|Unbound { item, reason }| {
            let item = &model.items[*item];
            (item.kind == Kind::Function).then(|| {
                let place = source::place(model, &parsed.paths, item.place);
                format!("{place}: `{}` is not bound: {reason}", item.name)
            })
        });
    let mut notes = Vec::from_iter(functions.take(MOST_LISTED));
    if !parsed.unbound.is_empty() {
        let table = format!("{}-sys/unbound.tsv", model.api.name);
        notes.push(format!(
            "{} has the {} that could not be bound",
            options.out.join(table).display(),
            counted(parsed.unbound.len(), "declaration")
        ));
    }
    notes
}

fn summary(model: &Model, folder: &Path) -> String {
    let statuses = model
        .bound_functions()
        .filter_map(|(item, _)| Some(item.coverage.as_ref()?.status));
    let wrapped = statuses.filter(|status| *status != Status::Raw).count();
    let bound = counted(model.bound_functions().count(), "function");
    format!(
        "Bound {bound} and wrapped {wrapped}. The crate is {}",
        folder.display()
    )
}
