//! The headers that are published, with their text and their comments.
//!
//! [`Sources`] takes from a translation unit the files that belong to the API, and turns libclang's
//! positions into the model's places. Each file is a [`Source`], whose `comments` are scanned once.

mod branches;
pub(crate) mod comments;
mod regions;
mod source;

pub(crate) use regions::Regions;
pub(crate) use source::{CommentRule, Source};

use crate::clang::{Cursor, FileId, Inclusion, Position, Unit};
use crate::config::{ApiConfig, Visibility};
use crate::input::paths::{with_slashes, without_dots};
use crate::input::pattern::any_matches;
use crate::input::text::{normalized, read_header};
use crate::parallel;
use anyhow::Result;
use bindery_model::Place;
use clang_sys::CXCursor_ParmDecl;
use std::collections::{BTreeMap, HashMap};
use std::path::Path;

pub(crate) struct Sources {
    pub(crate) files: Vec<Source>,
    pub(crate) visibility: Visibility,
    index: HashMap<FileId, usize>,
    /// One for each header under the roots that is left out.
    pub(crate) warnings: Vec<String>,
}

impl Sources {
    /// The files of `unit` that the roots of an `api.toml` match.
    pub(crate) fn under_roots(unit: &Unit, config: &ApiConfig, upstream: &Path) -> Result<Self> {
        let (headers, project) = (&config.settings.headers, config.project(upstream));
        let folders = config.include_folders(upstream);
        let folders: Vec<_> = folders.iter().map(|folder| without_dots(folder)).collect();
        let mut warnings = Vec::new();
        let mut name_of = |file: &Inclusion| {
            // One include folder may lie inside the other.
            let plain = without_dots(&file.path);
            let name = folders
                .iter()
                .filter_map(|folder| plain.strip_prefix(folder).ok())
                .min_by_key(|name| name.components().count());
            let name = with_slashes(name?);
            if !any_matches(&headers.roots, &name) {
                return None;
            }
            if !project.holds(&file.path) {
                warnings.push(format!(
                    "{name} is left out: a link leads it out of the project"
                ));
                return None;
            }
            Some(name)
        };
        let rule = if headers.plain_comments {
            CommentRule::PlainToo
        } else {
            CommentRule::MarkedOnly
        };
        let sources = Self::read(unit, &mut name_of, rule, &Visibility::default())?;
        warnings.sort();
        warnings.dedup();
        Ok(Self {
            warnings,
            ..sources
        })
    }

    /// The files of `unit` to which `name_of` gives a name, in the order of those names.
    pub(crate) fn read(
        unit: &Unit,
        name_of: &mut dyn FnMut(&Inclusion) -> Option<String>,
        rule: CommentRule,
        visibility: &Visibility,
    ) -> Result<Self> {
        let mut by_name = BTreeMap::new();
        for file in unit.files() {
            by_name.extend(name_of(file).map(|name| (name, file)));
        }
        let (mut index, mut headers) = (HashMap::new(), Vec::new());
        for (name, file) in by_name {
            // libclang's copy of the main file may have lines of ours at its end.
            let bytes = match Some(file.id) == unit.main_file() {
                true => read_header(&file.path)?,
                false => unit.contents(file.id).to_vec(),
            };
            let skipped = match visibility.predefined {
                Some(_) => unit.skipped(file.id),
                None => Vec::new(),
            };
            index.insert(file.id, headers.len());
            headers.push((name, file.path.clone(), bytes, skipped));
        }
        let files = parallel::map(headers, |(name, path, bytes, skipped)| {
            let (bytes, skipped) = (normalized(bytes), Regions::union(skipped));
            Source::scan(name, path, bytes, &skipped, rule, visibility)
        });
        Ok(Self {
            files: files.into_iter().collect::<Result<_>>()?,
            visibility: visibility.clone(),
            index,
            warnings: Vec::new(),
        })
    }

    /// The unit's own nodes that are under the roots.
    pub(crate) fn top_level<'unit>(&self, unit: &'unit Unit) -> Vec<Cursor<'unit>> {
        let mut nodes = unit.top_level().to_vec();
        nodes.retain(|node| {
            node.file()
                .is_some_and(|file| self.index.contains_key(&file))
        });
        nodes
    }

    /// Whether this is a parameter that an `#include` brings in from a file that is not published.
    pub(crate) fn is_outside_parameter(&self, cursor: Cursor<'_>) -> bool {
        (cursor.kind() == CXCursor_ParmDecl || cursor.is_template_parameter())
            && cursor.position().is_some_and(|at| self.place(at).is_none())
    }

    /// The line of a position, if it is under the roots.
    pub(crate) fn place(&self, position: Position) -> Option<Place> {
        Some(Place {
            file: *self.index.get(&position.file)?,
            line: position.line,
        })
    }
}
