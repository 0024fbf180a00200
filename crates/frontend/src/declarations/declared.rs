//! A declaration as the stages hand it to each other: the model's item, its bytes in its header,
//! and what the ABI and the overlay need to know about it.

use crate::clang::Type;
use crate::sources::comments::VisibilityCommands;
use bindery_model::Item;
use std::ops::Range;

/// An item, with what later passes need to know about it.
#[derive(Default)]
pub struct Declared {
    pub item: Item,
    /// Its bytes in its file.
    pub range: Range<usize>,
    /// Its other declarations, and the comments that name it from elsewhere.
    pub(crate) other_extents: Vec<Extent>,
    /// The definition of a struct, if that is `@private` while another declaration is public.
    pub(crate) private_body: Option<Extent>,
    /// Whether each of its declarations lies between `@cond` and `@endcond`.
    pub(crate) is_conditional: bool,
    pub(crate) is_in_unnamed_namespace: bool,
    pub detail: Detail,
    /// The comment that heads the block of macros that this one is in.
    pub heading: Option<String>,
    /// For a constant macro, its C type behind all typedefs.
    pub underlying: String,
    /// The address of its first declaration in libclang's tree.
    pub key: usize,
    /// Why the sys crate lacks it, or has only a stand-in for it.
    pub obstacle: Option<&'static str>,
}

/// Some bytes of a header.
#[derive(Clone)]
pub struct Extent {
    /// Its index among the sources.
    pub file: usize,
    pub range: Range<usize>,
}

/// Where the item that was added last ends, if that is before `start` in the same file; else 0.
/// A macro can declare something without a `;`. This bound keeps that declaration's comment from
/// documenting the next one too.
pub(super) fn end_of_last(declared: &[Declared], file: usize, start: usize) -> usize {
    let last = declared.last().filter(|last| last.item.place.file == file);
    last.map(|last| last.range.end)
        .filter(|end| *end <= start)
        .unwrap_or(0)
}

impl Declared {
    /// All the text that is about it.
    pub(crate) fn extents(&self) -> impl Iterator<Item = Extent> {
        let (file, range) = (self.item.place.file, self.range.clone());
        let others = self.other_extents.iter().cloned();
        [Extent { file, range }].into_iter().chain(others)
    }

    /// Adds another declaration of the same thing. If this one has no comment, it takes the other's
    /// comment and parameter names. A comment that hides the item is kept in either case.
    pub(crate) fn merge_redeclaration(&mut self, other: Self) {
        // The walk of C meets a definition again at each mention of its tag.
        if self
            .private_body
            .as_ref()
            .is_some_and(|body| body.range == other.range)
        {
            return;
        }
        let other_commands = VisibilityCommands::in_text(&other.item.doc);
        if self.item.kind.is_record()
            && VisibilityCommands::in_text(&self.item.doc).is_private
            && !other.item.doc.is_empty()
            && !other_commands.is_private
        {
            let (file, range) = (self.item.place.file, self.range.clone());
            self.private_body = Some(Extent { file, range });
            (self.item.place, self.range) = (other.item.place, other.range.clone());
            self.item.doc.clear();
        }
        self.other_extents.extend(other.extents());
        self.is_conditional &= other.is_conditional;
        let (own, other) = (&mut self.item, other.item);
        if own.doc.is_empty() && !other.doc.is_empty() {
            own.doc = other.doc;
            own.parameters.extend(other.parameters);
        } else if other_commands.hide_anything() && own.doc != other.doc {
            own.doc.extend(["\n\n", &other.doc]);
        }
    }

    /// Leaves each line that uses the item once and in order, and its own line out.
    pub(crate) fn tidy_references(&mut self) {
        let Item {
            references, place, ..
        } = &mut self.item;
        references.retain(|reference| reference != place);
        references.sort_unstable();
        references.dedup();
    }
}

#[derive(Default)]
pub enum Detail {
    /// Nothing that can be bound.
    #[default]
    None,
    Function,
    Type {
        c_name: String,
        sized: bool,
        /// Its values, if they are integers.
        range: Option<Range<i128>>,
    },
    /// A macro without parameters, with the tokens that it stands for.
    Macro(Vec<String>),
}

impl Detail {
    pub fn of_type(c_name: String, ty: Type<'_>) -> Self {
        Self::Type {
            c_name,
            sized: ty.is_sized(),
            range: ty.range(),
        }
    }
}
