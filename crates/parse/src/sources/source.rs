//! One header: its bytes and its comments, and the text of the declarations in it.

use super::comments::Comments;
use super::regions::Regions;
use crate::clang::Cursor;
use crate::input::text::decode;
use bindery_ctext::doxygen::Directive;
use bindery_ctext::line_of;
use bindery_model::Item;
use clang_sys::CXCursor_ParmDecl;
use std::ops::Range;
use std::path::PathBuf;

pub(crate) struct Source {
    /// The path that an `#include` would name.
    pub(crate) name: String,
    pub(crate) path: PathBuf,
    /// Kept as bytes, since libclang's offsets count bytes of any encoding.
    pub(crate) bytes: Vec<u8>,
    pub(crate) comments: Comments,
    /// The same by their places, if those decide what they document.
    pub(super) informal: Option<Comments>,
    /// Whether clang found an error in it.
    pub(crate) is_incomplete: bool,
    /// The branches of `#if` that the project has turned off, if it has said which are on.
    pub(crate) inactive: Regions,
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
        decode(&code)
    }

    /// The code in `range` on one line, without comments and preprocessor lines.
    pub(crate) fn one_line(&self, range: Range<usize>) -> String {
        let code = self.visible_code(range);
        let mut text = String::with_capacity(code.len());
        for line in code
            .lines()
            .filter(|line| !line.trim_start().starts_with('#'))
        {
            for (index, word) in line.split_whitespace().enumerate() {
                // Where a list was broken into lines, no space is left inside its brackets.
                let hugs =
                    index == 0 && (text.ends_with(['<', '(']) || word.starts_with(['>', ')']));
                if !(text.is_empty() || hugs || word.starts_with(',')) {
                    text.push(' ');
                }
                text.push_str(word);
            }
        }
        text
    }

    /// A header's `@file` comment, from that command on: a licence may come before it.
    pub(crate) fn file_comment(&self) -> String {
        let found = self.comments.with_commands().find_map(|(comment, tree)| {
            let mut directives = tree.directives.iter();
            let (_, range) = directives.find(|(directive, _)| *directive == Directive::File)?;
            Some(&comment.text[range.start..])
        });
        found.unwrap_or_default().trim().to_owned()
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
        decode(self.bytes.get(range).unwrap_or_default())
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
