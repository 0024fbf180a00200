//! Decides which items are hidden.
//!
//! One pass in order is enough, since a parent comes before its members, which are hidden with it. The
//! pass also collects the bytes that `listing` has to take out of each header.

use super::initializer;
use crate::config::Visibility;
use crate::declarations::{Declared, Extent};
use crate::sources::comments::VisibilityCommands;
use crate::sources::{Source, Sources};
use bindery_ctext::{doxygen, lexer};
use bindery_model::{Item, Kind};
use std::collections::HashSet;

/// The parts of the headers that belong to hidden items.
#[derive(Default)]
pub(super) struct Withheld {
    pub(super) declarations: Vec<Extent>,
    /// Values, and the comments of declarations that stay.
    pub(super) parts: Vec<Extent>,
    pub(super) macros: HashSet<String>,
}

/// Sets `is_hidden` and `hides_value`, and takes from an item what it may not show.
pub(super) fn mark(sources: &Sources, declared: &mut [Declared]) -> Withheld {
    let (visibility, mut withheld) = (&sources.visibility, Withheld::default());
    let is_undocumented = undocumented(visibility, declared);
    // By item: whether its text is taken out of the listing too. An item that is only hidden has
    // no entry and stays in the listing, as a private member of a class does.
    let mut is_withheld = vec![false; declared.len()];
    for index in 0..declared.len() {
        let (earlier, [entry, ..]) = declared.split_at_mut(index) else {
            break;
        };
        let (item, source) = (&entry.item, &sources.files[entry.item.place.file]);
        let parent = item.parent.map(|parent| &earlier[parent].item);
        let commands = VisibilityCommands::in_text(&item.doc);
        let is_in_private_section =
            item.kind != Kind::Macro && source.comments.private.contain(entry.range.start);
        let hides_body =
            |entry: &Declared| entry.private_body.is_some() && !visibility.shows_private;
        is_withheld[index] = item
            .parent
            .is_some_and(|parent| is_withheld[parent] || hides_body(&earlier[parent]))
            || (commands.is_private || is_in_private_section) && !visibility.shows_private
            || is_undocumented[index]
            || visibility
                .excluded_symbols
                .matches(&item.name, &item.qualified_name);
        let is_hidden = is_withheld[index]
            || entry.is_conditional
            || parent.is_some_and(|parent| parent.is_hidden)
            || has_no_entry(visibility, source, entry, parent);
        let by_default = visibility.hides_initializers
            || parent.is_some_and(|parent| parent.kind == Kind::Enum && parent.hides_value);
        let hides_value = commands
            .shows_initializer
            .map_or(by_default, |is_shown| !is_shown);

        withheld
            .declarations
            .extend(entry.private_body.clone().filter(|_| hides_body(entry)));
        if is_withheld[index] {
            withheld.declarations.extend(entry.extents());
            withheld
                .macros
                .extend((item.kind == Kind::Macro).then(|| item.name.clone()));
        } else if is_hidden {
            let (file, range) = (item.place.file, entry.range.clone());
            let comments = source.documentation().around(&source.bytes, range);
            let ranges = comments.into_iter().map(|comment| comment.range.clone());
            withheld
                .parts
                .extend(ranges.map(|range| Extent { file, range }));
        } else if hides_value {
            withheld
                .parts
                .extend(entry.extents().filter_map(|Extent { file, range }| {
                    let code = sources.files[file].bytes.get(range.clone())?;
                    let range = range.start + initializer::start(code, item)?..range.end;
                    Some(Extent { file, range })
                }));
        }
        let is_partly_conditional = source.comments.conditional.overlap(&entry.range)
            && matches!(item.kind, Kind::Macro | Kind::Enumerator);
        // The bases belong to the private definition, and the entry is the other declaration's.
        if hides_body(entry) && !entry.item.bases.is_empty() {
            entry.item.bases.clear();
            entry.item.declaration = source.one_line(entry.range.clone());
        }
        let item = &mut entry.item;
        (item.is_hidden, item.hides_value) = (is_hidden, hides_value || is_partly_conditional);
        if is_hidden {
            item.doc.clear();
        }
        if hides_value || is_partly_conditional && item.kind == Kind::Enumerator {
            initializer::cut(item);
        }
    }
    withheld
}

fn has_no_entry(
    visibility: &Visibility,
    source: &Source,
    entry: &Declared,
    parent: Option<&Item>,
) -> bool {
    let item = &entry.item;
    // Doxygen goes by the text, so a macro that stands for `static` does not count.
    let is_static = || {
        let code = source.bytes.get(entry.range.clone()).unwrap_or_default();
        let words = lexer::tokens(code).map(|(_, range)| &code[range]);
        let mut before_name = words.take_while(|word| *word != item.name.as_bytes());
        before_name.any(|word| word == b"static")
    };
    let is_free = parent.is_none_or(|parent| parent.kind == Kind::Namespace);
    visibility.hides_unnamed_namespaces && entry.is_in_unnamed_namespace
        || match item.kind {
            Kind::Function | Kind::Variable => visibility.hides_static && is_free && is_static(),
            Kind::Friend => visibility.hides_friend_classes && !item.declaration.contains('('),
            _ => false,
        }
}

/// By item: whether it is hidden for having no comment.
fn undocumented(visibility: &Visibility, declared: &[Declared]) -> Vec<bool> {
    if !visibility.hides_undocumented_classes && !visibility.hides_undocumented_members {
        return vec![false; declared.len()];
    }
    let items: Vec<_> = declared.iter().map(|entry| &entry.item).collect();
    let has_words = |item: &&Item| !doxygen::Comment::parse(&item.doc).sections.is_empty();
    let mut is_documented: Vec<_> = items.iter().map(has_words).collect();
    let mut methods = HashSet::new();
    for (index, item) in items.iter().enumerate().rev() {
        match item.parent.filter(|_| is_documented[index]) {
            Some(class) if item.kind == Kind::Function => _ = methods.insert((class, &*item.name)),
            // An enum, or a field of an unnamed struct, is shown for its members' sake.
            Some(parent) if matches!(items[parent].kind, Kind::Enum | Kind::Field) => {
                is_documented[parent] = true
            }
            _ => {}
        }
    }
    let flags = items
        .iter()
        .zip(is_documented)
        .map(|(item, is_documented)| match item.kind {
            _ if is_documented => false,
            Kind::Namespace => false,
            kind if kind.is_record() => visibility.hides_undocumented_classes,
            _ => visibility.hides_undocumented_members && !inherits_comment(item, &items, &methods),
        });
    flags.collect()
}

/// Whether a base documents a method of this one's name, so that Doxygen takes that comment.
fn inherits_comment(item: &Item, items: &[&Item], methods: &HashSet<(usize, &str)>) -> bool {
    let mut classes = Vec::from_iter(item.parent.filter(|_| item.kind == Kind::Function));
    let mut seen = HashSet::new();
    while let Some(class) = classes.pop() {
        for base in items[class].bases.iter().filter_map(|base| base.item) {
            if methods.contains(&(base, &item.name)) {
                return true;
            }
            classes.extend(seen.insert(base).then_some(base));
        }
    }
    false
}
