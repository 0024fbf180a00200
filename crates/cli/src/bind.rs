//! `bindery bind`: headers in, crates out.

use crate::library;
use crate::report::{Report, counted};
use crate::source::{self, Source};
use anyhow::{Result, bail, ensure};
use bindery_emit::TypeRecord;
use bindery_model::{Kind, Model, Status};
use bindery_parse::{ApiConfig, Parsed, Selection, Unbound};
use clap::error::ErrorKind;
use std::path::PathBuf;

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
    let is_plain = |it| matches!(it, 'a'..='z' | '0'..='9' | '-' | '_');
    ensure!(
        name.starts_with(char::is_alphabetic) && name.chars().all(is_plain),
        "a name has only lower-case letters, digits, `-` and `_`, and starts with a letter"
    );
    Ok(name.into())
}

pub fn run(options: &Options, report: &Report) -> Result<()> {
    crate::refuse_file_as_folder(&options.out)?;
    let (mut parsed, record) = read(options, report)?;
    source::relay(&parsed, report);
    carry_comments(&mut parsed.model);
    let unbound = unbound_table(&parsed);
    report.during("Writing the crates", || {
        let output = bindery_emit::standalone_crates(&mut parsed.model, &options.out, unbound)?;
        output.write()
    })?;
    source::save(&record, report)?;
    sum_up(&parsed, options, report);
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
    let mut parsed = report.during("Reading the headers", || match source {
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
    parsed.model.api.name = options.name.clone().unwrap_or(config.api().name);
    let manual = options.out.join(&parsed.model.api.name).join("src/manual");
    let record = source::review(&mut parsed, &config, &options.out, &manual)?;
    Ok((parsed, record))
}

/// The headers are the user's own, so their comments may go into the crates.
fn carry_comments(model: &mut Model) {
    for item in model
        .items
        .iter_mut()
        .filter(|it| it.abi.is_some() && !it.doc.is_empty())
    {
        // The rest of a comment speaks of parameters that a wrapper may lack.
        let brief = bindery_site::rustdoc(&bindery_site::brief(&item.doc));
        for wrapper in item.wrappers.iter_mut().filter(|it| it.summary.is_empty()) {
            wrapper.summary.clone_from(&brief);
        }
        item.summary = format!("{}\n\n{}", item.summary, bindery_site::rustdoc(&item.doc));
    }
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

fn sum_up(parsed: &Parsed, options: &Options, report: &Report) {
    let (model, name) = (&parsed.model, &parsed.model.api.name);
    let unbound = parsed
        .unbound
        .iter()
        .map(|it| (&model.items[it.item], it.reason));
    for (item, reason) in unbound
        .filter(|(it, _)| it.kind == Kind::Function)
        .take(MOST_LISTED)
    {
        report.note(&format!(
            "{}: `{}` is not bound: {reason}",
            source::place(parsed, item.place),
            item.name
        ));
    }
    if !parsed.unbound.is_empty() {
        let table = options.out.join(format!("{name}-sys/unbound.tsv"));
        report.note(&format!(
            "{} has the {} that could not be bound",
            table.display(),
            counted(parsed.unbound.len(), "declaration")
        ));
    }
    let statuses = model
        .bound_functions()
        .filter_map(|(it, _)| Some(it.coverage.as_ref()?.status));
    let wrapped = statuses.filter(|it| *it != Status::Raw).count();
    let bound = counted(model.bound_functions().count(), "function");
    report.tell(&format!(
        "Bound {bound} and wrapped {wrapped}. The crate is {}",
        options.out.join(name).display()
    ));
}
