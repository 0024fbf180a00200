//! Doxygen's groups: `@defgroup`, `@addtogroup`, `@ingroup` and `@{ … @}`.
//!
//! Each file is read from the top with a stack of the open groups. A declaration joins the group that
//! its comment names, or else the innermost one that is open where it starts.

use super::structural::StructuralComment;
use crate::declarations::Declared;
use bindery_ctext::doxygen::{self, Directive};
use bindery_model::Topic;
use std::collections::HashSet;
use std::ops::Range;

#[derive(Default)]
struct Groups<'a> {
    topics: Vec<Topic>,
    names: HashSet<&'a str>,
}

/// Lists the groups that the comments define, and puts each declaration into its own.
pub(super) fn assign(by_file: &[Vec<StructuralComment>], declared: &mut [Declared]) -> Vec<Topic> {
    let mut groups = Groups::default();
    let changes: Vec<_> = by_file.iter().map(|file| groups.read(file)).collect();
    for Declared { item, range, .. } in declared {
        let changes = &changes[item.place.file];
        let enclosing = changes[..changes.partition_point(|(at, _)| *at <= range.start)].last();
        let named = named_group(&item.doc).filter(|name| groups.names.contains(name));
        let topic = named.or_else(|| enclosing?.1);
        item.topic = topic.map(String::from);
    }
    groups.topics
}

fn named_group(doc: &str) -> Option<&str> {
    doc.contains("ingroup").then_some(())?;
    let tree = doxygen::Comment::parse(doc);
    tree.directives().find_map(|directive| match directive {
        Directive::InGroup(name) => Some(name),
        _ => None,
    })
}

impl<'a> Groups<'a> {
    /// Adds a file's groups. Returns the offsets at which its innermost open group changes.
    fn read(&mut self, comments: &[StructuralComment<'a>]) -> Vec<(usize, Option<&'a str>)> {
        let (mut open, mut changes) = (Vec::<Option<&str>>::new(), Vec::new());
        for comment in comments {
            let mut named = None;
            for (index, (directive, range)) in comment.directives.iter().enumerate() {
                let innermost = open.last().copied().flatten();
                match *directive {
                    Directive::Open => open.push(named.take().or(innermost)),
                    Directive::Close => drop(open.pop()),
                    Directive::Group { name, title } => {
                        named = Some(name);
                        if self.names.insert(name) {
                            let later = &comment.directives[index + 1..];
                            let (doc, parent) = description(comment.text, range.end, later);
                            self.topics.push(Topic {
                                name: name.into(),
                                title: if title.is_empty() { name } else { title }.into(),
                                parent: parent.or(innermost).map(String::from),
                                doc,
                            });
                        }
                    }
                    _ => {}
                }
            }
            changes.push((comment.range.end, open.last().copied().flatten()));
        }
        changes
    }
}

/// A group's text, from `start` to the next group or page, and the group that it says it is in.
fn description<'a>(
    text: &str,
    mut start: usize,
    later: &[(Directive<'a>, Range<usize>)],
) -> (String, Option<&'a str>) {
    let (mut doc, mut parent, mut end) = (String::new(), None, text.len());
    for (directive, range) in later {
        match *directive {
            Directive::Group { .. } | Directive::Page { .. } => {
                end = range.start;
                break;
            }
            Directive::InGroup(name) => parent = parent.or(Some(name)),
            _ => {}
        }
        doc += &text[start..range.start];
        start = range.end;
    }
    doc += &text[start..end];
    (doc.trim().into(), parent)
}
