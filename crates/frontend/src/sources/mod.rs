//! The headers that are published, with their text and their comments.
//!
//! [`Sources`] takes from a translation unit the files that belong to the API, and turns libclang's
//! positions into the model's places. Each file is a [`Source`], whose `comments` are scanned once.

mod branches;
pub mod comments;
mod regions;
mod source;

pub(crate) use regions::Regions;
pub use source::{CommentRule, Source};

use crate::clang::{Cursor, FileId, Inclusion, Position, Unit};
use crate::config::Visibility;
use crate::input::text::{normalized, read_header};
use crate::parallel;
use anyhow::Result;
use bindery_model::Place;
use clang_sys::CXCursor_ParmDecl;
use std::collections::{BTreeMap, HashMap};

pub struct Sources {
    pub files: Vec<Source>,
    pub visibility: Visibility,
    index: HashMap<FileId, usize>,
    /// One for each header under the roots that is left out.
    pub warnings: Vec<String>,
}

impl Sources {
    /// The files of `unit` to which `name_of` gives a name, in the order of those names.
    pub fn read(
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
    pub fn top_level<'unit>(&self, unit: &'unit Unit) -> Vec<Cursor<'unit>> {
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
    pub fn place(&self, position: Position) -> Option<Place> {
        Some(Place {
            file: *self.index.get(&position.file)?,
            line: position.line,
        })
    }
}
