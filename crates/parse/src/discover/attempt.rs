//! One reading of the headers, in one language and order, with each error assigned to a header.
//!
//! clang reads a main file that exists only in memory and imports each header. An `#error` after each
//! import marks its end among the diagnostics, so that even an error without a useful place has a header.

use super::includes::{Graph, Import};
use super::selection::Origin;
use anyhow::Result;
use bindery_ctext::line_of;
use bindery_frontend::clang::{Diagnostic, FileId, Inclusion, Input, Unit};
use bindery_frontend::config::Visibility;
use bindery_frontend::input::limits;
use bindery_frontend::input::text::read_header;
use bindery_frontend::sources::{CommentRule, Sources};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

/// Each import takes three lines of the main file. The second exposes a declaration that the
/// header leaves unfinished, and the third is an error that marks where the header's own errors end.
const LINES_EACH: usize = 3;
const END: &str = "extern int bindery_end_of_header;\n#error\n";

struct Fault {
    header: usize,
    import: usize,
    /// With its place.
    message: String,
    /// The header is sound, but stands inside a bracket that an earlier one leaves open.
    is_enclosed: bool,
}

pub(super) struct Attempt<'a> {
    graph: &'a Graph,
    imports: Vec<Import>,
    args: Vec<String>,
    unit: Unit,
    faults: Vec<Fault>,
    /// The optional imports that do not compile.
    failed: HashSet<usize>,
    /// The headers that count as read.
    read: HashMap<FileId, usize>,
}

fn main_file(
    graph: &Graph,
    imports: impl Iterator<Item = Import>,
    end: &str,
    args: &[String],
) -> Input {
    let lines = imports.map(|import| {
        format!(
            "#import \"{}\"\n{end}",
            graph.headers[import.header].path.display()
        )
    });
    Input {
        // It is never on the disk, and so has no neighbours to include by mistake.
        path: "/bindery/all headers.h".into(),
        text: lines.collect::<String>().into(),
        args: args.to_vec(),
        decoded: graph.decoded.clone(),
    }
}

impl<'a> Attempt<'a> {
    pub(super) fn new(
        graph: &'a Graph,
        imports: Vec<Import>,
        dialect: &[&str],
        args: &[String],
    ) -> Result<Self> {
        let own = [
            "-w",
            "-ferror-limit=0",
            "-fno-spell-checking",
            "-fno-ms-compatibility",
            limits::NESTING,
        ];
        let own = dialect.iter().chain(&own).map(|flag| flag.to_string());
        let folders = graph
            .folders
            .iter()
            .map(|(flag, folder)| format!("{flag}{}", folder.display()));
        let args: Vec<_> = own.chain(args.iter().cloned()).chain(folders).collect();
        let unit = main_file(graph, imports.iter().copied(), END, &args).parse()?;
        let mut attempt = Self {
            graph,
            imports,
            args,
            unit,
            faults: Vec::new(),
            failed: HashSet::new(),
            read: HashMap::new(),
        };
        attempt.assign_errors()?;
        Ok(attempt)
    }

    fn assign_errors(&mut self) -> Result<()> {
        let import_of = |line: u32| (line as usize).saturating_sub(1) / LINES_EACH;
        let mut files = HashMap::new();
        for file in self.unit.files().iter().skip(1) {
            let header = self.graph.index_of(&file.path);
            let header = header.filter(|at| self.graph.headers[*at].origin != Origin::Dependency);
            files
                .entry(file.id)
                .or_insert((header, file.main_file_line.map_or(0, import_of)));
        }
        let (mut current, mut first_left_open) = (0, usize::MAX);
        for error in self.unit.errors() {
            let (bare, cause) = (error.bare_message(), error.cause().to_owned());
            let Diagnostic {
                main_file_line,
                position,
                note,
                ..
            } = error;
            let mut import = current.min(self.imports.len() - 1);
            let mut file = position.map(|at| at.file);
            let opened = note.and_then(|(at, text)| Some((at.file, files.get(&at.file)?.1, text)));
            let message = match (main_file_line, opened) {
                (Some(line), _) if cause.is_empty() => {
                    current = import_of(line) + 1;
                    continue;
                }
                // A bracket that a header leaves open is missed at the very end.
                (Some(_), Some((at, within, note))) => {
                    (import, file) = (within, Some(at));
                    if cause.starts_with("expected '}'") {
                        first_left_open = first_left_open.min(import);
                    }
                    note.replacen("note: ", &format!("{cause} "), 1)
                }
                (Some(line), None) if line as usize % LINES_EACH != 1 => {
                    let path = &self.graph.headers[self.imports[import].header].path;
                    let bytes = read_header(path)?;
                    let last = line_of(&bytes, bytes.trim_ascii_end().len());
                    format!(
                        "{}:{last}: the header ends inside a declaration",
                        path.display()
                    )
                }
                (Some(_), None) => cause,
                _ if position.is_none() && !cause.contains("file not found") => {
                    anyhow::bail!("in the arguments for clang: {cause}")
                }
                _ => bare,
            };
            let own = file.and_then(|id| files.get(&id)?.0);
            let header = own.unwrap_or(self.imports[import].header);
            match self.imports[import].is_optional {
                true => drop(self.failed.insert(import)),
                false => self.faults.push(Fault {
                    header,
                    import,
                    message,
                    is_enclosed: false,
                }),
            }
        }
        // clang finds no fault in declarations that have slipped into another header's function.
        let enclosed = (files.values())
            .filter_map(|(header, import)| Some((*import, (*header)?)))
            .filter(|(import, _)| *import > first_left_open);
        let mut in_order = BTreeSet::new();
        in_order.extend(enclosed);
        for (import, header) in in_order {
            self.fail_enclosed(header, import, first_left_open);
        }
        let kept = files
            .into_iter()
            .filter(|(_, (_, import))| !self.failed.contains(import));
        self.read = kept
            .filter_map(|(id, (header, _))| Some((id, header?)))
            .collect();
        Ok(())
    }

    fn fail_enclosed(&mut self, header: usize, import: usize, left_open: usize) {
        if self.imports[import].is_optional {
            self.failed.insert(import);
            return;
        }
        let path = |header: usize| self.graph.headers[header].path.display();
        let message = format!(
            "{}: it follows {}, which leaves a brace open",
            path(header),
            path(self.imports[left_open].header)
        );
        self.faults.push(Fault {
            header,
            import,
            message,
            is_enclosed: true,
        });
    }

    /// Whether another order would free sound headers from an open brace.
    pub(super) fn encloses_others(&self) -> bool {
        self.faults.iter().any(|fault| fault.is_enclosed)
    }

    pub(super) fn unit(&self) -> &Unit {
        &self.unit
    }

    /// What was read, without the marks and the optional headers that failed.
    pub(super) fn input(&self) -> Input {
        let kept = self
            .imports
            .iter()
            .enumerate()
            .filter(|(index, _)| !self.failed.contains(index));
        main_file(self.graph, kept.map(|(_, import)| *import), "", &self.args)
    }

    pub(super) fn sources(&self, names: &[String], visibility: &Visibility) -> Result<Sources> {
        let mut name_of = |file: &Inclusion| Some(names[*self.read.get(&file.id)?].clone());
        Sources::read(&self.unit, &mut name_of, CommentRule::PlainToo, visibility)
    }

    pub(super) fn read(&self) -> HashSet<usize> {
        self.read.values().copied().collect()
    }

    pub(super) fn faulty(&self) -> impl Iterator<Item = usize> {
        self.faults.iter().map(|fault| fault.header)
    }

    pub(super) fn ignore_faults_in(&mut self, is_ignored: impl Fn(usize) -> bool) {
        self.faults.retain(|fault| !is_ignored(fault.header));
    }

    pub(super) fn is_clean(&self) -> bool {
        self.faults.is_empty()
    }

    /// Whether the faults lie in at most a tenth of the headers, none of which the user named. A
    /// large library has a few for other systems, or for libraries that are not installed.
    pub(super) fn is_tolerable(&self) -> bool {
        let faulty: HashSet<_> = self.faulty().collect();
        let is_in_folder = |header: &usize| self.graph.headers[*header].origin == Origin::InFolder;
        faulty.iter().all(is_in_folder) && faulty.len() * 10 <= self.read.len()
    }

    /// Takes the place of `self` if it has fewer errors, and says whether it has.
    pub(super) fn improve(&mut self, other: Self) -> bool {
        let is_better = other.faults.len() < self.faults.len();
        if is_better {
            *self = other;
        }
        is_better
    }

    /// The imports with the faulty ones after the sound ones, unless they are so already.
    pub(super) fn faulty_last(&self) -> Option<Vec<Import>> {
        let own_faults = self.faults.iter().filter(|fault| !fault.is_enclosed);
        let faulty: HashSet<_> = own_faults.map(|fault| fault.import).collect();
        let mut order: Vec<_> = self.imports.iter().copied().enumerate().collect();
        order.sort_by_key(|(index, import)| (import.is_optional, faulty.contains(index)));
        let order: Vec<_> = order.into_iter().map(|(_, import)| import).collect();
        (order != self.imports).then_some(order)
    }

    /// The first error, with advice if its kind has any.
    pub(super) fn error(&self) -> String {
        let first = self.faults.first().map_or("", |fault| &fault.message);
        let hint = if first.contains("file not found") {
            "\nName its folder after `--`, as in `-- -Iinclude`."
        } else if first.contains("unknown type name") || first.contains("undeclared identifier") {
            "\nIf another header must come first, name that too, or write `-- -include HEADER`."
        } else {
            ""
        };
        format!("{first}{hint}")
    }

    /// One for each header with errors.
    pub(super) fn warnings(&self) -> Vec<String> {
        let mut firsts = BTreeMap::new();
        for fault in &self.faults {
            firsts.entry(fault.header).or_insert(&fault.message);
        }
        firsts
            .values()
            .map(|first| format!("{first}; the header is read only in part"))
            .collect()
    }
}
