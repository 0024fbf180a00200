//! Who includes whom, as far as the text shows. That gives the order and the include folders.
//!
//! Each `#include` is resolved among the project's own files, and the folder that this takes is noted
//! for clang. An umbrella is a header that includes others, so it is read before them.

use super::outline::Outline;
use super::scope::Scope;
use super::selection::{Origin, Selection};
use anyhow::{Context, Result, ensure};
use bindery_frontend::clang::DecodedFiles;
use bindery_frontend::input::limits;
use bindery_frontend::input::paths::{is_cpp_file, without_dots};
use bindery_frontend::input::text::{Encoding, TextFile, read_header};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// In angle brackets these are the system's, although a project may have namesakes.
const SYSTEM: &str = "assert complex ctype endian errno error features float limits locale malloc math \
                      memory poll sched signal stddef stdint stdio stdlib string strings threads time unistd";

pub(super) struct Header {
    pub(super) path: PathBuf,
    pub(super) origin: Origin,
    /// Whether its text has C++, be it only under `#ifdef __cplusplus`.
    pub(super) has_cpp: bool,
    /// The macro of its include guard.
    pub(super) guard: Option<String>,
    /// A warning, if it has bytes that do not fit the encoding that the user named.
    pub(super) stray_bytes: Option<String>,
    includes: Vec<usize>,
}

/// A header to read, unless an earlier one has included it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Import {
    pub(super) header: usize,
    /// Only an inactive `#include` may name it, so it is left out if it does not compile.
    pub(super) is_optional: bool,
}

impl Header {
    pub(super) fn is_cpp_file(&self) -> bool {
        is_cpp_file(&self.path)
    }
}

#[derive(Default)]
pub(super) struct Graph {
    pub(super) headers: Vec<Header>,
    by_real_path: HashMap<PathBuf, usize>,
    /// Each folder that an `#include` counts on, with the flag that adds it.
    pub(super) folders: Vec<(&'static str, PathBuf)>,
    known_folders: HashSet<(&'static str, PathBuf)>,
    /// The headers that are in another encoding on the disk.
    pub(super) decoded: DecodedFiles,
    /// The size of all the headers.
    pub(super) bytes: u64,
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

impl Graph {
    pub(super) fn of(mut found: Vec<(PathBuf, Origin)>, scope: &Scope) -> Result<Self> {
        let mut graph = Self::default();
        let named = scope.selection.paths.iter().filter(|path| path.is_dir());
        let named_folders: Vec<_> = named.map(|folder| without_dots(folder)).collect();
        // Of several paths to one file, its own names it.
        found.sort_by_cached_key(|(path, origin)| {
            (
                *origin,
                *origin != Origin::Named && path.canonicalize().ok().as_ref() != Some(path),
            )
        });
        for (path, origin) in found {
            graph.add(path, origin)?;
        }
        // Each header is filed under every path that an `#include` could give it.
        let mut by_name = HashMap::<PathBuf, Vec<_>>::new();
        for Header { path, .. } in &graph.headers {
            let names = path
                .ancestors()
                .skip(1)
                .flat_map(|base| path.strip_prefix(base));
            for name in names {
                by_name
                    .entry(name.to_owned())
                    .or_default()
                    .push(path.clone());
            }
        }
        // The list grows as named headers bring others along.
        let mut index = 0;
        while let Some(Header { path, origin, .. }) = graph.headers.get(index) {
            let (path, origin) = (path.clone(), *origin);
            let bytes = graph.read(index, scope.selection.encodings.of(&path))?;
            limits::check_operators(&path, &bytes)?;
            limits::check_text(&path, &bytes)?;
            let outline = Outline::of(&bytes);
            graph.headers[index].has_cpp = outline.has_cpp;
            graph.headers[index].guard = outline
                .guard
                .map(|name| String::from_utf8_lossy(name).into());
            for include in outline.includes {
                let name = PathBuf::from(String::from_utf8_lossy(include.path).replace('\\', "/"));
                let namesakes = by_name.get(&name);
                let Some(target) = graph.resolve(
                    &path,
                    &name,
                    include.is_quoted,
                    namesakes.map_or(&[], Vec::as_slice),
                    &named_folders,
                ) else {
                    continue;
                };
                let target = match graph.index_of(&target) {
                    None if origin != Origin::InFolder && !scope.exclusions.has(&target) => {
                        let origin = scope.origin_of_included(&target);
                        Some(graph.add(target, origin)?)
                    }
                    known => known,
                };
                graph.headers[index]
                    .includes
                    .extend(target.filter(|target| *target != index));
            }
            index += 1;
        }
        Ok(graph)
    }

    /// A header's bytes as libclang will get them, which reads UTF-8 alone.
    fn read(&mut self, index: usize, encoding: Encoding) -> Result<Vec<u8>> {
        let header = &mut self.headers[index];
        let bytes = if encoding == Encoding::default() {
            read_header(&header.path)?
        } else {
            let file = TextFile::read(&header.path, encoding)?;
            header.stray_bytes = file.loss_with_advice();
            Arc::make_mut(&mut self.decoded).push((file.path, file.text.clone()));
            file.text.into_bytes()
        };
        self.bytes += bytes.len() as u64;
        Ok(bytes)
    }

    pub(super) fn published(&self) -> impl Iterator<Item = &Header> {
        let headers = self.headers.iter();
        headers.filter(|header| header.origin != Origin::Dependency)
    }

    pub(super) fn index_of(&self, path: &Path) -> Option<usize> {
        self.by_real_path.get(&path.canonicalize().ok()?).copied()
    }

    fn add(&mut self, path: PathBuf, origin: Origin) -> Result<usize> {
        let shown = path.display();
        let is_nameable = path
            .to_str()
            .is_some_and(|text| !text.contains(['"', '\n', '\r']));
        ensure!(
            is_nameable,
            "no `#include` can name {shown}: its path has a quote or a line break, or is not UTF-8"
        );
        let real = path
            .canonicalize()
            .with_context(|| format!("cannot read {shown}"))?;
        let index = *self.by_real_path.entry(real).or_insert(self.headers.len());
        if index == self.headers.len() {
            self.headers.push(Header {
                path,
                origin,
                has_cpp: false,
                guard: None,
                stray_bytes: None,
                includes: Vec::new(),
            });
        }
        Ok(index)
    }

    /// The file of the same project that `from` means by `name`. Notes the folder that this takes.
    fn resolve(
        &mut self,
        from: &Path,
        name: &Path,
        is_quoted: bool,
        namesakes: &[PathBuf],
        named_folders: &[PathBuf],
    ) -> Option<PathBuf> {
        let (own, depth) = (folder_of(from), name.components().count());
        if is_quoted && own.join(name).is_file() {
            return Some(without_dots(&own.join(name)));
        }
        if name.is_absolute() {
            return None;
        }
        if !is_quoted
            && SYSTEM
                .split(' ')
                .any(|stem| name == Path::new(stem).with_extension("h"))
        {
            return None;
        }
        let first = name.components().next()?;
        let is_near = |base: &&Path| {
            let is_system = base.join("stdio.h").exists() && base.join("signal.h").exists();
            // `<lamp/wick.h>` in `lamp/lamp.h` or in `lamp.h`; or any name outside the system's folder.
            let is_own = from.starts_with(base.join(first)) && depth > 1
                || from.with_extension("") == base.join(first);
            base.join(name).is_file() && (is_own || *base == own && !is_system)
        };
        let shared = |path: &&PathBuf| {
            path.components()
                .zip(from.components())
                .take_while(|(a, b)| a == b)
                .count()
        };
        let base = own
            .ancestors()
            .find(is_near)
            .or_else(|| namesakes.iter().max_by_key(shared)?.ancestors().nth(depth));
        // What is excluded, or behind a link that leads outside, has no namesake.
        let base = base.or_else(|| {
            let mut folders = named_folders.iter().map(PathBuf::as_path);
            folders.find(|folder| (is_quoted || depth > 1) && folder.join(name).is_file())
        })?;
        let target = without_dots(&base.join(name));
        // A project's own headers must not hide the system's from angle brackets.
        let flag = match (is_quoted, depth) {
            _ if target == from => return None,
            (true, _) => "-iquote",
            (false, 1) => "-idirafter",
            (false, _) => "-I",
        };
        if self.known_folders.insert((flag, base.to_owned())) {
            self.folders.push((flag, base.to_owned()));
        }
        Some(target)
    }

    /// Marks all that `start` includes, and returns how many were new.
    fn reach(&self, start: usize, reached: &mut [bool]) -> usize {
        let (mut pending, mut count) = (vec![start], 0);
        while let Some(next) = pending.pop() {
            if !std::mem::replace(&mut reached[next], true) {
                pending.extend(&self.headers[next].includes);
                count += 1;
            }
        }
        count
    }

    /// Those that `takes` accepts, umbrellas first. One that has been read by its turn is not read
    /// again. With `from_umbrellas`, what lies only under the refused umbrellas is left out.
    pub(super) fn imports(
        &self,
        takes: impl Fn(&Header) -> bool,
        from_umbrellas: bool,
    ) -> Vec<Import> {
        let counts = |header: &&Header| from_umbrellas || takes(header);
        let mut is_included = vec![false; self.headers.len()];
        for target in self
            .headers
            .iter()
            .filter(counts)
            .flat_map(|header| &header.includes)
        {
            is_included[*target] = true;
        }
        let headers = self.headers.iter().enumerate();
        let mut order: Vec<_> = headers
            .filter(|(_, header)| header.origin.is_asked_for() && counts(header))
            .collect();
        // Named headers keep their order. In a cycle, the umbrella is the one that includes most.
        order.sort_by_key(
            |(
                index,
                Header {
                    origin, includes, ..
                },
            )| {
                let keeps_place = *origin == Origin::Named && !is_included[*index];
                let breadth = if keeps_place { 0 } else { includes.len() };
                (is_included[*index], *origin, std::cmp::Reverse(breadth))
            },
        );
        let (mut reached, mut taken) = (
            vec![false; is_included.len()],
            vec![false; is_included.len()],
        );
        let mut imports = Vec::new();
        for (index, header) in order {
            let is_umbrella = self.reach(index, &mut reached) > 0;
            if takes(header) && (is_umbrella || taken[index]) {
                self.reach(index, &mut taken);
                let is_optional = !is_umbrella && header.origin != Origin::Named;
                imports.push((
                    !is_umbrella,
                    Import {
                        header: index,
                        is_optional,
                    },
                ));
            }
        }
        imports.sort_by_key(|(is_later, import)| (import.is_optional, *is_later));
        imports.into_iter().map(|(_, import)| import).collect()
    }

    /// What the site calls each header: its path from the folder that holds all, or from the
    /// include folder just above that.
    pub(super) fn names(&self, selection: &Selection) -> Vec<String> {
        let holds_all = |folder: &&Path| {
            self.published()
                .all(|header| header.path.starts_with(folder))
        };
        let common = folder_of(&self.headers[0].path)
            .ancestors()
            .find(holds_all)
            .unwrap_or(Path::new(""));
        let folders = self.folders.iter().map(|(_, folder)| folder.as_path());
        let base = folders
            .filter(|folder| common.starts_with(folder))
            .min_by_key(|folder| folder.as_os_str().len())
            .unwrap_or(common);
        let strip: Vec<_> = selection
            .strip
            .iter()
            .map(|folder| without_dots(folder))
            .collect();
        let name = |path: &Path, strip: &[PathBuf]| {
            let stripped = strip
                .iter()
                .filter_map(|folder| path.strip_prefix(folder).ok())
                .min_by_key(|folder| folder.as_os_str().len());
            let name = stripped.or(path.strip_prefix(base).ok()).unwrap_or(path);
            name.to_string_lossy()
                .replace(std::path::MAIN_SEPARATOR, "/")
        };
        let mut names: Vec<_> = self
            .headers
            .iter()
            .map(|header| name(&header.path, &strip))
            .collect();
        let mut counts = HashMap::<String, usize>::new();
        for (name, header) in names.iter().zip(&self.headers) {
            *counts.entry(name.clone()).or_default() +=
                usize::from(header.origin != Origin::Dependency);
        }
        // Two folders that are stripped may each have a header of one name.
        for (stripped, header) in names
            .iter_mut()
            .zip(&self.headers)
            .filter(|(stripped, _)| counts[*stripped] > 1)
        {
            *stripped = name(&header.path, &[]);
        }
        names
    }
}
