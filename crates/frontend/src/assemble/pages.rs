//! Comments that stand apart from what they describe: `@mainpage`, `@page`, `@file` and `@class`.
//!
//! A page runs from its command to the next page or group. A comment that names its subject is
//! given to the item of that name and kind, in whichever header that is.

use super::structural::StructuralComment;
use crate::declarations::{Declared, Extent};
use bindery_ctext::doxygen::{self, Directive, Subject, SubjectKind};
use bindery_ctext::is_word_letter;
use bindery_model::{Item, Kind, Topic};
use std::collections::HashMap;
use std::ops::Range;

/// The pages, in the order of their first parts. Parts with one name are joined.
pub(super) fn collect(by_file: &[Vec<StructuralComment>]) -> Vec<Topic> {
    let (mut pages, mut by_name) = (Vec::<Topic>::new(), HashMap::new());
    for comment in by_file.iter().flatten() {
        let starts = comment.directives.iter().filter(|(directive, _)| {
            matches!(directive, Directive::Page { .. } | Directive::Group { .. })
        });
        let mut starts = starts.peekable();
        while let Some((directive, range)) = starts.next() {
            let Directive::Page { name, title } = *directive else {
                continue;
            };
            let end = starts.peek().map(|(_, next)| next.start);
            let doc = comment.text[range.end..end.unwrap_or(comment.text.len())].trim();
            let index = *by_name.entry(name).or_insert(pages.len());
            match pages.get_mut(index) {
                Some(known) => known.doc.extend(["\n\n", doc]),
                None => pages.push(Topic {
                    name: name.into(),
                    title: title.into(),
                    doc: doc.into(),
                    parent: None,
                }),
            }
        }
    }
    pages
}

/// A header's `@file` comment, from that command on: a licence may come before it.
pub(super) fn of_file(comments: &[StructuralComment]) -> String {
    let found = comments.iter().find_map(|comment| {
        let mut directives = comment.directives.iter();
        let (_, range) = directives.find(|(directive, _)| *directive == Directive::File)?;
        Some(&comment.text[range.start..])
    });
    found.unwrap_or_default().trim().to_owned()
}

/// Gives a comment that names its subject to that, and not to what happens to follow it.
pub(super) fn attach_detached(by_file: &[Vec<StructuralComment>], declared: &mut [Declared]) {
    let mut by_subject = HashMap::new();
    for (file, comments) in by_file.iter().enumerate() {
        for comment in comments {
            let subject = subject(comment.text, &comment.directives);
            by_subject.extend(subject.map(|subject| (subject, (file, comment))));
        }
    }
    if by_subject.is_empty() {
        return;
    }
    for Declared {
        item,
        other_extents,
        ..
    } in declared
    {
        let own_subject = subject(&item.doc, &doxygen::Comment::parse(&item.doc).directives);
        let is_about_another = own_subject.is_some_and(|Subject { name, .. }| {
            item.name.chars().all(is_word_letter) && name.rsplit("::").next() != Some(&item.name)
        });
        if !item.specialization.is_empty() {
            continue;
        } else if is_about_another {
            item.doc.clear();
        }
        let found = subjects(item).find_map(|subject| by_subject.get(&subject).copied());
        let Some((file, comment)) = found else {
            continue;
        };
        let (text, range) = (comment.text.trim(), comment.range.clone());
        other_extents.push(Extent { file, range });
        // An overload may share the name, so only a function without a comment takes this one.
        if item.doc.is_empty() {
            item.doc = text.into();
        } else if item.kind != Kind::Function && !item.doc.contains(text) {
            item.doc.extend(["\n\n", text]);
        }
    }
}

/// How a comment may name an item, the most exact first.
fn subjects(item: &Item) -> impl Iterator<Item = Subject<'_>> {
    use SubjectKind::*;
    let kinds: &[_] = match item.kind {
        Kind::Class | Kind::Struct | Kind::Union => &[Record, Typedef],
        // In C, a typedef often stands for its struct.
        Kind::Typedef if item.parent.is_none() => &[Typedef, Record],
        Kind::Typedef => &[Typedef],
        Kind::Field | Kind::Enumerator | Kind::Variable => &[Variable],
        Kind::Enum => &[Enum],
        Kind::Namespace => &[Namespace],
        Kind::Macro => &[Macro],
        Kind::Function => &[Function],
        Kind::Friend => &[],
    };
    // Many classes have a member of one name, so that takes its scope.
    let whole = item.qualified_name.as_str();
    let tails = whole.match_indices("::").map(|(at, _)| &whole[at + 2..]);
    let is_member = matches!(item.kind, Kind::Function | Kind::Field | Kind::Typedef);
    let tails = tails.filter(move |tail| !is_member || tail.contains("::"));
    let names = [whole].into_iter().chain(tails);
    names.flat_map(move |name| kinds.iter().map(move |&kind| Subject { kind, name }))
}

/// What a comment says that it is about, before any words of its own.
fn subject<'a>(text: &str, directives: &[(Directive<'a>, Range<usize>)]) -> Option<Subject<'a>> {
    let mut done = 0;
    for (directive, range) in directives {
        if text[done..range.start].contains(is_word_letter) {
            return None;
        } else if let Directive::About(subject) = directive {
            return *subject;
        }
        done = range.end;
    }
    None
}
