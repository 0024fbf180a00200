//! A header's comments: where they are, what may be published of each, and what they hide.
//!
//! `attachment` decides which declaration a comment documents, and `informal` does so for plain
//! comments. `sections` and `visibility` read the commands that hide a declaration.

mod attachment;
pub(super) mod informal;
mod sections;
mod visibility;

pub(crate) use attachment::past_macros;
pub(crate) use visibility::VisibilityCommands;

use super::regions::Regions;
use anyhow::{Result, anyhow};
use bindery_ctext::doxygen::{self, Directive, Filter, Inline, Rules};
use bindery_ctext::lexer::{self, Kind};
use bindery_ctext::markers::{self, Style};
use bindery_ctext::{is_word_letter, line_of};
use std::ops::Range;
use std::sync::OnceLock;

/// A block comment, or a run of line comments of one style.
#[derive(Clone)]
pub struct Comment {
    pub range: Range<usize>,
    pub style: Style,
    /// The text without markers, and without what it hides.
    pub text: String,
    /// Whether it hides some of its own text.
    pub(crate) is_cut: bool,
    /// Whether it lies in a branch of an `#if` that the project has turned off.
    pub(crate) is_inactive: bool,
    /// It is filled at the first question, since several declarations ask about one comment.
    commands: OnceLock<CommandEffects>,
}

/// What a comment's commands mean for the declaration beside it.
#[derive(Clone)]
struct CommandEffects {
    /// Where in its text the words about that declaration start, if it is about that at all.
    own_start: Option<usize>,
    hides_item: bool,
}

#[derive(Default)]
pub struct Comments {
    pub all: Vec<Comment>,
    /// The code between a `@cond` that is not enabled and its `@endcond`.
    pub(crate) conditional: Regions,
    /// The code under a `@privatesection`.
    pub(crate) private: Regions,
    /// Where a `@cond` that is never closed starts to hide.
    pub(crate) unclosed_cond: Option<usize>,
}

impl Comments {
    /// An error starts with the number of its line.
    pub(crate) fn scan(bytes: &[u8], rules: &Rules) -> Result<Self> {
        let (mut all, mut filter) = (find(bytes), Filter::new(rules));
        let (mut conditional, mut hidden_from) = (Vec::new(), None);
        for comment in &mut all {
            let filtered = filter
                .apply(&comment.text)
                .map_err(|cause| anyhow!("{}: {cause}", line_of(bytes, comment.range.start)))?;
            (comment.text, comment.is_cut) = (filtered.text, filtered.is_cut);
            match hidden_from {
                None if filter.hides_code() => hidden_from = Some(comment.range.end),
                Some(start) if !filter.hides_code() => {
                    conditional.push(start..comment.range.start);
                    hidden_from = None;
                }
                _ => {}
            }
        }
        conditional.extend(hidden_from.map(|start| start..bytes.len()));
        Ok(Self {
            private: sections::private(bytes, &all),
            conditional: Regions(conditional),
            unclosed_cond: hidden_from,
            all,
        })
    }

    pub(crate) fn mark_inactive(&mut self, branches: &Regions) {
        for comment in &mut self.all {
            comment.is_inactive = branches.contain(comment.range.start);
        }
    }

    /// Takes a plain comment that has a line like `@param x` as one with a mistyped marker.
    pub(crate) fn correct_mistyped_markers(&mut self) {
        for comment in &mut self.all {
            if comment.style == Style::Plain && doxygen::reads_as_documentation(&comment.text) {
                comment.style = Style::Leading;
            }
        }
    }

    /// The comment at the very top of the file.
    pub(crate) fn preamble(&self, bytes: &[u8]) -> Option<&Comment> {
        let opens_file = |comment: &&Comment| {
            let before = &bytes[..comment.range.start];
            !before.iter().any(u8::is_ascii_graphic)
        };
        self.all.first().filter(opens_file)
    }

    /// The comments that start within `range`.
    pub fn within(&self, range: &Range<usize>) -> &[Comment] {
        let index = |at| self.all.partition_point(|comment| comment.range.start < at);
        &self.all[index(range.start)..index(range.end.max(range.start))]
    }
}

impl Comment {
    /// What it says of the declaration beside it; or nothing, if it is about a file, a page or a
    /// group.
    fn own_text(&self) -> Option<&str> {
        Some(self.text[self.commands().own_start?..].trim())
    }

    /// Whether it hides the declaration beside it, or that one's value.
    fn hides_item(&self) -> bool {
        self.commands().hides_item
    }

    fn commands(&self) -> &CommandEffects {
        self.commands.get_or_init(|| {
            if !doxygen::may_have_commands(&self.text) {
                return CommandEffects {
                    own_start: Some(0),
                    hides_item: false,
                };
            }
            let tree = doxygen::Comment::parse(&self.text);
            CommandEffects {
                own_start: self.own_start(&tree),
                hides_item: VisibilityCommands::in_tree(&tree).hide_anything(),
            }
        })
    }

    /// Words after a `@}`, or after the `@{` of a `@name`, are the declaration's.
    fn own_start(&self, tree: &doxygen::Comment<'_>) -> Option<usize> {
        let is_filler =
            |inline| matches!(inline, Inline::Text(text) if !text.contains(is_word_letter));
        let (mut start, mut is_heading, mut has_brace) = (0, false, false);
        for (directive, range) in &tree.directives {
            match directive {
                Directive::File | Directive::Page { .. } | Directive::Group { .. } => return None,
                Directive::MemberGroup => is_heading = true,
                Directive::Open if is_heading => (start, is_heading) = (range.end, false),
                Directive::Close if self.text[start..range.start].trim().is_empty() => {
                    start = range.end
                }
                _ => {}
            }
            has_brace |= matches!(directive, Directive::Open | Directive::Close);
        }
        let text = self.text[start..].trim();
        let has_no_words = tree.inlines().all(is_filler) || !text.contains(is_word_letter);
        (!(is_heading || has_brace && has_no_words)).then_some(start)
    }
}

/// The comments as they are written.
fn find(bytes: &[u8]) -> Vec<Comment> {
    let mut comments: Vec<Comment> = Vec::new();
    for (_, range) in lexer::tokens(bytes).filter(|(kind, _)| *kind == Kind::Comment) {
        let (style, text) = markers::unwrap(&String::from_utf8_lossy(&bytes[range.clone()]));
        match comments.last_mut() {
            Some(last) if last.style == style && continues(bytes, last, range.start) => {
                last.range.end = range.end;
                last.text.extend(["\n", &text]);
            }
            _ => comments.push(Comment {
                range,
                style,
                text,
                is_cut: false,
                is_inactive: false,
                commands: OnceLock::new(),
            }),
        }
    }
    comments
}

/// Whether the line comment at `start` goes on with `previous`, on the next line.
fn continues(bytes: &[u8], previous: &Comment, start: usize) -> bool {
    let left_of = |at: usize| {
        let mut lines = bytes[..at].rsplit(|byte| *byte == b'\n');
        lines.next().unwrap_or_default()
    };
    // A plain one beside code goes on only in its own column.
    let has_moved = || {
        let first = left_of(previous.range.start);
        first.iter().any(u8::is_ascii_graphic) && first.len() != left_of(start).len()
    };
    let gap = &bytes[previous.range.end..start];
    bytes[previous.range.start + 1] == b'/'
        && bytes[start + 1] == b'/'
        && gap.iter().all(u8::is_ascii_whitespace)
        && gap.iter().filter(|byte| **byte == b'\n').count() == 1
        && !(previous.style == Style::Plain && has_moved())
}
