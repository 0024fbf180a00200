//! The headers that are published, with their text and their comments.
//!
//! [`Sources`] takes from a translation unit the files that belong to the API, and turns libclang's
//! positions into the model's places. Each file is a [`Source`], whose `comments` are scanned once.

pub(crate) mod comments;
mod regions;
mod source;

pub(crate) use regions::Regions;
pub(crate) use source::Source;

use crate::clang::{Cursor, FileId, Position, Unit};
use crate::config::{ApiConfig, Visibility};
use crate::input::paths::{with_slashes, without_dots};
use crate::input::pattern::any_matches;
use crate::input::text::{normalized, read_header};
use anyhow::{Result, anyhow};
use bindery_ctext::markers::Style;
use bindery_model::Place;
use clang_sys::CXCursor_ParmDecl;
use comments::{Comments, informal};
use rayon::prelude::*;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

/// Which comments are documentation.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum CommentRule {
    /// Those that are marked as Doxygen's are.
    MarkedOnly,
    /// Plain ones too, in a header that has no others.
    PlainToo,
}

pub(crate) struct Sources {
    pub(crate) files: Vec<Source>,
    pub(crate) visibility: Visibility,
    index: HashMap<FileId, usize>,
    /// One for each header under the roots that is left out.
    pub(crate) warnings: Vec<String>,
}

impl Sources {
    pub(crate) fn under_roots(unit: &Unit, config: &ApiConfig, upstream: &Path) -> Result<Self> {
        let (headers, folders) = (&config.settings.headers, config.include_folders(upstream));
        let project = config.project(upstream);
        let warnings = RefCell::new(BTreeSet::new());
        let name_of = |_, path: &Path| {
            // One include folder may lie inside the other.
            let plain = without_dots(path);
            let name = folders
                .iter()
                .filter_map(|folder| plain.strip_prefix(without_dots(folder)).ok())
                .min_by_key(|name| name.components().count());
            let name = with_slashes(name?);
            if !any_matches(&headers.roots, &name) {
                return None;
            }
            if !project.holds(path) {
                let warning = format!("{name} is left out: a link leads it out of the project");
                warnings.borrow_mut().insert(warning);
                return None;
            }
            Some(name)
        };
        let rule = if headers.plain_comments {
            CommentRule::PlainToo
        } else {
            CommentRule::MarkedOnly
        };
        let mut sources = Self::read(unit, name_of, rule, &Visibility::default())?;
        sources.warnings.extend(warnings.into_inner());
        for error in unit.errors() {
            if let Some(place) = error.position.and_then(|at| sources.place(at)) {
                sources.files[place.file].is_incomplete = true;
            }
        }
        Ok(sources)
    }

    /// The files of `unit` that have a name.
    pub(crate) fn read(
        unit: &Unit,
        name_of: impl Fn(FileId, &Path) -> Option<String>,
        rule: CommentRule,
        visibility: &Visibility,
    ) -> Result<Self> {
        let files = unit.files();
        let main_file = files.first().map(|file| file.id);
        let named = (files.into_iter())
            .filter_map(|file| Some((name_of(file.id, &file.path)?, (file.id, file.path))));
        let by_name: BTreeMap<_, _> = named.collect();
        let index = by_name.values().map(|(id, _)| *id).zip(0..).collect();
        let mut skipped = match visibility.predefined {
            Some(_) => unit.skipped(),
            None => HashMap::new(),
        };
        let contents = by_name.into_iter().map(|(name, (id, path))| {
            // libclang's copy of the main file may have lines of ours at its end.
            let bytes = match Some(id) == main_file {
                true => read_header(&path)?,
                false => unit.contents(id),
            };
            let bytes = normalized(bytes);
            Ok((name, path, bytes, skipped.remove(&id).unwrap_or_default()))
        });
        let contents = contents.collect::<Result<Vec<_>>>()?;
        let files = contents
            .into_par_iter()
            .map(|(name, path, bytes, skipped)| {
                let mut comments = Comments::scan(&bytes, &visibility.comments)
                    .map_err(|cause| anyhow!("{}:{cause}", path.display()))?;
                let inactive = Regions::union(skipped);
                comments.mark_inactive(&inactive);
                let allows_plain = visibility.allows_plain_comments();
                if allows_plain {
                    comments.mend_markers();
                }
                let is_unmarked = comments
                    .all
                    .iter()
                    .all(|comment| comment.style == Style::Plain);
                let informal = (rule == CommentRule::PlainToo && allows_plain && is_unmarked)
                    .then(|| informal::restyled(&comments, &bytes));
                Ok(Source {
                    inactive,
                    is_incomplete: false,
                    name,
                    path,
                    comments,
                    informal,
                    bytes,
                })
            });
        Ok(Self {
            files: files.collect::<Result<_>>()?,
            visibility: visibility.clone(),
            index,
            warnings: Vec::new(),
        })
    }

    /// The unit's own nodes that are under the roots.
    pub(crate) fn top_level<'unit>(&self, unit: &'unit Unit) -> Vec<Cursor<'unit>> {
        let mut nodes = unit.root().children();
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
