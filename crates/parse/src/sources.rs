//! The headers under an API's roots, with their text and comments.

use crate::clang::{Cursor, FileId, Position, Unit};
use crate::comments::{Comments, Regions, Style, informal, line_of};
use crate::config::ApiConfig;
use crate::pattern::any_matches;
use crate::visibility::Visibility;
use anyhow::{Result, anyhow};
use bindery_model::{Item, Place};
use clang_sys::CXCursor_ParmDecl;
use rayon::prelude::*;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;
use std::path::{Component, Path, PathBuf};

pub(crate) struct Source {
    /// The path that an `#include` would name.
    pub(crate) name: String,
    pub(crate) path: PathBuf,
    /// Kept as bytes, since libclang's offsets count bytes of any encoding.
    pub(crate) bytes: Vec<u8>,
    pub(crate) comments: Comments,
    /// The same by their places, if those decide what they document.
    informal: Option<Comments>,
    /// Whether clang found an error in it.
    pub(crate) is_incomplete: bool,
    /// The branches of `#if` that the project has turned off, if it has said which are on.
    pub(crate) inactive: Regions,
}

/// Which comments are documentation.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum CommentRule {
    /// Those that are marked as Doxygen's are.
    MarkedOnly,
    /// Plain ones too, in a header that has no others.
    PlainToo,
}

impl Source {
    pub(crate) fn documentation(&self) -> &Comments {
        self.informal.as_ref().unwrap_or(&self.comments)
    }

    /// The comment on the declaration at `range`. No comment before `earliest` counts.
    pub(crate) fn documenting(&self, range: Range<usize>, earliest: usize) -> String {
        self.documentation()
            .documenting(&self.bytes, range, earliest)
    }

    /// Whether a byte lies between `@cond` and `@endcond`.
    pub(crate) fn hides(&self, offset: usize) -> bool {
        self.comments.conditional.contain(offset)
    }

    /// Whether a `@cond` hides a declaration's name.
    pub(crate) fn hides_name(&self, cursor: Cursor<'_>) -> bool {
        !self.comments.conditional.0.is_empty()
            && cursor.position().is_some_and(|at| self.hides(at.offset))
    }

    /// The code in `range`, with a space for each comment, and without what a `@cond` hides or
    /// the project has turned off.
    pub(crate) fn visible_code(&self, range: Range<usize>) -> String {
        let (mut code, mut at) = (Vec::with_capacity(range.len()), range.start);
        let comments = self.comments.within(&range).iter();
        let comments = comments.map(|comment| comment.range.clone());
        let gaps = Regions::union(comments.chain(self.inactive_lines(&range)).collect());
        for gap in gaps
            .0
            .into_iter()
            .chain(std::iter::once(range.end..range.end))
        {
            if !self.hides(at) {
                code.extend(self.bytes.get(at..gap.start).unwrap_or_default());
            }
            code.push(b' ');
            at = gap.end;
        }
        crate::text::decode(&code)
    }

    /// The lines between the two directives of each inactive branch that starts in `range`.
    fn inactive_lines(&self, range: &Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let first = (self.inactive.0).partition_point(|branch| branch.start < range.start);
        let (branches, end) = (self.inactive.0[first..].iter(), range.end);
        let branches = branches.take_while(move |branch| branch.start < end);
        branches.filter_map(move |branch| {
            let text = self.bytes.get(branch.clone())?;
            let from = branch.start + text.iter().position(|byte| *byte == b'\n')?;
            let to = branch.start + text.iter().rposition(|byte| *byte == b'\n')?;
            Some(from.min(end)..to.min(end))
        })
    }

    pub(crate) fn text(&self, range: Range<usize>) -> String {
        crate::text::decode(self.bytes.get(range).unwrap_or_default())
    }

    /// A warning, if a `@cond` hides the rest of the file.
    pub(crate) fn unclosed_cond(&self) -> Option<String> {
        let line = line_of(&self.bytes, self.comments.unclosed_cond?);
        Some(format!(
            "{}:{line}: this `@cond` has no `@endcond`, so it hides the rest of the header",
            self.path.display()
        ))
    }

    /// Notes a declaration's parameters, and adds their comments to its own as Doxygen's commands.
    pub(crate) fn document_parameters(
        &self,
        children: &[Cursor<'_>],
        start: usize,
        item: &mut Item,
    ) {
        for child in children.iter().filter(|child| !self.hides_name(**child)) {
            let command = match child.kind() {
                CXCursor_ParmDecl => "param",
                _ if child.is_template_parameter() => "tparam",
                _ => continue,
            };
            let name = child.name();
            item.parameters
                .extend((command == "param").then(|| name.clone()));
            let Some((from, to)) = child.start().zip(child.end()) else {
                continue;
            };
            let text =
                self.documentation()
                    .on_parameter(&self.bytes, start, from.offset..to.offset);
            if !text.is_empty() && !name.is_empty() {
                // A blank line would end the command.
                item.doc += &format!("\n@{command} {name} {}", text.replace("\n\n", "\n"));
            }
        }
    }

    /// A macro's bytes from its `#` on, given those from its name on, and its text on one line.
    pub(crate) fn macro_definition(&self, named: Range<usize>) -> Option<(Range<usize>, String)> {
        let start = self.bytes[..named.start]
            .iter()
            .rposition(|byte| *byte == b'#')?;
        let text = self.visible_code(start + 1..named.end).replace("\\\n", " ");
        let words: Vec<_> = text.split_whitespace().collect();
        Some((start..named.end, format!("#{}", words.join(" "))))
    }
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
            let name = name?.to_string_lossy().replace('\\', "/");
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
                true => crate::read_bytes(&path)?,
                false => unit.contents(id),
            };
            let bytes = crate::text::normalized(bytes);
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
                let is_unmarked = comments.all.iter().all(|it| it.style == Style::Plain);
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

pub(crate) fn check_roots(config: &ApiConfig, paths: &[&str]) -> Result<()> {
    for root in &config.settings.headers.roots {
        if !paths.iter().any(|path| root.get_ref().matches(path)) {
            let message =
                "no included header matches this root, or a link leads it out of the project";
            return Err(config.file.error(root.span(), message));
        }
    }
    Ok(())
}

/// The absolute path without `.` and `..`, which libclang keeps from `#include "../x.h"`.
pub(crate) fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in std::path::absolute(path)
        .as_deref()
        .unwrap_or(path)
        .components()
    {
        match part {
            Component::ParentDir => {
                // Above a link is what is above its target.
                if plain.is_symlink() {
                    plain = plain.canonicalize().unwrap_or(plain);
                }
                plain.pop();
            }
            _ => plain.push(part),
        }
    }
    plain
}
